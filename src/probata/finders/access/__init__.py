"""Finds the ways around an application's access control."""

from collections.abc import Iterator

from probata.core.claims import Claim
from probata.finders.access import (
    assignment,
    authentication,
    backdoors,
    forgery,
    logins,
    ownership,
    ranks,
    roles,
    sessions,
    unprotected,
)
from probata.finders.access.routes import Route
from probata.finders.reading.reader import Reader


def access_claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    unguarded = [*authentication.claims(reader, routes), *ranks.claims(reader, routes)]
    yield from unguarded
    # A route that the wrong people can call is one flaw, whatever it then fails to check.
    reported = {(claim.path, claim.end_line) for claim in unguarded if not claim.defence}
    others = [
        route for route in routes if (route.function.module.path, route.function.code.line) not in reported
    ]
    yield from ownership.claims(reader, others)
    for check in (assignment, roles, forgery, unprotected, logins):
        yield from check.claims(reader, routes)
    yield from sessions.claims(reader, routes)
    yield from backdoors.claims(reader)
