"""The loaded catalog, indexed by qualified name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from probata.catalog.models import (
    AttributeModel,
    CallModel,
    EffectModel,
    EntryModel,
    GuardModel,
    IdentityModel,
    LibraryFile,
    ParameterModel,
    Program,
    Row,
    TypeModel,
)
from probata.catalog.rule import Rule
from probata.core import lazy

ANY_TYPE = "*"
"""The owner of rows that hold for an object of unknown type."""

_R = TypeVar("_R", bound=Row)
_ALTERNATIVES = lazy.pattern(r"\{([^{}]*)\}")


def expand(names: str | tuple[str, ...]) -> Iterator[str]:
    """`os.{system,popen}` stands for `os.system` and `os.popen`."""
    for name in (names,) if isinstance(names, str) else names:
        if "{" in name and (group := _ALTERNATIVES.search(name)):
            before, after = name[: group.start()], name[group.end() :]
            chosen = tuple([before + choice.strip() + after for choice in group[1].split(",")])
            yield from expand(chosen) if "{" in before or "{" in after else chosen
        else:
            yield name


@dataclass
class Libraries:
    """What is known of one language's libraries."""

    aliases: dict[str, str] = field(default_factory=dict)
    types: dict[str, list[TypeModel]] = field(default_factory=dict)
    attributes: dict[str, list[AttributeModel]] = field(default_factory=dict)
    calls: dict[str, list[CallModel]] = field(default_factory=dict)
    parameters: dict[str, list[ParameterModel]] = field(default_factory=dict)
    entries: dict[str, EntryModel] = field(default_factory=dict)
    programs: dict[str, Program] = field(default_factory=dict)
    guards: dict[str, GuardModel] = field(default_factory=dict)
    identity: dict[str, IdentityModel] = field(default_factory=dict)
    effects: dict[str, EffectModel] = field(default_factory=dict)
    owners: set[str] = field(default_factory=set)
    """Every module and type that has a modelled member."""
    _lineages: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def add(self, file: LibraryFile) -> None:
        for others, name in file.aliases.items():
            self.aliases.update(dict.fromkeys(expand(others), name))
        self._index(self.types, file.types)
        self._index(self.attributes, file.attributes)
        self._index(self.calls, file.calls)
        self._index(self.parameters, file.parameters)
        self.entries.update((entry.id, entry) for entry in file.entries)
        self.programs.update((name, program) for program in file.programs for name in program.names)
        self.guards.update((name, row) for row in file.guards for name in expand(row.names))
        self.identity.update((name, row) for row in file.identity for name in expand(row.names))
        self.effects.update((name, row) for row in file.effects for name in expand(row.names))

    def _index(self, table: dict[str, list[_R]], rows: tuple[_R, ...]) -> None:
        for row in rows:
            for name in expand(row.names):
                table.setdefault(name, []).append(row)
                self.owners.add(name.rpartition(".")[0])

    @cached_property
    def untyped_attributes(self) -> frozenset[str]:
        return frozenset(name[2:] for name in self.attributes if name.startswith(ANY_TYPE))

    @cached_property
    def attribute_names(self) -> frozenset[str]:
        """The members that some type has a model for."""
        return frozenset(name.rpartition(".")[2] for name in self.attributes)

    @cached_property
    def method_names(self) -> frozenset[str]:
        return frozenset(name.rpartition(".")[2] for name in self.calls if not name.startswith(ANY_TYPE))

    @cached_property
    def refined(self) -> frozenset[tuple[str, str]]:
        """Each type and method for which a type that extends it has a precondition."""
        doubted = (
            name.rpartition(".") for name, rows in self.calls.items() if any(row.seldom for row in rows)
        )
        return frozenset((base, method) for owner, _, method in doubted for base in self.lineage(owner)[1:])

    @cached_property
    def transient(self) -> frozenset[str]:
        return frozenset(name for name in self.types if any(row.transient for row in self.traits(name)))

    def canonical(self, name: str) -> str:
        return self.aliases.get(name, name)

    @cached_property
    def beginnings(self) -> frozenset[str]:
        """Every name that has a row or an alias, and each of its beginnings up to a dot."""
        names = (name.split(".") for name in (*self.calls, *self.attributes, *self.types, *self.aliases))
        return frozenset(".".join(parts[:end]) for parts in names for end in range(1, len(parts) + 1))

    def describes(self, name: str) -> bool:
        return name in self.calls or name in self.attributes or name in self.types

    def lineage(self, name: str) -> tuple[str, ...]:
        """A type, then those that it extends."""
        if name not in self._lineages:
            line = [name]
            for known in line:
                line += [
                    row.extends
                    for row in self.types.get(known, ())
                    if row.extends and row.extends not in line
                ]
            self._lineages[name] = tuple(line)
        return self._lineages[name]

    def traits(self, name: str) -> list[TypeModel]:
        return [row for owner in self.lineage(name) for row in self.types.get(owner, ())]

    def is_modelled(self, name: str) -> bool:
        """Whether anything is known of this type's members."""
        return any(owner in self.owners for owner in self.lineage(name))

    def member(self, table: dict[str, list[_R]], owner: str, name: str) -> tuple[str, list[_R]] | None:
        """The qualified name and rows of the nearest type that models the member."""
        for ancestor in self.lineage(owner):
            qualified = f"{ancestor}.{name}"
            if rows := table.get(qualified):
                return qualified, rows
        return None


@dataclass(frozen=True)
class Catalog:
    rules: dict[str, Rule]
    libraries: Callable[[str], Libraries]
    """By language. Each language's are read when they are first asked for."""
