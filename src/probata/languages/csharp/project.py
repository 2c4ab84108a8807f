"""The declarations of all the files together: what a name means, and which members a type has."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from probata.core import lazy, limits
from probata.core.starts import nearness
from probata.languages.csharp.constants import Attribute, Constant, Reference
from probata.languages.csharp.declarations import Declaration, Member, Unit, Using
from probata.languages.csharp.razor import SUFFIXES as RAZOR
from probata.languages.csharp.types import VARIABLE, Type

_USING = lazy.pattern(r'<Using\s+Include="([\w.]+)"([^>]*)>')
_ALIAS = lazy.pattern(r'Alias="(\w+)"')
_BASES = 64
_LONGEST_CONSTANT = 10_000


@dataclass(eq=False)
class Class:
    """In the IR each part inherits from the one before it, and the last stands for the whole."""

    qualified: str
    parts: list[Declaration] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.parts[0].kind

    @property
    def simple(self) -> str:
        return self.parts[0].simple

    @cached_property
    def type(self) -> Type:
        return Type(self.qualified, tuple(map(Type, self.parts[0].variables)), own=self)

    @cached_property
    def members(self) -> dict[str, list[Member]]:
        found: dict[str, list[Member]] = {}
        for member in (member for part in self.parts for member in part.members):
            found.setdefault(member.name, []).append(member)
        return found

    def attributes(self, *names: str) -> list[tuple[Attribute, Declaration]]:
        return [(one, part) for part in self.parts for one in part.attributes if one.name in names]

    def has(self, modifier: str) -> bool:
        return any(modifier in part.modifiers for part in self.parts)


class Found(NamedTuple):
    """A member, with the types that its class's variables have for one receiver."""

    member: Member
    bindings: Mapping[str, Type]


