"""Lowers Java's expressions."""

from tree_sitter import Node

from probata.core import ir, lazy, limits
from probata.core.ir import Form
from probata.languages.control import CONNECTIVES, chain_of, operation
from probata.languages.java import literals, routes
from probata.languages.java.lowering import ExpressionTable, Lowering
from probata.languages.java.names import (
    declare,
    declared_type,
    field_key,
    is_type,
    note_change,
    note_setter,
    read_variable,
    resolve_method,
    this_object,
    type_at,
    type_named,
    type_of_place,
)
from probata.languages.java.parsing import name_of
from probata.languages.java.types import JavaType, parse_type
from probata.languages.methods import NO_TARGETS, THIS, without_receiver
from probata.languages.numbers import allocation, arithmetic
from probata.languages.trees import NONE, children, text

_DOTTED = lazy.pattern(r"[\w$]+(?:\s*\.\s*[\w$]+)*")
_MUTATORS = frozenset(("add", "addAll", "append", "offer", "push", "put", "putAll", "putIfAbsent", "set"))
_GIVES_AN_ELEMENT = lazy.pattern(
    r"get(First|OrDefault|Object|IfAvailable|IfUnique)?|next(Element)?|orElse(Throw)?|poll"
)
_KEEPS_ELEMENTS = frozenset(
    ("stream", "orderedStream", "values", "filter", "sorted", "findFirst", "findAny", "iterator")
)
_HANDS_OUT_ELEMENTS = frozenset(
    ("forEach", "ifPresent", "ifAvailable", "map", "flatMap", "filter", "anyMatch", "allMatch")
)
_GIVES_ONE_OF_A_CLASS = frozenset(("getBean", "getInstance", "getMapper", "getService"))


def typed_assignment(
    lowering: Lowering, targets: tuple[ir.Expr, ...], value: ir.Expr, kind: JavaType, line: int
) -> ir.Expr:
    """The compiler holds a value to its type, so a number has no text in it whatever it came from."""
    if not kind.is_number:
        return ir.Assign(targets, value, line, declared_type(lowering, kind, line))
    is_opaque = isinstance(value, ir.Call | ir.Field | ir.Index)
    return ir.Assign(targets, ir.Op("number", (value,), line) if is_opaque else value, line)


def cast(lowering: Lowering, value: ir.Expr, kind: JavaType, line: int) -> ir.Expr:
    return typed_assignment(lowering, NO_TARGETS, value, kind, line) if kind.class_name else value


def call_arguments(lowering: Lowering, node: Node) -> tuple[ir.Argument, ...]:
    listed = children(node.child_by_field_name("arguments"))
    return tuple([ir.Argument(lowering.expr(argument)) for argument in listed])


def qualifier(lowering: Lowering, node: Node) -> tuple[ir.Expr, bool]:
    """What stands before a dot, and whether it is a class."""
    if node.type in ("identifier", "field_access") and _DOTTED.fullmatch(source := text(node)):
        parts = "".join(source.split()).split(".")
        if parts[0] != THIS and is_type(lowering, parts):
            return type_named(lowering, ".".join(parts), lowering.line(node)), True
    return lowering.expr(node), False


def _field(lowering: Lowering, node: Node) -> ir.Expr:
    base, name = node.child_by_field_name("object"), text(node.child_by_field_name("field"))
    line = lowering.line(node)
    if name == THIS:
        return this_object(lowering, line, text(base))
    if base is None or base.type == "super":
        return ir.Field(this_object(lowering, line), name, line)
    if base.type == THIS and lowering.scope.variable(THIS) is None:
        return read_variable(lowering, name, line)
    lowering.scope.members.add(name)
    holder = qualifier(lowering, base)[0]
    if name == "length" and base.type != THIS:
        return ir.Op("length", (holder,), line)
    return ir.Field(holder, field_key(lowering, name), line)


