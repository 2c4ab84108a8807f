"""A record that has an owner, reached by a key from the request, with no check that it is this user's."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.catalog.access_words import access_words
from probata.checks.access.siblings import Siblings, Witness, Work, lacking
from probata.checks.protection.conduct import Check
from probata.checks.protection.events import USER
from probata.checks.protection.records import Kinds
from probata.checks.protection.routes import Route
from probata.core.claims import Claim
from probata.core.marks import Mark, MarkKind
from probata.core.messages import Message, say
from probata.core.protection import Effect, Strength
from probata.core.report import Severity

_RULE = "missing-ownership-check"
_UNLESS = say("users must not be meant to reach one another's records")
_TRIED = say("Neither the query nor a test or a call on the way ties the record to the user.")
_CONFINED = say("the query is limited to the user's own records")
_COMPARED = say("the record is checked against the user")


def claims(routes: list[Route], siblings: Siblings, kinds: Kinds) -> Iterator[Claim]:
    for route in routes:
        told = set[object]()
        for work in (one for one in siblings.work[route] if one.access.sent_keys):
            subjects = {work.access.records.name, *work.access.sent_keys}
            if told.isdisjoint(subjects) and (found := _claim(work, siblings, kinds)):
                told |= subjects
                yield found


def _claim(work: Work, siblings: Siblings, kinds: Kinds) -> Claim | None:
    route, access = work
    records, others = access.records, siblings.of(work)
    is_a_secret = any(map(access_words().proofs.end, access.columns)) or route.has_a_secret_address
    if is_a_secret or work.may_demand(Strength.ADMINISTRATOR):
        return None
    # A role may stand in for the owner, unless a route that demands a role asks for the owner too.
    has_a_role = work.may_demand(Strength.ROLE)
    alike = [
        one
        for one in others
        if not has_a_role or (one.access.sent_keys and _roles(one) == _roles(work) != set())
    ]
    field = kinds.owner_field(records)
    if records.fields and not field:  # What has no owner may still be filtered by what the user may see.
        alike = [one for one in alike if _is_compared_with_the_user(one)]
    witness, checked = next(_witnesses(work, alike), (None, None))
    found = replace(
        lacking(Strength.OWNER, _RULE, route, (access.of or access).line), tried=_TRIED, precondition=_UNLESS
    )
    if check := _check_of(work):
        note = _CONFINED if check.is_a_query else _COMPARED
        return replace(found, defence=Mark(MarkKind.SAFE, check.at.path, check.at.line, note))
    if work.is_confined or work.has_an_unread_owner_check or (has_a_role and not witness):
        return None
    if _is_by_a_cookie(work):
        return found
    is_open = not (route.guard or route.may_be_guarded)
    if is_open and (route.conduct.takes_a_proof or route.is_public):
        return None
    if not access.changes and _is_for_all_to_read(work, others):
        return None
    if records.are_accounts and not access.changes:
        # Profiles are often meant to be read by all, and one that is found by its name nearly always is.
        is_by_name = any(map(access_words().records.account_keys.are_all_of, access.columns))
        return None if is_by_name or is_open else replace(found, severity=Severity.LOW)
    if witness and checked:
        is_alike = checked.access.changes == access.changes and bool(checked.access.sent_keys)
        is_sure = (
            is_alike
            and not any(one.is_a_mixture for one in route.conduct.checks_of(access))
            and work.demanding(Strength.LOGIN)
            and witness.explains(route)
            and not records.are_accounts
        )
        return witness.against(route, replace(found, precondition=None if is_sure else _UNLESS))
    # To follow someone, or to block them, writes the user into their account.
    is_owned = field or (records.are_accounts and USER not in access.stored)
    return replace(found, detail=_by_the_model(work, field)) if is_owned else None


def _roles(work: Work) -> set[object]:
    guards = (one.guard for one in work.route.wrappers if one.guard and one.strength is Strength.ROLE)
    return {(one.terms, one.constants) for one in guards if one.constants}


def _witnesses(work: Work, others: list[Work]) -> Iterator[tuple[Witness, Work]]:
    is_of_an_owner = access_words().records.owners.are_all_of
    for other in sorted(others, key=lambda one: not one.access.sent_keys):
        access, check = other.access, _check_of(other)
        # To follow a key in the user's own record says nothing of whose the other is.
        is_chosen = (access.sent_keys and USER not in access.keys) or (
            USER in access.conditions and any(map(is_of_an_owner, access.columns))
        )
        # Nor does a permission to change a record say who may read it.
        is_a_permission = check and check.guard and check.guard.strength is Strength.ROLE
        if (
            check
            and is_chosen
            and not (is_a_permission and not work.access.changes and _changes(other.route))
        ):
            yield Witness(other.route, check.at.path, check.at.line), other


def _is_compared_with_the_user(work: Work) -> bool:
    check = _check_of(work)
    return bool(check and check.guard and check.guard.strength is Strength.OWNER)


def _changes(route: Route) -> bool:
    return any(one.effect is not Effect.READS for one in route.conduct.accesses) or route.methods != {"GET"}


def _check_of(work: Work) -> Check | None:
    """The line that checks this user against this record, on every path."""
    checks = (one for one in work.route.conduct.checks_of(work.access) if one.guard or not one.is_a_mixture)
    return next((one for one in checks if one.precedes(work.access)), None)


def _is_by_a_cookie(work: Work) -> bool:
    """The cookie is taken for a login."""
    names = (name.lower() for key in work.access.sent_keys for name in key.names)
    return work.access.records.are_accounts and any("cookie" in name for name in names)


def _is_for_all_to_read(work: Work, others: list[Work]) -> bool:
    """As a post is, though it has an author: some route lists them all, or only a change needs a login."""
    reads = [one for one in others if one.access.effect is Effect.READS]
    if any(one.access.sent_keys and one.is_confined and one.route.methods <= {"GET"} for one in reads):
        return False
    lists = (
        one for one in reads if one.access.is_shown and not (one.access.conditions or one.access.columns)
    )
    lists = (one for one in lists if not one.is_confined)
    if any(not one.may_demand(Strength.ROLE, Strength.ADMINISTRATOR, Strength.OWNER) for one in lists):
        return True
    return not work.route.guard and any(one.route.guard and one.access.changes for one in others)


def _by_the_model(work: Work, field: str | None) -> Message:
    records = work.access.records
    if field is None:
        return say("The record is a user's account.")
    return say(
        "Each `{kind}` has an owner, in `{field}`.",
        kind=records.model.code.name if records.model else records.name,
        field=field,
    )
