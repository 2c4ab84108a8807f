"""A sensitive route that never asks who the user is."""

from collections.abc import Iterator
from enum import Enum, auto

from msgspec.structs import replace

from probata.checks.access import signs
from probata.checks.access.credentials import CLUES, credential_check
from probata.checks.access.routes import Route
from probata.checks.reading.reader import Reader, claim, defence
from probata.checks.reading.words import Vocabulary, name_of, words
from probata.core.claims import Claim
from probata.core.messages import say
from probata.program.entities import ModuleInfo

_RULE = "missing-authentication"
_RESTRICTED = Vocabulary(r"admin\w*|internal|debug|export|dump|backups?|secrets?|manage\w*|staff|private")
_OF_ACCOUNTS = Vocabulary(r"users?|accounts?|customers?|members?|db|database|all")
_RESETS = Vocabulary(r"(reset|wipe|drop|purge|populate|seed) ?(db|database|all|data)")
_LISTS_ACCOUNTS = Vocabulary(r"(all|list|dump|export) (users|accounts|customers)")
_ACCOUNTS = Vocabulary(r"(users|accounts|customers|patients|employees)$")
_PERSONAL = Vocabulary(r"all, .*(email|phone|ssn|salary)|(email|phone|ssn|salary), .*all")
_TRIED = say("No decorator, dependency, middleware or check in the handler asks who the user is.")
_UNLESS = say("the route must not be meant for everyone")


class _Need(Enum):
    """How plainly a route needs a guard."""

    BESIDE_OTHERS = auto()  # if most routes beside it have one
    GRAVE = auto()  # if any has
    ANYWHERE = auto()  # even in an application that has none


def claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    by_module: dict[ModuleInfo, list[Route]] = {}
    for route in routes:
        if route.idle and not route.guard:
            yield _with_an_idle_guard(route)
        elif _opens_accounts_to_all(route):
            found = claim(_RULE, route.function, route.function.code.line)
            yield replace(found, precondition=_UNLESS, identity="route")
        elif not route.is_named_for_strangers and not _is_out_of_sight(route):
            by_module.setdefault(route.function.module, []).append(route)
    for siblings in by_module.values():
        if len(siblings) > 1 or _need(reader, siblings[0]) is _Need.ANYWHERE:
            yield from _among(reader, [route for route in siblings if not route.is_for_strangers])


def _opens_accounts_to_all(route: Route) -> bool:
    """A generic view that is made public for signing up lets anyone change and delete accounts too."""
    view = route.generic
    if not (view and view.destroys and view.takes_a_key and _OF_ACCOUNTS.occurs_in(view.records.name)):
        return False
    owner = route.function.owner
    is_narrowed = owner and any(map(owner.definer, ("get_permissions", "http_method_names")))
    return route.is_for_strangers and not route.is_named_for_strangers and not route.guard and not is_narrowed


def _is_out_of_sight(route: Route) -> bool:
    """Outside Python, a guard mostly stands where the route is registered."""
    return route.function.module.code.language != "python" and not route.is_seen_registered


def _among(reader: Reader, siblings: list[Route]) -> Iterator[Claim]:
    guarded = [route for route in siblings if any(layer.authenticates for layer in route.layers)]
    needs = {
        route: need
        for route in siblings
        if route not in guarded
        and (need := _need(reader, route) or _as_a_page(route, guarded))
        and not _takes_a_password(reader, route)
    }
    for route, need in needs.items():
        is_grave = need is not _Need.BESIDE_OTHERS
        # Open routes beside guarded ones are common where most of a module is public.
        if guarded and (is_grave or len(guarded) >= len(needs)):
            yield _unguarded(route, guarded[0], is_sure=is_grave and len(guarded) > len(needs) == 1)
        elif need is _Need.ANYWHERE and not (
            route.guard or route.has_a_secret_address or route.may_be_guarded
        ):
            found = claim(_RULE, route.function, route.function.code.line)
            yield replace(found, precondition=_UNLESS, identity="route")


def _need(reader: Reader, route: Route) -> _Need | None:
    name, change = route.name, route.change
    destroys = route.generic.destroys if route.generic else change and change.destroys
    is_restricted = _RESTRICTED.occurs_in(name)
    if destroys and (is_restricted or _OF_ACCOUNTS.occurs_in(name)):
        return _Need.ANYWHERE
    if is_restricted or _RESETS.occurs_in(name) or _lists_accounts(route):
        is_at_work = change or any(signs.reads_records(body) for body in reader.near(route.body))
        return _Need.ANYWHERE if is_at_work else _Need.GRAVE if is_restricted else None
    if destroys:
        return _Need.GRAVE
    # Saving an upload makes a new file, and changes nobody's data.
    is_an_upload = change and name_of(change.call) == "save" and change.call.arguments
    changes = route.generic.changes if route.generic else change and not is_an_upload
    return _Need.BESIDE_OTHERS if changes else None


def _lists_accounts(route: Route) -> bool:
    if _LISTS_ACCOUNTS.occurs_in(route.name):
        return True
    is_of_accounts = _ACCOUNTS.occurs_in(route.name) and not route.variables and not route.generic
    return is_of_accounts and not route.change and _PERSONAL.occurs_in(route.body.wording)


def _as_a_page(route: Route, guarded: list[Route]) -> _Need | None:
    """It shows one thing among several, under a path whose other pages are guarded."""
    pages = (one for one in guarded if _prefixes(one) & _prefixes(route) and _only_shows(one))
    return _Need.BESIDE_OTHERS if route.variables and route.body.calls and any(pages) else None


def _only_shows(route: Route) -> bool:
    return not route.change and (not route.methods or "GET" in route.methods)


def _takes_a_password(reader: Reader, route: Route) -> bool:
    """Whatever it is called, it is a login or a sign-up."""
    if not reader.texts.says(route.function, *CLUES):
        return False
    is_new = "create" in words(route.function.code.name).split() or reader.texts.says(
        route.function, "create_user("
    )
    return (is_new and not _RESTRICTED.occurs_in(route.name)) or credential_check(reader, route) is not None


def _prefixes(route: Route) -> set[str]:
    firsts = (next((part for part in path.split("/") if part not in ("", "api")), "") for path in route.paths)
    return {first for first in firsts if first.isidentifier() and not first[1:].isdecimal()}


def _with_an_idle_guard(route: Route) -> Claim:
    return replace(
        claim(_RULE, route.function, route.idle[0].line, route.function.code.line),
        detail=say("The guard stands above the route's decorator, so the function is registered without it."),
        remedy=say("Move the guard below the route's decorator."),
        tried=say("No other decorator, dependency, middleware or check in the handler asks who the user is."),
        identity="route",
    )


def _unguarded(route: Route, sibling: Route, *, is_sure: bool) -> Claim:
    function, found = route.function, None
    if route.guard:
        found = route.guard.cited(say("a guard covers the whole router or application"))
    elif route.has_a_secret_address:
        found = defence(
            function, function.code.line, say("the address holds a secret that stands in for a login")
        )
    example = next(layer for layer in sibling.layers if layer.authenticates)
    return replace(
        claim(_RULE, function, function.code.line),
        defence=found,
        detail=say(
            "`{function}` beside it is guarded, at {path}:{line}.",
            function=sibling.function.code.name,
            path=example.place.module.path,
            line=example.line,
        ),
        tried=_TRIED,
        precondition=None if is_sure else _UNLESS,
        identity="route",
    )
