"""Lowers Python's expressions."""

from __future__ import annotations

from abc import abstractmethod
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from io import BytesIO
from itertools import accumulate

from tree_sitter import Node

from probata.core import ir, lazy, limits
from probata.core.ir import Form, FunctionKind, Spread
from probata.languages.python import literals
from probata.languages.python.parsing import kinds_named
from probata.languages.trees import NONE, TreeLowering, last_name

_TRIVIA = frozenset(("comment", "line_continuation"))
_FORMS = {
    **dict.fromkeys(("list", "list_pattern", "list_comprehension", "generator_expression"), Form.LIST),
    **dict.fromkeys(
        ("tuple", "tuple_pattern", "expression_list", "pattern_list", "type_parameter"), Form.TUPLE
    ),
    **dict.fromkeys(("set", "set_comprehension"), Form.SET),
    **dict.fromkeys(("dictionary", "dictionary_comprehension"), Form.MAP),
}
_SPREADS = {
    **dict.fromkeys(("list_splat", "list_splat_pattern", "parenthesized_list_splat"), Spread.ELEMENTS),
    **dict.fromkeys(("dictionary_splat", "dictionary_splat_pattern"), Spread.ENTRIES),
}
_UNSPREAD = Spread.NONE
_NEGATED = {"not in": "in", "is not": "==", "!=": "==", "<>": "=="}
_MUTATORS = frozenset(
    (
        "append",
        "appendleft",
        "extend",
        "insert",
        "add",
        "update",
        "setdefault",
        "put",
        "put_nowait",
        "write",
        "set",
    )
)
_TYPING_OPERATORS = {"Optional": "|", "Union": "|", "Annotated": "annotated", "Literal": "one of"}
_PLAIN_STRING = lazy.pattern(rb"""'[^'\\\n]*'|"[^"\\\n]*\"""")
_IDENTIFIER, _ASSIGNMENT, _EQUALS = (kinds_named(name)[0] for name in ("identifier", "assignment", "="))
_DOTTED_NAME = lazy.pattern(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*")


def children(node: Node) -> list[Node]:
    named = node.named_children
    for child in named:
        if child.is_extra:
            return [child for child in named if child.type not in _TRIVIA]
    return named


class ExpressionLowering(TreeLowering):
    source: bytes
    breaks: list[int]
    lines: Sequence[int]

    def begin(self, root: Node) -> None:
        """A node's own `text` and `start_point` cost several times as much as looking its bytes up here."""
        own = root.text or b""
        self.source = bytes(root.start_byte) + own
        self.breaks = list(accumulate(map(len, BytesIO(own + b"\n")), initial=root.start_byte - 1))[1:]
        self.lines = self.file_lines[root.start_point[0] :]

    def line(self, node: Node) -> int:
        return self.lines[bisect_left(self.breaks, node.start_byte)]

    def end_line(self, node: Node) -> int:
        return self.lines[bisect_left(self.breaks, node.end_byte)]

    def text(self, node: Node | None) -> str:
        return "" if node is None else self.source[node.start_byte : node.end_byte].decode(errors="replace")

    @abstractmethod
    def lambda_(self, node: Node) -> ir.Expr: ...

    def lower_expression(self, node: Node) -> ir.Expr:
        return _BY_KIND[node.kind_id](self, node)

    def expr(self, node: Node | None) -> ir.Expr:
        """Most are plain names, which need no bound on their depth."""
        if node is None:
            return NONE
        if (kind := node.kind_id) == _IDENTIFIER:
            start = node.start_byte
            name = self.source[start : node.end_byte].decode()
            self.scope.used.add(name)
            return ir.Name(name, self.lines[bisect_left(self.breaks, start)])
        if self.depth > limits.SYNTAX_DEPTH:
            return super().expr(node)
        self.depth += 1
        lowered = _BY_KIND[kind](self, node)
        self.depth -= 1
        return lowered

    def target(self, node: Node | None) -> ir.Expr:
        return self.bind(self.expr(node))

    def bind(self, place: ir.Expr) -> ir.Expr:
        """Records that an expression is assigned to."""
        if type(place) is ir.Name:
            if place.name in self.scope.globals:
                return ir.Global(place.name, place.line)
            self.scope.bound[place.name] = self.scope.bound.get(place.name, 0) + 1
        elif type(place) is ir.Container:
            items = tuple(ir.Item(self.bind(item.value), spread=item.spread) for item in place.items)
            return ir.Container(place.form, items, place.line)
        elif type(place) is ir.Field or type(place) is ir.Index:
            self.scope.note_change(place)
            if isinstance(place, ir.Field):
                self.scope.methods.add(place.name)
                self.scope.note_field_write(place)
        return place

    def annotation(self, node: Node | None) -> ir.Expr | None:
        return None if node is None else self._forward(self.expr(node), self.line(node))

    def _forward(self, declared: ir.Expr, line: int) -> ir.Expr:
        """A type written as a string, to refer to a class that comes later."""
        if isinstance(declared, ir.Const) and isinstance(declared.value, str):
            named = _DOTTED_NAME.match(declared.value.removeprefix("Optional["))
            return self.dotted(named[0], line) if named else ir.Unknown()
        return declared

    def dotted(self, name: str, line: int) -> ir.Expr:
        first, *rest = name.split(".")
        self.scope.used.add(first)
        expr: ir.Expr = ir.Name(first, line)
        for member in rest:
            expr = ir.Field(expr, member, line)
        return expr

    def _unknown(self, node: Node) -> ir.Expr:
        return ir.Unknown(tuple([self.expr(child) for child in children(node)]))

    def _inner(self, node: Node) -> ir.Expr:
        inner = children(node)
        return self.expr(inner[0]) if len(inner) == 1 else self._unknown(node)

    def _name(self, node: Node) -> ir.Expr:
        start = node.start_byte
        name = self.source[start : node.end_byte].decode()
        self.scope.used.add(name)
        return ir.Name(name, self.lines[bisect_left(self.breaks, start)])

    def _attribute(self, node: Node) -> ir.Expr:
        member = node.child_by_field_name("attribute") or node
        base = self.expr(node.child(0))
        start = member.start_byte
        name, line = (
            self.source[start : member.end_byte].decode(),
            self.lines[bisect_left(self.breaks, start)],
        )
        if name == "__class__":
            return ir.Op("class of", (base,), line)
        self.scope.members.add(name)
        return ir.Field(base, name, line)

    def _subscript(self, node: Node) -> ir.Expr:
        first, *keys = children(node)
        base, line = self.expr(first), self.line(node)
        if len(keys) == 1 and keys[0].type == "slice":
            return ir.Op("slice", (base, *self._bounds(keys[0])), line)
        if len(keys) == 1 and keys[0].type == "type_parameter":
            keys = children(keys[0])
        lowered = [self.expr(key) for key in keys]
        if operator := _TYPING_OPERATORS.get(last_name(base)):
            types = lowered if operator == "one of" else [self._forward(key, line) for key in lowered]
            return ir.Op(operator, tuple(types), line)
        key = (
            lowered[0] if len(lowered) == 1 else ir.Container(Form.TUPLE, tuple(map(ir.Item, lowered)), line)
        )
        return ir.Index(base, key, line)

    def _bounds(self, node: Node) -> list[ir.Expr]:
        bounds: list[ir.Expr] = [NONE, NONE, NONE]
        position = 0
        for child in node.children:
            if child.type == ":":
                position += 1
            elif child.type not in _TRIVIA and position < len(bounds):
                bounds[position] = self.expr(child)
        return bounds

    def _call(self, node: Node) -> ir.Expr:
        callee = self.expr(node.child(0))
        listed = node.child_by_field_name("arguments") or node
        given = [listed] if listed.type == "generator_expression" else children(listed)
        arguments = tuple([self._argument(child) for child in given])
        line = callee.line if type(callee) is ir.Field else self.line(node)
        if type(callee) is ir.Name:
            if callee.name == "super" and self.scope.parameters:
                return ir.Op("super", (ir.Name(self.scope.parameters[0].name, line),), line)
            if callee.name == "type" and len(arguments) == 1:
                return ir.Op("class of", (arguments[0].value,), line)
        elif type(callee) is ir.Field:
            self.scope.methods.add(callee.name)
            if callee.name in _MUTATORS:
                self.scope.note_change(callee.base)
            elif callee.name == "__init__":
                callee = ir.Field(callee.base, ir.CONSTRUCTOR, line)
        return ir.Call(callee, arguments, line, self.end_line(node))

    def _argument(self, node: Node) -> ir.Argument:
        if node.kind_id == _IDENTIFIER:
            return ir.Argument(self.expr(node))
        if (kind := node.type) == "keyword_argument":
            return ir.Argument(self.part(node, "value"), self.text(node.child_by_field_name("name")))
        return ir.Argument(self.expr(node), None, _SPREADS.get(kind, _UNSPREAD))

    def _item(self, node: Node) -> ir.Item:
        if (kind := node.type) == "pair":
            return ir.Item(self.part(node, "value"), self.part(node, "key"))
        # The grammar binds the star of `[*a.b()]` to `a` alone.
        starred = kind in ("call", "attribute", "subscript") and self.source.startswith(b"*", node.start_byte)
        return ir.Item(self.expr(node), None, Spread.ELEMENTS if starred else _SPREADS.get(kind, _UNSPREAD))

    def _container(self, node: Node) -> ir.Expr:
        items = tuple([self._item(child) for child in children(node)])
        return ir.Container(_FORMS[node.type], items, self.line(node))

    def _comprehension(self, node: Node) -> ir.Expr:
        element, *rest = children(node)
        clauses = []
        for clause in rest:
            if clause.type == "for_in_clause":
                target = self.part(clause, "left")
                clauses.append(
                    ir.Clause(
                        self.bind(target) if self.scope.is_function else target, self.part(clause, "right")
                    )
                )
            else:
                clauses.append(ir.Clause(None, self._inner(clause)))
        return ir.Comprehension(_FORMS[node.type], self._item(element), tuple(clauses), self.line(node))

    def _string(self, node: Node) -> ir.Expr:
        if plain := _PLAIN_STRING.fullmatch(self.source, node.start_byte, node.end_byte):
            return ir.Const(plain[0][1:-1].decode(errors="replace"))
        parts: list[ir.Expr] = []
        for piece in children(node) if node.type == "concatenated_string" else (node,):
            prefix = ""
            for child in piece.named_children:
                if child.type == "string_start":
                    prefix = self.text(child).lower()
                    if "t" in prefix:  # A template string hands over its parts, unjoined.
                        return ir.Op("template", self._interpolations(node), self.line(node))
                elif child.type == "string_content":
                    content = literals.string(self.text(child), prefix)
                    if parts and isinstance(last := parts[-1], ir.Const) and isinstance(last.value, str):
                        parts[-1] = ir.Const(last.value + content)
                    else:
                        parts.append(ir.Const(content))
                elif child.type == "interpolation":
                    parts.append(self._interpolation(child))
        if len(parts) == 1 and isinstance(only := parts[0], ir.Const) and isinstance(only.value, str):
            return only
        return ir.Concat(tuple(parts), self.line(node)) if parts else ir.Const("")

    def _interpolations(self, node: Node) -> tuple[ir.Expr, ...]:
        pieces = children(node) if node.type == "concatenated_string" else [node]
        inner = (child for piece in pieces for child in piece.named_children if child.type == "interpolation")
        return tuple(map(self._interpolation, inner))

    def _interpolation(self, node: Node) -> ir.Expr:
        value, line = self.part(node, "expression"), self.line(node)
        if self.text(node.child_by_field_name("type_conversion")) in ("!r", "!a"):
            return ir.Call(ir.Name("repr", line), (ir.Argument(value),), line, line)
        if self.text(node.child_by_field_name("format_specifier")).endswith(tuple("bdeEfFgGoxX%")):
            return ir.Op("number", (value,), line)
        return value

    def _chain(self, node: Node) -> ir.Expr:
        """`a + b + c` is one operation, however long it is."""
        line, operator = self.line(node), self.text(node.child_by_field_name("operator"))
        operands = [node.child_by_field_name("right")]
        left = node.child_by_field_name("left")
        while left and left.type == node.type and self.text(left.child_by_field_name("operator")) == operator:
            operands.append(left.child_by_field_name("right"))
            left = left.child_by_field_name("left")
        return ir.Op(operator, tuple([self.expr(operand) for operand in (left, *reversed(operands))]), line)

    def _comparison(self, node: Node) -> ir.Expr:
        line = self.line(node)
        operands = [self.expr(child) for child in children(node)]
        tests: list[ir.Expr] = []
        for sign, left, right in zip(
            node.children_by_field_name("operators"), operands, operands[1:], strict=False
        ):
            operator = "==" if sign.type == "is" else _NEGATED.get(sign.type, sign.type)
            test = ir.Op(operator, (left, right), line)
            tests.append(ir.Op("not", (test,), line) if sign.type in _NEGATED else test)
        return tests[0] if len(tests) == 1 else ir.Op("and", tuple(tests), line)

    def _unary(self, node: Node) -> ir.Expr:
        operand = self.part(node, "argument")
        if node.type == "not_operator":
            return ir.Op("not", (operand,), self.line(node))
        negative = self.text(node.child_by_field_name("operator")) == "-"
        if negative and isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
            return ir.Const(-operand.value)
        return ir.Op("number", (operand,), self.line(node))

    def _choice(self, node: Node) -> ir.Expr:
        if len(parts := children(node)) != 3:
            return self._unknown(node)
        then, test, otherwise = [self.expr(part) for part in parts]
        return ir.Choice(test, then, otherwise, self.line(parts[1]))

    def _assignment(self, node: Node) -> ir.Expr:
        if node.child_count == 3 and node.kind_id == _ASSIGNMENT:
            place, sign, given = node.children
            if sign.kind_id == _EQUALS and given.kind_id != _ASSIGNMENT:  # Most are as plain as `a = b`.
                return ir.Assign((self.bind(self.expr(place)),), self.expr(given), self.line(node))
        line, declared = self.line(node), self.annotation(node.child_by_field_name("type"))
        places = [node.child_by_field_name("left") or node.child_by_field_name("name")]
        value = node.child_by_field_name("right") or node.child_by_field_name("value")
        while value is not None and value.type == "assignment":
            places.append(value.child_by_field_name("left"))
            value = value.child_by_field_name("right")
        if declared is not None and self.scope.kind is FunctionKind.CLASS:
            self.scope.declared[self.text(places[0])] = declared
        if value is None:
            return NONE
        return ir.Assign(tuple([self.target(place) for place in places]), self.expr(value), line, declared)

    def _augmented(self, node: Node) -> ir.Expr:
        place, line = self.part(node, "left"), self.line(node)
        operator = self.text(node.child_by_field_name("operator")).removesuffix("=")
        return ir.Assign((self.bind(place),), ir.Op(operator, (place, self.part(node, "right")), line), line)

    def _yield(self, node: Node) -> ir.Expr:
        value, line = self._inner(node), self.line(node)
        if any(child.type == "from" for child in node.children):
            value = ir.Op("element", (value,), line)
        return ir.Yield(value, line)

    def _union(self, node: Node) -> ir.Expr:
        return ir.Op("|", tuple([self.expr(child) for child in children(node)]), self.line(node))


_Lower = Callable[[ExpressionLowering, Node], ir.Expr]
_E = ExpressionLowering
_EXPRESSIONS: dict[str, _Lower] = {
    **dict.fromkeys(_FORMS, _E._container),
    **dict.fromkeys((kind for kind in _FORMS if kind.endswith("comprehension")), _E._comprehension),
    **dict.fromkeys((*_SPREADS, "parenthesized_expression", "await", "type", "as_pattern_target"), _E._inner),
    "generator_expression": _E._comprehension,
    "identifier": _E._name,
    "attribute": _E._attribute,
    "subscript": _E._subscript,
    "generic_type": _E._subscript,
    "union_type": _E._union,
    "call": _E._call,
    "string": _E._string,
    "concatenated_string": _E._string,
    "binary_operator": _E._chain,
    "boolean_operator": _E._chain,
    "comparison_operator": _E._comparison,
    "not_operator": _E._unary,
    "unary_operator": _E._unary,
    "conditional_expression": _E._choice,
    "assignment": _E._assignment,
    "named_expression": _E._assignment,
    "augmented_assignment": _E._augmented,
    "yield": _E._yield,
    "lambda": lambda lowering, node: lowering.lambda_(node),
    "integer": lambda lowering, node: literals.number(lowering.text(node)),
    "float": lambda lowering, node: literals.number(lowering.text(node)),
    "true": lambda _, __: ir.Const(True),
    "false": lambda _, __: ir.Const(False),
    "none": lambda _, __: NONE,
}
_BY_KIND = defaultdict(
    lambda: _E._unknown, {kind: lower for name, lower in _EXPRESSIONS.items() for kind in kinds_named(name)}
)