def _call(lowering: Lowering, node: Node) -> ir.Expr:
    base, named = node.child_by_field_name("object"), node.child_by_field_name("name")
    # In a chain over many lines, each call is on the line of its own name.
    name, line = text(named), lowering.line(named or node)
    lowering.scope.methods.add(name)
    element = handed = ""
    if base is None:
        callee = resolve_method(lowering, name, line)
    else:
        receiver, is_class = qualifier(lowering, base)
        callee = ir.Field(receiver, name, line)
        if is_class:
            callee = without_receiver(callee, line)
        elif name in _MUTATORS:
            note_change(lowering, receiver)
        elif name.startswith("set"):
            note_setter(lowering, receiver)
        elif _GIVES_AN_ELEMENT.fullmatch(name):
            element = _element_type(lowering, receiver)
        elif name in _HANDS_OUT_ELEMENTS:
            handed = _element_type(lowering, receiver)
    given = children(node.child_by_field_name("arguments"))
    if handed and given:
        lowering.handed[given[0].id] = JavaType(handed)
    if name in _GIVES_ONE_OF_A_CLASS and given and given[-1].type == "class_literal":
        element = parse_type(text(given[-1].named_children[0])).name
    call = ir.Call(callee, call_arguments(lowering, node), line, lowering.end_line(node))
    if name in routes.REGISTERING:
        return routes.registration(lowering, call)
    if name == "hasErrors" and (passed := lowering.scope.verdicts.get(text(base))):
        return ir.Op("or", (call, ir.Op("not", (passed,), line)), line)
    return cast(lowering, call, JavaType(element), line) if element else call


def _element_type(lowering: Lowering, collection: ir.Expr) -> str:
    while isinstance(collection, ir.Call) and isinstance(member := collection.callee, ir.Field):
        collection = member.base if member.name in _KEEPS_ELEMENTS else NONE
    return type_of_place(lowering, collection).element


def _new_array(lowering: Lowering, node: Node) -> ir.Expr:
    if initial := node.child_by_field_name("value"):
        return lowering.expr(initial)
    line = lowering.line(node)
    sizes = [
        lowering.expr(size) for one in node.children_by_field_name("dimensions") for size in children(one)
    ]
    size = sizes[0].value if sizes and isinstance(sizes[0], ir.Const) else 0
    length = size if isinstance(size, int) and size < limits.FIELDS else 0
    return allocation(sizes, ir.Container(Form.LIST, (ir.Item(NONE),) * length, line), line)


def _array(lowering: Lowering, node: Node) -> ir.Expr:
    items = tuple([ir.Item(lowering.expr(child)) for child in children(node)])
    return ir.Container(Form.LIST, items, lowering.line(node))


def _index(lowering: Lowering, node: Node) -> ir.Index:
    return ir.Index(lowering.part(node, "array"), lowering.part(node, "index"), lowering.line(node))


def _element(lowering: Lowering, node: Node) -> ir.Expr:
    index = _index(lowering, node)
    return cast(lowering, index, JavaType(type_of_place(lowering, index.base).element), index.line)


def _place(lowering: Lowering, node: Node | None) -> ir.Expr:
    place = _index(lowering, node) if node and node.type == "array_access" else lowering.expr(node)
    note_change(lowering, place)
    return place


def _assign(lowering: Lowering, node: Node) -> ir.Expr:
    place, value = _place(lowering, node.child_by_field_name("left")), lowering.part(node, "right")
    sign, line = text(node.child_by_field_name("operator")), lowering.line(node)
    if sign == "+=":
        value = _sum(lowering, [place, value], line)
    elif sign in ("-=", "/=", "%="):
        value = arithmetic(sign[0], (place, value), line)
    elif sign != "=":
        value = ir.Unknown((place, value))
    return typed_assignment(lowering, (place,), value, type_of_place(lowering, place), line)


def _update(lowering: Lowering, node: Node) -> ir.Expr:
    return ir.Assign((_place(lowering, next(iter(children(node)), None)),), ir.Unknown(), lowering.line(node))


def _binary(lowering: Lowering, node: Node) -> ir.Expr:
    sign, line = text(node.child_by_field_name("operator")), lowering.line(node)
    if sign == "+" or sign in CONNECTIVES:
        operands = [lowering.expr(operand) for operand in chain_of(node, sign)]
        return _sum(lowering, operands, line) if sign == "+" else ir.Op(CONNECTIVES[sign], (*operands,), line)
    return operation(sign, lowering.part(node, "left"), lowering.part(node, "right"), line)


