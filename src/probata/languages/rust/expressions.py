"""Lowers Rust's literals, names, operators and assignments."""

import operator
from collections.abc import Callable

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import Form, Spread
from probata.languages.numbers import ANY_NUMBER, allocation, arithmetic, number_of
from probata.languages.rust.lowering import ExpressionTable, Lowering
from probata.languages.rust.names import identifier, members, path_value, read_name, segments
from probata.languages.rust.parsing import STRINGS, attributed, string
from probata.languages.rust.patterns import among, equals_path, negated
from probata.languages.trees import NONE, children, text

_CHAINED = {"+": "+", "&&": "and", "||": "or"}
_COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "==": operator.eq, "!=": operator.ne,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_SUFFIX = lazy.pattern(r"[iu](?:\d+|size)$|(?<![xX])f(?:32|64)$")
_WIDE_NUMBER = lazy.pattern(r"(?!u8)[iuf](?:\d+|size)")
"""A cast to `u8` or to `char` may be of one of a text's characters."""


def operation(sign: str, operands: tuple[ir.Expr, ...], line: int) -> ir.Expr:
    if sign == "!=":
        return negated(operation("==", operands, line), line)
    if sign == "==" and isinstance(operands[0], ir.Const):
        operands = operands[::-1]
    if sign in _CHAINED or sign in _COMPARISONS or sign in ("|", "*"):
        return ir.Op(_CHAINED.get(sign, sign), operands, line)
    return arithmetic(sign, operands, line)


def _identifier(lowering: Lowering, node: Node) -> ir.Expr:
    return NONE if text(node) == "None" else read_name(lowering, identifier(node), lowering.line(node))


def _path(lowering: Lowering, node: Node) -> ir.Expr:
    return path_value(lowering, segments(node), lowering.line(node))


def _number(_: Lowering, node: Node) -> ir.Expr:
    digits = _SUFFIX.sub("", text(node)).replace("_", "")
    return number_of(digits.lstrip("0") or "0" if digits.isdecimal() else digits)


def _field(lowering: Lowering, node: Node) -> ir.Expr:
    name = node.child_by_field_name("field")
    return members(lowering, lowering.part(node, "value"), (identifier(name),), lowering.line(name or node))


def _index(lowering: Lowering, node: Node) -> ir.Expr:
    written, key = children(node)[0], children(node)[-1]
    base, line = lowering.expr(written), lowering.line(node)
    if key.type != "range_expression":
        return ir.Index(base, lowering.expr(key), line)
    start, end = (lowering.expr(one) if one.is_named else NONE for one in (key.children[0], key.children[-1]))
    return base if start == end == NONE else ir.Op("slice", (base, start, end, NONE), line)


def _range(lowering: Lowering, node: Node) -> ir.Expr:
    return ir.Op("number", tuple([lowering.expr(one) for one in children(node)]), lowering.line(node))


def _unary(lowering: Lowering, node: Node) -> ir.Expr:
    sign, operand, line = node.children[0].type, lowering.inner(node), lowering.line(node)
    if sign == "!":
        return negated(operand, line)
    if sign == "-" and isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
        return ir.Const(-operand.value)
    return operand if sign == "*" else arithmetic(sign, (operand,), line)


def _binary(lowering: Lowering, node: Node) -> ir.Expr:
    sign, line = text(node.child_by_field_name("operator")), lowering.line(node)
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if left and right and sign in _COMPARISONS and (test := _comparison(lowering, sign, left, right)):
        return test
    parts = [right]
    while sign in _CHAINED and left and text(left.child_by_field_name("operator")) == sign:
        parts.append(left.child_by_field_name("right"))
        left = left.child_by_field_name("left")
    later = lowering.perhaps if sign in ("&&", "||") else lowering.expr
    return operation(sign, (lowering.expr(left), *map(later, reversed(parts))), line)


def _comparison(lowering: Lowering, sign: str, left: Node, right: Node) -> ir.Expr | None:
    """With a character or with a variant, which say more than other values do."""
    holds, line = _COMPARISONS[sign], lowering.line(left)
    if right.type == "char_literal" and _is_a_variable(left):
        return among(lowering.expr(left), lambda one: holds(one, string(text(right))), line)
    if left.type == "char_literal" and _is_a_variable(right):
        return among(lowering.expr(right), lambda one: holds(string(text(left)), one), line)
    if right.type == "scoped_identifier" and sign in ("==", "!="):
        test = equals_path(lowering, lowering.expr(left), right)
        return test if sign == "==" else negated(test, line)
    return None


