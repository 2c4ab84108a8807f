"""Lowers Go's expressions. A pointer is the value that it points to."""

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form, Spread
from probata.languages.go import literals, runes
from probata.languages.go.lowering import ExpressionTable, Lowering
from probata.languages.go.names import NUMBERS, is_builtin, is_local, read_name, select_member
from probata.languages.go.types import SEQUENCES, as_type, base_type, lower_type, object_type, zero_value
from probata.languages.numbers import allocation, arithmetic
from probata.languages.trees import NONE, children, text

_CHAINED = {"+": "+", "&&": "and", "||": "or"}
_KEPT = frozenset(("==", "<", "<=", ">", ">=", "-", "|"))
_TYPES = frozenset(("type_identifier", "qualified_type", "pointer_type", "struct_type", "parenthesized_type"))


def operation(sign: str, operands: tuple[ir.Expr, ...], line: int) -> ir.Expr:
    if sign == "!=":
        return ir.Op("not", (operation("==", operands, line),), line)
    if sign == "==" and isinstance(operands[0], ir.Const):
        operands = operands[::-1]
    if sign in ("&&", "||"):
        operands = tuple(map(as_test, operands))
    if sign in _CHAINED or sign in _KEPT:
        return ir.Op(_CHAINED.get(sign, sign), operands, line)
    return arithmetic(sign, operands, line)


def as_test(expr: ir.Expr) -> ir.Expr:
    """A map to booleans is Go's set."""
    if isinstance(expr, ir.Index) and not isinstance(expr.key, ir.Const):
        return ir.Op("in", (expr.key, expr.base), expr.line)
    return expr


def _identifier(lowering: Lowering, node: Node) -> ir.Expr:
    name = text(node)
    return (not is_local(lowering, name) and lowering.local_types.get(name)) or read_name(
        lowering, name, lowering.line(node)
    )


def _number(lowering: Lowering, node: Node) -> ir.Expr:
    value = literals.number(text(node))
    return ir.Unknown() if value is None else ir.Const(value)


def _selector(lowering: Lowering, node: Node) -> ir.Expr:
    name = node.child_by_field_name("field")
    return select_member(lowering, lowering.part(node, "operand"), text(name), lowering.line(name or node))


def _index(lowering: Lowering, node: Node) -> ir.Expr:
    return ir.Index(lowering.part(node, "operand"), lowering.part(node, "index"), lowering.line(node))


def _slice(lowering: Lowering, node: Node) -> ir.Expr:
    operand, start, end = (lowering.part(node, name) for name in ("operand", "start", "end"))
    return (
        operand if start == end == NONE else ir.Op("slice", (operand, start, end, NONE), lowering.line(node))
    )


def _unary(lowering: Lowering, node: Node) -> ir.Expr:
    sign, operand = text(node.child_by_field_name("operator")), lowering.part(node, "operand")
    line = lowering.line(node)
    if sign == "!":
        return ir.Op("not", (as_test(operand),), line)
    if sign == "<-":
        return ir.Index(operand, ir.Unknown(), line)
    if sign == "-" and isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
        return ir.Const(-operand.value)
    return operand if sign in ("&", "*") else arithmetic(sign, (operand,), line)


def _binary(lowering: Lowering, node: Node) -> ir.Expr:
    sign = text(node.child_by_field_name("operator"))
    parts, left = [node.child_by_field_name("right")], node.child_by_field_name("left")
    if test := runes.compared(lowering, sign, left, parts[0]):
        return test
    while (
        sign in _CHAINED
        and left
        and left.type == node.type
        and text(left.child_by_field_name("operator")) == sign
    ):
        parts.append(left.child_by_field_name("right"))
        left = left.child_by_field_name("left")
    return operation(
        sign, tuple([lowering.expr(part) for part in (left, *reversed(parts))]), lowering.line(node)
    )


def _assertion(lowering: Lowering, node: Node) -> ir.Expr:
    operand, kind = lowering.part(node, "operand"), node.child_by_field_name("type")
    if text(kind) in NUMBERS:
        return ir.Op("number", (operand,), lowering.line(node))
    return as_type(lowering, operand, object_type(lowering, kind), lowering.line(node))


def _conversion(lowering: Lowering, node: Node) -> ir.Expr:
    kind, operand = node.child_by_field_name("type"), lowering.part(node, "operand")
    if kind is None or kind.type != "generic_type":
        return operand
    return ir.Call(
        _instantiation(lowering, kind), (ir.Argument(operand),), lowering.line(node), lowering.end_line(node)
    )


def _instantiation(lowering: Lowering, node: Node) -> ir.Expr:
    """The grammar cannot tell `Map[Key](x)` from `table[key](x)`."""
    first, *rest = text(base_type(node.child_by_field_name("type"))).split(".")
    found: ir.Expr = read_name(lowering, first, lowering.line(node))
    for name in rest:
        found = select_member(lowering, found, name.strip(), lowering.line(node))
    is_table = is_local(lowering, first) or (not rest and first in lowering.top.bound)
    return ir.Index(found, ir.Unknown(), lowering.line(node)) if is_table else found


