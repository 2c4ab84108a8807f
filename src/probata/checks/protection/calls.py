"""What a call of a library or a store does to records, and which of its arguments choose them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probata.catalog.access_words import access_words
from probata.checks.protection.syntax import bare
from probata.checks.reading.bodies import Body, comparisons
from probata.checks.reading.words import constant_text, name_of, text_of, words
from probata.core import ir, lazy
from probata.core.protection import Effect
from probata.core.traversal import walk

_VERBS = {
    "SELECT": Effect.READS,
    "WITH": Effect.READS,
    "INSERT": Effect.CREATES,
    "REPLACE": Effect.WRITES,
    "UPDATE": Effect.WRITES,
    **dict.fromkeys(("DELETE", "DROP", "TRUNCATE"), Effect.DELETES),
}
_SQL = lazy.pattern(
    r"(?is)\s*(?=(\w+))(?:(?:SELECT|WITH)\s.*\bFROM|(?:INSERT|REPLACE)\s.*\bINTO|UPDATE\s.*\bSET|DELETE\s+FROM"
    r"|DROP\s+TABLE|TRUNCATE)\b"
)
_WHERE = lazy.pattern(r"(?i)\bWHERE\b")
_PLACEHOLDER = lazy.pattern(r"\?|%s|\$(\d+)")
_COLUMN = lazy.pattern(r"(\w+)[`\"]?\s*=")


class Choice(NamedTuple):
    """How a call chooses its records."""

    conditions: list[ir.Expr]
    keys: list[ir.Expr]
    """Those that name one record."""
    columns: list[str]
    """What they are compared with."""


class Change(NamedTuple):
    call: ir.Call
    destroys: bool


def sql_in(body: Body, call: ir.Call) -> str:
    """The constant text of the statement that it is given, if any."""
    texts = (
        constant_text(body.resolved(one.value)) for one in call.arguments[:2] if _may_be_text(body, one.value)
    )
    return next(filter(_SQL.match, texts), "")


def with_its_bindings(call: ir.Call) -> ir.Call:
    """`query(sql).bind(a).bind(b)` as `query(sql, a, b)`. Any other call is left as it is."""
    start, bound = call, tuple[ir.Argument, ...]()
    while access_words().records.binding.are_all_of(name_of(start)):
        if not (isinstance(start.callee, ir.Field) and isinstance(start.callee.base, ir.Call)):
            return call
        start, bound = start.callee.base, (*start.arguments, *bound)
    is_a_statement = bound and start.arguments and _SQL.match(constant_text(start.arguments[0].value))
    return replace(start, arguments=(*start.arguments, *bound)) if is_a_statement else call


def _may_be_text(body: Body, expr: ir.Expr) -> bool:
    value = body.resolved(expr)
    return not isinstance(value, ir.Container | ir.Call) or name_of(value).lower() in (
        "format",
        "sprintf",
        "text",
    )


def effect_of(call: ir.Call, sql: str) -> Effect | None:
    if found := _SQL.match(sql):
        return _VERBS[found[1].upper()]
    said, name = access_words().records, name_of(call)
    verbs = (said.deletes, said.writes, said.creates, said.reads)
    effects = (Effect.DELETES, Effect.WRITES, Effect.CREATES, Effect.READS)
    return next((effect for effect, verb in zip(effects, verbs, strict=True) if verb.start(name)), None)


def choice_of(body: Body, call: ir.Call, effect: Effect, sql: str) -> Choice:
    if sql:
        return _in_sql(body, call, sql)
    said, name = access_words().records, name_of(call)
    given = [bare(one.value) for one in call.arguments if not one.keyword]
    if effect is Effect.WRITES:  # The first says which, if another says what to write.
        options = [one for one in given if "where" in (key for key, _ in _entries(body, one))]
        given = options or given[: len(given) > 1]
    named = [
        (one.keyword, one.value) for one in call.arguments if one.keyword and effect is not Effect.WRITES
    ]
    named = [(key, value) for key, value in named if not said.written.are_all_of(key)]
    plain = []
    for position, value in enumerate(given):
        pairs = [(name_of(left), right) for left, right in comparisons(value, "==") if name_of(left)]
        if (text := text_of(value)) and given[position + 1 :]:
            named += [(column, given[-1]) for column in _COLUMN.findall(text) or [text]]
        elif pairs or (pairs := list(_entries(body, value))):
            named += pairs
        else:
            plain.append(value)
    columns = [key for key, _ in named] + words(name).partition(" by ")[2].split(" and ")
    keys = [value for key, value in named if said.keys.are_all_of(key)]
    keys += plain if said.by_key.are_all_of(name) else []
    return Choice([*plain, *(value for _, value in named)], keys, list(filter(None, columns)))


def _entries(body: Body, value: ir.Expr) -> Iterator[tuple[str, ir.Expr]]:
    """Of a mapping, at any depth, but for what it only has written."""
    table = bare(body.resolved(value))
    for item in table.items if isinstance(table, ir.Container) else ():
        if (key := text_of(item.key)) and not access_words().records.written.are_all_of(key):
            yield from [(key, item.value)] * (key == "where" or not list(_entries(body, item.value)))
            yield from _entries(body, item.value)


def _in_sql(body: Body, call: ir.Call, sql: str) -> Choice:
    where = _WHERE.search(sql)
    if where is None:
        return Choice([], [], [])
    given = [bare(one.value) for one in call.arguments]
    start = next(at for at, one in enumerate(given) if _SQL.match(constant_text(body.resolved(one))))
    bound: list[ir.Expr] = [one for one in given[start + 1 :] if not isinstance(one, ir.Closure)]
    if len(bound) == 1 and isinstance(listed := bare(body.resolved(bound[0])), ir.Container):
        bound = [item.value for item in listed.items]
    marks = list(_PLACEHOLDER.finditer(sql))
    positions = [
        int(one[1]) - 1 if one[1] else at for at, one in enumerate(marks) if one.start() > where.start()
    ]
    if positions and max(positions) < len(bound):
        bound = [bound[position] for position in positions]
    columns, values = _COLUMN.findall(sql, where.end()), [given[start], *bound]
    is_by_key = any(map(access_words().records.keys.are_all_of, columns))
    return Choice(values, values * is_by_key, columns)


def change_in(body: Body, within: ir.Block | None = None) -> Change | None:
    """The gravest call that may change stored data, by its name alone."""
    calls = body.calls if within is None else [node for node in walk(within) if isinstance(node, ir.Call)]
    changes = (change for call in calls if (change := _change(body, call)))
    return max(changes, key=lambda change: change.destroys, default=None)


def _change(body: Body, call: ir.Call) -> Change | None:
    said, name = access_words().records, name_of(call)
    effect = effect_of(call, sql := sql_in(body, call))
    if not (effect not in (None, Effect.READS) or said.commits.are_all_of(name)):
        return None
    is_of_a_store = not (any(map(said.others.end, body.chain(call)[-2:])) or said.of_collections.start(name))
    # A mapping has an `update` too, but is not the result of a query.
    is_of_a_store &= not re.fullmatch("update", name) or len(body.chain(call)) > 2
    return Change(call, effect is Effect.DELETES) if sql or is_of_a_store else None
