"""Lowers assignments, and keeps track of what each variable is known to hold."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.php import requests
from probata.languages.php.expressions import operator_of
from probata.languages.php.literals import text_of
from probata.languages.php.lowering import ExpressionTable, Lowering
from probata.languages.php.names import VARIABLE, bind_variable, global_place
from probata.languages.php.operators import binary
from probata.languages.php.rewriting import kept_delimiter
from probata.languages.trees import children, text


def _assignment(lowering: Lowering, node: Node) -> ir.Expr:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    value = lowering.expr(right)
    if right and right.type == "object_creation_expression":
        lowering.locals.objects.add(text(left)[1:])
    return assign(lowering, left, value, lowering.line(node))


def _augmented(lowering: Lowering, node: Node) -> ir.Expr:
    sign, line = operator_of(node)[:-1], lowering.line(node)
    value = binary(lowering, sign, lowering.part(node, "left"), lowering.part(node, "right"), line)
    return assign(lowering, node.child_by_field_name("left"), value, line)


def _update(lowering: Lowering, node: Node) -> ir.Expr:
    line = lowering.line(node)
    return assign(lowering, children(node)[0], ir.Op("number", (lowering.inner(node),), line), line)


def assign(lowering: Lowering, target: Node | None, value: ir.Expr, line: int) -> ir.Expr:
    if target is None:
        return value
    if target.type == "by_ref":
        return assign(lowering, children(target)[0], value, line)
    if target.type in ("list_literal", "array_creation_expression"):
        return _unpacked(lowering, target, value, line)
    if target.type == "variable_name":
        return set_variable(lowering, text(target)[1:], value, line)
    parts = children(target)
    if target.type == "subscript_expression" and len(parts) == 1:
        holder = lowering.expr(parts[0])
        _note_change(lowering, holder)
        lowering.mutated.update(requests.session_entry(holder))
        return ir.Call(ir.Field(holder, "<append>", line), (ir.Argument(value),), line, line)
    place = lowering.expr(target)
    if isinstance(place, ir.Import):
        place = global_place(lowering, place.name.removeprefix(VARIABLE), line)
    elif isinstance(place, ir.Name):
        return set_variable(lowering, place.name, value, line)
    elif not isinstance(place, ir.Field | ir.Index):
        return value
    _note_change(lowering, place)
    lowering.mutated.update(requests.session_entry(place))
    return ir.Assign((place,), value, line)


def set_variable(lowering: Lowering, name: str, value: ir.Expr, line: int) -> ir.Assign:
    targets: tuple[ir.Expr, ...] = (bind_variable(lowering, name, line),)
    if name == lowering.locals.not_text:
        lowering.locals.not_text = None
    if name in lowering.locals.declared_global:
        targets += (global_place(lowering, name, line),)
    if delimiter := kept_delimiter(value):
        lowering.locals.delimiters[name] = delimiter
    if lowering.scope.bound[name] == 1 and (literal := text_of(value)) is not None:
        lowering.locals.literals[name] = literal
    elif lowering.scope.bound[name] == 1 and isinstance(value, ir.Container) and _are_texts(value):
        lowering.locals.tables[name] = value
    return ir.Assign(targets, value, line)


def _note_change(lowering: Lowering, place: ir.Expr) -> None:
    while isinstance(place, ir.Index):
        place = place.base
    if isinstance(place, ir.Name):
        lowering.locals.tables.pop(place.name, None)
        lowering.mutated |= {place.name} & lowering.locals.declared_global
    if isinstance(place, ir.Field):
        lowering.scope.methods.add(place.name)
        lowering.scope.note_field_write(place)
        if isinstance(place.base, ir.Name) and place.base.name in lowering.definitions:
            lowering.mutated.add(place.name)


def _unpacked(lowering: Lowering, target: Node, value: ir.Expr, line: int) -> ir.Expr:
    whole = bind_variable(lowering, f"<list {lowering.depth}>", line)
    steps: list[ir.Expr] = [ir.Assign((whole,), value, line)]
    position, waiting = 0, list[Node]()
    lowering.depth += 1
    for child in () if lowering.is_beyond_depth(target) else target.children:
        if child.is_named and not child.is_extra:
            waiting += children(child) if child.type == "array_element_initializer" else [child]
        elif child.type in (",", ")", "]"):
            if waiting:
                key = lowering.expr(waiting[0]) if len(waiting) > 1 else ir.Const(position)
                steps.append(assign(lowering, waiting[-1], ir.Index(whole, key, line), line))
            position, waiting = position + 1, []
    lowering.depth -= 1
    return ir.Unknown(tuple(steps))


def _are_texts(array: ir.Container) -> bool:
    return all(text_of(item.value) is not None for item in array.items)


EXPRESSIONS: ExpressionTable = {
    "assignment_expression": _assignment,
    "reference_assignment_expression": _assignment,
    "augmented_assignment_expression": _augmented,
    "update_expression": _update,
}
