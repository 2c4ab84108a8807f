"""Puts a program's routes and its guards together."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

from msgspec.structs import replace

from probata.checks.access import signs
from probata.checks.access.routes import Route
from probata.checks.protection.guards import Site, Sites
from probata.checks.protection.identity import Identities
from probata.checks.protection.refusals import Refusals
from probata.checks.protection.syntax import shape_of
from probata.checks.reading.reader import Reader
from probata.core.protection import Effect, Endpoint, Guarded, ListedGuard, ListedRoute, Protection
from probata.program.entities import ClassInfo, FunctionInfo

CallGraph = dict[FunctionInfo, dict[FunctionInfo, None]]
_CHANGING = {"POST": Effect.WRITES, "PUT": Effect.WRITES, "PATCH": Effect.WRITES, "DELETE": Effect.DELETES}
_METHODS = frozenset(("GET", *_CHANGING))


def protection_of(
    reader: Reader, routes: list[Route], graph: CallGraph, wants: Callable[[str], bool]
) -> Protection:
    """Every route, and the guards in the files that are wanted."""
    table, identities = _Table(reader, routes, graph), Identities(reader)
    refusals, handlers = Refusals(identities), {route.function for route in routes}
    namesakes: dict[tuple[str, str], list[FunctionInfo]] = {}
    for function in (one for module in reader.modules if wants(module.path) for one in module.functions):
        namesakes.setdefault((function.module.path, table.name_of(function)), []).append(function)
    guarded = []
    for (path, name), functions in namesakes.items():
        every = {function: Sites(function, identities, refusals, handlers) for function in functions}
        subjects: dict[str, tuple[int, ...]] = {}
        for function, sites in every.items():
            for subject, lines in (*sites.subjects.items(), *_defined_in(function)):
                subjects[subject] = (*subjects.get(subject, ()), *lines)
        guarded.append(
            Guarded(
                path=path,
                function=name,
                line=functions[0].code.line,
                namesakes=len(functions),
                digest=zlib.crc32(ascii([*map(shape_of, functions)]).encode()),
                guards=tuple(
                    replace(site.guard, endpoints=table.behind(site, function))
                    for function, sites in every.items()
                    for site in sites.found
                ),
                subjects=subjects,
                mentions=dict(sum((sites.mentions for sites in every.values()), Counter[str]())),
                opened=tuple(subject for sites in every.values() for subject in sites.opened),
            )
        )
    listed: dict[Endpoint, list[ListedGuard]] = {one: [] for one in table.endpoints.values()}
    for holder in guarded:
        for guard in holder.guards:
            for endpoint in guard.endpoints:
                row = ListedGuard(
                    guard.strength, holder.path, guard.line, guard.name or None, not guard.is_sure
                )
                listed[endpoint].append(row)
    rows = (
        ListedRoute(it.methods, it.addresses, it.path, it.line, it.handler, tuple(guards), it.effects)
        for it, guards in listed.items()
    )
    return Protection(tuple(listed), tuple(guarded), tuple(rows))


def _defined_in(function: FunctionInfo) -> Iterable[tuple[str, list[int]]]:
    inner = (one for one in function.module.functions if one.parent is function)
    return (
        ((one.owner if one.owner and not one.is_callable else one).code.name, [one.code.line])
        for one in inner
    )


class _Table:
    def __init__(self, reader: Reader, routes: list[Route], graph: CallGraph) -> None:
        self._reader, self._graph = reader, graph
        self._routes = {route.function: route for route in routes}
        self._callers: dict[FunctionInfo, list[FunctionInfo]] = {}
        for caller, callees in graph.items():
            for callee in callees:
                self._callers.setdefault(callee, []).append(caller)
        self._own_effects = cache(self._effects_in)
        self.endpoints = {route.function: self._endpoint(route) for route in routes}

    def name_of(self, function: FunctionInfo) -> str:
        """A handler with no name of its own goes by its route."""
        is_anonymous = (
            function.code.name.endswith(">") and function.is_callable and function in self.endpoints
        )
        return self.endpoints[function].title if is_anonymous else function.code.name

    def behind(self, site: Site, holder: FunctionInfo) -> tuple[Endpoint, ...]:
        over = site.over
        if isinstance(over, range):
            whole = range(holder.code.line, holder.code.end_line + 1)
            found = self._registered(holder, over) or (
                [] if site.guard.subject else self._registered(holder, whole)
            )
            found = found or ([] if site.guard.subject else self._of_class(holder.owner))
        elif isinstance(over, ClassInfo):
            found = self._of_class(over)
        else:
            found = self._reaching(over) or (
                self._registered(over, range(over.code.line, over.code.end_line + 1))
            )
        return tuple(self.endpoints[function] for function in found)

    def _registered(self, holder: FunctionInfo, lines: range) -> list[FunctionInfo]:
        return [
            function
            for function, route in self._routes.items()
            if any(place.path == holder.module.path and place.line in lines for place in route.places)
        ]

    def _of_class(self, owner: ClassInfo | None) -> list[FunctionInfo]:
        return [function for function in self._routes if function.owner and owner in function.owner.lineage]

    def _reaching(self, function: FunctionInfo) -> list[FunctionInfo]:
        """The handlers that call it, or that it wraps."""
        found, seen = [function], {function}
        for known in found:
            if known not in self._routes or known is function:
                around = (
                    [known.parent] if known.is_nested and known.parent and known not in self._routes else []
                )
                fresh = [
                    one
                    for one in (*self._callers.get(known, ()), *around)
                    if one not in seen and one.is_callable
                ]
                seen.update(fresh)
                found += fresh
        if handlers := [one for one in found if one in self._routes]:
            return handlers
        layered = (
            (one, layer) for one, route in self._routes.items() for layer in (*route.wrappers, *route.shared)
        )
        hooked = self._of_class(function.owner) if function.owner else []
        return list(dict.fromkeys(one for one, layer in layered if layer.judged in seen)) or hooked

    def _endpoint(self, route: Route) -> Endpoint:
        function, view = route.function, route.generic
        reached, seen = [function], {function}
        for known in reached:
            inner = (known.module.functions[one.function] for one in self._reader.body(known).closures)
            fresh = [one for one in (*self._graph.get(known, ()), *inner) if one not in seen]
            seen.update(fresh)
            reached += fresh
        effects = {effect for one in reached for effect in self._own_effects(one)}
        if view:
            effects |= {Effect.READS, *[Effect.WRITES] * view.changes, *[Effect.DELETES] * view.destroys}
        # A method may also start the address, or be the function's name.
        written = [path.split(" ", 1) for path in route.paths]
        methods = route.methods | _METHODS.intersection([function.code.name, *(it[0] for it in written)])
        if not effects - {Effect.READS} and methods and methods <= _CHANGING.keys():
            effects.update(_CHANGING[method] for method in methods)
        return Endpoint(
            tuple(sorted(methods)),
            tuple(it[-1] if it[0] in _METHODS else " ".join(it) for it in written),
            function.module.path,
            function.code.line,
            function.code.name,
            tuple(effect for effect in Effect if effect in effects),
        )

    def _effects_in(self, function: FunctionInfo) -> list[Effect]:
        body = self._reader.body(function)
        change = signs.change_in(body)
        changes = [Effect.DELETES if change.destroys else Effect.WRITES] if change else []
        is_a_read = signs.reads_records(body) or (function.code.abstract and not change)
        return changes + [Effect.READS] * is_a_read
