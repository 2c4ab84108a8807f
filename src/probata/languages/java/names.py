"""Tells what a bare name means, as far as one file can: a variable, a member, a type or a package."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.java.lowering import OUTER, ClassScope, Lowering
from probata.languages.java.types import UNTYPED, JavaType, as_array, parse_type
from probata.languages.methods import THIS, without_receiver
from probata.languages.trees import text

_ROOT_PACKAGES = frozenset(("java", "javax", "jakarta", "org", "com"))


def declare(lowering: Lowering, name: str, kind: JavaType, line: int) -> ir.Name:
    lowering.scope.blocks[-1][name] = kind
    return ir.Name(name, line)


def type_at(lowering: Lowering, node: Node) -> JavaType:
    kind = parse_type(text(node.child_by_field_name("type")))
    return as_array(kind) if node.child_by_field_name("dimensions") else kind


def declared_type(lowering: Lowering, kind: JavaType, line: int) -> ir.Expr | None:
    name = kind.class_name
    return type_named(lowering, name, line) if name else None


def type_named(lowering: Lowering, name: str, line: int) -> ir.Expr:
    parts = name.split(".")
    lowering.scope.members.add(parts[-1])
    packages = next((at for at, part in enumerate(parts) if part[:1].isupper()), len(parts) - 1)
    outermost = ".".join(parts[: packages + 1])
    if packages:
        lowering.definitions.setdefault(outermost, ir.Import(outermost, line))
    else:
        inner = (owner.types[outermost] for owner in _enclosing_classes(lowering) if outermost in owner.types)
        outermost = next(inner, outermost)
    found: ir.Expr = ir.Name(outermost, line)
    for part in parts[packages + 1 :]:
        found = ir.Field(found, part, line)
    return found


def is_type(lowering: Lowering, parts: Sequence[str]) -> bool:
    """Whether a dotted name before a member is a class. Beyond this file, only convention can say."""
    first, last = parts[0], parts[-1]
    if not last[:1].isupper() or first in lowering.static_imports or _type_of(lowering, first) is not None:
        return False
    if len(parts) == 1:
        return first in lowering.definitions or not (first.isupper() and "_" in first)
    if all(part.islower() for part in parts[:-1]):
        return len(parts) > 2 or first in _ROOT_PACKAGES or not last.isupper()
    return not last.isupper() and is_type(lowering, parts[:-1])


def _type_of(lowering: Lowering, name: str) -> JavaType | None:
    """The type of the variable or field that this file declares by the name."""
    if (local := lowering.scope.variable(name)) is not None:
        return local
    return next(
        (owner.fields[name].type for owner in _enclosing_classes(lowering) if name in owner.fields), None
    )


def type_of_place(lowering: Lowering, place: ir.Expr) -> JavaType:
    if isinstance(place, ir.Name):
        return _type_of(lowering, place.name) or UNTYPED
    if isinstance(place, ir.Field) and isinstance(place.base, ir.Name):
        for owner in _enclosing_classes(lowering):
            if place.base.name in (THIS, owner.name) and place.name in owner.fields:
                return owner.fields[place.name].type
    return UNTYPED


def read_variable(lowering: Lowering, name: str, line: int) -> ir.Expr:
    if lowering.scope.variable(name) is not None:
        return ir.Name(name, line)
    lowering.scope.members.add(name)
    for owner in _enclosing_classes(lowering):
        if member := owner.fields.get(name):
            if lowering.scope.kind is FunctionKind.CLASS and owner is lowering.scope.owner:
                return ir.Name(member.key, line)
            return ir.Field(_receiver(lowering, owner, line, is_static=member.is_static), member.key, line)
    return _imported_or_inherited(lowering, name, line)


def field_key(lowering: Lowering, name: str) -> str:
    return next(
        (owner.fields[name].key for owner in _enclosing_classes(lowering) if name in owner.fields), name
    )


def resolve_method(lowering: Lowering, name: str, line: int) -> ir.Expr:
    for owner in _enclosing_classes(lowering):
        if name in owner.is_static:
            return ir.Field(_receiver(lowering, owner, line, is_static=owner.is_static[name]), name, line)
    found = _imported_or_inherited(lowering, name, line)
    return without_receiver(found, line) if name in lowering.static_imports else found


def is_static_method(lowering: Lowering, name: str) -> bool:
    return any(owner.is_static.get(name) for owner in _enclosing_classes(lowering))


def this_object(lowering: Lowering, line: int, class_name: str | None = None) -> ir.Expr:
    for owner in _enclosing_classes(lowering):
        if class_name in (None, owner.name.rpartition(".")[2]):
            return _receiver(lowering, owner, line, is_static=False)
    return ir.Unknown()


def _imported_or_inherited(lowering: Lowering, name: str, line: int) -> ir.Expr:
    if name in lowering.static_imports:
        return ir.Field(type_named(lowering, lowering.static_imports[name], line), name, line)
    subclass = next((owner for owner in _enclosing_classes(lowering) if owner.has_superclass), None)
    if subclass is None and not lowering.has_static_wildcards:
        subclass = next((owner for owner in _enclosing_classes(lowering) if owner.bases), None)
    if subclass is None:
        return ir.Name(name, line)
    return ir.Field(_receiver(lowering, subclass, line, is_static=False), name, line)


def _receiver(lowering: Lowering, owner: ClassScope, line: int, *, is_static: bool) -> ir.Expr:
    """The class, or its instance if there is one here."""
    if is_static or lowering.scope.variable(THIS) is None:
        return ir.Name(owner.name, line)
    found: ir.Expr = ir.Name(THIS, line)
    for inner in _enclosing_classes(lowering):
        if inner is owner:
            break
        found = ir.Field(found, OUTER, line)
    return found


def _enclosing_classes(lowering: Lowering) -> Iterator[ClassScope]:
    owner = lowering.scope.owner
    while owner:
        yield owner
        owner = owner.outer


def note_change(lowering: Lowering, place: ir.Expr) -> None:
    """Records that a field is assigned, or that what it holds is changed."""
    while isinstance(place, ir.Index):
        place = place.base
    if not isinstance(place, ir.Field) or not isinstance(place.base, ir.Name):
        return
    scope = lowering.scope
    if place.base.name == THIS and scope.owner:
        writers = scope.owner.writers.setdefault(place.name, {})
        writers.update({} if scope.is_lambda else {scope.index: None})
    elif scope.variable(place.base.name) is None:
        lowering.mutated.add(place.name)


def note_setter(lowering: Lowering, place: ir.Expr) -> None:
    if isinstance(place, ir.Field) and lowering.scope.owner and type_of_place(lowering, place).class_name:
        lowering.scope.owner.reconfigured.add(place.name)
