"""Writes text through a pointer, which a front end spells as the places that it may lead to.

| Operator | Read | Written |
|---|---|---|
| `pointer` | Its first operand | Each operand |
| `offset` | Some end of its first operand | After what that holds |
| `perhaps` | Its operand | That may keep what it holds |
"""

from msgspec.structs import replace

from probata.core import ir
from probata.flow.domain.values import UNKNOWN, Value, constant, join
from probata.flow.interpret import operators, strings
from probata.flow.interpret.frame import Frame

OPERATORS = ("pointer", "offset", "perhaps")


def read(frame: Frame, pointer: ir.Op) -> Value:
    value = frame.evaluate(pointer.operands[0])
    if pointer.operator != "offset":
        return value
    start = frame.evaluate(pointer.operands[1]) if pointer.operands[1:] else UNKNOWN
    return operators.slice_of(value, [start, constant(None), constant(None)], pointer.line)


def write(frame: Frame, place: ir.Expr | None, value: Value, line: int) -> None:
    match place:
        case ir.Op("pointer", operands):
            for operand in operands:
                write(frame, operand, value, line)
        case ir.Op("offset", (buffer, *_)):
            write(frame, buffer, strings.concat(frame, [frame.evaluate(buffer), value], line), line)
        case ir.Op("perhaps", (buffer,)):
            write(frame, buffer, join(frame.evaluate(buffer), value), line)
        case ir.Name() | ir.Global() | ir.Field() | ir.Index():
            # A copy, so that the buffer is not taken for the one that it was filled from.
            frame.assign(place, replace(value, firm=False))
