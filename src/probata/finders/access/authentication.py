"""A sensitive route that lacks the authentication of its siblings."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.core.claims import Claim
from probata.finders.access import signs
from probata.finders.access.routes import Route
from probata.finders.reading.reader import Reader, claim, defence
from probata.finders.reading.words import Vocabulary
from probata.flow.program import ModuleInfo

_RULE = "missing-authentication"
_RESTRICTED = Vocabulary(r"admin\w*|internal|debug|export|dump|backups?|secrets?|manage\w*|staff|private")


def claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    by_module: dict[ModuleInfo, list[Route]] = {}
    for route in routes:
        if route.idle and not route.guard:
            yield _with_an_idle_guard(route)
        elif not route.is_for_strangers:
            by_module.setdefault(route.function.module, []).append(route)
    for siblings in by_module.values():
        guarded = [route for route in siblings if any(layer.authenticates for layer in route.layers)]
        others = [route for route in siblings if route not in guarded] if guarded else []
        sensitive = {
            route: is_grave for route in others if (is_grave := _is_grave(reader, route, guarded)) is not None
        }
        for route, is_grave in sensitive.items():
            # Open routes beside guarded ones are common where most of a module is public.
            if is_grave or len(guarded) >= len(sensitive):
                yield _unguarded(route, guarded[0], is_sure=is_grave and len(guarded) > len(sensitive) == 1)


def _is_grave(reader: Reader, route: Route, guarded: list[Route]) -> bool | None:
    """None if nothing suggests that it needs a guard."""
    changes = [change for body in reader.near(route.body) if (change := signs.change_in(body))]
    if any(change.destroys for change in changes) or _RESTRICTED.occurs_in(route.name):
        return True
    # It shows one thing among several, under a path whose other pages are guarded.
    pages = (one for one in guarded if not signs.change_in(one.body) and _prefixes(one) & _prefixes(route))
    return False if changes or (route.variables and route.body.calls and any(pages)) else None


def _prefixes(route: Route) -> set[str]:
    firsts = (next((part for part in path.split("/") if part not in ("", "api")), "") for path in route.paths)
    return {first for first in firsts if first.isidentifier() and not first[1:].isdecimal()}


def _with_an_idle_guard(route: Route) -> Claim:
    return replace(
        claim(_RULE, route.function, route.idle[0].line, route.function.code.line),
        detail="The guard stands above the route's decorator, so the function is registered without it.",
        remedy="Move the guard below the route's decorator.",
        tried="No other decorator, dependency, middleware or check in the handler asks who the user is.",
        identity="route",
    )


def _unguarded(route: Route, sibling: Route, *, is_sure: bool) -> Claim:
    function, found = route.function, None
    if route.guard:
        found = route.guard.cited("a guard covers the whole router or application")
    elif route.has_a_secret_address:
        found = defence(function, function.code.line, "the address holds a secret that stands in for a login")
    example = next(layer for layer in sibling.layers if layer.authenticates)
    place = f"{example.place.module.path}:{example.line}"
    return replace(
        claim(_RULE, function, function.code.line),
        defence=found,
        detail=f"`{sibling.function.code.name}` beside it is guarded, at {place}.",
        tried="No decorator, dependency, middleware or check in the handler asks who the user is.",
        precondition=None if is_sure else "the route must not be meant for everyone",
        identity="route",
    )
