"""Lowers expressions, but for assignments, calls and functions."""

from itertools import count

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form, Spread
from probata.languages.numbers import arithmetic
from probata.languages.php import literals, requests
from probata.languages.php.literals import joined, text_of
from probata.languages.php.lowering import ExpressionTable, Lowering
from probata.languages.php.names import (
    THIS,
    VARIABLE,
    builtin_call,
    class_named,
    field_of,
    global_name,
    read_variable,
)
from probata.languages.php.operators import binary, called, negated
from probata.languages.php.trimming import as_trim
from probata.languages.trees import NONE, children, text

_NUMERIC_CASTS = ("int", "integer", "float", "double", "real", "bool", "boolean", "unset")
_CONDITIONS = ("parenthesized_expression", "binary_expression", "unary_op_expression", "expression_statement")
_CHAINED = {".": ".", "&&": "and", "and": "and", "||": "or", "or": "or"}
_MOST_CHOICES = 24


def _variable(lowering: Lowering, node: Node) -> ir.Expr:
    return read_variable(lowering, text(node)[1:], lowering.line(node))


def _variable_variable(lowering: Lowering, node: Node) -> ir.Expr:
    inner = children(node)
    if inner and inner[0].type == "name":  # `"${name}"`
        return read_variable(lowering, text(inner[0]), lowering.line(node))
    return ir.Unknown()


def _constant(lowering: Lowering, node: Node) -> ir.Expr:
    name = text(node)
    if (word := name.lstrip("\\").lower()) in ("true", "false", "null"):
        return ir.Const(None if word == "null" else word == "true")
    if word in ("die", "exit"):
        return builtin_call(lowering, "exit", line=lowering.line(node))
    return (
        ir.Unknown() if name.startswith("__") else global_name(lowering, "const", name, lowering.line(node))
    )


def interpolated(lowering: Lowering, node: Node) -> ir.Expr:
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
            parts += [ir.Const(literals.unescaped(before.decode(errors="replace"))), lowering.expr(hole)]
    parts.append(ir.Const(literals.unescaped(source[position:end].decode(errors="replace"))))
    if body is not node:
        parts[0] = ir.Const((text_of(parts[0]) or "").lstrip())
    return joined([as_text(lowering, part) for part in parts if text_of(part) != ""], lowering.line(node))


def as_text(lowering: Lowering, part: ir.Expr) -> ir.Expr:
    """An object in a string is what its `__toString` gives, and not what its properties hold."""
    if isinstance(part, ir.Name) and part.name in lowering.locals.objects:
        return builtin_call(lowering, "strval", part, line=part.line)
    return part


def _array(lowering: Lowering, node: Node) -> ir.Expr:
    items: list[ir.Item] = []
    for element in children(node):
        parts = children(element)
        if parts and parts[0].type == "variadic_unpacking":
            spread = builtin_call(
                lowering, "array_values", lowering.inner(parts[0]), line=lowering.line(element)
            )
            items.append(ir.Item(spread, spread=Spread.ELEMENTS))
        elif parts:
            key = lowering.expr(parts[0]) if len(parts) > 1 else None
            items.append(ir.Item(lowering.expr(parts[-1]), key))
    # An empty array may be given keys later, which only a mapping keeps.
    if items and not any(item.key for item in items):
        return ir.Container(Form.LIST, tuple(items), lowering.line(node))
    positions = count()
    keyed = (
        ir.Item(item.value.arguments[0].value, spread=Spread.ENTRIES)
        if item.spread and isinstance(item.value, ir.Call)
        else ir.Item(item.value, item.key or ir.Const(next(positions)))
        for item in items
    )
    return ir.Container(Form.MAP, tuple(keyed), lowering.line(node))


def _key(lowering: Lowering, node: Node) -> ir.Expr:
    """In `"$row[name]"` the key has no quotes. Elsewhere old code leaves them out too."""
    is_word = node.type == "name" and not text(node).isupper()
    return ir.Const(text(node)) if is_word else lowering.expr(node)


def _subscript(lowering: Lowering, node: Node) -> ir.Expr:
    base, *keys = children(node)
    line, key = lowering.line(node), _key(lowering, keys[0]) if keys else ir.Unknown()
    if text(base) == "$GLOBALS" and (name := text_of(key)):
        return (
            ir.Import(VARIABLE + name, line)
            if lowering.scope.is_function
            else read_variable(lowering, name, line)
        )
    return requests.item(lowering, lowering.expr(base), key, line)


def _property(lowering: Lowering, node: Node) -> ir.Expr:
    base, name, line = lowering.part(node, "object"), node.child_by_field_name("name"), lowering.line(node)
    if name is None or name.type != "name":
        return ir.Index(base, lowering.expr(name), line)
    return requests.parameter(lowering, base, text(name), line) or property_of(
        lowering, base, text(name), line
    )


def property_of(lowering: Lowering, base: ir.Expr, name: str, line: int) -> ir.Field:
    is_own = isinstance(base, ir.Name) and base.name == THIS
    return field_of(lowering, base, property_name(lowering, name) if is_own else name, line)


def property_name(lowering: Lowering, name: str) -> str:
    """A property may share its name with a method, which in the IR it cannot."""
    return f"${name}" if lowering.enclosing and name in lowering.enclosing.methods else name


def _static_property(lowering: Lowering, node: Node) -> ir.Expr:
    owner = class_named(lowering, node.child_by_field_name("scope"))
    name = text(node.child_by_field_name("name"))[1:]
    is_own = lowering.enclosing and owner == lowering.enclosing.itself
    return field_of(lowering, owner, property_name(lowering, name) if is_own else name, lowering.line(node))


