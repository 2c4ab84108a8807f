"""Lowers C's expressions. A pointer is the value that it points to."""

import re

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.c import comparisons
from probata.languages.c.lowering import ExpressionTable, Lowering
from probata.languages.c.names import bare, read_name, shape_of
from probata.languages.characters import SIGNS
from probata.languages.escapes import unescaped
from probata.languages.numbers import ANY_NUMBER, arithmetic, number_of
from probata.languages.trees import NONE, children, text

_CONNECTIVES = {"&&": "and", "||": "or"}
_NUMBERS = lazy.pattern(
    r"(?:(?:un)?signed|short|long|int|float|double|s?size_t|off_t|u?int(?:16|32|64)_t|\s)+"
)
_PLACEHOLDER = lazy.pattern(r"PRI([diouxX])\w+")


def _identifier(lowering: Lowering, node: Node) -> ir.Expr:
    if found := _PLACEHOLDER.fullmatch(name := text(node)):
        return ir.Const(found[1])
    return read_name(lowering, name, lowering.line(node))


def _number(_: Lowering, node: Node) -> ir.Expr:
    return number_of(text(node).replace("'", "").rstrip("uUlL"))


def _string(_: Lowering, node: Node) -> ir.Expr:
    return ir.Const(unescaped(re.sub(r"\\\r?\n", "", text(node).lstrip("LuU8")[1:-1])))


def _character(lowering: Lowering, node: Node) -> ir.Expr:
    value = _string(lowering, node)
    return ir.Const(0) if value == ir.Const("\0") else value


def _adjacent(lowering: Lowering, node: Node) -> ir.Expr:
    return ir.Concat(tuple(map(lowering.expr, children(node))), lowering.line(node))


def _field(lowering: Lowering, node: Node) -> ir.Expr:
    holder, name = node.child_by_field_name("argument"), text(node.child_by_field_name("field"))
    if shape_of(lowering, holder).kind in lowering.unions:
        name = lowering.members[shape_of(lowering, holder).kind][0]
    lowering.scope.members.add(name)
    return ir.Field(lowering.expr(holder), name, lowering.line(node))


def _subscript(lowering: Lowering, node: Node) -> ir.Expr:
    holder, line = node.child_by_field_name("argument"), lowering.line(node)
    base, index = lowering.expr(holder), lowering.part(node, "index")
    if test := comparisons.has_others(base, index, line):
        return test
    if text(holder) in lowering.walked and not isinstance(index, ir.Const):
        return ir.Op("element", (base,), line)
    return ir.Index(base, index, line)


def _pointer(lowering: Lowering, node: Node) -> ir.Expr:
    operand, line = node.child_by_field_name("argument"), lowering.line(node)
    if text(node.child_by_field_name("operator")) == "*":
        value = lowering.expr(operand)
        if text(bare(operand)) in lowering.walked:
            return ir.Op("element", (value,), line)
        return ir.Index(value, ir.Unknown(), line) if shape_of(lowering, operand).is_text else value
    if (item := bare(operand)) and item.type == "subscript_expression":
        holder = item.child_by_field_name("argument")
        if shape_of(lowering, holder).is_text or not shape_of(lowering, holder).kind:
            return _offset(lowering.expr(holder), lowering.part(item, "index"), line)
    return lowering.expr(operand)


def _offset(base: ir.Expr, distance: ir.Expr, line: int) -> ir.Expr:
    return base if distance == ir.Const(0) else ir.Op("offset", (base, distance), line)


def _unary(lowering: Lowering, node: Node) -> ir.Expr:
    sign, operand = text(node.child_by_field_name("operator")), lowering.part(node, "argument")
    if sign == "!":
        return comparisons.negated(operand, lowering.line(node))
    if sign == "-" and isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
        return ir.Const(-operand.value)
    return arithmetic(sign, (operand,), lowering.line(node))


def _binary(lowering: Lowering, node: Node) -> ir.Expr:
    sign, line = text(node.child_by_field_name("operator")), lowering.line(node)
    parts, left = [node.child_by_field_name("right")], node.child_by_field_name("left")
    while sign in _CONNECTIVES and left and text(left.child_by_field_name("operator")) == sign:
        parts.append(left.child_by_field_name("right"))
        left = left.child_by_field_name("left")
    operands = tuple([lowering.expr(part) for part in (left, *reversed(parts))])
    if sign in _CONNECTIVES:
        return ir.Op(_CONNECTIVES[sign], operands, line)
    if sign in SIGNS:
        return comparisons.compared(sign, operands[0], operands[1], line)
    if sign in ("+", "-") and not _is_a_number(lowering, left, operands[0]):
        return _offset(operands[0], operands[1], line)
    if sign == "+" and shape_of(lowering, parts[0]).depth:
        return _offset(operands[1], operands[0], line)
    return arithmetic(sign, operands, line)


def _is_a_number(lowering: Lowering, node: Node | None, value: ir.Expr) -> bool:
    if isinstance(value, ir.Const):
        return not isinstance(value.value, str) or len(value.value) == 1
    shape = shape_of(lowering, node)
    return value == ANY_NUMBER or (not shape.depth and _NUMBERS.fullmatch(shape.kind) is not None)


def _conditional(lowering: Lowering, node: Node) -> ir.Expr:
    test, line = lowering.part(node, "condition"), lowering.line(node)
    with lowering.pointers.branch():
        then, otherwise = lowering.part(node, "consequence"), lowering.part(node, "alternative")
    is_short = node.child_by_field_name("consequence") is None
    return ir.Op("or", (test, otherwise), line) if is_short else ir.Choice(test, then, otherwise, line)


def _sequence(lowering: Lowering, node: Node) -> ir.Expr:
    return ir.Op("last", tuple(map(lowering.expr, children(node))), lowering.line(node))


def _statements(lowering: Lowering, node: Node) -> ir.Expr:
    """GNU's `({ ... })`. Only its plain statements are run in order, and the last is its value."""
    with lowering.blocks.block():
        lowered = lowering.statements(children(node))
    values = tuple([value for statement in lowered for value in _values_in(statement)])
    return ir.Op("last", values, lowering.line(node)) if values else NONE


def _values_in(statement: ir.Statement) -> list[ir.Expr]:
    match statement:
        case ir.If(arms, otherwise):
            inner = [*(one for arm in arms for one in (arm.test, *arm.body)), *otherwise]
        case ir.Loop(subject=subject, body=body):
            inner = [subject, *body]
        case ir.Try(body):
            inner = list(body)
        case ir.Return() | ir.Throw() | ir.Break() | ir.Continue():
            inner = []
        case _:
            return [statement]
    return [value for one in inner for value in _values_in(one)]


EXPRESSIONS: ExpressionTable = {
    "identifier": _identifier,
    "number_literal": _number,
    "string_literal": _string,
    "char_literal": _character,
    "concatenated_string": _adjacent,
    "true": lambda _, __: ir.Const(True),
    "false": lambda _, __: ir.Const(False),
    "null": lambda _, __: NONE,
    "parenthesized_expression": Lowering.inner,
    "extension_expression": Lowering.inner,
    "cast_expression": lambda lowering, node: lowering.part(node, "value"),
    "field_expression": _field,
    "subscript_expression": _subscript,
    "pointer_expression": _pointer,
    "unary_expression": _unary,
    "binary_expression": _binary,
    "conditional_expression": _conditional,
    "comma_expression": _sequence,
    "compound_statement": _statements,
    **dict.fromkeys(
        ("sizeof_expression", "alignof_expression", "offsetof_expression"), lambda _, __: ANY_NUMBER
    ),
}
