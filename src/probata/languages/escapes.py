"""The escapes of C's strings, which Go has too."""

import re

from probata.core import lazy

_ESCAPE = lazy.pattern(r"\\(x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0-7]{1,3}|.)")
_LETTERS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_SURROGATES = range(0xD800, 0xE000)
_LAST_CHARACTER = 0x10FFFF


def unescaped(written: str) -> str:
    return _ESCAPE.sub(_character, written)


def _character(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) == 1 and code not in "01234567":
        return _LETTERS.get(code, code)
    number = int(code, 8) if code[0].isdecimal() else int(code[1:], 16)
    return "\ufffd" if number in _SURROGATES or number > _LAST_CHARACTER else chr(number)
