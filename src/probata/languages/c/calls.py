"""Lowers C's calls, whose arguments are also the places that the callee may write to."""

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Spread
from probata.languages.c.comparisons import as_a_test
from probata.languages.c.lowering import ExpressionTable, Lowering
from probata.languages.c.names import EXTRA_ARGUMENTS, intrinsic, read_name, shape_of
from probata.languages.trees import NONE, children, text


def _call(lowering: Lowering, node: Node) -> ir.Expr:
    function, line = node.child_by_field_name("function"), lowering.line(node)
    given = children(node.child_by_field_name("arguments"))
    if given and text(function) in ("va_start", "va_copy", "va_arg", "va_end"):
        return _of_extra_arguments(lowering, text(function), given, line)
    if text(function) == "MHD_get_connection_values" and len(given) == 4:
        return _for_each_value(lowering, given, line)
    callee = lowering.expr(function)
    if isinstance(callee, ir.Field):
        lowering.scope.methods.add(callee.name)
    values = [lowering.expr(one) for one in given]
    plain = ir.Call(callee, tuple(map(ir.Argument, values)), line, lowering.end_line(node))
    if (test := as_a_test(plain)) is not plain or text(function).startswith(("strspn", "strcspn", "strlen")):
        return test
    arguments = tuple([_argument(lowering, *pair, line) for pair in zip(given, values, strict=True)])
    return ir.Call(callee, arguments, line, plain.end_line)


def _argument(lowering: Lowering, node: Node, value: ir.Expr, line: int) -> ir.Argument:
    shape = shape_of(lowering, node)
    if shape.is_arguments or text(node) == EXTRA_ARGUMENTS:
        return ir.Argument(value, None, Spread.ELEMENTS)
    return ir.Argument(
        _outside(lowering, lowering.pointers.place(value, line)) if shape.is_an_output else value
    )


def _outside(lowering: Lowering, place: ir.Expr) -> ir.Expr:
    """A buffer of the whole file's is written as its variable."""
    match place:
        case ir.Name(name, line) if name not in lowering.scope.bound and lowering.blocks.declared_at(0, name):
            return lowering.blocks.written(name, line, lowering.scope)
        case ir.Op("offset" | "pointer", (first, *others), line):
            return ir.Op(place.operator, (_outside(lowering, first), *others), line)
    return place


def _for_each_value(lowering: Lowering, given: list[Node], line: int) -> ir.Expr:
    """libmicrohttpd calls a function with each name and value, and with a place in which to leave them."""
    _, kind, function, place = map(lowering.expr, given)
    sent = intrinsic("sent", (), line)
    return ir.Call(function, tuple(map(ir.Argument, (place, kind, sent, sent))), line, line)


def _of_extra_arguments(lowering: Lowering, name: str, given: list[Node], line: int) -> ir.Expr:
    listed = lowering.expr(given[0])
    if name == "va_arg":
        return ir.Index(listed, ir.Unknown(), line)
    if name == "va_end" or not isinstance(listed, ir.Name):
        return NONE
    whole = lowering.expr(given[-1]) if name == "va_copy" else read_name(lowering, EXTRA_ARGUMENTS, line)
    return ir.Assign((listed,), whole, line)


EXPRESSIONS: ExpressionTable = {"call_expression": _call}
