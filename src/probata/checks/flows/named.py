"""Runs the finders that go by names, over a program that the flow engine has read."""

from probata.checks.access import access_claims, chains, cookies, protections, tokens
from probata.checks.access.exposure import with_audiences
from probata.checks.access.logins import vouched_for
from probata.checks.configuration import setting_claims
from probata.checks.numbers import number_claims
from probata.checks.privacy import privacy_claims
from probata.checks.protection.routes import RouteTable
from probata.checks.protection.table import protection_of
from probata.checks.reading.reader import Reader
from probata.checks.settable import settable_in
from probata.checks.subject import Subject
from probata.core.claims import Claim, Found
from probata.core.losses import lost
from probata.core.protection import Protection
from probata.core.report import Category
from probata.flow.solve.engine import Engine


def with_named_claims(claims: list[Claim], engine: Engine, subject: Subject) -> Found:
    reader, wants = Reader(engine, subject.target), subject.settings.wants
    settings: list[Claim] = []
    try:
        if wants(Category.MISCONFIG):
            settings = setting_claims(reader, engine.lookup, subject.target)
        table = RouteTable(reader, engine.call_graph())
        routes = table.routes
        claims = with_audiences(vouched_for(claims, reader, routes), routes)
        access = access_claims(table) if wants(Category.AUTH_BYPASS) else ()
        privacy = privacy_claims(reader) if wants(Category.DATA_LEAK) or wants(Category.COMPLIANCE) else ()
        numbers = number_claims(reader, engine) if wants(Category.INJECTION) else ()
        weighed = cookies.weighed(tokens.weighed(chains.weighed(claims, reader), reader), reader)
        protection = _protection(table, subject)
        return Found(
            (*weighed, *access, *privacy, *numbers, *settings, *protections.claims(reader)),
            protection=protection,
            settable=settable_in(subject, reader, engine, [row for one in protection for row in one.routes]),
        )
    except TimeoutError:  # The engine has noted it.
        return Found((*claims, *settings))
    except Exception as error:  # A crash here must not lose what the flow engine found.
        return Found((*claims, *settings), (lost(subject.target.base, error),))


def _protection(table: RouteTable, subject: Subject) -> tuple[Protection, ...]:
    paths = set(subject.wants_guards_of(table.reader.program.language.name))
    is_wanted = paths or (table.routes and subject.settings.wants(Category.AUTH_BYPASS))
    return (protection_of(table, paths.__contains__),) if is_wanted else ()