def _class_constant(lowering: Lowering, node: Node) -> ir.Expr:
    owner, *_, name = children(node)
    holder = class_named(lowering, owner)
    return (
        holder
        if text(name).lower() == "class"
        else field_of(lowering, holder, text(name), lowering.line(node))
    )


def _binary(lowering: Lowering, node: Node) -> ir.Expr:
    sign, line = operator_of(node), lowering.line(node)
    if sign == "instanceof":
        tested = lowering.part(node, "left"), class_named(lowering, node.child_by_field_name("right"))
        return builtin_call(lowering, "is_a", *tested, line=line)
    if sign not in _CHAINED:
        return binary(lowering, sign, lowering.part(node, "left"), lowering.part(node, "right"), line)
    links, left = list[Node | None](), node
    while left.type == "binary_expression" and operator_of(left) == sign:
        links.append(left.child_by_field_name("right"))
        left = left.child_by_field_name("left") or left.children[0]
    operands = tuple([lowering.expr(link) for link in (left, *reversed(links))])
    if sign == ".":
        return joined([as_text(lowering, one) for one in operands], line)
    test = ir.Op(_CHAINED[sign], operands, line)
    # Its value is true or false, and never one of its operands.
    is_tested = _CHAINED[sign] == "and" or (node.parent and node.parent.type in _CONDITIONS)
    return test if is_tested else negated(negated(test, line), line)


def _unary(lowering: Lowering, node: Node) -> ir.Expr:
    sign, operand, line = text(node.children[0]), lowering.inner(node), lowering.line(node)
    if sign == "!":
        return negated(operand, line)
    if sign == "-" and isinstance(operand, ir.Const) and isinstance(operand.value, int):
        return ir.Const(-operand.value)
    return operand if sign == "@" else arithmetic(sign, (operand,), line)


def _cast(lowering: Lowering, node: Node) -> ir.Expr:
    kind, value = text(node.child_by_field_name("type")).lower(), lowering.part(node, "value")
    # As a string, an array is the word `Array`.
    is_no_text = kind == "string" and isinstance(value, ir.Name) and value.name == lowering.locals.not_text
    if kind in _NUMERIC_CASTS or is_no_text:
        return ir.Op("number", (value,), lowering.line(node))
    return builtin_call(lowering, "strval", value, line=lowering.line(node)) if kind == "string" else value


def _conditional(lowering: Lowering, node: Node) -> ir.Expr:
    test, then, line = lowering.part(node, "condition"), node.child_by_field_name("body"), lowering.line(node)
    if then is None:
        return ir.Op("or", (test, lowering.part(node, "alternative")), line)
    return ir.Choice(
        test, as_trim(lowering, test, lowering.expr(then)), lowering.part(node, "alternative"), line
    )


def _match(lowering: Lowering, node: Node) -> ir.Expr:
    subject, line = lowering.part(node, "condition"), lowering.line(node)
    arms: list[tuple[ir.Expr, ir.Expr]] = []
    result: ir.Expr = builtin_call(lowering, "exit", line=line)
    for arm in children(node.child_by_field_name("body")):
        options = [lowering.expr(one) for one in children(arm.child_by_field_name("conditional_expressions"))]
        value = lowering.part(arm, "return_expression")
        if options:
            arms.append((is_any_of(lowering, subject, options, lowering.line(arm)), value))
        else:
            result = value
    if len(arms) > _MOST_CHOICES:
        values = tuple(
            ir.Item(value) for value in (*(value for _, value in arms), result) if _has_value(value)
        )
        return ir.Index(ir.Container(Form.LIST, values, line), ir.Unknown(), line)
    for test, value in reversed(arms):
        result = ir.Choice(test, value, result, line)
    return result


def is_any_of(lowering: Lowering, subject: ir.Expr, options: list[ir.Expr], line: int) -> ir.Expr:
    tests = tuple([binary(lowering, "==", option, subject, line) for option in options])
    return tests[0] if len(tests) == 1 else ir.Op("or", tests, line)


def _yield(lowering: Lowering, node: Node) -> ir.Expr:
    inner, line = children(node), lowering.line(node)
    if inner and inner[0].type == "array_element_initializer":
        return ir.Yield(lowering.expr(children(inner[0])[-1]), line)
    return ir.Yield(ir.Index(lowering.inner(node), ir.Unknown(), line) if inner else NONE, line)


def operator_of(node: Node) -> str:
    return text(node.child_by_field_name("operator")).lower()


def _has_value(value: ir.Expr) -> bool:
    return called(value) != "exit"


EXPRESSIONS: ExpressionTable = {
    "variable_name": _variable,
    "dynamic_variable_name": _variable_variable,
    **dict.fromkeys(("name", "qualified_name", "relative_name", "boolean", "null"), _constant),
    "integer": lambda _, node: literals.number(text(node)),
    "float": lambda _, __: ir.Unknown(),
    "string": lambda _, node: ir.Const(literals.single_quoted(text(node))),
    **dict.fromkeys(("encapsed_string", "heredoc", "nowdoc"), interpolated),
    "array_creation_expression": _array,
    "subscript_expression": _subscript,
    "member_access_expression": _property,
    "nullsafe_member_access_expression": _property,
    "scoped_property_access_expression": _static_property,
    "class_constant_access_expression": _class_constant,
    "binary_expression": _binary,
    "unary_op_expression": _unary,
    "cast_expression": _cast,
    "conditional_expression": _conditional,
    "match_expression": _match,
    "yield_expression": _yield,
    **dict.fromkeys(
        ("parenthesized_expression", "error_suppression_expression", "clone_expression", "by_ref"),
        Lowering.inner,
    ),
}
