"""The values of Go's literals."""

import re

from probata.core import lazy

_ESCAPE = lazy.pattern(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0-7]{3}|.)")
_LETTERS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_SURROGATES = range(0xD800, 0xE000)
_LAST_CHARACTER = 0x10FFFF
_LONGEST_NUMBER = 18


def string(written: str) -> str:
    """Of a string or a rune, with its quotes."""
    if written.startswith("`"):
        return written[1:-1].replace("\r", "")
    return _ESCAPE.sub(_unescaped, written[1:-1])


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) == 1:
        return _LETTERS.get(code, code)
    number = int(code, 8) if code[0].isdecimal() else int(code[1:], 16)
    return "\ufffd" if number in _SURROGATES or number > _LAST_CHARACTER else chr(number)


def number(written: str) -> int | float | None:
    """None if it is too large to matter, or not real."""
    digits = written.replace("_", "")
    if len(digits) > _LONGEST_NUMBER:
        return None
    try:
        if digits.isdecimal():
            return int(digits, 8 if digits.startswith("0") else 10)
        return int(digits, 0) if digits[:2].lower() in ("0x", "0o", "0b") else float(digits)
    except ValueError:
        return None