def _is_a_variable(node: Node) -> bool:
    return text(node).lstrip("*").isidentifier()


def _cast(lowering: Lowering, node: Node) -> ir.Expr:
    value = lowering.part(node, "value")
    is_a_number = _WIDE_NUMBER.fullmatch(text(node.child_by_field_name("type")))
    is_computed = is_a_number and not isinstance(value, ir.Const)
    return ir.Op("number", (value,), lowering.line(node)) if is_computed else value


def _tuple(lowering: Lowering, node: Node) -> ir.Expr:
    items = [ir.Item(lowering.expr(one.node)) for one in attributed(children(node))]
    return ir.Container(Form.TUPLE, tuple(items), lowering.line(node))


def _array(lowering: Lowering, node: Node) -> ir.Expr:
    line = lowering.line(node)
    if length := node.child_by_field_name("length"):
        return allocation([lowering.expr(length)], ir.Unknown((lowering.inner(node),)), line)
    items = [ir.Item(lowering.expr(one.node)) for one in attributed(children(node))]
    return ir.Container(Form.LIST, tuple(items), line)


def _struct(lowering: Lowering, node: Node) -> ir.Expr:
    line, arguments = lowering.line(node), []
    kind = path_value(lowering, segments(node.child_by_field_name("name")), line)
    for one in children(node.child_by_field_name("body")):
        if one.type == "base_field_initializer":
            arguments.append(ir.Argument(lowering.inner(one), None, Spread.ENTRIES))
        elif one.type.endswith("_initializer"):
            value = children(one)[-1]
            name = identifier(one.child_by_field_name("field") or value)
            arguments.append(ir.Argument(lowering.expr(value), name))
    return ir.Call(kind, tuple(arguments), line, lowering.end_line(node))


def _assignment(lowering: Lowering, node: Node) -> ir.Expr:
    left, line = node.child_by_field_name("left"), lowering.line(node)
    value = lowering.part(node, "right")
    if sign := text(node.child_by_field_name("operator"))[:-1]:
        sign = {"&": "&&", "|": "||"}.get(sign, sign)
        value = operation(sign, (lowering.expr(left), value), line)
    return ir.Assign((_target(lowering, left),), value, line)


def _target(lowering: Lowering, node: Node | None) -> ir.Expr:
    if node is None:
        return ir.Unknown()
    line = lowering.line(node)
    if node.type == "identifier":
        return lowering.blocks.written(identifier(node), line, lowering.scope)
    if node.type == "tuple_expression" and not lowering.is_beyond_depth(node):
        lowering.depth += 1
        parts = tuple([ir.Item(_target(lowering, one)) for one in children(node)])
        lowering.depth -= 1
        return ir.Container(Form.TUPLE, parts, line)
    place = lowering.expr(node)
    if node.type == "unary_expression":
        place = ir.Field(place, ir.FILLED, line)
    if isinstance(place, ir.Field):
        lowering.scope.methods.add(place.name)
        lowering.scope.note_field_write(place)
    lowering.scope.note_change(place)
    return place


EXPRESSIONS: ExpressionTable = {
    **dict.fromkeys(("identifier", "self"), _identifier),
    **dict.fromkeys(("scoped_identifier", "generic_function"), _path),
    **dict.fromkeys((*STRINGS, "char_literal"), lambda _, node: ir.Const(string(text(node)))),
    **dict.fromkeys(("integer_literal", "float_literal"), _number),
    "negative_literal": lambda _, __: ANY_NUMBER,
    "boolean_literal": lambda _, node: ir.Const(text(node) == "true"),
    # `Ok(())` must differ from a failure.
    "unit_expression": lambda _, __: ir.Const(True),
    **dict.fromkeys(("parenthesized_expression", "await_expression"), Lowering.inner),
    "reference_expression": lambda lowering, node: lowering.part(node, "value"),
    "field_expression": _field,
    "index_expression": _index,
    "range_expression": _range,
    "unary_expression": _unary,
    "binary_expression": _binary,
    "type_cast_expression": _cast,
    "tuple_expression": _tuple,
    "array_expression": _array,
    "struct_expression": _struct,
    **dict.fromkeys(("assignment_expression", "compound_assignment_expr"), _assignment),
}
