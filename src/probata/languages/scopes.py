"""Which names each function binds, and which it takes from around it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from operator import attrgetter

from probata.core import ir
from probata.core.ir import FunctionKind

_NAME = attrgetter("name")
_NOT_FUNCTIONS = (FunctionKind.MODULE, FunctionKind.CLASS)


@dataclass(eq=False, slots=True)
class Scope:
    """A function while it is being lowered. What it captures is known only when the file has ended."""

    index: int
    name: str
    kind: FunctionKind
    parent: Scope | None
    line: int
    end_line: int
    parameters: tuple[ir.Parameter, ...] = ()
    returns: ir.Expr | None = None
    body: list[ir.Statement] = field(default_factory=list)
    abstract: bool = False
    public: bool = True
    is_async: bool = False

    bound: Counter[str] = field(default_factory=Counter)
    used: set[str] = field(default_factory=set)
    members: set[str] = field(default_factory=set)
    methods: set[str] = field(default_factory=set)
    globals: set[str] = field(default_factory=set)
    """The module's variables that it assigns."""
    nonlocals: set[str] = field(default_factory=set)
    """The variables of functions around it that it assigns."""
    shared: set[str] = field(default_factory=set)
    """Its own variables that other functions assign."""
    captures: set[str] = field(default_factory=set)
    definitions: dict[str, ir.Import | ir.Closure | ir.ClassValue] = field(default_factory=dict)
    decorated: set[str] = field(default_factory=set)
    changed: set[tuple[str, ...]] = field(default_factory=set)
    """The dotted names whose values it changes in place."""
    declared: dict[str, ir.Expr] = field(default_factory=dict)
    writers: dict[str, dict[int, None]] = field(default_factory=dict)

    @property
    def is_function(self) -> bool:
        return self.kind not in _NOT_FUNCTIONS

    def qualify(self, name: str) -> str:
        return name if self.kind is FunctionKind.MODULE else f"{self.name}.{name}"

    def variables(self) -> frozenset[str]:
        """The names that are not simply one import or one plain definition."""
        return frozenset(
            name
            for name, times in self.bound.items()
            if times > 1 or name not in self.definitions or name in self.decorated
        )

    def note_change(self, place: ir.Expr) -> None:
        names: list[str] = []
        while type(place) is ir.Field or type(place) is ir.Index:
            if isinstance(place, ir.Field):
                names.append(place.name)
            place = place.base
        if isinstance(place, ir.Name):
            self.changed.add((place.name, *reversed(names)))

    def note_field_write(self, place: ir.Field) -> None:
        if self.kind is not FunctionKind.METHOD or self.parent is None or not self.parameters:
            return
        if isinstance(place.base, ir.Name) and place.base.name == self.parameters[0].name:
            self.parent.writers.setdefault(place.name, {})[self.index] = None

    def capture_free_names(self) -> None:
        """Every function between a variable's owner and its user carries the variable."""
        if not (self.is_function and self.parent and self.parent.is_function):
            return
        for name in (self.used | self.nonlocals) - self.globals:
            carriers, scope = [], self
            while scope.is_function and scope.parent and (name not in scope.bound or name in scope.nonlocals):
                carriers.append(scope)
                scope = scope.parent
            if scope.is_function:
                for carrier in carriers:
                    carrier.captures.add(name)

    def mutated_names(self) -> set[str]:
        if not self.is_function or not (self.changed or self.globals):
            return set()
        outside = (
            names for names in self.changed if names[0] not in self.bound or names[0] in self.definitions
        )
        return self.globals.union(*outside)

    def function(self) -> ir.Function:
        mentions = self.used.difference(self.bound)
        mentions.update(self.used.intersection(self.definitions), self.members, map(_NAME, self.parameters))
        return ir.Function(
            self.name,
            self.kind,
            self.parameters,
            ir.packed(tuple(self.body)),
            self.line,
            self.end_line,
            parent=self.parent.index if self.parent else None,
            returns=self.returns,
            captures=tuple(sorted(self.captures)),
            rebinds=tuple(sorted(self.captures & self.nonlocals)) if self.nonlocals else (),
            mentions=tuple(sorted(mentions)),
            methods=tuple(sorted(self.methods)),
            abstract=self.abstract,
            public=self.public,
            is_async=self.is_async,
        )
