"""The call graph of a project's Go code, with the places at which it leaves for other packages.

A function that is only named counts as called, since whatever receives it may call it.
"""

from collections import defaultdict
from typing import NamedTuple

from probata.core import ir
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo, ModuleInfo, Namespace, Variable
from probata.program.linking import Program

_DEEPEST = 8


class Site(NamedTuple):
    function: FunctionInfo
    line: int
    is_guessed: bool = False
    """The receiver's type is not known, so the method was taken by its name."""


class _Foreign(NamedTuple):
    """A package outside the project, and one of its types, or with no name, something that came from it."""

    path: str
    name: str = ""


_Type = ClassInfo | _Foreign | None


class CallGraph:
    def __init__(self, program: Program) -> None:
        self.callees: dict[FunctionInfo, list[tuple[FunctionInfo, Site]]] = defaultdict(list)
        self.uses: dict[str, dict[str, list[Site]]] = defaultdict(lambda: defaultdict(list))
        """By an outside package's import path, and then by `Function` or `Type.Method`."""
        self.unresolved: dict[str, list[tuple[Site, str]]] = defaultdict(list)
        """Calls of methods by their name, each with the package that its receiver came from, if one did."""
        self._program = program
        self._scopes: dict[FunctionInfo, _Scope] = {}
        for module in program.modules.values():
            for function in module.functions:
                self._read(function)

    def _read(self, function: FunctionInfo) -> None:
        scope = self._scopes[function] = _Scope(
            self._program, function, self._scopes.get(function.parent or function)
        )
        nodes = list(walk(function.code.body))
        called = {id(node.callee) for node in nodes if isinstance(node, ir.Call)}
        for node in nodes:
            if isinstance(node, ir.Closure) and function.is_callable:
                inner = function.module.functions[node.function]
                self._add(inner, Site(function, inner.code.line))
            elif isinstance(node, ir.Name) and not scope.is_local(node.name):
                self._name(node, function)
            elif isinstance(node, ir.Field):
                self._member(node, Site(function, node.line), scope, is_called=id(node) in called)

    def _name(self, node: ir.Name, function: FunctionInfo) -> None:
        site, meaning = Site(function, node.line), self._program.name(function.module, node.name)
        if isinstance(meaning, FunctionInfo):
            self._add(meaning, site)
        elif node.name[:1].isupper() and not isinstance(meaning, ClassInfo | Variable):
            for dotted in function.module.code.wildcards:
                self.uses[dotted.name][node.name].append(site)

    def _member(self, node: ir.Field, site: Site, scope: "_Scope", *, is_called: bool) -> None:
        package = scope.package(node.base)
        owner = None if package else scope.type_of(node.base)
        definer = owner.definer(node.name) if isinstance(owner, ClassInfo) else None
        method = definer.method(node.name) if definer else None
        if isinstance(package, Namespace):
            if isinstance(member := self._program.member(package, node.name), FunctionInfo):
                self._add(member, site)
        elif package:
            self.uses[package][node.name].append(site)
        elif method and not method.code.abstract:
            self._add(method, site)
        else:
            # Any type of the project that has an interface's methods may stand behind it.
            for other in owner.overriders(node.name) if isinstance(owner, ClassInfo) else ():
                if implementation := other.method(node.name):
                    self._add(implementation, site)
            if isinstance(owner, _Foreign) and owner.name:
                self.uses[owner.path][f"{owner.name}.{node.name}"].append(site)
            if is_called:
                guess = site._replace(is_guessed=True)
                self.unresolved[node.name].append((guess, owner.path if isinstance(owner, _Foreign) else ""))

    def _add(self, callee: FunctionInfo, site: Site) -> None:
        self.callees[site.function].append((callee, site))


class _Scope:
    """The types of a function's variables, as far as their declarations and first values tell."""

    def __init__(self, program: Program, function: FunctionInfo, outer: "_Scope | None") -> None:
        self._program, self._module = program, function.module
        self._types: dict[str, _Type] = dict(outer._types) if outer and function.is_nested else {}
        for parameter in function.code.parameters:
            self._types[parameter.name] = self._declared(parameter.declared, self._module)
        if function.takes_receiver:
            self._types[function.code.parameters[0].name] = function.owner
        for node in walk(function.code.body) if function.is_callable else ():
            if isinstance(node, ir.Assign):
                kind = (
                    self._declared(node.declared, self._module) if node.declared else self.type_of(node.value)
                )
                for target in node.targets:
                    self._bind(target, kind)
            elif isinstance(node, ir.Loop) and node.target:
                self._bind(node.target, None)

    def _bind(self, target: ir.Expr, kind: _Type) -> None:
        if isinstance(target, ir.Name):
            self._types.setdefault(target.name, kind)
        elif isinstance(target, ir.Container):
            for item in target.items:
                self._bind(item.value, None)

    def is_local(self, name: str) -> bool:
        return name in self._types

    def package(self, expr: ir.Expr, module: ModuleInfo | None = None) -> Namespace | str | None:
        """The project's own package that it names, or the import path of another."""
        module = module or self._module
        imported = module.code.definitions.get(expr.name) if isinstance(expr, ir.Name) else None
        if not isinstance(imported, ir.Import):
            return None
        meaning = self._program.imported(module, imported.name)
        return meaning if isinstance(meaning, Namespace) else imported.name

    def type_of(self, expr: ir.Expr, depth: int = 0) -> _Type:
        if depth > _DEEPEST:
            return None
        if isinstance(expr, ir.Name):
            return self._types.get(expr.name)
        if isinstance(expr, ir.Field):
            owner = self.type_of(expr.base, depth + 1)
            field = owner.declared_fields.get(expr.name) if isinstance(owner, ClassInfo) else None
            return self._declared(field[1], field[0]) if field else None
        if not isinstance(expr, ir.Call):
            return None
        match self._meaning(expr.callee, self._module):
            case FunctionInfo() as maker:
                return self._declared(maker.code.returns, maker.module)
            case _Foreign(path, _):
                # Only the package's own code says what this returns.
                return _Foreign(path)
            case made:
                return made

    def _declared(self, expr: ir.Expr | None, module: ModuleInfo) -> _Type:
        meaning = self._meaning(expr, module) if expr else None
        return None if isinstance(meaning, FunctionInfo) else meaning

    def _meaning(self, expr: ir.Expr, module: ModuleInfo) -> FunctionInfo | _Type:
        found: object = None
        if isinstance(expr, ir.Name):
            found = self._program.name(module, expr.name)
        elif isinstance(expr, ir.Field) and (package := self.package(expr.base, module)):
            if isinstance(package, str):
                return _Foreign(package, expr.name)
            found = self._program.member(package, expr.name)
        return found if isinstance(found, FunctionInfo | ClassInfo) else None
