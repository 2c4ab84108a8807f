"""The values of Python's number and string literals."""

import re
import unicodedata

from probata.core import ir, lazy
from probata.languages.numbers import number_of

_ESCAPE = lazy.pattern(
    r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[^}]*\}|[0-7]{1,3}|.)", re.DOTALL
)
_SIMPLE_ESCAPES = dict(zip("abfnrtv\\'\"", "\a\b\f\n\r\t\v\\'\"", strict=True)) | {"\n": ""}


def number(literal: str) -> ir.Expr:
    return number_of(literal.rstrip("lL"))


def string(content: str, prefix: str) -> str:
    """`prefix` is what stands before the opening quote, in lower case. Bytes are read as text."""
    if "f" in prefix or "t" in prefix:
        content = content.replace("{{", "{").replace("}}", "}")
    if "r" in prefix or "\\" not in content:
        return content
    return _ESCAPE.sub(_unescape, content)


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    try:
        if code[0] in "01234567":
            return chr(int(code, 8))
        if len(code) == 1:
            return _SIMPLE_ESCAPES.get(code, escape[0])
        character = unicodedata.lookup(code[2:-1]) if code[0] == "N" else chr(int(code[1:], 16))
    except (KeyError, ValueError, OverflowError):
        return escape[0]
    return character.encode(errors="replace").decode()
