"""Lowers expressions, but for calls and functions."""

from abc import abstractmethod
from collections.abc import Callable
from itertools import count
from typing import Any

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form, Spread
from probata.languages.php import literals, requests
from probata.languages.php.literals import joined, text_of
from probata.languages.php.names import THIS, VARIABLE, NameLowering
from probata.languages.php.operators import binary, called, negated
from probata.languages.php.rewriting import kept_delimiter
from probata.languages.php.trimming import as_trim
from probata.languages.trees import NONE, children, text

_NUMERIC_CASTS = ("int", "integer", "float", "double", "real", "bool", "boolean", "unset")
_CONDITIONS = ("parenthesized_expression", "binary_expression", "unary_op_expression", "expression_statement")
_CHAINED = {".": ".", "&&": "and", "and": "and", "||": "or", "or": "or"}
_MOST_CHOICES = 24


class ExpressionLowering(NameLowering):
    @abstractmethod
    def other_expression(self, node: Node) -> ir.Expr:
        """A call, a function, or whatever else has no lowering here."""

    def lower_expression(self, node: Node) -> ir.Expr:
        lower = _LOWER.get(node.type)
        return lower(self, node) if lower else self.other_expression(node)

    def inner(self, node: Node) -> ir.Expr:
        return self.expr(next(iter(children(node)), None))

    def _variable(self, node: Node) -> ir.Expr:
        return self.read(text(node)[1:], self.line(node))

    def _variable_variable(self, node: Node) -> ir.Expr:
        inner = children(node)
        if inner and inner[0].type == "name":  # `"${name}"`
            return self.read(text(inner[0]), self.line(node))
        return ir.Unknown()

    def _constant(self, node: Node) -> ir.Expr:
        name = text(node)
        if (word := name.lstrip("\\").lower()) in ("true", "false", "null"):
            return ir.Const(None if word == "null" else word == "true")
        if word in ("die", "exit"):
            return self.construct("exit", line=self.line(node))
        return ir.Unknown() if name.startswith("__") else self.named("const", name, self.line(node))

    def interpolated(self, node: Node) -> ir.Expr:
        body = node.child_by_field_name("value") if node.type in ("heredoc", "nowdoc") else node
        if body is None:
            return ir.Const("")
        if node.type == "nowdoc":
            return ir.Const(text(body).lstrip())
        # The grammar leaves line ends out of its pieces, so the text is what stands between the holes.
        source, start = body.text or b"", body.start_byte
        position, end = (0, len(source)) if body is not node else (1 + (source[:1] in b"bB"), len(source) - 1)
        parts: list[ir.Expr] = []
        for hole in children(body):
            if hole.type not in ("string_content", "escape_sequence"):
                before = source[position : hole.start_byte - start]
                position = hole.end_byte - start
                if before.endswith(b"{") and source[position : position + 1] == b"}":
                    before, position = before[:-1], position + 1
                parts += [ir.Const(literals.unescaped(before.decode(errors="replace"))), self.expr(hole)]
        parts.append(ir.Const(literals.unescaped(source[position:end].decode(errors="replace"))))
        if body is not node:
            parts[0] = ir.Const((text_of(parts[0]) or "").lstrip())
        return joined([self.as_text(part) for part in parts if text_of(part) != ""], self.line(node))

    def as_text(self, part: ir.Expr) -> ir.Expr:
        """An object in a string is what its `__toString` gives, and not what its properties hold."""
        if isinstance(part, ir.Name) and part.name in self.locals.objects:
            return self.construct("strval", part, line=part.line)
        return part

    def _array(self, node: Node) -> ir.Expr:
        items: list[ir.Item] = []
        for element in children(node):
            parts = children(element)
            if parts and parts[0].type == "variadic_unpacking":
                spread = self.construct("array_values", self.inner(parts[0]), line=self.line(element))
                items.append(ir.Item(spread, spread=Spread.ELEMENTS))
            elif parts:
                key = self.expr(parts[0]) if len(parts) > 1 else None
                items.append(ir.Item(self.expr(parts[-1]), key))
        # An empty array may be given keys later, which only a mapping keeps.
        if items and not any(item.key for item in items):
            return ir.Container(Form.LIST, tuple(items), self.line(node))
        positions = count()
        keyed = (
            ir.Item(item.value.arguments[0].value, spread=Spread.ENTRIES)
            if item.spread and isinstance(item.value, ir.Call)
            else ir.Item(item.value, item.key or ir.Const(next(positions)))
            for item in items
        )
        return ir.Container(Form.MAP, tuple(keyed), self.line(node))

    def _key(self, node: Node) -> ir.Expr:
        """In `"$row[name]"` the key has no quotes. Elsewhere old code leaves them out too."""
        is_word = node.type == "name" and not text(node).isupper()
        return ir.Const(text(node)) if is_word else self.expr(node)

    def _subscript(self, node: Node) -> ir.Expr:
        base, *keys = children(node)
        line, key = self.line(node), self._key(keys[0]) if keys else ir.Unknown()
        if text(base) == "$GLOBALS" and (name := text_of(key)):
            return ir.Import(VARIABLE + name, line) if self.scope.is_function else self.read(name, line)
        return requests.item(self, self.expr(base), key, line)

    def _property(self, node: Node) -> ir.Expr:
        base, name, line = self.part(node, "object"), node.child_by_field_name("name"), self.line(node)
        if name is None or name.type != "name":
            return ir.Index(base, self.expr(name), line)
        return requests.parameter(self, base, text(name), line) or self.property_of(base, text(name), line)

    def property_of(self, base: ir.Expr, name: str, line: int) -> ir.Field:
        is_own = isinstance(base, ir.Name) and base.name == THIS
        return self.field_of(base, self.property_name(name) if is_own else name, line)

    def property_name(self, name: str) -> str:
        """A property may share its name with a method, which in the IR it cannot."""
        return f"${name}" if self.enclosing and name in self.enclosing.methods else name

    def _static_property(self, node: Node) -> ir.Expr:
        owner = self.class_named(node.child_by_field_name("scope"))
        name = text(node.child_by_field_name("name"))[1:]
        is_own = self.enclosing and owner == self.enclosing.itself
        return self.field_of(owner, self.property_name(name) if is_own else name, self.line(node))

    def _class_constant(self, node: Node) -> ir.Expr:
        owner, *_, name = children(node)
        holder = self.class_named(owner)
        return holder if text(name).lower() == "class" else self.field_of(holder, text(name), self.line(node))

    def _binary(self, node: Node) -> ir.Expr:
        sign, line = _sign(node), self.line(node)
        if sign == "instanceof":
            tested = self.part(node, "left"), self.class_named(node.child_by_field_name("right"))
            return self.construct("is_a", *tested, line=line)
        if sign not in _CHAINED:
            return binary(self, sign, self.part(node, "left"), self.part(node, "right"), line)
        links, left = list[Node | None](), node
        while left.type == "binary_expression" and _sign(left) == sign:
            links.append(left.child_by_field_name("right"))
            left = left.child_by_field_name("left") or left.children[0]
        operands = tuple([self.expr(link) for link in (left, *reversed(links))])
        if sign == ".":
            return joined(map(self.as_text, operands), line)
        test = ir.Op(_CHAINED[sign], operands, line)
        # Its value is true or false, and never one of its operands.
        is_tested = _CHAINED[sign] == "and" or (node.parent and node.parent.type in _CONDITIONS)
        return test if is_tested else negated(negated(test, line), line)

    def _unary(self, node: Node) -> ir.Expr:
        sign, operand, line = text(node.children[0]), self.inner(node), self.line(node)
        if sign == "!":
            return negated(operand, line)
        if sign == "-" and isinstance(operand, ir.Const) and isinstance(operand.value, int):
            return ir.Const(-operand.value)
        return operand if sign == "@" else ir.Op("number", (operand,), line)

    def _cast(self, node: Node) -> ir.Expr:
        kind, value = text(node.child_by_field_name("type")).lower(), self.part(node, "value")
        # As a string, an array is the word `Array`.
        is_no_text = kind == "string" and isinstance(value, ir.Name) and value.name == self.locals.not_text
        if kind in _NUMERIC_CASTS or is_no_text:
            return ir.Op("number", (value,), self.line(node))
        return self.construct("strval", value, line=self.line(node)) if kind == "string" else value

    def _conditional(self, node: Node) -> ir.Expr:
        test, then, line = self.part(node, "condition"), node.child_by_field_name("body"), self.line(node)
        if then is None:
            return ir.Op("or", (test, self.part(node, "alternative")), line)
        return ir.Choice(test, as_trim(self, test, self.expr(then)), self.part(node, "alternative"), line)

    def _match(self, node: Node) -> ir.Expr:
        subject, line = self.part(node, "condition"), self.line(node)
        arms: list[tuple[ir.Expr, ir.Expr]] = []
        result: ir.Expr = self.construct("exit", line=line)
        for arm in children(node.child_by_field_name("body")):
            options = [self.expr(one) for one in children(arm.child_by_field_name("conditional_expressions"))]
            value = self.part(arm, "return_expression")
            if options:
                arms.append((self.is_any_of(subject, options, self.line(arm)), value))
            else:
                result = value
        if len(arms) > _MOST_CHOICES:
            values = tuple(
                ir.Item(value) for value in (*(value for _, value in arms), result) if _gives(value)
            )
            return ir.Index(ir.Container(Form.LIST, values, line), ir.Unknown(), line)
        for test, value in reversed(arms):
            result = ir.Choice(test, value, result, line)
        return result

    def is_any_of(self, subject: ir.Expr, options: list[ir.Expr], line: int) -> ir.Expr:
        tests = tuple([binary(self, "==", option, subject, line) for option in options])
        return tests[0] if len(tests) == 1 else ir.Op("or", tests, line)

    def _yield(self, node: Node) -> ir.Expr:
        inner, line = children(node), self.line(node)
        if inner and inner[0].type == "array_element_initializer":
            return ir.Yield(self.expr(children(inner[0])[-1]), line)
        return ir.Yield(ir.Index(self.inner(node), ir.Unknown(), line) if inner else NONE, line)

    def _assignment(self, node: Node) -> ir.Expr:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        value = self.expr(right)
        if right and right.type == "object_creation_expression":
            self.locals.objects.add(text(left)[1:])
        return self.assigned(left, value, self.line(node))

    def _augmented(self, node: Node) -> ir.Expr:
        sign, line = _sign(node)[:-1], self.line(node)
        value = binary(self, sign, self.part(node, "left"), self.part(node, "right"), line)
        return self.assigned(node.child_by_field_name("left"), value, line)

    def _update(self, node: Node) -> ir.Expr:
        line = self.line(node)
        return self.assigned(children(node)[0], ir.Op("number", (self.inner(node),), line), line)

    def assigned(self, target: Node | None, value: ir.Expr, line: int) -> ir.Expr:
        if target is None:
            return value
        if target.type == "by_ref":
            return self.assigned(children(target)[0], value, line)
        if target.type in ("list_literal", "array_creation_expression"):
            return self._unpacked(target, value, line)
        if target.type == "variable_name":
            return self.set_variable(text(target)[1:], value, line)
        parts = children(target)
        if target.type == "subscript_expression" and len(parts) == 1:
            holder = self.expr(parts[0])
            self._note_change(holder)
            self.mutated.update(requests.session_entry(holder))
            return ir.Call(ir.Field(holder, "<append>", line), (ir.Argument(value),), line, line)
        place = self.expr(target)
        if isinstance(place, ir.Import):
            place = self.global_place(place.name.removeprefix(VARIABLE), line)
        elif isinstance(place, ir.Name):
            return self.set_variable(place.name, value, line)
        elif not isinstance(place, ir.Field | ir.Index):
            return value
        self._note_change(place)
        self.mutated.update(requests.session_entry(place))
        return ir.Assign((place,), value, line)

    def set_variable(self, name: str, value: ir.Expr, line: int) -> ir.Assign:
        targets: tuple[ir.Expr, ...] = (self.bind(name, line),)
        if name == self.locals.not_text:
            self.locals.not_text = None
        if name in self.locals.declared_global:
            targets += (self.global_place(name, line),)
        if delimiter := kept_delimiter(value):
            self.locals.delimiters[name] = delimiter
        if self.scope.bound[name] == 1 and (literal := text_of(value)) is not None:
            self.locals.literals[name] = literal
        elif self.scope.bound[name] == 1 and isinstance(value, ir.Container) and _are_texts(value):
            self.locals.tables[name] = value
        return ir.Assign(targets, value, line)

    def _note_change(self, place: ir.Expr) -> None:
        while isinstance(place, ir.Index):
            place = place.base
        if isinstance(place, ir.Name):
            self.locals.tables.pop(place.name, None)
            self.mutated |= {place.name} & self.locals.declared_global
        if isinstance(place, ir.Field):
            self.scope.methods.add(place.name)
            self.scope.note_field_write(place)
            if isinstance(place.base, ir.Name) and place.base.name in self.definitions:
                self.mutated.add(place.name)

    def _unpacked(self, target: Node, value: ir.Expr, line: int) -> ir.Expr:
        whole = self.bind(f"<list {self.depth}>", line)
        steps: list[ir.Expr] = [ir.Assign((whole,), value, line)]
        position, waiting = 0, list[Node]()
        self.depth += 1
        for child in () if self.is_beyond_depth(target) else target.children:
            if child.is_named and not child.is_extra:
                waiting += children(child) if child.type == "array_element_initializer" else [child]
            elif child.type in (",", ")", "]"):
                if waiting:
                    key = self.expr(waiting[0]) if len(waiting) > 1 else ir.Const(position)
                    steps.append(self.assigned(waiting[-1], ir.Index(whole, key, line), line))
                position, waiting = position + 1, []
        self.depth -= 1
        return ir.Unknown(tuple(steps))


