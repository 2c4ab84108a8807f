"""The values of literals, and of the small languages that PHP keeps in strings."""

import re
from collections.abc import Iterable, Sequence

from probata.core import ir, lazy

_ESCAPE = lazy.pattern(r"""\\(?:([nrtvef\\$"`])|([0-7]{1,3})|x([0-9a-fA-F]{1,2})|u\{([0-9a-fA-F]{1,5})\})""")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "v": "\v", "e": "\x1b", "f": "\f"}
_SPECIFIER = lazy.pattern(r"%(?:([1-9]\d{0,2})\$)?(?:[-+ 0]|'.)*+\d*+(?:\.\d+)?([a-zA-Z%])")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_CLASSES = {
    "[:alnum:]": "a-zA-Z0-9", "[:alpha:]": "a-zA-Z", "[:digit:]": "0-9", "[:xdigit:]": "0-9a-fA-F",
    "[:lower:]": "a-z", "[:upper:]": "A-Z", "[:space:]": r"\s", "[:word:]": r"\w", r"\z": r"\Z",
}  # fmt: skip
_FOREIGN = lazy.pattern(r"\[:\w+:\]|\\p(?:\{[LNM]\w?\}|[LNM])|\(\?<(?=\w)|\\.")


def single_quoted(written: str) -> str:
    return re.sub(r"\\([\\'])", r"\1", written.lstrip("bB")[1:-1])


def unescaped(written: str) -> str:
    def character(found: re.Match[str]) -> str:
        if found[1]:
            return _CONTROLS.get(found[1], found[1])
        code = int(found[2], 8) if found[2] else int(found[3] or found[4], 16)
        # The lowest codes and those beyond the first plane mean something to the engine.
        return chr(code) if 1 < code < 0xD800 else "\ufffd"

    return _ESCAPE.sub(character, written)


def number(written: str) -> ir.Expr:
    digits = written.replace("_", "")
    try:
        value = int(digits, 8) if re.fullmatch(r"0\d+", digits) else int(digits, 0)
    except ValueError:
        return ir.Unknown()
    return ir.Const(value) if value < 2**63 else ir.Unknown()


def text_of(expr: ir.Expr | None) -> str | None:
    return expr.value if isinstance(expr, ir.Const) and isinstance(expr.value, str) else None


def joined(parts: Iterable[ir.Expr], line: int) -> ir.Expr:
    """One flat concatenation, with neighbouring constants made one."""
    flat: list[ir.Expr] = []
    for part in parts:
        for piece in part.parts if isinstance(part, ir.Concat) else (part,):
            before, own = text_of(flat[-1]) if flat else None, text_of(piece)
            if before is not None and own is not None:
                flat[-1] = ir.Const(before + own)
            else:
                flat.append(piece)
    if len(flat) == 1 and text_of(flat[0]) is not None:
        return flat[0]
    return ir.Concat(tuple(flat), line) if flat else ir.Const("")


def formatted(template: str, given: Sequence[ir.Expr], line: int) -> ir.Expr:
    """What `sprintf` makes."""
    parts: list[ir.Expr] = []
    end = following = 0
    for found in _SPECIFIER.finditer(template):
        parts.append(ir.Const(template[end : found.start()] + "%" * (found[2] == "%")))
        end = found.end()
        if found[2] != "%":
            position = int(found[1]) - 1 if found[1] else following
            following += not found[1]
            value = given[position] if position < len(given) else ir.Unknown()
            parts.append(value if found[2] in "sc" else ir.Op("number", (value,), line))
    return joined([*parts, ir.Const(template[end:])], line)


def bare_pattern(delimited: str) -> str | None:
    """A PCRE pattern without its delimiters, in the syntax that the engine reads."""
    written = delimited.lstrip()
    body, closer, flags = written[1:].rpartition(_CLOSERS.get(written[:1], written[:1]) or "/")
    if not closer or written[0].isalnum():
        return None

    def native(found: re.Match[str]) -> str:
        if found[0] == "(?<":
            return "(?P<"
        return r"\w" if found[0].startswith(r"\p") else _CLASSES.get(found[0], found[0])

    kept = "".join(flag for flag in "imsx" if flag in flags)
    return (f"(?{kept})" if kept else "") + "^" * ("A" in flags) + _FOREIGN.sub(native, body)
