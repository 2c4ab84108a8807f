"""Lowers Go's expressions. A pointer is the value that it points to."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form, Spread
from probata.languages.go import literals
from probata.languages.go.names import NUMBERS
from probata.languages.go.types import SEQUENCES, TypeLowering, bare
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
    return ir.Op(_CHAINED.get(sign) or (sign if sign in _KEPT else "number"), operands, line)


def as_test(expr: ir.Expr) -> ir.Expr:
    """A map to booleans is Go's set."""
    if isinstance(expr, ir.Index) and not isinstance(expr.key, ir.Const):
        return ir.Op("in", (expr.key, expr.base), expr.line)
    return expr


class ExpressionLowering(TypeLowering):
    @abstractmethod
    def function_literal(self, node: Node) -> ir.Expr: ...

    def lower_expression(self, node: Node) -> ir.Expr:
        if lower := _LOWER.get(node.type):
            return lower(self, node)
        if node.type in _TYPES:
            return self.type_(node) or ir.Unknown()
        return ir.Unknown(tuple([self.expr(child) for child in children(node)]))

    def _inner(self, node: Node) -> ir.Expr:
        return self.expr(next(iter(children(node)), None))

    def _identifier(self, node: Node) -> ir.Expr:
        name = text(node)
        return (not self.is_local(name) and self.local_types.get(name)) or self.read(name, self.line(node))

    def _number(self, node: Node) -> ir.Expr:
        value = literals.number(text(node))
        return ir.Unknown() if value is None else ir.Const(value)

    def _selector(self, node: Node) -> ir.Expr:
        name = node.child_by_field_name("field")
        return self.member(self.part(node, "operand"), text(name), self.line(name or node))

    def _index(self, node: Node) -> ir.Expr:
        return ir.Index(self.part(node, "operand"), self.part(node, "index"), self.line(node))

    def _slice(self, node: Node) -> ir.Expr:
        operand, start, end = (self.part(node, name) for name in ("operand", "start", "end"))
        return (
            operand if start == end == NONE else ir.Op("slice", (operand, start, end, NONE), self.line(node))
        )

    def _unary(self, node: Node) -> ir.Expr:
        sign, operand = text(node.child_by_field_name("operator")), self.part(node, "operand")
        line = self.line(node)
        if sign == "!":
            return ir.Op("not", (as_test(operand),), line)
        if sign == "<-":
            return ir.Index(operand, ir.Unknown(), line)
        if sign == "-" and isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
            return ir.Const(-operand.value)
        return operand if sign in ("&", "*") else ir.Op("number", (operand,), line)

    def _binary(self, node: Node) -> ir.Expr:
        sign = text(node.child_by_field_name("operator"))
        parts, left = [node.child_by_field_name("right")], node.child_by_field_name("left")
        while (
            sign in _CHAINED
            and left
            and left.type == node.type
            and text(left.child_by_field_name("operator")) == sign
        ):
            parts.append(left.child_by_field_name("right"))
            left = left.child_by_field_name("left")
        return operation(sign, tuple([self.expr(part) for part in (left, *reversed(parts))]), self.line(node))

    def _assertion(self, node: Node) -> ir.Expr:
        operand, kind = self.part(node, "operand"), node.child_by_field_name("type")
        if text(kind) in NUMBERS:
            return ir.Op("number", (operand,), self.line(node))
        return self.as_type(operand, self.object_type(kind), self.line(node))

    def _conversion(self, node: Node) -> ir.Expr:
        kind, operand = node.child_by_field_name("type"), self.part(node, "operand")
        if kind is None or kind.type != "generic_type":
            return operand
        return ir.Call(
            self._instantiation(kind), (ir.Argument(operand),), self.line(node), self.end_line(node)
        )

    def _instantiation(self, node: Node) -> ir.Expr:
        """The grammar cannot tell `Map[Key](x)` from `table[key](x)`."""
        first, *rest = text(bare(node.child_by_field_name("type"))).split(".")
        found: ir.Expr = self.read(first, self.line(node))
        for name in rest:
            found = self.member(found, name.strip(), self.line(node))
        is_table = self.is_local(first) or (not rest and first in self.top.bound)
        return ir.Index(found, ir.Unknown(), self.line(node)) if is_table else found

    def _call(self, node: Node) -> ir.Expr:
        function, given = (
            node.child_by_field_name("function"),
            children(node.child_by_field_name("arguments")),
        )
        name = text(function) if function and function.type == "identifier" else ""
        if given and self.is_builtin(name) and (built := self._builtin(name, given, self.line(node))):
            return built
        callee = self.expr(function)
        if isinstance(callee, ir.Field):
            self.scope.methods.add(callee.name)
        # In a chain of calls over several lines, each stands where its name does.
        line = callee.line if isinstance(callee, ir.Field) else self.line(node)
        return ir.Call(callee, tuple(map(self._argument, given)), line, self.end_line(node))

    def _argument(self, node: Node) -> ir.Argument:
        return ir.Argument(self.expr(node), None, Spread(node.type == "variadic_argument"))

    def _builtin(self, name: str, given: list[Node], line: int) -> ir.Expr | None:
        if name == "append":
            first, *more = map(self._argument, given)
            items = tuple([ir.Item(one.value, None, one.spread) for one in more])
            return ir.Op("+", (first.value, ir.Container(Form.LIST, items, line)), line)
        if name in ("make", "new"):
            kind = self.object_type(given[0])
            if kind or given[0].type == "map_type" or (given[1:] and text(given[1]) == "0"):
                return ir.Call(kind, (), line, line) if kind else self.zero(given[0], line)
            return ir.Unknown()
        if name in NUMBERS:
            operand = self.expr(given[0])
            return operand if isinstance(operand, ir.Const) else ir.Op("number", (operand,), line)
        return self.expr(given[0]) if name in ("string", "any") else None

    def _composite(self, node: Node) -> ir.Expr:
        return self._literal(node.child_by_field_name("type"), node.child_by_field_name("body") or node)

    def _literal(self, written: Node | None, body: Node) -> ir.Expr:
        kind, line = bare(written), self.line(body)
        entries = [children(one) if one.type == "keyed_element" else [one] for one in children(body)]
        keys = [next(iter(children(entry[0])), None) if entry[1:] else None for entry in entries]
        is_map = any(key and key.type != "identifier" for key in keys)
        if kind is None or kind.type in SEQUENCES or kind.type == "map_type" or is_map:
            inner = kind and (kind.child_by_field_name("element") or kind.child_by_field_name("value"))
            form = Form.MAP if any(keys) or (kind and kind.type == "map_type") else Form.LIST
            items = [
                ir.Item(self._element(entry[-1], inner), self._key(key, kind) if form is Form.MAP else None)
                for key, entry in zip(keys, entries, strict=True)
            ]
            return ir.Container(form, tuple(items), line)
        arguments = [
            ir.Argument(self._element(entry[-1], None), text(key) or None)
            for key, entry in zip(keys, entries, strict=True)
        ]
        return ir.Call(self.type_(kind) or ir.Unknown(), tuple(arguments), line, self.end_line(body))

    def _key(self, key: Node | None, kind: Node | None) -> ir.Expr:
        """With no type in sight, a name is a struct's field."""
        return ir.Const(text(key)) if kind is None and key and key.type == "identifier" else self.expr(key)

    def _element(self, element: Node, kind: Node | None) -> ir.Expr:
        """A literal inside another may leave out its type."""
        value = next(iter(children(element)), None) if element.type == "literal_element" else element
        if value is None or value.type != "literal_value" or self.is_beyond_depth(value):
            return self.expr(value)
        self.depth += 1
        lowered = self._literal(kind, value)
        self.depth -= 1
        return lowered