class Project:
    def __init__(self, units: Iterable[Unit], documents: Mapping[str, str]) -> None:
        self.units = {unit.path: unit for unit in sorted(units, key=lambda unit: unit.path)}
        builds = {path: text for path, text in documents.items() if path.endswith((".csproj", ".props"))}
        self._folders = {posixpath.dirname(path) for path in builds if path.endswith(".csproj")}
        self.find, self.usings = cache(self._find), cache(self._usings)
        self.resolve, self._ancestors = cache(self._resolve), cache(self._ancestors_of)
        self._global = [
            *((posixpath.dirname(path), one) for path in sorted(builds) for one in _usings_in(builds[path])),
            *((self._reach(unit), one) for unit in self.units.values() for one in _shared_by(unit)),
        ]
        self.class_of: dict[Declaration, Class] = {}
        self.named: dict[str, list[Class]] = {}
        """By the last word of their names."""
        self.extensions: dict[str, list[Member]] = {}
        self._gather()

    def _gather(self) -> None:
        classes: dict[object, Class] = {}
        for unit in self.units.values():
            self.class_of[unit.top] = Class("", [unit.top])
            for declared in unit.declarations.values():
                name = self._behind(declared).qualified
                is_partial = "partial" in declared.modifiers
                key = (name, len(declared.variables), self.folder_of(unit.path)) if is_partial else declared
                if key not in classes:
                    classes[key] = Class(name)
                    self.named.setdefault(declared.simple, []).append(classes[key])
                self.class_of[declared] = classes[key]
                classes[key].parts.append(declared)
                for member in (one for one in declared.members if one.is_extension):
                    self.extensions.setdefault(member.name, []).append(member)
        for whole in classes.values():  # What an attribute demands then holds for the methods of every part.
            whole.parts.sort(key=lambda part: (not part.attributes, not part.bases))

    def _behind(self, declared: Declaration) -> Declaration:
        """A component's markup takes its namespace from the file with its code."""
        code = self.units.get(f"{declared.unit.path}.cs")
        namesakes = (one for one in code.declarations.values() if one.name == declared.name) if code else ()
        return next(iter(namesakes), declared)

    def folder_of(self, path: str) -> str:
        """That of the project file that builds it."""
        while path and path not in self._folders:
            path = path.rpartition("/")[0]
        return path

    def _reach(self, unit: Unit) -> str:
        return posixpath.dirname(unit.path) if unit.path.endswith(RAZOR) else self.folder_of(unit.path)

    def _usings(self, unit: Unit) -> list[Using]:
        """Those that hold in a file, its own first."""
        shared = (one for folder, one in self._global if not folder or unit.path.startswith(f"{folder}/"))
        return list(dict.fromkeys((*unit.usings, *shared)))

    def _find(self, name: str, arity: int, place: Declaration) -> Class | None:
        """The project's class that a dotted name means there."""
        name = self.expanded(name, place.unit)
        scopes: dict[str, Class | None] = {}
        for whole in self.named.get(name.rpartition(".")[2], ()):
            if len(whole.parts[0].variables) == arity and f".{whole.qualified}".endswith(f".{name}"):
                scope = whole.qualified.removesuffix(name).removesuffix(".")
                scopes[scope] = nearest(filter(None, (scopes.get(scope), whole)), place.unit.path)
        if not scopes:
            return None
        found = next(filter(None, map(scopes.get, self.scopes(place))), None)
        if found is None and place.unit.path.endswith(RAZOR):  # A view's namespace is set by its build.
            folder = self.folder_of(place.unit.path)
            beside = (one for one in scopes.values() if one and one.parts[0].unit.path.startswith(folder))
            return nearest(beside, place.unit.path)
        return found

    def expanded(self, name: str, unit: Unit) -> str:
        """With an alias at its start replaced."""
        first, dot, rest = name.partition(".")
        return next((one.name + dot + rest for one in self.usings(unit) if one.alias == first), name)

    def scopes(self, place: Declaration) -> Iterator[str]:
        """The types and namespaces whose names are in sight there, the nearest first."""
        around: Declaration | None = place
        while around:
            yield self.class_of[around].qualified or place.namespace
            around = around.outer
        namespace = self._behind(place).namespace
        namespaces = [namespace.rsplit(".", cut)[0] for cut in range(namespace.count(".") + 1)]
        yield from (*namespaces, "")
        usings = [one.name for one in self.usings(place.unit) if not one.alias]
        yield from usings
        yield from (f"{outer}.{name}" for outer in namespaces for name in usings)

    def _resolve(self, written: Type, place: Declaration) -> Type:
        around: Declaration | None = place
        while around and VARIABLE + written.name not in around.variables:
            around = around.outer
        if around:
            return self.variable(VARIABLE + written.name, around.variables, place)
        if not written.name or written.own or written.name.startswith(VARIABLE):
            return written
        own = self.find(written.name, len(written.arguments), place)
        name = own.qualified if own else self.expanded(written.name, place.unit)
        return Type(name, tuple([self.resolve(one, place) for one in written.arguments]), written.labels, own)

    def variable(self, name: str, variables: Mapping[str, Type], place: Declaration) -> Type:
        bound = variables[name]
        own = self.find(bound.name, len(bound.arguments), place)
        return Type(name, (Type(bound.name, own=own),))

    def type_in(self, found: Found, written: Type, given: tuple[Type, ...] = ()) -> Type:
        """Of a member's result or parameter. `given` are the call's type arguments."""
        member = found.member
        own = {name[1:]: self.variable(name, member.variables, member.home) for name in member.variables}
        resolved = self.resolve(written.given(own), member.home)
        return resolved.given({**found.bindings, **dict(zip(member.variables, given, strict=False))})

    def bases(self, whole: Class) -> list[tuple[Type, Declaration]]:
        return [(self.resolve(base, part), part) for part in whole.parts for base in part.bases]

    def _ancestors_of(self, whole: Class) -> list[Type]:
        found = [whole.type]
        for known in found:
            bindings = _bindings(known)
            bases = (base.given(bindings) for base, _ in self.bases(known.own)) if known.own else ()
            fresh = [one for one in bases if not any(one.own is it.own and one.own for it in found)]
            found += fresh[: max(0, _BASES - len(found))]
        return found

    def lineage(self, kind: Type) -> list[Type]:
        """A type and all its bases, a library's among them."""
        if not kind.own:
            return [kind]
        bindings = _bindings(kind)
        return [one.given(bindings) for one in self._ancestors(kind.own)]

    def library_bases(self, whole: Class) -> list[str]:
        return [one.simple for one in self._ancestors(whole) if not one.own]

    def members(self, kind: Type, name: str) -> list[Found]:
        if not kind.own:
            return []
        bindings = _bindings(kind)
        return [
            Found(member, _bindings(base.given(bindings)))
            for base in self._ancestors(kind.own)
            if base.own
            for member in base.own.members.get(name, ())
        ]

    def descendants(self, whole: Class) -> list[Class]:
        return self._descendants.get(whole, [])

    @cached_property
    def classes(self) -> list[Class]:
        return [whole for namesakes in self.named.values() for whole in namesakes]

    @cached_property
    def _descendants(self) -> dict[Class | None, list[Class]]:
        found: dict[Class | None, list[Class]] = {}
        for whole in self.classes:
            for base in self._ancestors(whole)[1:]:
                found.setdefault(base.own, []).append(whole)
        return found

    def text(self, constant: Constant, place: Declaration, depth: int = 0) -> str | None:
        """Its value, if that is known."""
        pieces = [one if isinstance(one, str) else self._value(one, place, depth) for one in constant]
        if not pieces or None in pieces:
            return None
        whole = "".join(filter(None, pieces))
        return whole if len(whole) < _LONGEST_CONSTANT else None

    def _value(self, reference: Reference, place: Declaration, depth: int) -> str | None:
        holder, _, name = reference.name.rpartition(".")
        holders = [self.resolve(Type(holder), place)] if holder else self.holders(place)
        found = next((one.member for kind in holders for one in self.members(kind, name)), None)
        if found is None or depth > limits.CONSTANT_DEPTH:
            return None
        return self.text(found.constant, found.home, depth + 1)

    def holders(self, place: Declaration) -> list[Type]:
        """The project's types whose members need no qualifier there."""
        around: Declaration | None = place
        found = []
        while around:
            found.append(self.class_of[around].type)
            around = around.outer
        static = (self.resolve(Type(one.name), place) for one in self.usings(place.unit) if one.is_static)
        return [*found, *(one for one in static if one.own)]


def nearest(classes: Iterable[Class], path: str) -> Class | None:
    """Several projects of one repository may each have a class of one name."""
    return max(classes, key=lambda one: nearness(one.parts[0].unit.path, path), default=None)


def _bindings(kind: Type) -> dict[str, Type]:
    variables = kind.own.parts[0].variables if kind.own else {}
    return {name: one for name, one in zip(variables, kind.arguments, strict=False) if one != Type(name)}


def _shared_by(unit: Unit) -> Iterator[Using]:
    is_for_all = posixpath.basename(unit.path).lower() in ("_viewimports.cshtml", "_imports.razor")
    return (one for one in unit.usings if one.is_global or is_for_all)


def _usings_in(build: str) -> Iterator[Using]:
    for name, rest in _USING.findall(build):
        yield Using(name, "".join(_ALIAS.findall(rest)), 'static="true"' in rest.lower())
