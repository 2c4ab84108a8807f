"""What a name can mean: a module, class, function or variable of the project, or something outside it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct

from probata.catalog import Libraries
from probata.core import ir

_BODIES = (ir.FunctionKind.MODULE, ir.FunctionKind.CLASS)
_MEMBERS = (ir.FunctionKind.METHOD, ir.FunctionKind.CLASS_METHOD, ir.FunctionKind.GETTER)


class Symbol(Struct, frozen=True, cache_hash=True):
    """Something outside the project, by its qualified name."""

    name: str


def symbol_in(libraries: Libraries, owner: str, name: str) -> Symbol:
    return Symbol(libraries.canonical(f"{owner}.{name}" if owner else name))


class Namespace(Struct, frozen=True):
    """A module or package of the project."""

    name: str


class Variable(Struct, frozen=True):
    """A module's variable. Its value is known only by running the module."""

    module: ModuleInfo
    name: str


class FunctionInfo:
    def __init__(self, module: ModuleInfo, code: ir.Function, parent: FunctionInfo | None) -> None:
        self.module = module
        self.code = code
        self.parent = parent
        self.owner: ClassInfo | None = None
        """The class of which it is a member, or the body."""
        self.has_classes = False
        self.is_callable = code.kind not in _BODIES
        self.is_nested = parent is not None and parent.is_callable
        self.takes_receiver = code.kind in _MEMBERS and bool(code.parameters)
        self.outer_function: FunctionInfo | None = parent.outer_function if parent else None
        """The function around the class that this is written in. Its variables are seen but not captured."""
        if self.is_nested and code.kind is ir.FunctionKind.CLASS:
            self.outer_function = parent

    @property
    def is_constructor(self) -> bool:
        constructor = self.owner and self.owner.method(ir.CONSTRUCTOR)
        if constructor and self.code.signature is not None:
            return constructor.code.name == self.code.name
        return constructor is self

    @cached_property
    def makers(self) -> dict[str, FunctionInfo]:
        """For each variable that it captures, the function whose variable that is, unless a parameter."""
        found = {}
        for name in self.code.captures:
            maker = self.parent
            while maker and name in maker.code.captures:
                maker = maker.parent
            if maker and all(parameter.name != name for parameter in maker.code.parameters):
                found[name] = maker
        return found

    @cached_property
    def label(self) -> str:
        return f"{self.module.path}:{self.code.name}"

    def __repr__(self) -> str:
        return self.label


