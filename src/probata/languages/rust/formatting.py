"""Lowers the arguments of `format!` and its like to the text that they make."""

from itertools import count

from probata.core import ir, lazy
from probata.languages.rust.lowering import Lowering
from probata.languages.rust.names import read_name

_FIELD = lazy.pattern(r"\{\{|\}\}|\{\s*+(\w*+)\s*+(?::([^{}]*))?\}")


def formatted(lowering: Lowering, arguments: list[ir.Argument], line: int) -> ir.Expr:
    """The first is the template."""
    values = [one.value for one in arguments]
    template = values[0].value if values and isinstance(values[0], ir.Const) else None
    if not isinstance(template, str):
        return ir.Concat(tuple([part for value in values for part in (value, ir.Unknown())]), line)
    named = {one.keyword: one.value for one in arguments if one.keyword}
    parts: list[ir.Expr] = []
    positions, end, constant = count(), 0, ""
    for field in _FIELD.finditer(template):
        constant, end = constant + template[end : field.start()], field.end()
        name, style = field[1], field[2] or ""
        if name is None:
            constant += field[0][0]
            continue
        if ".*" in style:
            next(positions)  # The precision is an argument of its own.
        if name and not name.isdecimal():
            value = named.get(name) or read_name(lowering, name, line)
        else:
            position = 1 + (int(name[:6]) if name else next(positions))
            value = values[position] if position < len(values) else ir.Unknown()
        parts += (*[ir.Const(constant)] * bool(constant), _styled(value, style, line))
        constant = ""
    constant += template[end:]
    return ir.Concat((*parts, *[ir.Const(constant)] * bool(constant)), line) if parts else ir.Const(constant)


def _styled(value: ir.Expr, style: str, line: int) -> ir.Expr:
    if style.endswith("?"):
        return ir.Call(ir.Import("std.fmt.Debug.fmt", line), (ir.Argument(value),), line, line)
    return ir.Op("number", (value,), line) if style.endswith(tuple("xXobeE")) else value
