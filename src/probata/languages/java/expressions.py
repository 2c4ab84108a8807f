"""Lowers Java's expressions."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable

from tree_sitter import Node

from probata.core import ir, lazy, limits
from probata.core.ir import Form
from probata.languages.java import literals
from probata.languages.java.names import NOWHERE, NameLowering, without_receiver
from probata.languages.java.parsing import name_of
from probata.languages.java.scopes import THIS
from probata.languages.java.types import Written, written
from probata.languages.trees import NONE, children, text

_DOTTED = lazy.pattern(r"[\w$]+(?:\s*\.\s*[\w$]+)*")
_CONNECTIVES = {"&&": "and", "||": "or"}
_ARITHMETIC = {"-": "-", "*": "*", "/": "//", "%": "%", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
_MUTATORS = frozenset(("add", "addAll", "append", "offer", "push", "put", "putAll", "putIfAbsent", "set"))
_GIVES_AN_ELEMENT = frozenset(("get", "getFirst", "next", "nextElement", "orElse", "orElseThrow", "poll"))


class ExpressionLowering(NameLowering):
    @abstractmethod
    def lambda_(self, node: Node) -> ir.Expr: ...

    @abstractmethod
    def method_reference(self, node: Node) -> ir.Expr: ...

    @abstractmethod
    def anonymous(self, node: Node, body: Node) -> ir.Expr: ...

    @abstractmethod
    def switch_value(self, node: Node) -> ir.Expr: ...

    def lower_expression(self, node: Node) -> ir.Expr:
        return _EXPRESSIONS.get(node.type, ExpressionLowering._unknown)(self, node)

    def assignment(self, targets: tuple[ir.Expr, ...], value: ir.Expr, kind: Written, line: int) -> ir.Expr:
        """The compiler holds a value to its type, so a number has no text in it whatever it came from."""
        if not kind.is_number:
            return ir.Assign(targets, value, line, self.declared(kind, line))
        is_opaque = isinstance(value, ir.Call | ir.Field | ir.Index)
        return ir.Assign(targets, ir.Op("number", (value,), line) if is_opaque else value, line)

    def cast(self, value: ir.Expr, kind: Written, line: int) -> ir.Expr:
        return self.assignment(NOWHERE, value, kind, line) if kind.class_name else value

    def arguments(self, node: Node) -> tuple[ir.Argument, ...]:
        listed = children(node.child_by_field_name("arguments"))
        return tuple([ir.Argument(self.expr(argument)) for argument in listed])

    def qualifier(self, node: Node) -> tuple[ir.Expr, bool]:
        """What stands before a dot, and whether it is a class."""
        if node.type in ("identifier", "field_access") and _DOTTED.fullmatch(source := text(node)):
            parts = "".join(source.split()).split(".")
            if parts[0] != THIS and self.is_type(parts):
                return self.type_named(".".join(parts), self.line(node)), True
        return self.expr(node), False

    def _unknown(self, node: Node) -> ir.Expr:
        return ir.Unknown(tuple([self.expr(child) for child in children(node)]))

    def _field(self, node: Node) -> ir.Expr:
        base, name = node.child_by_field_name("object"), text(node.child_by_field_name("field"))
        line = self.line(node)
        if name == THIS:
            return self.this(line, text(base))
        if base is None or base.type == "super":
            return ir.Field(self.this(line), name, line)
        if base.type == THIS and self.scope.variable(THIS) is None:
            return self.variable(name, line)
        self.scope.members.add(name)
        holder = self.qualifier(base)[0]
        if name == "length" and base.type != THIS:
            return ir.Op("number", (holder,), line)
        return ir.Field(holder, self.field_key(name), line)

    def _call(self, node: Node) -> ir.Expr:
        base, named = node.child_by_field_name("object"), node.child_by_field_name("name")
        # In a chain over many lines, each call is on the line of its own name.
        name, line = text(named), self.line(named or node)
        self.scope.methods.add(name)
        element = ""
        if base is None:
            callee = self.method(name, line)
        else:
            receiver, is_class = self.qualifier(base)
            callee = ir.Field(receiver, name, line)
            if is_class:
                callee = without_receiver(callee, line)
            elif name in _MUTATORS:
                self.note_change(receiver)
            elif name.startswith("set"):
                self.note_setter(receiver)
            elif name in _GIVES_AN_ELEMENT:
                element = self.type_of_place(receiver).element
        call = ir.Call(callee, self.arguments(node), line, self.end_line(node))
        return self.cast(call, Written(element), line) if element else call

    def _new(self, node: Node) -> ir.Expr:
        last = node.named_children[-1]
        if last.type == "class_body":
            return self.anonymous(node, last)
        line = self.line(node)
        return ir.Call(
            self.type_named(self.type_at(node).name, line), self.arguments(node), line, self.end_line(node)
        )

    def _new_array(self, node: Node) -> ir.Expr:
        if initial := node.child_by_field_name("value"):
            return self.expr(initial)
        sizes = [self.expr(size) for size in children(node.child_by_field_name("dimensions"))]
        size = sizes[0].value if sizes and isinstance(sizes[0], ir.Const) else 0
        length = size if isinstance(size, int) and size < limits.FIELDS else 0
        return ir.Container(Form.LIST, (ir.Item(NONE),) * length, self.line(node))

    def _array(self, node: Node) -> ir.Expr:
        items = tuple([ir.Item(self.expr(child)) for child in children(node)])
        return ir.Container(Form.LIST, items, self.line(node))

    def _index(self, node: Node) -> ir.Index:
        return ir.Index(self.part(node, "array"), self.part(node, "index"), self.line(node))

    def _element(self, node: Node) -> ir.Expr:
        index = self._index(node)
        return self.cast(index, Written(self.type_of_place(index.base).element), index.line)

    def _place(self, node: Node | None) -> ir.Expr:
        place = self._index(node) if node and node.type == "array_access" else self.expr(node)
        self.note_change(place)
        return place

    def _assign(self, node: Node) -> ir.Expr:
        place, value = self._place(node.child_by_field_name("left")), self.part(node, "right")
        sign, line = text(node.child_by_field_name("operator")), self.line(node)
        if sign == "+=":
            value = self._sum([place, value], line)
        elif sign != "=":
            value = ir.Unknown((place, value))
        return self.assignment((place,), value, self.type_of_place(place), line)

    def _step(self, node: Node) -> ir.Expr:
        return ir.Assign((self._place(next(iter(children(node)), None)),), ir.Unknown(), self.line(node))

    def _binary(self, node: Node) -> ir.Expr:
        sign, line = text(node.child_by_field_name("operator")), self.line(node)
        if sign == "+" or sign in _CONNECTIVES:
            operands = [self.expr(operand) for operand in _chain(node, sign)]
            return self._sum(operands, line) if sign == "+" else ir.Op(_CONNECTIVES[sign], (*operands,), line)
        left, right = self.part(node, "left"), self.part(node, "right")
        if sign in ("==", "!="):
            same = ir.Op("==", (right, left) if left == NONE else (left, right), line)
            return same if sign == "==" else ir.Op("not", (same,), line)
        if sign in _ARITHMETIC:
            return ir.Op(_ARITHMETIC[sign], (left, right), line)
        return ir.Unknown((left, right))

    def _sum(self, operands: list[ir.Expr], line: int) -> ir.Expr:
        is_text = any(
            isinstance(operand.value, str)
            if isinstance(operand, ir.Const)
            else isinstance(operand, ir.Concat) or self.type_of_place(operand).is_text
            for operand in operands
        )
        return ir.Concat(tuple(operands), line) if is_text else ir.Op("+", tuple(operands), line)

    def _unary(self, node: Node) -> ir.Expr:
        sign, operand = text(node.child_by_field_name("operator")), self.part(node, "operand")
        if sign == "-" and isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
            return ir.Const(-operand.value)
        return ir.Op("not" if sign == "!" else "number", (operand,), self.line(node))

    def _choice(self, node: Node) -> ir.Expr:
        parts = (self.part(node, name) for name in ("condition", "consequence", "alternative"))
        return ir.Choice(next(parts), next(parts), next(parts), self.line(node))

    def _instance_of(self, node: Node) -> ir.Expr:
        subject, line = self.part(node, "left"), self.line(node)
        if pattern := node.child_by_field_name("pattern"):
            return self.matches(subject, pattern)
        kind = written(text(node.child_by_field_name("right")))
        if name := name_of(node):
            return _test_that_binds(
                [self.assignment((self.declare(name, kind, line),), subject, kind, line)], line
            )
        return ir.Op("<", (subject, ir.Unknown()), line)  # A test whose outcome is not known.

    def matches(self, subject: ir.Expr, pattern: Node) -> ir.Expr:
        """Each variable of a record's pattern is taken to hold whatever the record does."""
        line, pending, bindings = self.line(pattern), [(pattern, subject)], []
        for node, value in pending:
            parts = children(node)
            if node.type in ("type_pattern", "record_pattern_component") and len(parts) > 1:
                kind = written(text(parts[-2]))
                bindings.append(
                    self.assignment((self.declare(text(parts[-1]), kind, line),), value, kind, line)
                )
            else:
                inner = ir.Unknown((subject,)) if node.type == "record_pattern" else value
                pending += [(part, inner) for part in parts]
        return _test_that_binds(bindings, line)

    def _class_literal(self, node: Node) -> ir.Expr:
        return self.type_named(written(text(node.named_children[0])).name, self.line(node))


