"""Lowers operators."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.javascript import idioms
from probata.languages.javascript.walk import Walk, child
from probata.languages.trees import NONE, text

_CHAINS = {"+": "plus", "&&": "and", "||": "or", "??": "or"}
_EQUAL = {"==": True, "===": True, "!=": False, "!==": False}
_ORDER = ("<", "<=", ">", ">=")


def binary(walk: Walk, node: Node) -> ir.Expr:
    sign, line = text(node.child_by_field_name("operator")), walk.line(node)
    if sign in _CHAINS:
        # `a + b + c` is one operation, however long it is.
        operands, left = [node.child_by_field_name("right")], node.child_by_field_name("left")
        while left and left.type == node.type and text(left.child_by_field_name("operator")) == sign:
            operands.append(left.child_by_field_name("right"))
            left = left.child_by_field_name("left")
        return ir.Op(_CHAINS[sign], tuple([walk.expr(one) for one in (left, *reversed(operands))]), line)
    if sign in _EQUAL and (every := idioms.none_filtered(walk, child(node, "left"), child(node, "right"))):
        return every if _EQUAL[sign] else idioms.negated(every, line)
    one, other = walk.part(node, "left"), walk.part(node, "right")
    if sign in _EQUAL:
        one, other = (other, one) if isinstance(one, ir.Const) else (one, other)
        test = idioms.equal(walk, one, other, line)
        return test if _EQUAL[sign] else idioms.negated(test, line)
    if sign in _ORDER:
        return idioms.position(walk, sign, one, other) or ir.Op(sign, (one, other), line)
    if sign == "in":
        return walk.intrinsic("has", (other, one), line)
    return (
        ir.Op("last", (one, other, ir.Unknown()), line)
        if sign == "instanceof"
        else combined(sign, one, other, line)
    )


def combined(sign: str, one: ir.Expr, other: ir.Expr, line: int) -> ir.Expr:
    return ir.Op(_CHAINS.get(sign, "number"), (one, other), line)


def unary(walk: Walk, node: Node) -> ir.Expr:
    sign, line = text(node.child_by_field_name("operator")), walk.line(node)
    operand = walk.expr(child(node, "argument"))
    if sign == "!":
        return idioms.negated(operand, line)
    if sign == "typeof":
        return walk.intrinsic("type name", (operand,), line)
    if sign in ("void", "delete"):
        return NONE if isinstance(operand, ir.Const) else ir.Op("last", (operand, ir.Unknown()), line)
    if sign == "-" and isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
        return ir.Const(-operand.value)
    return (sign == "~" and idioms.position(walk, ">=", operand, ir.Const(0))) or ir.Op(
        "number", (operand,), line
    )
