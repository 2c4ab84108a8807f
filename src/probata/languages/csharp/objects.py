"""Lowers what makes an object, a collection or a tuple."""

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form, Spread
from probata.languages.csharp import calls, names
from probata.languages.csharp.declarations import CONSTRUCTOR
from probata.languages.csharp.expressions import common_type
from probata.languages.csharp.lowering import ExpressionTable, Lowering, Typed
from probata.languages.csharp.names import converted
from probata.languages.csharp.parsing import first_of_type, identifier, name_of, parts, value_of
from probata.languages.csharp.types import ARRAY, TUPLE, UNTYPED, Type
from probata.languages.numbers import allocation
from probata.languages.trees import text

_TAKE_A_PATH_OR_A_STREAM = ("StreamReader", "StreamWriter")


def _new(lowering: Lowering, node: Node) -> Typed:
    written, line = node.child_by_field_name("type"), lowering.line(node)
    kind = lowering.type_at(written) if written else lowering.expected_of(node)
    given, initializer = (
        parts(first_of_type(node, "argument_list")),
        first_of_type(node, "initializer_expression"),
    )
    if kind.is_sequence or kind.is_mapping:
        return _collection(lowering, kind, given, parts(initializer), line)
    fitting = [one for one in lowering.project.members(kind, CONSTRUCTOR) if one.member.takes(len(given))]
    own = [one for one in fitting if lowering.project.class_of[one.member.home] is kind.own]
    if kind.simple in _TAKE_A_PATH_OR_A_STREAM and given:
        passed = [_path_or_stream(lowering, given[0]), *calls.arguments(lowering, given[1:])]
    else:
        passed = calls.arguments(lowering, given, calls.parameters_of(lowering, own))
    end_line = lowering.end_line(given[-1]) if given else line
    made: ir.Expr = ir.Unknown(tuple([one.value for one in passed]))
    if kind.known.name:
        made = ir.Call(
            names.type_named(lowering, kind if kind.is_wrapper else kind.known, line),
            tuple(passed),
            line,
            end_line,
        )
    return _initialised(lowering, Typed(made, kind), parts(initializer), line)


def _path_or_stream(lowering: Lowering, argument: Node) -> ir.Argument:
    """The engine gives text no type, so a keyword tells the model which overload is meant."""
    given = lowering.typed(value_of(argument))
    return ir.Argument(given.value, "path" if given.type.known.is_text else None)


def _initialised(lowering: Lowering, made: Typed, entries: list[Node], line: int) -> Typed:
    if not entries:
        return made
    holder = made._replace(value=lowering.temporary(line))
    steps: list[ir.Expr] = [ir.Assign((holder.value,), made.value, line)]
    _fill(lowering, holder, entries, steps)
    return made._replace(value=names.after(steps, holder.value, line))


def _fill(lowering: Lowering, holder: Typed, entries: list[Node], steps: list[ir.Expr]) -> None:
    for entry in (one for one in entries if not lowering.is_beyond_depth(one)):
        line, sides = lowering.line(entry), parts(entry)
        if entry.type not in ("assignment_expression", "with_initializer") or len(sides) != 2:
            listed = sides if entry.type == "initializer_expression" else [entry]
            given = tuple([ir.Argument(converted(lowering.typed(one), line)) for one in listed])
            steps.append(ir.Call(ir.Field(holder.value, "Add", line), given, line, line))
            continue
        place = _place(lowering, holder, sides[0], line)
        if sides[1].type == "initializer_expression":
            lowering.depth += 1
            _fill(lowering, place, parts(sides[1]), steps)
            lowering.depth -= 1
        else:
            value = lowering.typed(sides[1], place.type)
            steps.append(names.assignment(lowering, place.value, place.type, value, line))


def _place(lowering: Lowering, holder: Typed, node: Node, line: int) -> Typed:
    if node.type == "element_binding_expression":
        return Typed(ir.Index(holder.value, _key(lowering, node), line))
    name = identifier(node)
    lowering.scope.methods.add(f"{name}=")
    return Typed(ir.Field(holder.value, name, line), names.read_member(lowering, holder, name, line).type)


def _key(lowering: Lowering, bracket: Node) -> ir.Expr:
    return lowering.expr(next(map(value_of, parts(bracket)), None))