def _test_that_binds(bindings: list[ir.Expr], line: int) -> ir.Expr:
    return ir.Op("and", (ir.Unknown(), ir.Op("binds", tuple(bindings), line)), line)


def _chain(node: Node, sign: str) -> list[Node | None]:
    """The operands of `a + b + c`, which would otherwise nest as deep as it is long."""
    operands = []
    left: Node | None = node
    while left and left.type == "binary_expression" and text(left.child_by_field_name("operator")) == sign:
        operands.append(left.child_by_field_name("right"))
        left = left.child_by_field_name("left")
    return [left, *reversed(operands)]


_EXPRESSIONS: dict[str, Callable[[ExpressionLowering, Node], ir.Expr]] = {
    "identifier": lambda self, node: self.variable(text(node), self.line(node)),
    "this": lambda self, node: self.this(self.line(node)),
    "super": lambda self, node: ir.Op("super", (self.this(self.line(node)),), self.line(node)),
    "null_literal": lambda _, __: NONE,
    "true": lambda _, __: ir.Const(True),
    "false": lambda _, __: ir.Const(False),
    "string_literal": lambda _, node: literals.string(text(node)),
    "character_literal": lambda _, node: literals.string(text(node)),
    **{
        f"{base}_integer_literal": lambda _, node: literals.number(text(node), is_whole=True)
        for base in ("decimal", "hex", "octal", "binary")
    },
    "decimal_floating_point_literal": lambda _, node: literals.number(text(node), is_whole=False),
    "parenthesized_expression": lambda self, node: self.expr(next(iter(children(node)), None)),
    "cast_expression": lambda self, node: self.cast(
        self.part(node, "value"), self.type_at(node), self.line(node)
    ),
    "field_access": ExpressionLowering._field,
    "method_invocation": ExpressionLowering._call,
    "object_creation_expression": ExpressionLowering._new,
    "array_creation_expression": ExpressionLowering._new_array,
    "array_initializer": ExpressionLowering._array,
    "element_value_array_initializer": ExpressionLowering._array,
    "array_access": ExpressionLowering._element,
    "assignment_expression": ExpressionLowering._assign,
    "update_expression": ExpressionLowering._step,
    "binary_expression": ExpressionLowering._binary,
    "unary_expression": ExpressionLowering._unary,
    "ternary_expression": ExpressionLowering._choice,
    "instanceof_expression": ExpressionLowering._instance_of,
    "class_literal": ExpressionLowering._class_literal,
    "annotation": lambda _, __: ir.Unknown(),
    "marker_annotation": lambda _, __: ir.Unknown(),
    "lambda_expression": lambda self, node: self.lambda_(node),
    "method_reference": lambda self, node: self.method_reference(node),
    "switch_expression": lambda self, node: self.switch_value(node),
}
