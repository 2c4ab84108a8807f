"""The values of JavaScript's strings, numbers and regular expressions."""

import re

from probata.core import ir, lazy
from probata.languages.numbers import number_of

_ESCAPE = lazy.pattern(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]{1,6}\}|.)", re.DOTALL)
_SIMPLE_ESCAPES = dict(zip("bfnrtv0", "\b\f\n\r\t\v\0", strict=True)) | {"\n": ""}
_OWN_SYNTAX = lazy.pattern(r"\\[pP]\{[^}]*\}|\\u\{\w+\}|\\.|\(\?<(?![=!])|\[\^\]")
_KNOWN_ESCAPES = frozenset("bBdDfnrsStuvwWx")
_WORD_CLASSES = lazy.pattern(r"\\p\{(L|N|M|Alpha|Script|sc=)")


def number(literal: str) -> ir.Expr:
    return number_of(literal.removesuffix("n"))


def string(content: str) -> str:
    return _ESCAPE.sub(_unescape, content) if "\\" in content else content


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) == 1:
        return _SIMPLE_ESCAPES.get(code, code)
    point = int(code[1:].strip("{}"), 16)
    return chr(point).encode(errors="replace").decode() if point <= 0x10FFFF else escape[0]


def regex(pattern: str, flags: str) -> ir.Const:
    """In the engine's dialect. A comment says whether it finds every match or only the first."""
    by_line = "(?m)" if "m" in flags else ""
    return ir.Const(f"{by_line}(?#{'all' if 'g' in flags else 'first'}){_OWN_SYNTAX.sub(_portable, pattern)}")


def _portable(found: re.Match[str]) -> str:
    piece = found[0]
    if not piece.startswith("\\"):
        return "(?P<" if piece == "(?<" else r"[\s\S]"
    if len(piece) > 2:
        return r"\w" if piece[1] == "u" or _WORD_CLASSES.match(piece) else r"\D"
    return piece[1] if piece[1].isalpha() and piece[1] not in _KNOWN_ESCAPES else piece
