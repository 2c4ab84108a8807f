"""Undoes what copying and pasting does to a folder's path and to a diff."""

import re
from urllib.parse import urlsplit
from urllib.request import url2pathname

_QUOTED = re.compile(r"""(["'`])(.+)\1|“(.+)”""", re.DOTALL)
_HUNK = re.compile(r"^@@ -\d+(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))? @@.*\n", re.MULTILINE)
_CONTEXT_LINES = 3
"""Git sets as many after a hunk's last change."""


def pasted_path(text: str) -> str:
    """A file manager copies a path in quotes, or as an address."""
    path = text.strip()
    if quoted := _QUOTED.fullmatch(path):
        path = quoted[2] or quoted[3]
    if re.match(r"file://(localhost)?/", path, re.IGNORECASE):
        return url2pathname(urlsplit(path, allow_fragments=False).path)
    return path


def pasted_diff(text: str) -> str:
    """With the blank lines that its last hunk still counts. A selection seldom takes them in."""
    if not (headers := list(_HUNK.finditer(text))):
        return text
    signs = "".join(line[:1].strip() or " " for line in text[headers[-1].end() :].rstrip("\r\n").split("\n"))
    before, after = (int(count or 1) for count in headers[-1].groups())
    lost = before - signs.count(" ") - signs.count("-")
    since_a_change = len(signs) - len(signs.rstrip(" "))
    is_context = lost == after - signs.count(" ") - signs.count("+") and not signs.isspace()
    if not (is_context and 0 < lost <= _CONTEXT_LINES - since_a_change):
        return text
    return text.rstrip("\r\n") + "\n" + " \n" * lost
