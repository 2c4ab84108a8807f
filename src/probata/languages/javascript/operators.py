"""Lowers operators."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.javascript import idioms
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.names import intrinsic
from probata.languages.javascript.nodes import child
from probata.languages.numbers import arithmetic
from probata.languages.trees import NONE, text

_CHAINS = {"+": "plus", "&&": "and", "||": "or", "??": "or"}
_EQUAL = {"==": True, "===": True, "!=": False, "!==": False}
_ORDER = ("<", "<=", ">", ">=")


def binary(lowering: Lowering, node: Node) -> ir.Expr:
    sign, line = text(node.child_by_field_name("operator")), lowering.line(node)
    if sign in _CHAINS:
        # `a + b + c` is one operation, however long it is.
        operands, left = [node.child_by_field_name("right")], node.child_by_field_name("left")
        while left and left.type == node.type and text(left.child_by_field_name("operator")) == sign:
            operands.append(left.child_by_field_name("right"))
            left = left.child_by_field_name("left")
        return ir.Op(_CHAINS[sign], tuple([lowering.expr(one) for one in (left, *reversed(operands))]), line)
    if sign in _EQUAL and (
        every := idioms.none_filtered(lowering, child(node, "left"), child(node, "right"))
    ):
        return every if _EQUAL[sign] else idioms.negated(every, line)
    one, other = lowering.part(node, "left"), lowering.part(node, "right")
    if sign in _EQUAL:
        one, other = (other, one) if isinstance(one, ir.Const) else (one, other)
        test = idioms.equal(lowering, one, other, line)
        return test if _EQUAL[sign] else idioms.negated(test, line)
    if sign in _ORDER:
        return idioms.position(lowering, sign, one, other) or ir.Op(sign, (one, other), line)
    if sign == "in":
        return intrinsic(lowering, "has", (other, one), line)
    return (
        ir.Op("last", (one, other, ir.Unknown()), line)
        if sign == "instanceof"
        else combined(sign, one, other, line)
    )


def combined(sign: str, one: ir.Expr, other: ir.Expr, line: int) -> ir.Expr:
    return (
        ir.Op(_CHAINS[sign], (one, other), line) if sign in _CHAINS else arithmetic(sign, (one, other), line)
    )


def unary(lowering: Lowering, node: Node) -> ir.Expr:
    sign, line = text(node.child_by_field_name("operator")), lowering.line(node)
    operand = lowering.expr(child(node, "argument"))
    if sign == "!":
        return idioms.negated(operand, line)
    if sign == "typeof":
        return intrinsic(lowering, "type name", (operand,), line)
    if sign in ("void", "delete"):
        return NONE if isinstance(operand, ir.Const) else ir.Op("last", (operand, ir.Unknown()), line)
    if sign == "-" and isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
        return ir.Const(-operand.value)
    return (sign == "~" and idioms.position(lowering, ">=", operand, ir.Const(0))) or arithmetic(
        sign, (operand,), line
    )
