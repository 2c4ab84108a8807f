"""Reads a setting that may be either a list of allowed values or a function that decides."""

from collections.abc import Iterator

from probata.catalog.index import ANY_TYPE
from probata.core import ir, limits
from probata.core.traversal import walk
from probata.flow.frame import Arguments, Frame
from probata.flow.guard_operations import membership
from probata.flow.values import UNKNOWN, Value

_Spelling = tuple[str, ...]


def decision(frame: Frame, callee: ir.Expr, call: Arguments) -> Value | None:
    """What `allowed(host)` says, in a function that has `host in allowed` for when it is a list."""
    code = frame.function.code
    if code.end_line - code.line > limits.POLICY_LINES:
        return None
    for position, value in enumerate(call.positional):
        if value.flows and (_spelling(callee), _spelling(call.places.get(position))) in _lookups(frame):
            return membership(frame, value, UNKNOWN, call.line)
    return None


def _lookups(frame: Frame) -> Iterator[tuple[_Spelling, _Spelling]]:
    """Each list in which the function looks something up, with what it looks for."""
    for node in walk(frame.function.code.body):
        if type(node) is ir.Op and node.operator == "in":
            sought, listing = node.operands
        elif type(node) is ir.Call and type(node.callee) is ir.Field and _looks_up(frame, node.callee.name):
            sought, listing = node.arguments[0].value if node.arguments else node, node.callee.base
        else:
            continue
        if _spelling(listing) and _spelling(sought):
            yield _spelling(listing), _spelling(sought)


def _looks_up(frame: Frame, method: str) -> bool:
    return any(row.op == "contains" for row in frame.libraries.calls.get(f"{ANY_TYPE}.{method}", ()))


def _spelling(expr: ir.Expr | None) -> _Spelling:
    """Of a variable, or a field of one."""
    if type(expr) is ir.Field and (base := _spelling(expr.base)):
        return (*base, expr.name)
    return (expr.name,) if type(expr) is ir.Name else ()