def _call(lowering: Lowering, node: Node) -> ir.Expr:
    function = node.child_by_field_name("function")
    given = children(node.child_by_field_name("arguments"))
    name = text(function) if function and function.type == "identifier" else ""
    if (
        given
        and is_builtin(lowering, name)
        and (built := _builtin(lowering, name, given, lowering.line(node)))
    ):
        return built
    callee = lowering.expr(function)
    if isinstance(callee, ir.Field):
        lowering.scope.methods.add(callee.name)
    # In a chain of calls over several lines, each stands where its name does.
    line = callee.line if isinstance(callee, ir.Field) else lowering.line(node)
    return ir.Call(callee, tuple([_argument(lowering, one) for one in given]), line, lowering.end_line(node))


def _argument(lowering: Lowering, node: Node) -> ir.Argument:
    return ir.Argument(lowering.expr(node), None, Spread(node.type == "variadic_argument"))


def _builtin(lowering: Lowering, name: str, given: list[Node], line: int) -> ir.Expr | None:
    if name == "append":
        first, *more = [_argument(lowering, one) for one in given]
        items = tuple([ir.Item(one.value, None, one.spread) for one in more])
        return ir.Op("+", (first.value, ir.Container(Form.LIST, items, line)), line)
    if name in ("make", "new"):
        kind = object_type(lowering, given[0])
        made: ir.Expr = ir.Unknown()
        if kind or given[0].type == "map_type" or (given[1:] and text(given[1]) == "0"):
            made = ir.Call(kind, (), line, line) if kind else zero_value(lowering, given[0], line)
        return allocation([lowering.expr(size) for size in given[1:]], made, line)
    if name in NUMBERS:
        operand = lowering.expr(given[0])
        return operand if isinstance(operand, ir.Const) else ir.Op("number", (operand,), line)
    return lowering.expr(given[0]) if name in ("string", "any") else None


def _composite(lowering: Lowering, node: Node) -> ir.Expr:
    return _literal(lowering, node.child_by_field_name("type"), node.child_by_field_name("body") or node)


def _literal(lowering: Lowering, written: Node | None, body: Node) -> ir.Expr:
    kind, line = base_type(written), lowering.line(body)
    entries = [children(one) if one.type == "keyed_element" else [one] for one in children(body)]
    keys = [next(iter(children(entry[0])), None) if entry[1:] else None for entry in entries]
    is_map = any(key and key.type != "identifier" for key in keys)
    if kind is None or kind.type in SEQUENCES or kind.type == "map_type" or is_map:
        inner = kind and (kind.child_by_field_name("element") or kind.child_by_field_name("value"))
        form = Form.MAP if any(keys) or (kind and kind.type == "map_type") else Form.LIST
        items = [
            ir.Item(
                _literal_element(lowering, entry[-1], inner),
                _key(lowering, key, kind) if form is Form.MAP else None,
            )
            for key, entry in zip(keys, entries, strict=True)
        ]
        return _with_its_keys(lowering, kind, ir.Container(form, tuple(items), line))
    arguments = [
        ir.Argument(_literal_element(lowering, entry[-1], None), text(key) or None)
        for key, entry in zip(keys, entries, strict=True)
    ]
    return ir.Call(
        lower_type(lowering, kind) or ir.Unknown(), tuple(arguments), line, lowering.end_line(body)
    )


def _with_its_keys(lowering: Lowering, kind: Node | None, table: ir.Container) -> ir.Expr:
    """A library may give the keys of its own type of map a meaning, such as the names of columns."""
    keys = [item.key for item in table.items if item.key and not isinstance(item.key, ir.Const)]
    if not (keys and (named := lower_type(lowering, kind))):
        return table
    setter, line = ir.Field(named, ir.SET_ITEM, table.line), table.line
    return ir.Op("last", (*(ir.Call(setter, (ir.Argument(key),), line, line) for key in keys), table), line)


def _key(lowering: Lowering, key: Node | None, kind: Node | None) -> ir.Expr:
    """With no type in sight, a name is a struct's field."""
    return ir.Const(text(key)) if kind is None and key and key.type == "identifier" else lowering.expr(key)


def _literal_element(lowering: Lowering, element: Node, kind: Node | None) -> ir.Expr:
    """A literal inside another may leave out its type."""
    value = next(iter(children(element)), None) if element.type == "literal_element" else element
    if value is None or value.type != "literal_value" or lowering.is_beyond_depth(value):
        return lowering.expr(value)
    lowering.depth += 1
    lowered = _literal(lowering, kind, value)
    lowering.depth -= 1
    return lowered


def _string(_: Lowering, node: Node) -> ir.Expr:
    return ir.Const(literals.string(text(node)))


EXPRESSIONS: ExpressionTable = {
    "identifier": _identifier,
    "interpreted_string_literal": _string,
    "raw_string_literal": _string,
    "rune_literal": _string,
    "int_literal": _number,
    "float_literal": _number,
    "true": lambda _, __: ir.Const(True),
    "false": lambda _, __: ir.Const(False),
    "nil": lambda _, __: NONE,
    "parenthesized_expression": Lowering.inner,
    "variadic_argument": Lowering.inner,
    "selector_expression": _selector,
    "index_expression": _index,
    "slice_expression": _slice,
    "unary_expression": _unary,
    "binary_expression": _binary,
    "type_assertion_expression": _assertion,
    "type_conversion_expression": _conversion,
    "type_instantiation_expression": _instantiation,
    "call_expression": _call,
    "composite_literal": _composite,
    **dict.fromkeys(_TYPES, lambda lowering, node: lower_type(lowering, node) or ir.Unknown()),
}
