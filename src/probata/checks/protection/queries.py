"""Finds a function's queries, and tells which are confined to the user's own records."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from probata.catalog.access_words import access_words
from probata.checks.protection.identity import Identities
from probata.checks.protection.syntax import links_of, outermost_calls
from probata.checks.reading.words import constant_text, name_of
from probata.core import ir, lazy
from probata.core.protection import Guard, Strength
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo

_TABLE = lazy.pattern(r"\b(?:from|update)\s+[\"`]?(\w+)", re.IGNORECASE)


class Query(NamedTuple):
    subject: str
    """What it starts from, or its table."""
    line: int
    is_confined: bool
    size: int
    """Of its conditions."""

    @property
    def guard(self) -> Guard:
        return Guard(line=self.line, strength=Strength.OWNER, terms=(), subject=self.subject)


def queries_in(identities: Identities, function: FunctionInfo, statement: ir.Node) -> Iterator[Query]:
    yield from _built(identities, function, statement)
    text = constant_text(statement)
    if isinstance(statement, ir.Assign | ir.Call | ir.Return) and (table := _TABLE.search(text)):
        is_confined = confines_to_an_owner(text)
        yield Query(f"table {table[1]}", statement.line, is_confined, text.count("="))


def confines_to_an_owner(sql: str) -> bool:
    column = access_words().records.owner_column
    return re.search(rf"(?is)\bwhere\b.*\b{column}[\"`]? *= *[?$:%@#]", sql) is not None


def _built(identities: Identities, function: FunctionInfo, root: ir.Node) -> Iterator[Query]:
    for call in outermost_calls(root):
        links = [link for link in links_of(call) if access_words().records.queries.start(name_of(link))]
        if links and (start := identities.reader.body(function).chain(call)[:1]):
            values = tuple(one.value for link in links for one in link.arguments)
            is_confined = any(identities.is_the_user(function, one) for one in values)
            yield Query(f"query {start[0]}", call.line, is_confined, len(list(walk(values))))
        for argument in (one.value for link in links_of(call) for one in link.arguments):
            yield from _built(identities, function, argument)
