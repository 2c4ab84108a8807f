"""Lists a target's routes, each with its guards and its effects."""

from msgspec import Struct
from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core.deadline import Deadline
from probata.core.events import Listener
from probata.core.protection import ListedGuard, ListedRoute
from probata.core.report import Category
from probata.core.runtime import with_room_to_work
from probata.core.secrets import redact
from probata.core.settings import Settings
from probata.core.target import Target
from probata.languages.index import Indexer
from probata.pipeline.finding import find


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
    asked = (route for one in found.protection for route in one.routes if target.asks_for(route.path))
    routes = sorted((_shown(route, target) for route in asked), key=lambda one: (one.path, one.line))
    skips = (skip for skip in (*index.skipped, *found.skipped) if skip.leaves_audit_unfinished)
    return RouteTable(tuple(routes), tuple(f"{target.shown(skip.path)}: {skip.reason}" for skip in skips))


def _shown(route: ListedRoute, target: Target) -> ListedRoute:
    def shown(guard: ListedGuard) -> ListedGuard:
        return replace(guard, path=target.shown(guard.path), name=guard.name and redact(guard.name))

    return replace(
        route,
        addresses=tuple(map(redact, route.addresses)),
        path=target.shown(route.path),
        guards=tuple(map(shown, route.guards)),
    )
