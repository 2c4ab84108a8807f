"""A route that never asks who the user is, where the program's other routes do."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.catalog.access_words import access_words
from probata.checks.access.siblings import Siblings, Witness, Work, lacking
from probata.checks.protection.layers import Layer
from probata.checks.protection.records import EVERYTHING
from probata.checks.protection.routes import Route
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.protection import Effect, Strength

_RULE = "missing-authentication"
_TRIED = say("No decorator, dependency, middleware or check in the handler asks who the user is.")
_UNLESS = say("the route must not be meant for everyone")


def claims(siblings: Siblings) -> Iterator[Claim]:
    for route in siblings.routes:
        if route.idle and not route.guard:
            yield _with_an_idle_guard(route)
        elif not any(one.guard for one in route.layers) and (found := _unguarded(route, siblings)):
            if route.guard and route.demands and found.detail:
                yield replace(
                    found, defence=route.guard.cited(say("a guard covers the whole router or application"))
                )
            elif not route.guard and not any(map(_asks_about_the_user, siblings.work[route])):
                yield found


def _asks_about_the_user(work: Work) -> bool:
    """By a guard, or by a test on every way there that sets a record beside the user."""
    tests = (one for one in work.route.conduct.checks if one.vouches_for and not one.is_a_query)
    return bool(work.guards) or (work.access.changes and any(one.precedes(work.access) for one in tests))


def _unguarded(route: Route, siblings: Siblings) -> Claim | None:
    line, work = route.function.code.line, siblings.work[route]
    found = replace(
        lacking(Strength.LOGIN, _RULE, route, line), tried=_TRIED, precondition=_UNLESS, identity="route"
    )
    if (
        route.conduct.takes_a_proof
        or route.has_a_secret_address
        or not (route.placement.is_seen or route.generic)
    ):
        return None
    if route.is_public:  # As for signing up, which a generic view takes to mean all that it does.
        return (
            found if route.generic and any(_is_grave(one) for one in work if one.access.sent_keys) else None
        )
    for one in filter(_needs_a_guard, work):
        if witness := next(_witnesses(one, siblings), None):
            is_sure = one.access.changes and not one.is_confined and witness.explains(route)
            return witness.against(route, replace(found, precondition=None if is_sure else _UNLESS))
    if _is_restricted(route) and (witness := next(_under_the_same_address(route, siblings), None)):
        return witness.against(route, found)
    if (
        route.methods != {"GET"}
        and any(one.access.effect is Effect.DELETES and _needs_a_guard(one) for one in work)
        and (witness := next(_deleting(siblings), None))
    ):
        return witness.against(route, found)
    is_plain = any(map(_is_grave, work)) or (work and _is_restricted(route))
    return found if is_plain and not route.may_be_guarded else None


def _needs_a_guard(work: Work) -> bool:
    """Anyone may read most records, a page may count its visits, and a stranger may give an email address."""
    access = work.access
    if access.effect is Effect.READS:
        return access.records.are_accounts and not (access.conditions or access.columns)
    is_by_the_way = work.route.methods == {"GET"} and access.effect is not Effect.DELETES
    return (
        access.is_the_clients_doing
        and not is_by_the_way
        and not any("mail" in column.lower() for column in access.columns)
    )


def _is_grave(work: Work) -> bool:
    records = work.access.records
    return work.access.effect is Effect.DELETES and (records.are_accounts or records == EVERYTHING)


def _witnesses(work: Work, siblings: Siblings) -> Iterator[Witness]:
    """What is demanded before a lesser change holds for a graver one, and before a read, for deleting."""
    for other in siblings.of(work):
        is_alike = other.gravity == work.gravity or 0 < other.gravity < work.gravity
        # A route that is guarded for another reason may write to a log on its way.
        is_alike &= other.access.effect is not Effect.CREATES or siblings.work[other.route][0] == other
        if (is_alike or work.access.effect is Effect.DELETES) and (guard := other.demanding(*Strength)):
            yield from [Witness(other.route, guard.path, guard.line)] * (
                guard not in work.route.shared and not _logs_in(other, guard)
            )


def _logs_in(work: Work, guard: Layer) -> bool:
    """To refuse a wrong password is to demand no login."""
    route = work.route
    return route.conduct.takes_a_proof and guard.strength is Strength.LOGIN and guard not in route.mounted


def _is_restricted(route: Route) -> bool:
    """By its address, if it does more than show a fixed page."""
    is_at_work = not (route.shows_a_fixed_page or any(one.guard for one in route.conduct.checks))
    return is_at_work and any(map(access_words().routers.restricted.occur_in, route.fixed_parts))


def _under_the_same_address(route: Route, siblings: Siblings) -> Iterator[Witness]:
    for other in siblings.routes:
        if other.guard and other.demands and other.fixed_parts[:1] == route.fixed_parts[:1]:
            yield from [Witness(other, other.guard.path, other.guard.line)] * (
                other.guard not in route.shared
            )


def _deleting(siblings: Siblings) -> Iterator[Witness]:
    for work in (
        one for every in siblings.work.values() for one in every if one.access.effect is Effect.DELETES
    ):
        if guard := work.demanding(*Strength):
            yield Witness(work.route, guard.path, guard.line)


def _with_an_idle_guard(route: Route) -> Claim:
    return replace(
        lacking(Strength.LOGIN, _RULE, route, route.idle[0].line, route.function.code.line),
        detail=say("The guard stands above the route's decorator, so the function is registered without it."),
        remedy=say("Move the guard below the route's decorator."),
        tried=say("No other decorator, dependency, middleware or check in the handler asks who the user is."),
        identity="route",
    )