def _collection(lowering: Lowering, kind: Type, given: list[Node], entries: list[Node], line: int) -> Typed:
    """An argument is a collection to copy, unless it is a capacity or a comparer."""
    copied = (lowering.typed(value_of(one)) for one in given if "Comparer" not in text(one))
    spread = Spread.ENTRIES if kind.is_mapping else Spread.ELEMENTS
    items = [ir.Item(one.value, spread=spread) for one in copied if not one.type.known.is_narrow]
    for entry in entries:
        sides = parts(entry)
        if kind.is_mapping and len(sides) == 2:
            is_indexed = sides[0].type == "element_binding_expression"
            key = _key(lowering, sides[0]) if is_indexed else lowering.expr(sides[0])
            items.append(ir.Item(converted(lowering.typed(sides[1], kind.argument(1)), line), key))
        else:
            items.append(ir.Item(converted(lowering.typed(entry, kind.element), line, kind.element)))
    return Typed(ir.Container(Form.MAP if kind.is_mapping else Form.LIST, tuple(items), line), kind)


def _array(lowering: Lowering, node: Node) -> Typed:
    written, line = node.child_by_field_name("type"), lowering.line(node)
    kind = lowering.type_at(written) if written else lowering.expected_of(node)
    initializer = (
        node if node.type == "initializer_expression" else first_of_type(node, "initializer_expression")
    )
    if initializer is None:
        sizes = [lowering.expr(one) for one in parts(written and written.child_by_field_name("rank"))]
        return Typed(allocation(sizes, ir.Container(Form.LIST, (), line), line), kind)
    elements = [lowering.typed(one, kind.element) for one in parts(initializer)]
    kind = kind if kind.element.name else Type(ARRAY, (common_type(elements),))
    items = tuple([ir.Item(converted(one, line, kind.element)) for one in elements])
    return Typed(ir.Container(Form.LIST, items, line), kind)


def _listed(lowering: Lowering, node: Node) -> Typed:
    kind, line = lowering.expected_of(node), lowering.line(node)
    items = []
    for element in filter(None, map(value_of, parts(node))):
        is_spread = element.type == "spread_element"
        value = converted(lowering.typed(value_of(element), kind if is_spread else kind.element), line)
        items.append(ir.Item(value, spread=Spread.ELEMENTS if is_spread else Spread.NONE))
    return Typed(
        ir.Container(Form.MAP if kind.is_mapping and not items else Form.LIST, tuple(items), line), kind
    )


def _tuple(lowering: Lowering, node: Node) -> Typed:
    expected, line = lowering.expected_of(node), lowering.line(node)
    given = [lowering.typed(value_of(one), expected.argument(at)) for at, one in enumerate(parts(node))]
    labels = tuple([name_of(one) or _last_word(value_of(one)) for one in parts(node)])
    value = ir.Container(Form.TUPLE, tuple([ir.Item(one.value) for one in given]), line)
    return Typed(value, Type(TUPLE, tuple([one.type for one in given]), labels))


def _last_word(node: Node | None) -> str:
    return (identifier(node) if node.type == "identifier" else name_of(node)) if node else ""


def _anonymous(lowering: Lowering, node: Node) -> Typed:
    line, members, label = lowering.line(node), dict[str, Typed](), ""
    for part in parts(node):
        if part.next_sibling and part.next_sibling.type == "=":
            label = identifier(part)
        else:
            members[label or _last_word(part) or str(len(members))], label = lowering.typed(part), ""
    items = tuple([ir.Item(converted(one, line), ir.Const(name)) for name, one in members.items()])
    kind = Type("Object", tuple([one.type for one in members.values()]), tuple(members))
    return Typed(ir.Op("object", (ir.Container(Form.MAP, items, line),), line), kind)


def _with(lowering: Lowering, node: Node) -> Typed:
    original, *entries = parts(node)
    line, copied = lowering.line(node), lowering.typed(original, UNTYPED)
    # It is another object, so that a write to it is none to the original.
    copy = ir.Op("loose", (names.told(lowering, copied, line),), line)
    return _initialised(lowering, Typed(copy, copied.type), entries, line)


EXPRESSIONS: ExpressionTable = {
    "object_creation_expression": _new,
    "implicit_object_creation_expression": _new,
    **dict.fromkeys(
        ("array_creation_expression", "implicit_array_creation_expression", "stackalloc_expression"), _array
    ),
    "initializer_expression": _array,
    "collection_expression": _listed,
    "tuple_expression": _tuple,
    "anonymous_object_creation_expression": _anonymous,
    "with_expression": _with,
}
