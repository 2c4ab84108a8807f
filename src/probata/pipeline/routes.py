"""Lists a target's routes, each with its guards and its effects."""

from msgspec import Struct
from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core.deadline import Deadline
from probata.core.events import Listener
from probata.core.protection import Effect, Endpoint, Guard, Guarded, Strength
from probata.core.report import Category
from probata.core.runtime import with_room_to_work
from probata.core.secrets import redact
from probata.core.settings import Settings
from probata.core.target import Target
from probata.languages.index import Indexer
from probata.pipeline.finding import find


class ListedGuard(Struct, frozen=True):
    strength: Strength
    path: str
    line: int
    name: str | None
    """None for a test or a query that is written out there."""
    conditional: bool
    """It may not hold on every path, or may not be about the user."""


class ListedRoute(Struct, frozen=True):
    methods: tuple[str, ...]
    addresses: tuple[str, ...]
    path: str
    line: int
    handler: str
    guards: tuple[ListedGuard, ...]
    effects: tuple[Effect, ...]


class RouteTable(Struct, frozen=True):
    routes: tuple[ListedRoute, ...]
    other_guards: tuple[ListedGuard, ...]
    """Those that could not be tied to routes, such as an application's middleware. Each may cover any."""
    unfinished: tuple[str, ...]
    """Why the table may lack something."""


@with_room_to_work
def routes_of(target: Target, settings: Settings, deadline: Deadline, listen: Listener) -> RouteTable:
    index = Indexer(settings.jobs, deadline, listen, cached=settings.cache).index(target)
    settings = replace(settings, only=(Category.AUTH_BYPASS,), skip=())
    # A route's guard may stand in any file.
    whole = Subject.of(replace(target, focus=None), index, settings, lists_guards=True)
    (found,) = find([whole], deadline, listen)
    guards: dict[Endpoint | None, set[ListedGuard]] = {}
    for function in (function for one in found.protection for function in one.functions):
        for guard in function.guards:
            for endpoint in guard.endpoints or [None] * bool(guard.name):
                # What a distant callee may test is no part of the route's protection.
                if guard.is_sure or endpoint is None or endpoint.path == function.path:
                    guards.setdefault(endpoint, set()).add(_listed(guard, function, target))
    endpoints = (it for one in found.protection for it in one.endpoints if target.asks_for(it.path))
    routes = (
        ListedRoute(
            one.methods,
            tuple(map(redact, one.addresses)),
            target.shown(one.path),
            one.line,
            one.handler,
            tuple(sorted(guards.get(one, ()), key=_by_place)),
            one.effects,
        )
        for one in sorted(endpoints, key=lambda one: (one.path, one.line))
    )
    skips = (skip for skip in (*index.skipped, *found.skipped) if skip.leaves_audit_unfinished)
    unfinished = tuple(f"{target.shown(skip.path)}: {skip.reason}" for skip in skips)
    return RouteTable(tuple(routes), tuple(sorted(guards.get(None, ()), key=_by_place)), unfinished)


def _listed(guard: Guard, function: Guarded, target: Target) -> ListedGuard:
    name = redact(guard.name) or None
    return ListedGuard(guard.strength, target.shown(function.path), guard.line, name, not guard.is_sure)


def _by_place(guard: ListedGuard) -> tuple[bool, str, int, str]:
    return guard.conditional, guard.path, guard.line, guard.name or ""
