"""Lowers whatever can be assigned to: a name, a member, or a pattern that takes a value apart."""

from collections.abc import Iterator

from tree_sitter import Node

from probata.core import ir
from probata.languages.javascript import literals, pollution
from probata.languages.javascript.specifiers import DEFAULT
from probata.languages.javascript.walk import Walk, bare, child
from probata.languages.numbers import ANY_NUMBER
from probata.languages.trees import children, text

_NAMES = ("identifier", "type_identifier", "shorthand_property_identifier_pattern")
_INNER = {"pair_pattern": "value", "assignment_pattern": "left", "object_assignment_pattern": "left"}


def names_in(pattern: Node | None) -> Iterator[str]:
    pending = [pattern] if pattern else []
    for node in pending:
        if node.type in _NAMES:
            yield text(node)
        elif node.type in _INNER:
            pending += filter(None, [node.child_by_field_name(_INNER[node.type])])
        elif node.type.endswith("_pattern"):
            pending += children(node)


def key_of(walk: Walk, node: Node | None) -> ir.Expr:
    """A property's name, in an object, a pattern or a class."""
    if node is None or node.type in ("computed_property_name", "number"):
        return walk.expr(next(iter(children(node)), node))
    return ir.Const(literals.string(text(node)[1:-1]) if node.type == "string" else text(node))


def bind(
    walk: Walk, target: Node, value: ir.Expr, line: int, declared: ir.Expr | None = None
) -> list[ir.Expr]:
    """The assignments that put a value in a target. The last has the value."""
    target = bare(target)
    if target.type in _NAMES:
        return _to_name(walk, target, value, line, declared)
    if walk.is_beyond_depth(target):
        return [value]
    if target.type in ("assignment_pattern", "object_assignment_pattern"):
        default = ir.Op("or", (value, walk.part(target, "right")), line)
        return bind(walk, child(target, "left") or target.children[0], default, line)
    if target.type not in ("object_pattern", "array_pattern"):
        return _to_member(walk, target, value, line)

    steps: list[ir.Expr] = []
    if declared or not isinstance(value, ir.Name | ir.Import):
        value, kept = walk.temporary(value, line)
        steps.append(ir.Assign(kept.targets, kept.value, line, declared))
    walk.depth += 1
    for part, piece in _pieces(walk, target, value):
        steps += bind(walk, part, piece, walk.line(part))
    walk.depth -= 1
    return steps or [value]


def _pieces(walk: Walk, pattern: Node, value: ir.Expr) -> Iterator[tuple[Node, ir.Expr]]:
    position = 0
    for part in pattern.children:
        position += part.type == ","
        if not part.is_named or part.is_extra:
            continue
        line = walk.line(part)
        if part.type == "rest_pattern":
            yield from ((inner, value) for inner in children(part))
        elif pattern.type == "array_pattern":
            yield part, ir.Index(value, ir.Const(position), line)
        elif part.type == "pair_pattern":
            key = key_of(walk, part.child_by_field_name("key"))
            yield child(part, "value") or part.children[-1], property_of(walk, value, key, line)
        else:
            yield part, property_of(walk, value, ir.Const(text(child(part, "left") or part)), line)


def property_of(walk: Walk, base: ir.Expr, key: ir.Expr, line: int) -> ir.Expr:
    if not (isinstance(key, ir.Const) and isinstance(key.value, str)):
        return ir.Index(base, key, line)
    if key.value == "length":
        return ir.Op("last", (base, ANY_NUMBER), line)
    if key.value == DEFAULT and isinstance(base, ir.Import) and "." not in base.name:
        return ir.Import(f".{base.name}", line)
    return walk.member(base, key.value, line)


def _to_name(walk: Walk, node: Node, value: ir.Expr, line: int, declared: ir.Expr | None) -> list[ir.Expr]:
    name = text(node)
    if name == "location" and walk.blocks.find(name) is None:
        return [ir.Assign((walk.member(walk.read(name, line), "href", line),), value, line)]
    target = walk.written(name, line)
    if walk.at_top and isinstance(value, ir.Field) and isinstance(source := value.base, ir.Import):
        # Only running the other module tells what this is, but a class's base must be known sooner.
        walk.scope.definitions.setdefault(target.name, ir.Import(f"{source.name}.{value.name}", line))
        walk.scope.decorated.add(target.name)
    return [
        *pollution.remembered(walk, node, target.name, value, line),
        walk.assigned(target, value, line, declared),
    ]


def _to_member(walk: Walk, target: Node, value: ir.Expr, line: int) -> list[ir.Expr]:
    place = walk.expr(target)
    if not isinstance(place, ir.Field | ir.Index):
        return [value]
    walk.scope.note_change(place)
    if isinstance(place, ir.Index):
        return [*pollution.checked(walk, place, target, line), walk.assigned(place, value, line)]
    walk.scope.methods.add(place.name)
    walk.scope.note_field_write(place)
    return [walk.assigned(place, value, line)]