def _sum(lowering: Lowering, operands: list[ir.Expr], line: int) -> ir.Expr:
    is_text = any(
        isinstance(operand.value, str)
        if isinstance(operand, ir.Const)
        else isinstance(operand, ir.Concat) or type_of_place(lowering, operand).is_text
        for operand in operands
    )
    return ir.Concat(tuple(operands), line) if is_text else ir.Op("+", tuple(operands), line)


def _unary(lowering: Lowering, node: Node) -> ir.Expr:
    sign, operand = text(node.child_by_field_name("operator")), lowering.part(node, "operand")
    if sign == "-" and isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
        return ir.Const(-operand.value)
    line = lowering.line(node)
    return ir.Op("not", (operand,), line) if sign == "!" else arithmetic(sign, (operand,), line)


def _choice(lowering: Lowering, node: Node) -> ir.Expr:
    parts = (lowering.part(node, name) for name in ("condition", "consequence", "alternative"))
    return ir.Choice(next(parts), next(parts), next(parts), lowering.line(node))


def _instance_of(lowering: Lowering, node: Node) -> ir.Expr:
    subject, line = lowering.part(node, "left"), lowering.line(node)
    if pattern := node.child_by_field_name("pattern"):
        return pattern_test(lowering, subject, pattern)
    kind = parse_type(text(node.child_by_field_name("right")))
    if name := name_of(node):
        return _test_that_binds(
            [typed_assignment(lowering, (declare(lowering, name, kind, line),), subject, kind, line)], line
        )
    return ir.Op("<", (subject, ir.Unknown()), line)  # A test whose outcome is not known.


def pattern_test(lowering: Lowering, subject: ir.Expr, pattern: Node) -> ir.Expr:
    """Each variable of a record's pattern is taken to hold whatever the record does."""
    line, pending, bindings = lowering.line(pattern), [(pattern, subject)], []
    for node, value in pending:
        parts = children(node)
        if node.type in ("type_pattern", "record_pattern_component") and len(parts) > 1:
            kind = parse_type(text(parts[-2]))
            bindings.append(
                typed_assignment(
                    lowering, (declare(lowering, text(parts[-1]), kind, line),), value, kind, line
                )
            )
        else:
            inner = ir.Unknown((subject,)) if node.type == "record_pattern" else value
            pending += [(part, inner) for part in parts]
    return _test_that_binds(bindings, line)


def _class_literal(lowering: Lowering, node: Node) -> ir.Expr:
    return type_named(lowering, parse_type(text(node.named_children[0])).name, lowering.line(node))


def _test_that_binds(bindings: list[ir.Expr], line: int) -> ir.Expr:
    return ir.Op("and", (ir.Unknown(), ir.Op("binds", tuple(bindings), line)), line)


EXPRESSIONS: ExpressionTable = {
    "identifier": lambda lowering, node: read_variable(lowering, text(node), lowering.line(node)),
    "this": lambda lowering, node: this_object(lowering, lowering.line(node)),
    "super": lambda lowering, node: ir.Op(
        "super", (this_object(lowering, lowering.line(node)),), lowering.line(node)
    ),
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
    "parenthesized_expression": Lowering.inner,
    "cast_expression": lambda lowering, node: cast(
        lowering, lowering.part(node, "value"), type_at(lowering, node), lowering.line(node)
    ),
    "field_access": _field,
    "method_invocation": _call,
    "array_creation_expression": _new_array,
    "array_initializer": _array,
    "element_value_array_initializer": _array,
    "array_access": _element,
    "assignment_expression": _assign,
    "update_expression": _update,
    "binary_expression": _binary,
    "unary_expression": _unary,
    "ternary_expression": _choice,
    "instanceof_expression": _instance_of,
    "class_literal": _class_literal,
    "annotation": lambda _, __: ir.Unknown(),
    "marker_annotation": lambda _, __: ir.Unknown(),
}