@dataclass(eq=False, repr=False)
class ClassInfo:
    module: ModuleInfo
    code: ir.Class
    bases: list[ClassInfo] = field(default_factory=list)
    library_bases: list[str] = field(default_factory=list)
    subclasses: list[ClassInfo] = field(default_factory=list)
    _overriders: dict[str, list[ClassInfo]] = field(default_factory=dict)

    @property
    def body(self) -> FunctionInfo:
        return self.module.functions[self.code.body]

    @cached_property
    def lineage(self) -> list[ClassInfo]:
        """Itself, then its ancestors. A base that is reached twice keeps its later place."""
        self.__dict__["lineage"] = [self]  # Ends a cycle among the bases.
        line = [ancestor for base in self.bases for ancestor in base.lineage if ancestor is not self]
        return [self, *reversed(dict.fromkeys(reversed(line)))]

    @cached_property
    def library_lineage(self) -> list[str]:
        return list(dict.fromkeys(name for ancestor in self.lineage for name in ancestor.library_bases))

    @cached_property
    def descendants(self) -> list[ClassInfo]:
        found = dict.fromkeys(self.subclasses)
        pending = list(found)
        for known in pending:
            fresh = [subclass for subclass in known.subclasses if subclass not in found]
            found.update(dict.fromkeys(fresh))
            pending += fresh
        return list(found)

    def definer(self, name: str) -> ClassInfo | None:
        return self._definers.get(name)

    @cached_property
    def _definers(self) -> dict[str, ClassInfo]:
        found: dict[str, ClassInfo] = {}
        for ancestor in reversed(self.lineage):
            found |= ancestor._own_members
        return found

    @cached_property
    def _own_members(self) -> dict[str, ClassInfo]:
        return dict.fromkeys((*self.code.methods, *self.code.variables), self)

    def overriders(self, name: str) -> list[ClassInfo]:
        """The other classes whose member an instance of a subclass may have."""
        if not self.subclasses:
            return []
        if name not in self._overriders:
            inherited = self.definer(name)
            definers = dict.fromkeys([subclass._definers.get(name) for subclass in self.descendants])
            self._overriders[name] = [definer for definer in definers if definer and definer is not inherited]
        return self._overriders[name]

    def overloads(self, method: FunctionInfo) -> list[FunctionInfo]:
        """Its methods of the same name, inherited ones too, but for those that are overridden."""
        return self._overloads[method.code.name.rpartition(".")[2]]

    @cached_property
    def _overloads(self) -> dict[str, list[FunctionInfo]]:
        if len(self.lineage) == 1:
            return self._signed
        found: dict[str, dict[tuple[str, ...] | None, FunctionInfo]] = {}
        for ancestor in self.lineage:
            for name, methods in ancestor._signed.items():
                for method in methods:
                    found.setdefault(name, {}).setdefault(method.code.signature, method)
        return defaultdict(list, {name: list(methods.values()) for name, methods in found.items()})

    @cached_property
    def _signed(self) -> dict[str, list[FunctionInfo]]:
        found: dict[str, list[FunctionInfo]] = {}
        for function in self.module.functions:
            if function.owner is self and function.code.signature is not None:
                found.setdefault(function.code.name.rpartition(".")[2], []).append(function)
        return found

    @cached_property
    def writers(self) -> dict[str, list[FunctionInfo]]:
        """For each field, the methods that assign it."""
        found: dict[str, list[FunctionInfo]] = {}
        for ancestor in self.lineage:
            for name, indexes in ancestor.code.writers.items():
                found.setdefault(name, []).extend([ancestor.module.functions[index] for index in indexes])
        return found

    @cached_property
    def library_mixins(self) -> list[str]:
        """Its library bases; or for a mixin, those of the classes that it is mixed into."""
        mixed_with = (base for mixed in self.descendants for base in mixed.library_lineage)
        return self.library_lineage or list(dict.fromkeys(mixed_with))

    def method(self, name: str) -> FunctionInfo | None:
        """Its own method of this name, as written, without any decorator."""
        index = self.code.methods.get(name)
        return None if index is None else self.module.functions[index]

    @cached_property
    def declared_fields(self) -> dict[str, tuple[ModuleInfo, ir.Expr]]:
        return {
            name: (ancestor.module, declared)
            for ancestor in reversed(self.lineage)
            for name, declared in ancestor.code.declared.items()
        }

    def __repr__(self) -> str:
        return f"{self.module.path}:{self.code.name}"


class ModuleInfo:
    def __init__(self, code: ir.Module, *, is_test: bool) -> None:
        self.code = code
        self.path = code.path
        self.is_test = is_test
        self.libraries = frozenset(name.partition(".")[0] for name in code.imports)
        self.functions: list[FunctionInfo] = []
        for written in code.functions:
            parent = None if written.parent is None else self.functions[written.parent]
            self.functions.append(FunctionInfo(self, written, parent))
        self.classes = [ClassInfo(self, declared) for declared in code.classes]
        bodies = {declared.code.body: declared for declared in self.classes}
        for index, function in enumerate(self.functions):
            function.owner = bodies.get(index) or bodies.get(function.code.parent or 0)
            if index in bodies and function.parent:
                function.parent.has_classes = True

    @property
    def top_level(self) -> FunctionInfo:
        return self.functions[0]

    @property
    def is_facade(self) -> bool:
        """It is mostly imports, for others to import in turn."""
        return len(self.functions) <= len(self.code.imports) + 1 and not self.classes


Meaning = Symbol | Namespace | Variable | FunctionInfo | ClassInfo
