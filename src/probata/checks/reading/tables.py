"""The tables that SQL creates."""

from collections.abc import Iterator

from probata.core import lazy

_CREATES = lazy.pattern(r"(?i)CREATE\s++TABLE\s++(?:IF NOT EXISTS\s++)?[`\"]?(\w++)[`\"]?\s*+\(")
_PIECE = lazy.pattern(r"[(),;]|(?<!\\)\b\w+")
_LONGEST = 4000


def tables_in(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each one's name, in lower case, and its columns."""
    for found in _CREATES.finditer(text):
        yield found[1].lower(), tuple(_columns(text[found.end() : found.end() + _LONGEST]))


def _columns(definitions: str) -> Iterator[str]:
    depth, is_first = 0, True
    for piece in _PIECE.findall(definitions):
        if piece == ";" or (piece == ")" and not depth):
            return
        if is_first:
            yield piece
        depth += (piece == "(") - (piece == ")")
        is_first = piece == "," and not depth
