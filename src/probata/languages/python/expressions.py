"""Lowers Python's expressions."""

from bisect import bisect_left

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import Form, FunctionKind, Spread
from probata.languages.python import literals
from probata.languages.python.lowering import IDENTIFIER, ExpressionTable, Lowering
from probata.languages.python.names import assignment_target, bind, dotted_name
from probata.languages.python.parsing import TRIVIA, children, kinds_named
from probata.languages.trees import NONE, last_name, user_of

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
_NOT_AWAITING = frozenset(
    (
        *("expression_statement", "assignment", "named_expression", "not_operator", "boolean_operator"),
        *("if_statement", "elif_clause", "conditional_expression", "assert_statement"),
    )
)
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
_ASSIGNMENT, _EQUALS = (kinds_named(name)[0] for name in ("assignment", "="))
_DOTTED_NAME = lazy.pattern(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*")


def annotation(lowering: Lowering, node: Node | None) -> ir.Expr | None:
    return None if node is None else _forward_reference(lowering, lowering.expr(node), lowering.line(node))


def _forward_reference(lowering: Lowering, declared: ir.Expr, line: int) -> ir.Expr:
    """A type written as a string, to refer to a class that comes later."""
    if isinstance(declared, ir.Const) and isinstance(declared.value, str):
        named = _DOTTED_NAME.match(declared.value.removeprefix("Optional["))
        return dotted_name(lowering, named[0], line) if named else ir.Unknown()
    return declared


def unknown(lowering: Lowering, node: Node) -> ir.Expr:
    """As `trees.unknown`, with Python's own `children`."""
    return ir.Unknown(tuple([lowering.expr(child) for child in children(node)]))


def _inner(lowering: Lowering, node: Node) -> ir.Expr:
    inner = children(node)
    return lowering.expr(inner[0]) if len(inner) == 1 else unknown(lowering, node)


def _attribute(lowering: Lowering, node: Node) -> ir.Expr:
    member = node.child_by_field_name("attribute") or node
    base = lowering.expr(node.child(0))
    start = member.start_byte
    name = lowering.source[start : member.end_byte].decode()
    line = lowering.lines[bisect_left(lowering.breaks, start)]
    if name == "__class__":
        return ir.Op("class of", (base,), line)
    lowering.scope.members.add(name)
    return ir.Field(base, name, line)


def _subscript(lowering: Lowering, node: Node) -> ir.Expr:
    first, *keys = children(node)
    base, line = lowering.expr(first), lowering.line(node)
    if len(keys) == 1 and keys[0].type == "slice":
        return ir.Op("slice", (base, *_bounds(lowering, keys[0])), line)
    if len(keys) == 1 and keys[0].type == "type_parameter":
        keys = children(keys[0])
    lowered = [lowering.expr(key) for key in keys]
    if operator := _TYPING_OPERATORS.get(last_name(base)):
        types = (
            lowered if operator == "one of" else [_forward_reference(lowering, key, line) for key in lowered]
        )
        return ir.Op(operator, tuple(types), line)
    key = lowered[0] if len(lowered) == 1 else ir.Container(Form.TUPLE, tuple(map(ir.Item, lowered)), line)
    return ir.Index(base, key, line)


def _bounds(lowering: Lowering, node: Node) -> list[ir.Expr]:
    bounds: list[ir.Expr] = [NONE, NONE, NONE]
    position = 0
    for child in node.children:
        if child.type == ":":
            position += 1
        elif child.type not in TRIVIA and position < len(bounds):
            bounds[position] = lowering.expr(child)
    return bounds


def _call(lowering: Lowering, node: Node) -> ir.Expr:
    callee = lowering.expr(node.child(0))
    listed = node.child_by_field_name("arguments") or node
    given = [listed] if listed.type == "generator_expression" else children(listed)
    arguments = tuple([_argument(lowering, child) for child in given])
    line = callee.line if type(callee) is ir.Field else lowering.line(node)
    if type(callee) is ir.Name:
        if callee.name == "super" and lowering.scope.parameters:
            return ir.Op("super", (ir.Name(lowering.scope.parameters[0].name, line),), line)
        if callee.name == "type" and len(arguments) == 1:
            return ir.Op("class of", (arguments[0].value,), line)
    elif type(callee) is ir.Field:
        lowering.scope.methods.add(callee.name)
        if callee.name in _MUTATORS:
            lowering.scope.note_change(callee.base)
        elif callee.name == "__init__":
            callee = ir.Field(callee.base, ir.CONSTRUCTOR, line)
    return ir.Call(callee, arguments, line, lowering.end_line(node), user_of(node) in _NOT_AWAITING)


def _argument(lowering: Lowering, node: Node) -> ir.Argument:
    if node.kind_id == IDENTIFIER:
        return ir.Argument(lowering.expr(node))
    if (kind := node.type) == "keyword_argument":
        return ir.Argument(lowering.part(node, "value"), lowering.text(node.child_by_field_name("name")))
    return ir.Argument(lowering.expr(node), None, _SPREADS.get(kind, _UNSPREAD))


def _item(lowering: Lowering, node: Node) -> ir.Item:
    if (kind := node.type) == "pair":
        return ir.Item(lowering.part(node, "value"), lowering.part(node, "key"))
    # The grammar binds the star of `[*a.b()]` to `a` alone.
    starred = kind in ("call", "attribute", "subscript") and lowering.source.startswith(b"*", node.start_byte)
    return ir.Item(lowering.expr(node), None, Spread.ELEMENTS if starred else _SPREADS.get(kind, _UNSPREAD))


def _container(lowering: Lowering, node: Node) -> ir.Expr:
    items = tuple([_item(lowering, child) for child in children(node)])
    return ir.Container(_FORMS[node.type], items, lowering.line(node))


def _comprehension(lowering: Lowering, node: Node) -> ir.Expr:
    element, *rest = children(node)
    clauses = []
    for clause in rest:
        if clause.type == "for_in_clause":
            target = lowering.part(clause, "left")
            clauses.append(
                ir.Clause(
                    bind(lowering, target) if lowering.scope.is_function else target,
                    lowering.part(clause, "right"),
                )
            )
        else:
            clauses.append(ir.Clause(None, _inner(lowering, clause)))
    return ir.Comprehension(_FORMS[node.type], _item(lowering, element), tuple(clauses), lowering.line(node))


def _string(lowering: Lowering, node: Node) -> ir.Expr:
    if plain := _PLAIN_STRING.fullmatch(lowering.source, node.start_byte, node.end_byte):
        return ir.Const(plain[0][1:-1].decode(errors="replace"))
    parts: list[ir.Expr] = []
    for piece in children(node) if node.type == "concatenated_string" else (node,):
        prefix = ""
        for child in piece.named_children:
            if child.type == "string_start":
                prefix = lowering.text(child).lower()
                if "t" in prefix:  # A template string hands over its parts, unjoined.
                    return ir.Op("template", _interpolations(lowering, node), lowering.line(node))
            elif child.type == "string_content":
                content = literals.string(lowering.text(child), prefix)
                if parts and isinstance(last := parts[-1], ir.Const) and isinstance(last.value, str):
                    parts[-1] = ir.Const(last.value + content)
                else:
                    parts.append(ir.Const(content))
            elif child.type == "interpolation":
                parts.append(_interpolation(lowering, child))
    if len(parts) == 1 and isinstance(only := parts[0], ir.Const) and isinstance(only.value, str):
        return only
    return ir.Concat(tuple(parts), lowering.line(node)) if parts else ir.Const("")


def _interpolations(lowering: Lowering, node: Node) -> tuple[ir.Expr, ...]:
    pieces = children(node) if node.type == "concatenated_string" else [node]
    inner = (child for piece in pieces for child in piece.named_children if child.type == "interpolation")
    return tuple([_interpolation(lowering, one) for one in inner])


def _interpolation(lowering: Lowering, node: Node) -> ir.Expr:
    value, line = lowering.part(node, "expression"), lowering.line(node)
    if lowering.text(node.child_by_field_name("type_conversion")) in ("!r", "!a"):
        return ir.Call(ir.Name("repr", line), (ir.Argument(value),), line, line)
    if lowering.text(node.child_by_field_name("format_specifier")).endswith(tuple("bdeEfFgGoxX%")):
        return ir.Op("number", (value,), line)
    return value


def _chain(lowering: Lowering, node: Node) -> ir.Expr:
    """`a + b + c` is one operation, however long it is."""
    line, operator = lowering.line(node), lowering.text(node.child_by_field_name("operator"))
    operands = [node.child_by_field_name("right")]
    left = node.child_by_field_name("left")
    while left and left.type == node.type and lowering.text(left.child_by_field_name("operator")) == operator:
        operands.append(left.child_by_field_name("right"))
        left = left.child_by_field_name("left")
    return ir.Op(operator, tuple([lowering.expr(operand) for operand in (left, *reversed(operands))]), line)


def _comparison(lowering: Lowering, node: Node) -> ir.Expr:
    line = lowering.line(node)
    operands = [lowering.expr(child) for child in children(node)]
    tests: list[ir.Expr] = []
    for sign, left, right in zip(
        node.children_by_field_name("operators"), operands, operands[1:], strict=False
    ):
        operator = "==" if sign.type == "is" else _NEGATED.get(sign.type, sign.type)
        test = ir.Op(operator, (left, right), line)
        tests.append(ir.Op("not", (test,), line) if sign.type in _NEGATED else test)
    return tests[0] if len(tests) == 1 else ir.Op("and", tuple(tests), line)


def _unary(lowering: Lowering, node: Node) -> ir.Expr:
    operand = lowering.part(node, "argument")
    if node.type == "not_operator":
        return ir.Op("not", (operand,), lowering.line(node))
    negative = lowering.text(node.child_by_field_name("operator")) == "-"
    if negative and isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
        return ir.Const(-operand.value)
    return ir.Op("minus" if negative else "number", (operand,), lowering.line(node))


def _choice(lowering: Lowering, node: Node) -> ir.Expr:
    if len(parts := children(node)) != 3:
        return unknown(lowering, node)
    then, test, otherwise = [lowering.expr(part) for part in parts]
    return ir.Choice(test, then, otherwise, lowering.line(parts[1]))


def _assignment(lowering: Lowering, node: Node) -> ir.Expr:
    if node.child_count == 3 and node.kind_id == _ASSIGNMENT:
        place, sign, given = node.children
        if sign.kind_id == _EQUALS and given.kind_id != _ASSIGNMENT:  # Most are as plain as `a = b`.
            return ir.Assign(
                (bind(lowering, lowering.expr(place)),), lowering.expr(given), lowering.line(node)
            )
    line, declared = lowering.line(node), annotation(lowering, node.child_by_field_name("type"))
    places = [node.child_by_field_name("left") or node.child_by_field_name("name")]
    value = node.child_by_field_name("right") or node.child_by_field_name("value")
    while value is not None and value.type == "assignment":
        places.append(value.child_by_field_name("left"))
        value = value.child_by_field_name("right")
    if declared is not None and lowering.scope.kind is FunctionKind.CLASS:
        lowering.scope.declared[lowering.text(places[0])] = declared
    if value is None:
        return NONE
    return ir.Assign(
        tuple([assignment_target(lowering, place) for place in places]), lowering.expr(value), line, declared
    )


def _augmented(lowering: Lowering, node: Node) -> ir.Expr:
    place, line = lowering.part(node, "left"), lowering.line(node)
    operator = lowering.text(node.child_by_field_name("operator")).removesuffix("=")
    return ir.Assign(
        (bind(lowering, place),), ir.Op(operator, (place, lowering.part(node, "right")), line), line
    )


def _yield(lowering: Lowering, node: Node) -> ir.Expr:
    value, line = _inner(lowering, node), lowering.line(node)
    if any(child.type == "from" for child in node.children):
        value = ir.Op("element", (value,), line)
    return ir.Yield(value, line)


def _union(lowering: Lowering, node: Node) -> ir.Expr:
    return ir.Op("|", tuple([lowering.expr(child) for child in children(node)]), lowering.line(node))


EXPRESSIONS: ExpressionTable = {
    **dict.fromkeys(_FORMS, _container),
    **dict.fromkeys((kind for kind in _FORMS if kind.endswith("comprehension")), _comprehension),
    **dict.fromkeys((*_SPREADS, "parenthesized_expression", "await", "type", "as_pattern_target"), _inner),
    "generator_expression": _comprehension,
    "attribute": _attribute,
    "subscript": _subscript,
    "generic_type": _subscript,
    "union_type": _union,
    "call": _call,
    "string": _string,
    "concatenated_string": _string,
    "binary_operator": _chain,
    "boolean_operator": _chain,
    "comparison_operator": _comparison,
    "not_operator": _unary,
    "unary_operator": _unary,
    "conditional_expression": _choice,
    "assignment": _assignment,
    "named_expression": _assignment,
    "augmented_assignment": _augmented,
    "yield": _yield,
    "integer": lambda lowering, node: literals.number(lowering.text(node)),
    "float": lambda lowering, node: literals.number(lowering.text(node)),
    "true": lambda _, __: ir.Const(True),
    "false": lambda _, __: ir.Const(False),
    "none": lambda _, __: NONE,
}
