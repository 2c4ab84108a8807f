"""A route that any user who is signed in can call, and that does what the program leaves to a role."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.catalog.access_words import access_words
from probata.checks.access.siblings import Siblings, Witness, Work, lacking
from probata.checks.protection.events import USER
from probata.checks.protection.records import Kinds
from probata.checks.protection.routes import Route
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import name_of
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.protection import Effect, Strength

_ROLES = (Strength.ROLE, Strength.ADMINISTRATOR)
_UNLESS = say("users who lack the role must be able to log in, and must not be meant to do this")


def claims(reader: Reader, siblings: Siblings, kinds: Kinds) -> Iterator[Claim]:
    # Where there are no ranks, whoever can log in is the administrator.
    has_ranks = any(map(reader.texts.has, access_words().records.rank_clues))
    has_ranks = has_ranks or any(one.strength in _ROLES for route in siblings.routes for one in route.guards)
    for route in (one for one in siblings.routes if _takes_any_user(one, siblings.work[one])):
        found = lacking(Strength.ROLE, "missing-role-check", route, route.function.code.line)
        found = replace(found, precondition=_UNLESS, identity="route")
        witnesses = (one for work in siblings.work[route] for one in _witnesses(work, siblings, kinds))
        if witness := next(witnesses, None):
            yield witness.against(route, found)
        elif not route.may_be_guarded and (_promotes(route) or (has_ranks and _is_for_administrators(route))):
            yield found


def _takes_any_user(route: Route, work: list[Work]) -> bool:
    guards = (*route.guards, *(guard for one in work for guard in one.guards))
    is_checked = any(one.is_confined and one.access.sent_keys for one in work)
    return bool(route.guard) and not is_checked and {one.strength for one in guards} == {Strength.LOGIN}


def _witnesses(work: Work, siblings: Siblings, kinds: Kinds) -> Iterator[Witness]:
    """Users may well make, change and delete what is their own, while others need a role for the same."""
    access = work.access
    if (
        access.effect is Effect.READS
        or work.route.methods == {"GET"}
        or work.is_confined
        or USER in access.stored
    ):
        return
    if not access.is_the_clients_doing or work.route.conduct.takes_a_proof:
        return
    is_owned = kinds.owner_field(access.records) or access.effect is Effect.CREATES
    if is_owned and not access.records.are_accounts:
        return
    for other in siblings.of(work):
        is_alike = other.gravity == work.gravity or (access.changes and 0 < other.gravity < work.gravity)
        if is_alike and other.access.is_the_clients_doing and (guard := other.demanding(*_ROLES)):
            yield Witness(other.route, guard.path, guard.line)


def _is_for_administrators(route: Route) -> bool:
    return any(map(access_words().administrator.are_all_of, route.fixed_parts)) and bool(route.body.calls)


def _promotes(route: Route) -> bool:
    """It sets a flag of rank, or adds to a user's groups or roles."""
    body, ranks = route.body, access_words().records.ranks
    flags = (
        one
        for one in body.assignments
        if isinstance(one.targets[0], ir.Field) and one.value == ir.Const(True)
    )
    additions = (
        call.callee for call in body.calls if name_of(call) in ("add", "set", "append") and call.arguments
    )
    held = [*(one.targets[0] for one in flags), *(one.base for one in additions if isinstance(one, ir.Field))]
    return any(isinstance(one, ir.Field) and ranks.are_all_of(one.name) for one in held)
