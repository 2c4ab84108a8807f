"""Puts untrusted text into one line of Markdown, within a size, so that it can only be read.

A backslash is not enough: GitHub finds mentions, issue numbers and addresses in the rendered text. It
leaves code spans alone, so whatever could act goes into one.
"""

import re
from collections.abc import Callable

from probata.core import lazy
from probata.reports.printable import printable

_WORD = lazy.pattern(r"(?:`[^`]+`|[!-~])+")
_ACTIVE = lazy.pattern(
    r"[\\`*_~\[\]<>&@#$|]|//|www\.|\w\.[a-z]{2}|:[\w+-]+:|\bgh-\d|\b[0-9a-f]{7,40}\b", re.I
)
_QUOTED = lazy.pattern(r"(\(?)`([^`]+)`(\)?)")
_LABEL = lazy.pattern(
    r"(?<=Audit) (?=Verdict)|(?<=Severity) (?=Count)|(?<=\[severity)=|(?<=\w\*)\*(?=:)", re.I
)
_PLAIN_ADDRESS = lazy.pattern(r"https://[\w.-]+(/[\w./%#?=+~:-]*)?", re.ASCII)


def code(text: str, size: int) -> str:
    return _fitted(text, size, _span)


def place(path: str, line: int | None, size: int) -> str:
    """A long path loses its start, which says the least."""
    return _fitted(path if line is None else f"{path}:{line}", size, _span, keeps_end=True)


def prose(text: str, size: int) -> str:
    """For the middle of a line: at its start, a dash or a number would begin a list."""
    return _fitted(text, size, lambda line: _WORD.sub(_word, line))


def reference(text: str, size: int) -> str:
    return f"<{text}>" if _PLAIN_ADDRESS.fullmatch(text) and len(text) + 2 <= size else prose(text, size)


def _fitted(text: str, size: int, mark_up: Callable[[str], str], *, keeps_end: bool = False) -> str:
    """The text is cut before it is marked up, so that no cut leaves a span open."""
    kept = min(len(text), size)
    while True:
        cut = (
            text if kept == len(text) else f"…{text[len(text) - kept :]}" if keeps_end else f"{text[:kept]}…"
        )
        # Scripts search the raw text for the report's labels, so not even a span may hold one.
        marked = mark_up(_LABEL.sub(lambda found: f"\\x{ord(found[0]):02x}", printable(cut)))
        if len(marked.encode()) <= size or not kept:
            return marked
        kept = kept * 9 // 10


def _word(found: re.Match[str]) -> str:
    word = found[0].rstrip(".,;:")
    punctuation = found[0][len(word) :]
    if quoted := _QUOTED.fullmatch(word):
        return f"{quoted[1]}{_span(quoted[2])}{quoted[3]}{punctuation}"
    return _span(word) + punctuation if _ACTIVE.search(found[0]) else found[0]


def _span(text: str) -> str:
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    pad = " " if not text or (text.strip(" ") and text != text.strip("` ")) else ""
    return f"{fence}{pad}{text}{pad}{fence}"
