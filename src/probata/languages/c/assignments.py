"""Lowers C's declarations and assignments, and the writes that go through a pointer."""

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form
from probata.languages.c.declarators import Declared, Shape, declared_by
from probata.languages.c.lowering import ExpressionTable, Lowered, Lowering, StatementTable
from probata.languages.c.names import as_written, bare, declare, shape_of
from probata.languages.numbers import ANY_NUMBER
from probata.languages.trees import children, text

_EMPTY = ir.Const("")


def _declaration(lowering: Lowering, node: Node) -> Lowered:
    note_members(lowering, node)
    storage = {text(one) for one in node.children if one.type == "storage_class_specifier"}
    lowered: Lowered = []
    for declared in declared_by(node):
        if declared.name and not declared.parameters and (declared.value or "extern" not in storage):
            line = lowering.line(node)
            value = (
                _initial(lowering, declared.value, declared.shape)
                if declared.value
                else _blank(lowering, declared)
            )
            declare(lowering, declared)
            target = lowering.blocks.written(declared.name, line, lowering.scope)
            _aim(lowering, target, declared.shape, value, declared.value)
            is_lasting = "static" in storage and not declared.shape.is_constant
            lowered.append(ir.Assign((target,), _held(lowering, target, value, is_lasting=is_lasting), line))
    return lowered


def _held(
    lowering: Lowering, target: ir.Name | ir.Global, value: ir.Expr, *, is_lasting: bool = False
) -> ir.Expr:
    """A constant decides no branch if a pointer, or an earlier call, may have changed the variable."""
    is_open = is_lasting or target.name.partition("'")[0] in lowering.addressed
    is_a_buffer = lowering.shapes.get((lowering.scope.index, target.name), Shape()).is_array
    return ir.Op("loose", (value,), target.line) if is_open or is_a_buffer else value


def note_members(lowering: Lowering, node: Node) -> None:
    """Of the struct or the union that a declaration spells out, under each name that it gives that."""
    kind = node if node.type.endswith("_specifier") else node.child_by_field_name("type")
    fields = children(kind.child_by_field_name("body")) if kind and kind.type != "enum_specifier" else []
    members = [
        one.name for field in fields if field.type == "field_declaration" for one in declared_by(field)
    ]
    if kind and members:
        aliases = node.children_by_field_name("declarator") if node.type == "type_definition" else []
        for name in map(text, (kind.child_by_field_name("name") or kind, *aliases)):
            lowering.members[name] = members
            lowering.unions.update([name] if kind.type == "union_specifier" else [])


def _type(lowering: Lowering, node: Node) -> Lowered:
    note_members(lowering, node)
    return []


def _blank(lowering: Lowering, declared: Declared) -> ir.Expr:
    is_a_buffer = declared.shape.is_text and declared.shape.is_array
    return _EMPTY if is_a_buffer and lowering.scope is not lowering.top else ir.Unknown()


def _initial(lowering: Lowering, node: Node, shape: Shape) -> ir.Expr:
    if node.type != "initializer_list":
        return lowering.expr(node)
    if lowering.is_beyond_depth(node) or shape.is_text:
        return _EMPTY if text(node).strip("{ 0'\\}") == "" else ir.Unknown()
    lowering.depth += 1
    members = [] if shape.depth else lowering.members.get(shape.kind, [])
    items = []
    for position, entry in enumerate(children(node)):
        designators = [one for one in children(entry) if one.type == "field_designator"]
        is_named = entry.type == "initializer_pair" and designators
        name = text(designators[0]).lstrip(". ") if is_named else "".join(members[position : position + 1])
        given = entry.child_by_field_name("value") if entry.type == "initializer_pair" else entry
        items.append(
            ir.Item(_initial(lowering, given or entry, shape.pointee()), ir.Const(name) if name else None)
        )
    lowering.depth -= 1
    line = lowering.line(node)
    if all(isinstance(item.value, ir.Const) and not isinstance(item.value.value, str) for item in items):
        return ir.Unknown()  # Tables of numbers run to thousands of lines.
    if any(item.key for item in items):
        return ir.Op(
            "object", (ir.Container(Form.MAP, tuple([one for one in items if one.key]), line),), line
        )
    return ir.Container(Form.LIST, tuple(items), line)


