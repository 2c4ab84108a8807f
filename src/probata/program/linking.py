"""The files of one language, linked: what a name means before anything is run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from probata.catalog.index import Catalog
from probata.core import ir
from probata.core.linking import OwnNames, Packages, Settings
from probata.core.target import Target
from probata.languages.language import Language
from probata.program.entities import (
    ClassInfo,
    FunctionInfo,
    Meaning,
    ModuleInfo,
    Namespace,
    Symbol,
    Variable,
    symbol_in,
)
from probata.program.registries import registered_in


class Program:
    """The files of one language."""

    def __init__(
        self, language: Language, target: Target, modules: Iterable[ir.Module], catalog: Catalog
    ) -> None:
        """`modules` may be of any language."""
        own = sorted((one for one in modules if one.language == language.name), key=lambda one: one.path)
        linker, libraries = language.linker(target, own), catalog.libraries(language.name)
        self.language, self.linker = language, linker
        self.modules = {one.path: ModuleInfo(one, is_test=language.is_test(one.path)) for one in own}
        self._packages = linker if isinstance(linker, Packages) else None
        self.libraries = libraries
        self.mutated = frozenset(name for module in self.modules.values() for name in module.code.mutated)
        self._method_names = libraries.method_names.union(
            *(declared.code.methods for module in self.modules.values() for declared in module.classes)
        )
        self._names: dict[tuple[ModuleInfo, str], Meaning] = {}
        self._members: dict[tuple[str, str], Meaning | None] = {}
        self._symbols: dict[str, Symbol] = {}
        self._imports: dict[ModuleInfo, list[ModuleInfo]] = {}
        self._mutated: dict[tuple[ModuleInfo, str], bool] = {}
        self._registered: dict[Variable, tuple[FunctionInfo, ...]] = {}
        for module in self.modules.values():
            for declared in module.classes:
                self._link_bases(declared)
        self.take_for_production(())
        self._link_interfaces()

    def is_a_method(self, name: str) -> bool:
        """Whether knowing a receiver's type could resolve it."""
        return name in self._method_names

    def is_mutated(self, module: ModuleInfo, name: str) -> bool:
        """Whether code that can see the module's variable, or a class's, writes to one of that name."""
        if name not in self.mutated or name in module.code.mutated:
            return name in self.mutated
        if (module, name) not in self._mutated:
            near = self.modules.values() if self._packages else self._dependants(module)
            self._mutated[module, name] = any(name in other.code.mutated for other in near)
        return self._mutated[module, name]

    def _dependants(self, module: ModuleInfo) -> list[ModuleInfo]:
        found, seen = [module], {module}
        for known in found:
            fresh = [other for other in self.importers.get(known, ()) if other not in seen]
            seen.update(fresh)
            found += fresh
        return found

    def registered(self, table: Variable) -> tuple[FunctionInfo, ...]:
        """The functions that a decorator has put in it."""
        if table not in self._registered:
            users = (table.module, *self.importers.get(table.module, ()))
            self._registered[table] = tuple(registered_in(table, dict.fromkeys(users), self.name))
        return self._registered[table]

    def overriders(self, owner: ClassInfo, name: str) -> tuple[ClassInfo, ...]:
        return tuple(owner.overriders(name))

    def library_mixins(self, owner: ClassInfo) -> tuple[str, ...]:
        return tuple(owner.library_mixins)

    def setting(self, key: str) -> tuple[str, ...] | None:
        """Every value that the project's files of settings give the key. None, if the language has none."""
        return tuple(self.linker.setting(key)) if isinstance(self.linker, Settings) else None

    def is_own(self, name: str) -> bool:
        """Whether a name that no file declares is the project's, as one of another module of its build is."""
        return isinstance(self.linker, OwnNames) and self.linker.is_own(name)

    def included_by(self, module: ModuleInfo) -> tuple[ModuleInfo, ...]:
        """Its imports that lead to a whole file, and to nothing in it."""
        links = (self.linker.link(module.path, name) for name in module.code.imports)
        whole = (self.module_of(Namespace(link.namespace)) for link in links if link and not link.members)
        return tuple(filter(None, whole))

    def name(self, module: ModuleInfo, name: str) -> Meaning:
        """What a name means in a module, outside any function."""
        if (meaning := self._names.get((module, name))) is None:
            meaning = self._names[module, name] = self._find_name(module, name)
        return meaning

    def named(self, module: ModuleInfo, name: str) -> tuple[Meaning, ...]:
        """All that it may mean."""
        definition = None if name in module.code.variables else module.code.definitions.get(name)
        return (
            self.meanings(module, definition.name)
            if isinstance(definition, ir.Import)
            else (self.name(module, name),)
        )

    def _find_name(self, module: ModuleInfo, name: str) -> Meaning:
        if found := self._defined(module, name, set()):
            return found
        # A name that a library's wildcard may have brought in is that library's, if its model has it.
        for wildcard in reversed(module.code.wildcards):
            candidate = self.symbol(self._outside(wildcard.name).name, name).name
            if self.libraries.describes(candidate) or candidate in self.libraries.owners:
                return Symbol(candidate)
        return self.symbol(self.linker.builtins, name)

    def methods_named(self, name: str) -> tuple[FunctionInfo, ...]:
        """Those of production code, in a language that does not declare its types."""
        return tuple(self._methods.get(name, ()))

    @cached_property
    def _methods(self) -> dict[str, list[FunctionInfo]]:
        found: dict[str, list[FunctionInfo]] = {}
        getter = ir.FunctionKind.GETTER
        for module in (module for module in self.modules.values() if not module.is_test):
            for name, index in (entry for owner in module.classes for entry in owner.code.methods.items()):
                code = module.functions[index].code
                if not (code.abstract or code.signature is not None or code.kind is getter):
                    found.setdefault(name, []).append(module.functions[index])
        return found

    def symbol(self, owner: str, name: str) -> Symbol:
        return symbol_in(self.libraries, owner, name)

    def imported(self, module: ModuleInfo, name: str) -> Meaning:
        """The likeliest of its meanings."""
        return self.meanings(module, name)[0]

    def meanings(self, module: ModuleInfo, name: str) -> tuple[Meaning, ...]:
        """All that an import may lead to."""
        link = self.linker.link(module.path, name)
        found = [self._within(one, link.members) for one in (link.namespace, *link.twins)] if link else []
        return tuple(filter(None, found)) or (self._outside(name),)

    def _within(self, namespace: str, members: tuple[str, ...]) -> Meaning | None:
        found: Meaning | None = Namespace(namespace)
        for member in members:
            found = self._static_member(found, member)
        return found

    def _outside(self, name: str) -> Symbol:
        if (outside := self._symbols.get(name)) is None:
            owner, _, member = name.rpartition(".")
            outside = self._symbols[name] = self.symbol(self._outside(owner).name if owner else "", member)
        return outside

    def member(self, namespace: Namespace, name: str) -> Meaning | None:
        key = (namespace.name, name)
        if key not in self._members:
            inner = self.linker.child(*key)
            self._members[key] = None if inner is None else Namespace(inner)  # Ends a cycle of re-exports.
            self._members[key] = self._find_member(namespace, name) or self._members[key]
        return self._members[key]

    def module_of(self, namespace: Namespace, name: str = "") -> ModuleInfo | None:
        """Where a namespace has several files, the one that declares the name."""
        path = (
            self._packages.holder(namespace.name, name)
            if self._packages
            else self.linker.file(namespace.name)
        )
        return self.modules.get(path or "")

    def _find_member(self, namespace: Namespace, name: str) -> Meaning | None:
        module = self.module_of(namespace, name)
        found = self._defined(module, name, set()) if module else None
        # When a modelled library is itself audited, its model says what its code is for.
        if public := self.linker.public_name(namespace.name):
            symbol = self.symbol(public, name)
            is_modelled_class = isinstance(found, ClassInfo) and symbol.name in self.libraries.owners
            if is_modelled_class or self.libraries.describes(symbol.name):
                return symbol
        return found

    def _defined(self, module: ModuleInfo, name: str, seen: set[ModuleInfo]) -> Meaning | None:
        if name in module.code.variables:
            return Variable(module, name)
        if name in module.code.definitions:
            return self._definition(module, module.code.definitions[name])
        seen.add(module)
        for wildcard in reversed(module.code.wildcards):
            source = self.imported(module, wildcard.name)
            other = self.module_of(source, name) if isinstance(source, Namespace) else None
            if other and other not in seen and (found := self._defined(other, name, seen)):
                return found
            if not other and (found := self._inside(module, source, wildcard.name, name)):
                return found
        return None

    def _inside(self, module: ModuleInfo, source: Meaning, imported: str, name: str) -> Meaning | None:
        """What a wildcard brings in from a class, or from a package that is only a set of classes."""
        if isinstance(source, ClassInfo):
            return self._static_member(source, name) or source.method(name)
        found = self.imported(module, f"{imported}.{name}") if isinstance(source, Namespace) else None
        return found if isinstance(found, ClassInfo) else None

    def _definition(self, module: ModuleInfo, definition: ir.Import | ir.Closure | ir.ClassValue) -> Meaning:
        if isinstance(definition, ir.Import):
            return self.imported(module, definition.name)
        if isinstance(definition, ir.Closure):
            return module.functions[definition.function]
        return module.classes[definition.index]

    def _static_member(self, owner: Meaning | None, name: str) -> Meaning | None:
        owner = self._as_written(owner) if type(owner) is Variable else owner
        if type(owner) is Namespace:
            return self.member(owner, name)
        if isinstance(owner, ClassInfo):
            return _class_named(owner.module, f"{owner.code.name}.{name}")
        return self.symbol(owner.name, name) if isinstance(owner, Symbol) else None

    def _as_written(self, meaning: Meaning | None) -> Meaning | None:
        """A variable's first definition, before any decorator or rebinding."""
        seen = set()
        while isinstance(meaning, Variable) and meaning not in seen:
            seen.add(meaning)
            if definition := meaning.module.code.definitions.get(meaning.name):
                meaning = self._definition(meaning.module, definition)
        return meaning

    def _base(self, declared: ClassInfo, expr: ir.Expr) -> Meaning | None:
        if isinstance(expr, ir.Field):
            return self._as_written(self._static_member(self._base(declared, expr.base), expr.name))
        if not isinstance(expr, ir.Name):
            return None
        around = declared.code.name.rpartition(".")[0]
        sibling = _class_named(declared.module, f"{around}.{expr.name}") if around else None
        return sibling or self._as_written(self.name(declared.module, expr.name))

    def _link_bases(self, declared: ClassInfo) -> None:
        bases = [self._base(declared, expr) for expr in declared.code.bases]
        if declared.code.kind is ir.ClassKind.PART and bases and isinstance(whole := bases[0], ClassInfo):
            _attach(declared, whole)
            declared, bases = whole, bases[1:]
        for base in bases:
            if isinstance(base, ClassInfo) and base is not declared:
                declared.bases.append(base)
                base.subclasses.append(declared)
            elif base != self.symbol(self.linker.builtins, "object"):
                declared.library_bases.append(base.name if isinstance(base, Symbol) else "<unknown>")

    def _link_interfaces(self) -> None:
        """A test's stand-ins are left out, lest they crowd out the real implementations."""
        classes = [one for module in self.modules.values() if not module.is_test for one in module.classes]
        interfaces = [one for one in classes if one.code.kind is ir.ClassKind.INTERFACE]
        having: dict[str, dict[ClassInfo, None]] = {}
        for declared in classes if interfaces else ():
            if declared.code.kind in (ir.ClassKind.STRUCT, ir.ClassKind.CONVERSION):
                for name in _method_names(declared):
                    having.setdefault(name, {})[declared] = None
        for interface in interfaces:
            holders = sorted((having.get(name, {}) for name in _method_names(interface)), key=len)
            for candidate in holders[0] if holders else ():
                if all(candidate in others for others in holders):
                    interface.subclasses.append(candidate)

    @cached_property
    def importers(self) -> dict[ModuleInfo, list[ModuleInfo]]:
        """For each module, those that import it, or import a package that re-exports from it."""
        direct: dict[ModuleInfo, list[ModuleInfo]] = {}
        for module in self.modules.values():
            for other in self._imported_modules(module):
                direct.setdefault(other, []).append(module)
        return {
            module: [*users, *(far for user in users if user.is_facade for far in direct.get(user, ()))]
            for module, users in direct.items()
        }

    def take_for_production(self, served: Iterable[ModuleInfo]) -> None:
        """These, and whatever production code imports, wherever it lives."""
        for module in list(served):
            module.is_test = False
        pending = [module for module in self.modules.values() if not module.is_test]
        for module in pending if len(pending) < len(self.modules) else ():
            for other in self._imported_modules(module):
                if other.is_test:
                    other.is_test = False
                    pending.append(other)

    def _imported_modules(self, module: ModuleInfo) -> list[ModuleInfo]:
        if module not in self._imports:
            self._imports[module] = list(self._find_imported(module))
        return self._imports[module]

    def _find_imported(self, module: ModuleInfo) -> Iterator[ModuleInfo]:
        for name in module.code.imports:
            if link := self.linker.link(module.path, name):
                inner = self.linker.child(link.namespace, link.members[0]) if link.members else None
                namespace = Namespace(link.namespace if inner is None else inner)
                if found := self.module_of(namespace, *link.members[:1]):
                    yield found


def _attach(part: ClassInfo, whole: ClassInfo) -> None:
    """The whole inherits the part's methods ahead of any others, and is what they see as their instance."""
    whole.bases.insert(0, part)
    for index in part.code.methods.values():
        part.module.functions[index].owner = whole


def _method_names(declared: ClassInfo) -> list[str]:
    return [name for ancestor in declared.lineage for name in ancestor.code.methods]


def _class_named(module: ModuleInfo, name: str) -> ClassInfo | None:
    return next((declared for declared in module.classes if declared.code.name == name), None)
