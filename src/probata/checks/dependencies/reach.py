"""Says whether a project's code reaches the functions that an advisory names, and by which calls."""

import posixpath
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from probata.advisories.vulnerabilities import Vulnerability, first_of
from probata.checks.dependencies.go_calls import CallGraph, Site
from probata.checks.dependencies.manifests import lies_in
from probata.checks.dependencies.packages import Package
from probata.checks.subject import Subject
from probata.core import ir
from probata.core.messages import Message, say, sentences
from probata.core.steps import Step
from probata.languages.registry import language_named
from probata.program.entities import FunctionInfo
from probata.program.linking import Program


class Reach(NamedTuple):
    text: Message
    steps: tuple[Step, ...] = ()


class _Kind(IntEnum):
    """The most telling first."""

    REACHED = 0
    CALLED = 1
    GUESSED = 2
    TESTED = 3


class _Path(NamedTuple):
    kind: _Kind
    symbol: str
    sites: list[Site]
    """From the outermost call to that of the flawed function."""


class Reachability:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject

    @cached_property
    def _program(self) -> Program:
        subject = self._subject
        return Program(language_named("go"), subject.target, subject.modules, subject.catalog)

    @cached_property
    def _graph(self) -> CallGraph:
        return CallGraph(self._program)

    def of(self, package: Package, worst_first: Sequence[Vulnerability]) -> Reach | None:
        """None if no advisory names a function, or there is no code to look in."""
        named = [each for each in worst_first if each.symbols]
        if not named or not any(lies_in(path, package.folder) for path in self._program.modules):
            return None
        paths = {each.id: min(self._paths(package, each), key=_rank, default=None) for each in named}
        found = sorted(((id, path) for id, path in paths.items() if path), key=lambda pair: pair[1].kind)
        said = [_sentence(*pair) for pair in found[:1]]
        if called := [id for id, path in found[1:] if path.kind <= _Kind.CALLED]:
            said.append(say("It also calls flawed functions of {ids}.", ids=first_of(called)))
        if possible := [id for id, path in found[1:] if path.kind > _Kind.CALLED]:
            said.append(say("It or its tests may call flawed functions of {ids}.", ids=first_of(possible)))
        # A package that is flawed as a whole may do harm as it is loaded.
        if missed := [
            each.id for each in named if not paths[each.id] and all(name for _, name in each.symbols)
        ]:
            said.append(
                say(
                    "No call of the flawed functions of {ids} was found in the Go code that was read. "
                    "The code of dependencies is not read, and may call them.",
                    ids=first_of(missed),
                )
            )
        if said and (
            unchecked := [each.id for each in worst_first if not paths.get(each.id) and each.id not in missed]
        ):
            said.append(say("Calls were not checked for {ids}.", ids=first_of(unchecked)))
        steps = tuple(
            Step(site.function.module.path, site.line) for _, path in found[:1] for site in path.sites
        )
        return Reach(sentences(*said), steps) if said else None

    def _paths(self, package: Package, vulnerability: Vulnerability) -> Iterator[_Path]:
        # Code imports a replacement by the path of the module that it replaces.
        modules = {name for pin in package.pins for name in pin.namespaces} or {package.name}
        for flawed, name in vulnerability.symbols:
            is_inside = lies_in(flawed, package.name)
            for path in sorted(
                {each + flawed.removeprefix(package.name) if is_inside else flawed for each in modules}
            ):
                for symbol, site in self._sites(path, name):
                    if lies_in(site.function.module.path, package.folder):
                        yield self._leading_to(site, f"{path}.{symbol}")

    def _sites(self, path: str, name: str) -> Iterator[tuple[str, Site]]:
        for symbol, sites in self._graph.uses.get(path, {}).items():
            if name in ("", symbol):
                yield from ((symbol, site) for site in sites)
        _, is_method, method = name.partition(".")
        for site, origin in (
            self._graph.unresolved.get(method, ()) if is_method and method[:1].isupper() else ()
        ):
            if origin == path or (
                not origin and posixpath.dirname(site.function.module.path) in self._importers(path)
            ):
                yield name, site

    def _importers(self, path: str) -> set[str]:
        return self._folders_by_import.get(path, set())

    @cached_property
    def _folders_by_import(self) -> dict[str, set[str]]:
        folders: dict[str, set[str]] = {}
        for module in self._program.modules.values():
            for name in module.code.imports:
                folders.setdefault(name, set()).add(posixpath.dirname(module.path))
        return folders

    def _leading_to(self, site: Site, symbol: str) -> _Path:
        if site.function.module.is_test:
            return _Path(_Kind.TESTED, symbol, [site])
        sites, function = [site], site.function
        while caller := self._first_callers.get(function):
            sites.insert(0, caller)
            function = caller.function
        kind = _Kind.REACHED if _is_a_start(function) else _Kind.CALLED
        return _Path(_Kind.GUESSED if site.is_guessed else kind, symbol, sites)

    @cached_property
    def _first_callers(self) -> dict[FunctionInfo, Site | None]:
        """Each function's caller on a shortest way from a start."""
        modules = (module for module in self._program.modules.values() if not module.is_test)
        first: dict[FunctionInfo, Site | None] = {
            function: None for module in modules for function in module.functions if _is_a_start(function)
        }
        waiting = list(first)
        for function in waiting:
            for callee, site in self._graph.callees.get(function, ()):
                if callee not in first:
                    first[callee] = site
                    waiting.append(callee)
        return first


def _is_a_start(function: FunctionInfo) -> bool:
    return function.code.kind is ir.FunctionKind.MODULE or function.code.name in ("main", "init")


def _rank(path: _Path) -> tuple[object, ...]:
    return path.kind, len(path.sites), path.sites[-1].function.module.path, path.sites[-1].line, path.symbol


def _sentence(id: str, path: _Path) -> Message:
    symbol = path.symbol
    match path.kind:
        case _Kind.REACHED:
            return say("The call graph reaches {symbol}, which {id} names as flawed.", symbol=symbol, id=id)
        case _Kind.CALLED:
            return say(
                "The code calls {symbol}, which {id} names as flawed. "
                "The way there from `main` is not known.",
                symbol=symbol,
                id=id,
            )
    if path.kind is _Kind.TESTED and not path.sites[-1].is_guessed:
        return say("A test calls {symbol}, which {id} names as flawed.", symbol=symbol, id=id)
    return say(
        "The code may call {symbol}, which {id} names as flawed: the method's name fits, "
        "and its receiver's type is not known.",
        symbol=symbol,
        id=id,
    )