def _string(_: ExpressionLowering, node: Node) -> ir.Expr:
    return ir.Const(literals.string(text(node)))


_LOWER: dict[str, Callable[[Any, Node], ir.Expr]] = {
    "identifier": ExpressionLowering._identifier,
    "interpreted_string_literal": _string,
    "raw_string_literal": _string,
    "rune_literal": _string,
    "int_literal": ExpressionLowering._number,
    "float_literal": ExpressionLowering._number,
    "true": lambda _, __: ir.Const(True),
    "false": lambda _, __: ir.Const(False),
    "nil": lambda _, __: NONE,
    "parenthesized_expression": ExpressionLowering._inner,
    "variadic_argument": ExpressionLowering._inner,
    "selector_expression": ExpressionLowering._selector,
    "index_expression": ExpressionLowering._index,
    "slice_expression": ExpressionLowering._slice,
    "unary_expression": ExpressionLowering._unary,
    "binary_expression": ExpressionLowering._binary,
    "type_assertion_expression": ExpressionLowering._assertion,
    "type_conversion_expression": ExpressionLowering._conversion,
    "type_instantiation_expression": ExpressionLowering._instantiation,
    "call_expression": ExpressionLowering._call,
    "composite_literal": ExpressionLowering._composite,
    "func_literal": lambda lowering, node: lowering.function_literal(node),
}
