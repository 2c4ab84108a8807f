"""Tells what a bare name means, as far as one file can: a variable, a member, a type or a package."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form, FunctionKind
from probata.languages.java.scopes import OUTER, THIS, ClassScope, JavaScope
from probata.languages.java.types import UNTYPED, Written, written
from probata.languages.trees import TreeLowering, text

_ROOT_PACKAGES = frozenset(("java", "javax", "jakarta", "org", "com"))
NOWHERE = (ir.Container(Form.TUPLE, (), 0),)
"""The targets of an assignment that is made only for its value."""


class NameLowering(TreeLowering):
    scope: JavaScope

    def __init__(self, file_lines: Sequence[int]) -> None:
        super().__init__(file_lines)
        self.scopes[0] = self.scope = JavaScope(0, "<module>", FunctionKind.MODULE, None, 1, file_lines[-1])
        self.definitions: dict[str, ir.Import | ir.Closure | ir.ClassValue] = {}
        self.static_imports: dict[str, str] = {}
        """By a member's name, its class's."""
        self.has_static_wildcards = False
        self.mutated: set[str] = set()

    @contextmanager
    def function(self, name: str, kind: FunctionKind, line: int, end_line: int) -> Iterator[JavaScope]:
        outer = self.scope
        self.scope = JavaScope(
            len(self.scopes), outer.qualify(name), kind, outer, line, end_line, owner=outer.owner
        )
        self.scopes.append(self.scope)
        yield self.scope
        self.scope = outer

    def declare(self, name: str, kind: Written, line: int) -> ir.Name:
        self.scope.blocks[-1][name] = kind
        return ir.Name(name, line)

    def type_at(self, node: Node) -> Written:
        kind = written(text(node.child_by_field_name("type")))
        return as_array(kind) if node.child_by_field_name("dimensions") else kind

    def declared(self, kind: Written, line: int) -> ir.Expr | None:
        name = kind.class_name
        return self.type_named(name, line) if name else None

    def type_named(self, name: str, line: int) -> ir.Expr:
        parts = name.split(".")
        self.scope.members.add(parts[-1])
        packages = next((at for at, part in enumerate(parts) if part[:1].isupper()), len(parts) - 1)
        outermost = ".".join(parts[: packages + 1])
        if packages:
            self.definitions.setdefault(outermost, ir.Import(outermost, line))
        else:
            inner = (owner.types[outermost] for owner in self._owners() if outermost in owner.types)
            outermost = next(inner, outermost)
        found: ir.Expr = ir.Name(outermost, line)
        for part in parts[packages + 1 :]:
            found = ir.Field(found, part, line)
        return found

    def is_type(self, parts: Sequence[str]) -> bool:
        """Whether a dotted name before a member is a class. Beyond this file, only convention can say."""
        first, last = parts[0], parts[-1]
        if not last[:1].isupper() or first in self.static_imports or self.type_of(first) is not None:
            return False
        if len(parts) == 1:
            return first in self.definitions or not (first.isupper() and "_" in first)
        if all(part.islower() for part in parts[:-1]):
            return len(parts) > 2 or first in _ROOT_PACKAGES or not last.isupper()
        return not last.isupper() and self.is_type(parts[:-1])

    def type_of(self, name: str) -> Written | None:
        """The type of the variable or field that this file declares by the name."""
        if (local := self.scope.variable(name)) is not None:
            return local
        return next((owner.fields[name].type for owner in self._owners() if name in owner.fields), None)

    def type_of_place(self, place: ir.Expr) -> Written:
        if isinstance(place, ir.Name):
            return self.type_of(place.name) or UNTYPED
        if isinstance(place, ir.Field) and isinstance(place.base, ir.Name):
            for owner in self._owners():
                if place.base.name in (THIS, owner.name) and place.name in owner.fields:
                    return owner.fields[place.name].type
        return UNTYPED

    def variable(self, name: str, line: int) -> ir.Expr:
        if self.scope.variable(name) is not None:
            return ir.Name(name, line)
        self.scope.members.add(name)
        for owner in self._owners():
            if member := owner.fields.get(name):
                if self.scope.kind is FunctionKind.CLASS and owner is self.scope.owner:
                    return ir.Name(member.key, line)
                return ir.Field(self._holder(owner, line, is_static=member.is_static), member.key, line)
        return self._from_elsewhere(name, line)

    def field_key(self, name: str) -> str:
        return next((owner.fields[name].key for owner in self._owners() if name in owner.fields), name)

    def method(self, name: str, line: int) -> ir.Expr:
        for owner in self._owners():
            if name in owner.is_static:
                return ir.Field(self._holder(owner, line, is_static=owner.is_static[name]), name, line)
        found = self._from_elsewhere(name, line)
        return without_receiver(found, line) if name in self.static_imports else found

    def is_static_method(self, name: str) -> bool:
        return any(owner.is_static.get(name) for owner in self._owners())

    def this(self, line: int, class_name: str | None = None) -> ir.Expr:
        for owner in self._owners():
            if class_name in (None, owner.name.rpartition(".")[2]):
                return self._holder(owner, line, is_static=False)
        return ir.Unknown()

    def _from_elsewhere(self, name: str, line: int) -> ir.Expr:
        """A member that is imported or inherited."""
        if name in self.static_imports:
            return ir.Field(self.type_named(self.static_imports[name], line), name, line)
        heir = next((owner for owner in self._owners() if owner.has_superclass), None)
        if heir is None and not self.has_static_wildcards:
            heir = next((owner for owner in self._owners() if owner.bases), None)
        return (
            ir.Field(self._holder(heir, line, is_static=False), name, line) if heir else ir.Name(name, line)
        )

    def _holder(self, owner: ClassScope, line: int, *, is_static: bool) -> ir.Expr:
        """The class, or its instance if there is one here."""
        if is_static or self.scope.variable(THIS) is None:
            return ir.Name(owner.name, line)
        found: ir.Expr = ir.Name(THIS, line)
        for inner in self._owners():
            if inner is owner:
                break
            found = ir.Field(found, OUTER, line)
        return found

    def _owners(self) -> Iterator[ClassScope]:
        owner = self.scope.owner
        while owner:
            yield owner
            owner = owner.outer

    def note_change(self, place: ir.Expr) -> None:
        """Records that a field is assigned, or that what it holds is changed."""
        while isinstance(place, ir.Index):
            place = place.base
        if not isinstance(place, ir.Field) or not isinstance(place.base, ir.Name):
            return
        scope = self.scope
        if place.base.name == THIS and scope.owner:
            writers = scope.owner.writers.setdefault(place.name, {})
            writers.update({} if scope.is_lambda else {scope.index: None})
        elif scope.variable(place.base.name) is None:
            self.mutated.add(place.name)

    def note_setter(self, place: ir.Expr) -> None:
        if isinstance(place, ir.Field) and self.scope.owner and self.type_of_place(place).class_name:
            self.scope.owner.reconfigured.add(place.name)


def as_array(element: Written) -> Written:
    return Written(element.name, is_array=True, element=element.name)


def without_receiver(member: ir.Expr, line: int) -> ir.Expr:
    """A static method. As a plain field it could be taken for a method of some unknown object."""
    return ir.Assign(NOWHERE, member, line)
