"""Writes out a program's routes, and the guards in the files that a change touches."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from msgspec.structs import replace

from probata.checks.protection.guards import Site, Sites
from probata.checks.protection.routes import Route, RouteTable
from probata.checks.protection.syntax import shape_of
from probata.core.protection import (
    Effect,
    Endpoint,
    Guard,
    Guarded,
    ListedGuard,
    ListedRoute,
    Protection,
    Strength,
)
from probata.program.entities import ClassInfo, FunctionInfo

_CHANGING = {"POST": Effect.WRITES, "PUT": Effect.WRITES, "PATCH": Effect.WRITES, "DELETE": Effect.DELETES}


def protection_of(routes: RouteTable, wants: Callable[[str], bool]) -> Protection:
    """Every route, and the guards in the files that are wanted."""
    reader, table, handlers = routes.reader, _Table(routes), {route.function for route in routes.routes}
    namesakes: dict[tuple[str, str], list[FunctionInfo]] = {}
    for function in (one for module in reader.modules if wants(module.path) for one in module.functions):
        namesakes.setdefault((function.module.path, table.name_of(function)), []).append(function)
    guarded = []
    for (path, name), functions in namesakes.items():
        every = {function: Sites(function, routes.demands, handlers) for function in functions}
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
                    table.placed(site, function) for function, sites in every.items() for site in sites.found
                ),
                subjects=subjects,
                mentions=dict(sum((sites.mentions for sites in every.values()), Counter[str]())),
                opened=tuple(subject for sites in every.values() for subject in sites.opened),
            )
        )
    rows = (_row(route, table.endpoints[route.function]) for route in routes.routes)
    return Protection(tuple(table.endpoints.values()), tuple(guarded), tuple(rows))


def _row(route: Route, endpoint: Endpoint) -> ListedRoute:
    guards = {(one.strength, one.path, one.line): one for one in reversed(list(_guards_of(route)))}
    return ListedRoute(
        endpoint.methods,
        endpoint.addresses,
        endpoint.path,
        endpoint.line,
        endpoint.handler,
        tuple(reversed(guards.values())),
        endpoint.effects,
    )


def _guards_of(route: Route) -> Iterator[ListedGuard]:
    for layer in route.guards:
        if guard := layer.guard:
            yield ListedGuard(guard.strength, layer.path, layer.line, guard.name or None, not guard.is_sure)
    conduct = route.conduct
    for access in (one for one in conduct.accesses if one.sent_keys):
        for check in conduct.checks_of(access)[:1]:
            if not check.guard or check.guard.strength is Strength.OWNER:
                yield ListedGuard(
                    Strength.OWNER, check.at.path, check.at.line, None, not check.precedes(access)
                )
    # What a distant callee may test is no part of the route's protection.
    for check in (one for one in conduct.checks if one.at.path == route.function.module.path):
        if route.is_a_filters(check):
            continue
        if check.guard and check.guard.is_sure and any(map(check.precedes, conduct.accesses)):
            yield ListedGuard(
                check.guard.strength, check.at.path, check.at.line, check.guard.name or None, True
            )


def _defined_in(function: FunctionInfo) -> Iterable[tuple[str, list[int]]]:
    inner = (one for one in function.module.functions if one.parent is function)
    return (
        ((one.owner if one.owner and not one.is_callable else one).code.name, [one.code.line])
        for one in inner
    )


class _Table:
    def __init__(self, table: RouteTable) -> None:
        self._reader, self._callers = table.reader, table.layers.holders.callers
        self._routes = {route.function: route for route in table.routes}
        self.endpoints = {route.function: self._endpoint(route) for route in table.routes}

    def name_of(self, function: FunctionInfo) -> str:
        """A handler with no name of its own goes by its route."""
        is_anonymous = (
            function.code.name.endswith(">") and function.is_callable and function in self.endpoints
        )
        return self.endpoints[function].title if is_anonymous else function.code.name

    def placed(self, site: Site, holder: FunctionInfo) -> Guard:
        """A test of a parameter is known to be about the user once a route is seen to pass them."""
        guard = replace(site.guard, endpoints=self._behind(site, holder))
        return replace(guard, is_sure=True) if (holder.module.path, guard.line) in self._vouching else guard

    @cached_property
    def _vouching(self) -> set[tuple[str, int]]:
        checks = (
            check
            for route in self._routes.values()
            for check in route.conduct.checks
            if check.guard and check.vouches_for and any(map(check.precedes, route.conduct.accesses))
        )
        return {(one.at.path, one.at.line) for one in checks}

    def _behind(self, site: Site, holder: FunctionInfo) -> tuple[Endpoint, ...]:
        over, place = site.over, (holder.module.path, site.guard.line)
        if placed := self._placed.get(place):
            found = list(placed)
        elif isinstance(over, range):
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

    @cached_property
    def _placed(self) -> dict[tuple[str, int], dict[FunctionInfo, None]]:
        """The handlers that the table has behind the guard at each place."""
        found: dict[tuple[str, int], dict[FunctionInfo, None]] = {}
        for function, route in self._routes.items():
            for layer in (one for one in (*route.wrappers, *route.shared) if one.guard):
                found.setdefault((layer.path, layer.line), {})[function] = None
        return found

    def _registered(self, holder: FunctionInfo, lines: range) -> list[FunctionInfo]:
        return [
            function
            for function, route in self._routes.items()
            if any(
                place.path == holder.module.path and place.line in lines for place in route.placement.places
            )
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
        return (
            list(
                dict.fromkeys(
                    one
                    for one, layer in layered
                    if layer.own in seen or (layer.own and layer.own is function.owner)
                )
            )
            or hooked
        )

    def _endpoint(self, route: Route) -> Endpoint:
        function, methods = route.function, route.methods
        effects = {access.effect for access in route.conduct.accesses}
        if not effects - {Effect.READS}:  # Its store was not recognised, or it changes something else.
            if methods and methods <= _CHANGING.keys():
                effects.update(_CHANGING[method] for method in methods)
            elif methods != {"GET"} and (change := route.change):
                effects.add(Effect.DELETES if change.destroys else Effect.WRITES)
        return Endpoint(
            tuple(sorted(methods)),
            route.paths,
            function.module.path,
            function.code.line,
            function.code.name,
            tuple(effect for effect in Effect if effect in effects),
            len(route.wrappers) + len(route.shared),
            route.is_public,
            route.shows_a_fixed_page,
        )
