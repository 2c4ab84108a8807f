"""Finds the ways around an application's access control."""

from collections.abc import Iterator

from probata.checks.access import (
    addresses,
    assignment,
    authentication,
    backdoors,
    forgery,
    guessable,
    lifetimes,
    logins,
    ownership,
    ranks,
    recovery,
    roles,
    served,
    sessions,
    strength,
    unprotected,
)
from probata.checks.access.siblings import Siblings
from probata.checks.protection.routes import RouteTable
from probata.core.claims import Claim


def access_claims(table: RouteTable) -> Iterator[Claim]:
    reader, routes, siblings = table.reader, table.routes, Siblings(table.routes)
    unguarded = [*authentication.claims(siblings), *ranks.claims(reader, siblings, table.kinds)]
    claimed = list(roles.claims(reader, routes))
    # A route that believes the client's word on its role has a guard, and that guard is the flaw.
    credulous = {(one.path, one.function) for one in claimed if one.rule == roles.TESTED and not one.defence}
    yield from (claim for claim in unguarded if (claim.path, claim.function) not in credulous)
    yield from claimed
    # A route that the wrong people can call is one flaw, whatever it then fails to check.
    reported = {(claim.path, claim.end_line) for claim in unguarded if not claim.defence}
    others = [
        one for one in siblings.routes if (one.function.module.path, one.function.code.line) not in reported
    ]
    yield from ownership.claims(others, siblings, table.kinds)
    for check in (assignment, forgery, unprotected, logins, recovery, served):
        yield from check.claims(reader, routes)
    yield from sessions.claims(reader, routes)
    for routeless in (addresses, backdoors, guessable, lifetimes, strength):
        yield from routeless.claims(reader)