def _sign(node: Node) -> str:
    return text(node.child_by_field_name("operator")).lower()


def _are_texts(array: ir.Container) -> bool:
    return all(text_of(item.value) is not None for item in array.items)


def _gives(value: ir.Expr) -> bool:
    return called(value) != "exit"


_LOWER: dict[str, Callable[[Any, Node], ir.Expr]] = {
    "variable_name": ExpressionLowering._variable,
    "dynamic_variable_name": ExpressionLowering._variable_variable,
    **dict.fromkeys(
        ("name", "qualified_name", "relative_name", "boolean", "null"), ExpressionLowering._constant
    ),
    "integer": lambda _, node: literals.number(text(node)),
    "float": lambda _, __: ir.Unknown(),
    "string": lambda _, node: ir.Const(literals.single_quoted(text(node))),
    **dict.fromkeys(("encapsed_string", "heredoc", "nowdoc"), ExpressionLowering.interpolated),
    "array_creation_expression": ExpressionLowering._array,
    "subscript_expression": ExpressionLowering._subscript,
    "member_access_expression": ExpressionLowering._property,
    "nullsafe_member_access_expression": ExpressionLowering._property,
    "scoped_property_access_expression": ExpressionLowering._static_property,
    "class_constant_access_expression": ExpressionLowering._class_constant,
    "binary_expression": ExpressionLowering._binary,
    "unary_op_expression": ExpressionLowering._unary,
    "cast_expression": ExpressionLowering._cast,
    "conditional_expression": ExpressionLowering._conditional,
    "match_expression": ExpressionLowering._match,
    "yield_expression": ExpressionLowering._yield,
    "assignment_expression": ExpressionLowering._assignment,
    "reference_assignment_expression": ExpressionLowering._assignment,
    "augmented_assignment_expression": ExpressionLowering._augmented,
    "update_expression": ExpressionLowering._update,
    **dict.fromkeys(
        ("parenthesized_expression", "error_suppression_expression", "clone_expression", "by_ref"),
        ExpressionLowering.inner,
    ),
}
