"""Lowers whatever can be assigned to: a name, a member, or a pattern that takes a value apart."""

from collections.abc import Iterator

from tree_sitter import Node

from probata.core import ir
from probata.languages.javascript import literals, pollution
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.names import assign, read_name, select_member, temporary, write_name
from probata.languages.javascript.nodes import bare, child
from probata.languages.javascript.specifiers import DEFAULT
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


def key_of(lowering: Lowering, node: Node | None) -> ir.Expr:
    """A property's name, in an object, a pattern or a class."""
    if node is None or node.type in ("computed_property_name", "number"):
        return lowering.expr(next(iter(children(node)), node))
    return ir.Const(literals.string(text(node)[1:-1]) if node.type == "string" else text(node))


def bind(
    lowering: Lowering, target: Node, value: ir.Expr, line: int, declared: ir.Expr | None = None
) -> list[ir.Expr]:
    """The assignments that put a value in a target. The last has the value."""
    target = bare(target)
    if target.type in _NAMES:
        return _to_name(lowering, target, value, line, declared)
    if lowering.is_beyond_depth(target):
        return [value]
    if target.type in ("assignment_pattern", "object_assignment_pattern"):
        default = ir.Op("or", (value, lowering.part(target, "right")), line)
        return bind(lowering, child(target, "left") or target.children[0], default, line)
    if target.type not in ("object_pattern", "array_pattern"):
        return _to_member(lowering, target, value, line)

    steps: list[ir.Expr] = []
    if declared or not isinstance(value, ir.Name | ir.Import):
        value, kept = temporary(lowering, value, line)
        steps.append(ir.Assign(kept.targets, kept.value, line, declared))
    lowering.depth += 1
    for part, piece in _pieces(lowering, target, value):
        steps += bind(lowering, part, piece, lowering.line(part))
    lowering.depth -= 1
    return steps or [value]


def _pieces(lowering: Lowering, pattern: Node, value: ir.Expr) -> Iterator[tuple[Node, ir.Expr]]:
    position = 0
    for part in pattern.children:
        position += part.type == ","
        if not part.is_named or part.is_extra:
            continue
        line = lowering.line(part)
        if part.type == "rest_pattern":
            yield from ((inner, value) for inner in children(part))
        elif pattern.type == "array_pattern":
            yield part, ir.Index(value, ir.Const(position), line)
        elif part.type == "pair_pattern":
            key = key_of(lowering, part.child_by_field_name("key"))
            yield child(part, "value") or part.children[-1], property_of(lowering, value, key, line)
        else:
            yield part, property_of(lowering, value, ir.Const(text(child(part, "left") or part)), line)


def property_of(lowering: Lowering, base: ir.Expr, key: ir.Expr, line: int) -> ir.Expr:
    if not (isinstance(key, ir.Const) and isinstance(key.value, str)):
        return ir.Index(base, key, line)
    if key.value == "length":
        return ir.Op("last", (base, ANY_NUMBER), line)
    if key.value == DEFAULT and isinstance(base, ir.Import) and "." not in base.name:
        return ir.Import(f".{base.name}", line)
    return select_member(lowering, base, key.value, line)


def _to_name(
    lowering: Lowering, node: Node, value: ir.Expr, line: int, declared: ir.Expr | None
) -> list[ir.Expr]:
    name = text(node)
    if name == "location" and lowering.blocks.find(name) is None:
        return [
            ir.Assign((select_member(lowering, read_name(lowering, name, line), "href", line),), value, line)
        ]
    target = write_name(lowering, name, line)
    if lowering.at_top and isinstance(value, ir.Field) and isinstance(source := value.base, ir.Import):
        # Only running the other module tells what this is, but a class's base must be known sooner.
        lowering.scope.definitions.setdefault(target.name, ir.Import(f"{source.name}.{value.name}", line))
        lowering.scope.decorated.add(target.name)
    return [
        *pollution.track_key(lowering, node, target.name, value, line),
        assign(lowering, target, value, line, declared),
    ]


def _to_member(lowering: Lowering, target: Node, value: ir.Expr, line: int) -> list[ir.Expr]:
    place = lowering.expr(target)
    if not isinstance(place, ir.Field | ir.Index):
        return [value]
    lowering.scope.note_change(place)
    if isinstance(place, ir.Index):
        return [*pollution.check_write(lowering, place, target, line), assign(lowering, place, value, line)]
    lowering.scope.methods.add(place.name)
    lowering.scope.note_field_write(place)
    return [assign(lowering, place, value, line)]
