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
    roles,
    sessions,
    unprotected,
)
from probata.finders.access.routes import route_table
from probata.finders.reading.reader import Reader


def access_claims(reader: Reader) -> Iterator[Claim]:
    routes = route_table(reader)
    for check in (authentication, ownership, assignment, roles, forgery, unprotected, logins):
        yield from check.claims(reader, routes)
    yield from sessions.claims(reader)
    yield from backdoors.claims(reader)
