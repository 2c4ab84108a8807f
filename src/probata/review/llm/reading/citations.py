"""Checks that the code which a model quotes is where it says."""

import posixpath
import re

from probata.core.review import Citation
from probata.review.llm import limits
from probata.review.llm.reading.codebase import Codebase

_NUMBER = re.compile(r"^\s*\d+\| ?")
_SHORTEST_PART = 6


def located(citation: Citation, codebase: Codebase, *, whole: bool) -> tuple[str, int] | None:
    """The path and line of the quoted code. A comment is none.

    With `whole` it must be all of a line that is known to be code, since a part may be a string's contents.
    """
    path = posixpath.normpath(citation.path)
    quote = _squeezed(_NUMBER.sub("", citation.code.strip().partition("\n")[0]))
    if path not in codebase.paths or not quote:
        return None
    lines, lexed = codebase.lines(path), codebase.lexed(path)
    near = range(
        max(1, citation.line - limits.LINE_SLIP), min(len(lines), citation.line + limits.LINE_SLIP) + 1
    )
    for number in sorted(near, key=lambda number: abs(number - citation.line)):
        code, bare = map(_squeezed, lexed[number - 1])
        if code and quote in (code, _squeezed(lines[number - 1])):
            if not whole or any(map(str.isalnum, bare)):
                return path, number
        elif not whole and len(quote) >= _SHORTEST_PART and quote in code:
            return path, number
    return None


def _squeezed(text: str) -> str:
    return "".join(text.split())
