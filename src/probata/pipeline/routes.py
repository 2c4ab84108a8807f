"""Lists a target's routes, each with its guards and its effects, and those that a change touches."""

from msgspec import Struct
from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core.claims import Found
from probata.core.deadline import Deadline
from probata.core.events import Listener
from probata.core.protection import ListedGuard, ListedRoute
from probata.core.report import Category, RouteChange
from probata.core.runtime import with_room_to_work
from probata.core.secrets import redact
from probata.core.settings import Settings
from probata.core.target import Target
from probata.languages.index import Indexer
from probata.pipeline.finding import find
from probata.triage.cases import Examination
from probata.triage.route_changes import route_changes


class RouteTable(Struct, frozen=True):
    routes: tuple[ListedRoute, ...]
    unfinished: tuple[str, ...]
    """Why the table may lack something."""


@with_room_to_work
def routes_of(target: Target, settings: Settings, deadline: Deadline, listen: Listener) -> RouteTable:
    index = Indexer(settings.jobs, deadline, listen, cached=settings.cache).index(target)
    settings = replace(settings, only=(Category.AUTH_BYPASS,), skip=())
    # A route's guard may stand in any file.
    whole = Subject.of(replace(target, focus=None), index, settings)
    (found,) = find([whole], deadline, listen)
    skips = (skip for skip in (*index.skipped, *found.skipped) if skip.leaves_audit_unfinished)
    unfinished = tuple(f"{target.shown(skip.path)}: {skip.reason}" for skip in skips)
    return RouteTable(listed_routes(found, target), unfinished)


def listed_routes(found: Found, target: Target) -> tuple[ListedRoute, ...]:
    """Those in the files that were asked for, as a report shows them."""
    return tuple(_shown(route, target) for route in _rows(found, target) if target.asks_for(route.path))


def changed_routes(base: Examination, head: Examination) -> tuple[RouteChange, ...]:
    """In any file, since a route's guard may be changed in another than its own."""
    old, new = base.subject.target, head.subject.target
    # Before they are redacted, or two addresses that differ in a secret would be one.
    changes = route_changes(_rows(base.found, old), _rows(head.found, new))
    return tuple(
        replace(one, route=_shown(one.route, new), guards_before=_shown_guards(one.guards_before, old))
        for one in changes
    )


def _rows(found: Found, target: Target) -> list[ListedRoute]:
    routes = (route for one in found.protection for route in one.routes)
    return sorted(routes, key=lambda route: (target.shown(route.path), route.line))


def _shown(route: ListedRoute, target: Target) -> ListedRoute:
    return replace(
        route,
        addresses=tuple(map(redact, route.addresses)),
        path=target.shown(route.path),
        # A method may be named by a string.
        handler=redact(route.handler),
        guards=_shown_guards(route.guards, target),
    )


def _shown_guards(guards: tuple[ListedGuard, ...], target: Target) -> tuple[ListedGuard, ...]:
    return tuple(
        replace(guard, path=target.shown(guard.path), name=guard.name and redact(guard.name))
        for guard in guards
    )
