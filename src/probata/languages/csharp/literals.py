"""The values of C#'s literals."""

import re
import textwrap

from probata.core import ir, lazy
from probata.languages.numbers import number_of

STRINGS = ("string_literal", "verbatim_string_literal", "raw_string_literal", "character_literal")
_ESCAPE = lazy.pattern(r"\\(u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|x[0-9a-fA-F]{1,4}|.)", re.DOTALL)
_NAMED = dict(zip("0abefnrtv", "\0\a\b\x1b\f\n\r\t\v", strict=True))
_LONGEST_NUMBER = 100


def string(written: str) -> str:
    """A string of any kind, or a character, with its quotes."""
    written = written.removesuffix("u8")
    if written.startswith('"""'):
        inner = written.strip('"')
        return textwrap.dedent(inner.partition("\n")[2]).removesuffix("\n") if "\n" in inner else inner
    return written[2:-1].replace('""', '"') if written.startswith("@") else _unescaped(written[1:-1])


def between_holes(written: str, opening: str) -> str:
    """The text of an interpolated string. `opening` is how that starts, such as `$@"`."""
    if '"""' in opening:
        return written
    plain = written.replace('""', '"') if "@" in opening else _unescaped(written)
    return plain.replace("{{", "{").replace("}}", "}")


def _unescaped(written: str) -> str:
    return _ESCAPE.sub(_character, written) if "\\" in written else written


def _character(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) == 1:
        return _NAMED.get(code, code)
    point = int(code[1:], 16)
    return "\ufffd" if 0xD800 <= point <= 0xDFFF else chr(point)  # Half of a pair cannot be encoded.


def number(written: str) -> ir.Expr:
    digits = written.replace("_", "").lower()[:_LONGEST_NUMBER]
    if digits.startswith(("0x", "0b")):
        return number_of(digits.rstrip("ul"))
    return number_of(digits.rstrip("ulfdm").lstrip("0") or "0")  # No number is octal.
