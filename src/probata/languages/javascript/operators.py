"""Lowers operators, and the tests that JavaScript spells with them."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.javascript.walk import Walk, call, child
from probata.languages.trees import NONE, text

_CHAINS = {"+": "plus", "&&": "and", "||": "or", "??": "or"}
_EQUAL = {"==": True, "===": True, "!=": False, "!==": False}
_ORDER = ("<", "<=", ">", ">=")
_FOUND = {("==", -1): False, ("<", 0): False, (">=", 0): True, (">", -1): True, ("<=", -1): False}
_PROTOTYPE = ir.Const("__proto__")


def binary(walk: Walk, node: Node) -> ir.Expr:
    sign, line = text(node.child_by_field_name("operator")), walk.line(node)
    if sign in _CHAINS:
        # `a + b + c` is one operation, however long it is.
        operands, left = [node.child_by_field_name("right")], node.child_by_field_name("left")
        while left and left.type == node.type and text(left.child_by_field_name("operator")) == sign:
            operands.append(left.child_by_field_name("right"))
            left = left.child_by_field_name("left")
        return ir.Op(_CHAINS[sign], tuple([walk.expr(one) for one in (left, *reversed(operands))]), line)
    one, other = walk.part(node, "left"), walk.part(node, "right")
    if sign in _EQUAL:
        one, other = (other, one) if isinstance(one, ir.Const) else (one, other)
        test = _equal(walk, one, other, line)
        return test if _EQUAL[sign] else _negated(test, line)
    if sign in _ORDER:
        return _position(sign, one, other) or ir.Op(sign, (one, other), line)
    if sign == "in":
        return walk.intrinsic("has", (other, one), line)
    return (
        ir.Op("last", (one, other, ir.Unknown()), line)
        if sign == "instanceof"
        else combined(sign, one, other, line)
    )


def combined(sign: str, one: ir.Expr, other: ir.Expr, line: int) -> ir.Expr:
    return ir.Op(_CHAINS.get(sign, "number"), (one, other), line)


def _negated(test: ir.Expr, line: int) -> ir.Expr:
    return ir.Op("not", (test,), line)


def _equal(walk: Walk, subject: ir.Expr, other: ir.Expr, line: int) -> ir.Expr:
    match subject:
        case ir.Call(callee=ir.Name(name="<type name>"), arguments=(operand,)):
            return walk.intrinsic("typeof", (operand.value, other), line)
    if other == _PROTOTYPE:
        return walk.intrinsic("comparison", (subject,), line)
    return _position("==", subject, other) or ir.Op("==", (subject, other), line)


def _position(sign: str, subject: ir.Expr, other: ir.Expr) -> ir.Expr | None:
    """`a.indexOf(b) >= 0` is `a.includes(b)`."""
    match subject, other:
        case ir.Call(callee=ir.Field(base, "indexOf", line), arguments=(sought,)), ir.Const(int(position)):
            if (sign, position) == ("==", 0):
                return call(ir.Field(base, "startsWith", line), [sought.value], line)
            if (sign, position) in _FOUND:
                test = call(ir.Field(base, "includes", line), [sought.value], line)
                return test if _FOUND[sign, position] else _negated(test, line)
    return None


def unary(walk: Walk, node: Node) -> ir.Expr:
    sign, line = text(node.child_by_field_name("operator")), walk.line(node)
    operand = walk.expr(child(node, "argument"))
    if sign == "!":
        return _negated(operand, line)
    if sign == "typeof":
        return walk.intrinsic("type name", (operand,), line)
    if sign in ("void", "delete"):
        return NONE if isinstance(operand, ir.Const) else ir.Op("last", (operand, ir.Unknown()), line)
    if sign == "-" and isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
        return ir.Const(-operand.value)
    return (sign == "~" and _position(">=", operand, ir.Const(0))) or ir.Op("number", (operand,), line)
