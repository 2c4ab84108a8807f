"""The values of Java's literals."""

import re
import textwrap

from probata.core import ir, lazy

_ESCAPE = lazy.pattern(r"\\(u+[0-9a-fA-F]{4}|[0-3]?[0-7]{1,2}|.)", re.DOTALL)
_NAMED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "s": " ", "\n": ""}
_LONGEST_NUMBER = 100


def unescaped(written: str) -> str:
    return _ESCAPE.sub(_character, written) if "\\" in written else written


def _character(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] == "u" and len(code) > 1:
        point = int(code[-4:], 16)
        return "\ufffd" if 0xD800 <= point <= 0xDFFF else chr(point)  # Half of a pair cannot be encoded.
    return chr(int(code, 8)) if code[0] in "01234567" else _NAMED.get(code, code)


def string(written: str) -> ir.Const:
    """A string, a text block or a character, with its quotes."""
    if written.startswith('"""'):
        return ir.Const(unescaped(textwrap.dedent(written[3:-3].partition("\n")[2])))
    return ir.Const(unescaped(written[1:-1]))


def number(written: str, *, is_whole: bool) -> ir.Expr:
    digits = written.replace("_", "").lower()[:_LONGEST_NUMBER]
    try:
        if not is_whole:
            return ir.Const(float(digits.rstrip("fd")))
        digits = digits.rstrip("l")
        value = int(digits, 8 if digits[0] == "0" and digits.isdecimal() else 0)
    except ValueError:
        return ir.Unknown()
    # In other bases the top bit is the sign.
    return ir.Const(value) if value < (2**31 if digits[0] == "0" else 2**63) else ir.Unknown()