def _compound(lowering: Lowering, node: Node) -> ir.Expr:
    written = text(node.child_by_field_name("type"))
    shape = Shape(written.split()[-1] if written else "", written.count("*") + written.count("["))
    return _initial(lowering, node.child_by_field_name("value") or node, shape)


def _aim(lowering: Lowering, target: ir.Expr, shape: Shape, value: ir.Expr, written: Node | None) -> None:
    if isinstance(target, ir.Name) and not shape.is_array and (shape.depth or not shape.kind):
        given = bare(written)
        is_address = given is not None and given.type == "pointer_expression" and text(given).startswith("&")
        lowering.pointers.aim(
            target.name, as_written(lowering, value) if shape.is_an_output else ir.Unknown()
        )
        if is_address and isinstance(value, ir.Name) and value.name in lowering.scope.bound:
            lowering.pointers.aim(target.name, value, is_address=True)


def _assignment(lowering: Lowering, node: Node) -> ir.Expr:
    left, right, line = (
        node.child_by_field_name("left"),
        node.child_by_field_name("right"),
        lowering.line(node),
    )
    value = lowering.expr(right)
    if text(node.child_by_field_name("operator")) != "=":
        return ir.Op("last", (value, _advanced(lowering, left, line)), line)
    if left and left.type == "identifier" and lowering.blocks.find(text(left)):
        target = lowering.blocks.written(text(left), line, lowering.scope)
        _aim(lowering, target, shape_of(lowering, left), value, right)
        return ir.Assign((target,), _held(lowering, target, value), line)
    if left and left.type in ("pointer_expression", "subscript_expression"):
        holder = left.child_by_field_name("argument")
        is_a_character = (given := bare(right)) is not None and given.type == "char_literal"
        if shape_of(lowering, holder).is_text or is_a_character:
            return _character(lowering, left, value, line)
    place = lowering.expr(left)
    place = lowering.pointers.place(place, line) if left and left.type == "pointer_expression" else place
    return ir.Assign((as_written(lowering, place),), value, line)


def _character(lowering: Lowering, left: Node, value: ir.Expr, line: int) -> ir.Expr:
    """Text that is written a character at a time grows at its end."""
    holder, index = left.child_by_field_name("argument"), left.child_by_field_name("index")
    buffer = lowering.expr(holder)
    if value == ir.Const(0):
        is_emptied = (
            shape_of(lowering, holder).is_array and text(index) in ("", "0") and isinstance(buffer, ir.Name)
        )
        if not is_emptied:
            return value
        place, value = buffer, ir.Op("loose", (_EMPTY,), line)
    elif text(bare(holder)) in lowering.walked:
        lowering.rewritten.append(lowering.pointers.place(buffer, line))
        return value
    else:
        place = ir.Op("offset", (buffer,), line)
    stored = ir.Assign((as_written(lowering, lowering.pointers.place(place, line)),), value, line)
    return ir.Op(
        "last", (stored, ir.Unknown()), line
    )  # That one character is the end says nothing of the rest.


def _advanced(lowering: Lowering, operand: Node | None, line: int) -> ir.Expr:
    """A pointer that moves along a text is still taken to hold all of it."""
    value, shape = lowering.expr(operand), shape_of(lowering, operand)
    if isinstance(value, ir.Name) and shape.kind and not shape.depth:
        return ir.Assign((as_written(lowering, value),), ANY_NUMBER, line)
    if isinstance(value, ir.Name):
        lowering.pointers.move(value.name)
        return value
    return ir.Assign((as_written(lowering, value),), ir.Op("loose", (value,), line), line)


def _update(lowering: Lowering, node: Node) -> ir.Expr:
    return _advanced(lowering, node.child_by_field_name("argument"), lowering.line(node))


EXPRESSIONS: ExpressionTable = {
    "assignment_expression": _assignment,
    "update_expression": _update,
    "compound_literal_expression": _compound,
}
STATEMENTS: StatementTable = {
    "declaration": _declaration,
    **dict.fromkeys(("type_definition", "struct_specifier", "union_specifier", "enum_specifier"), _type),
}
