"""An object fetched by an id from the request, with no check that it is the user's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probata.checks.access import signs
from probata.checks.access.routes import Route
from probata.checks.reading.bodies import Body, entries
from probata.checks.reading.branches import are_alternatives
from probata.checks.reading.reader import Reader, claim, defence
from probata.checks.reading.records import Records, records_of
from probata.checks.reading.words import Vocabulary, constant_text, name_of, text_of, words
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.marks import Mark
from probata.core.messages import say
from probata.core.report import Severity
from probata.program.entities import FunctionInfo

_LOOKUP = Vocabulary(
    r"a?get( (object )?or \d+| by (id|pk)| one| or none)?|filter( by)?|where|execute|query|fetch(row| one)",
    r"find( one| unique| first| or fail| by (id|pk))?( and \w+)?|(delete|update) (one|by id)",
)
_ONE = Vocabulary(r"a?get|first|one|find (one|by|unique)|fetch ?one")
_KEY = Vocabulary(r"(\w*id|pk|number|(from|source) account)$")
_OWNER = Vocabulary(
    r"(user|owner|author|account|customer|tenant|creator|created by|patient|member)( id)?",
    r"(sender|recipient|assignee|assigned to|uploaded by)( id)?|owners|members|(assigned )?users( assigned)?",
)
_PRIVATE = Vocabulary(
    r"(user|account|customer|patient|employee|profile|address|prescription|payslip|secret|api key)$",
    r"(order|invoice|payment|card|transaction|statement|receipt|booking|reservation)$",
    r"(message|note|document|ticket|record)$",
)
_SHOWS = Vocabulary(r"jsonify|json|dict|render|email|phone|address|balance|total|amount|content")
_KEYED_SQL = lazy.pattern(r"(?is)\s*(SELECT|UPDATE|DELETE)\s.*\sWHERE\s")
_BY_KEY = lazy.pattern(r"(?i)\sWHERE\s+\w*(id|number)\s*=")
_TELLING = lazy.pattern(r"(?i)\*|balance|salary|ssn|card_?number|api_?key")
"""Among the columns of a query."""
_SECRET = Vocabulary(r"^secret( \w+)?$")
_USERS_KEY = Vocabulary(r"user ?(id|name)?|uid|account( id)?|email")
_RULE = "missing-ownership-check"
_UNLESS = say("users must not be meant to reach one another's records")
_TRIED = say(
    "Neither the query nor a later test or call ties the record to the user, and no role is required."
)


class _Lookup(NamedTuple):
    route: Route
    call: ir.Call
    key: ir.Expr
    records: Records
    defence: Mark | None


def claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    lookups = [
        lookup
        for route in routes
        for lookup in _lookups(reader, route)
        if _is_by_a_cookie(reader, lookup)
        or (not route.is_for_strangers and (route.guard or _is_open(lookup)))
    ]
    checked = {lookup.records.name for lookup in lookups if lookup.defence}
    listed = {name for route in routes if lookups and route.guard for name in _listed_by_owner(reader, route)}
    for lookup in lookups:
        route, call, _, records, found = lookup
        is_private = _PRIVATE.occurs_in(records.name) or any(map(_SECRET.occurs_in, records.fields))
        is_owned = any(field in _OWNER for field in records.fields)
        changes = _changes(route)
        # Anyone may read a post, though it has an author.
        if (
            is_private
            or _is_by_a_cookie(reader, lookup)
            or (changes and (is_owned or records.name in checked))
            or (is_owned and (records.name in checked or (route.guard and records.name in listed)))
        ):
            is_sure = (
                route.guard and records.name in checked and records.name != "user" and (changes or is_private)
            )
            yield replace(
                claim(_RULE, route.function, call.line, call.end_line),
                defence=found or route.privilege,
                precondition=None if is_sure else _UNLESS,
                # Profiles are often meant to be read by all.
                severity=Severity.LOW if records.name in ("user", "profile") and not changes else None,
                tried=_TRIED,
            )
    yield from (view for route in routes if (view := _of_a_generic_view(route, checked)))


def _listed_by_owner(reader: Reader, route: Route) -> Iterator[str]:
    """The kinds of record of which the route shows users only their own."""
    body = route.body
    for call in body.calls if reader.texts.says(route.function, "filter") else ():
        owners = [value for key, value in entries(body, call) if words(key) in _OWNER]
        is_scoped = name_of(call).startswith("filter") and signs.is_identity(body, *owners)
        if is_scoped and (records := records_of(reader, body, call)):
            yield records.name


def _of_a_generic_view(route: Route, checked: set[str]) -> Claim | None:
    view = route.generic
    if not view or not view.takes_a_key or route.is_for_strangers or not route.guard:
        return None
    is_owned = any(field in _OWNER for field in view.records.fields)
    if not (
        _PRIVATE.occurs_in(view.records.name) or (is_owned and (view.changes or view.records.name in checked))
    ):
        return None
    # A permission class of the project's own may well look at the record.
    own = (
        layer.cited(say("the record is checked against the user")) for layer in route.wrappers if layer.is_own
    )
    return replace(
        claim(_RULE, route.function, view.line),
        defence=route.privilege or next(own, None),
        detail=say("The view takes any record of its model, by the key in the address."),
        precondition=_UNLESS,
    )


def _changes(route: Route) -> bool:
    return signs.change_in(route.body) is not None


def _is_open(lookup: _Lookup) -> bool:
    """With no guard at all, only a private record counts. Deleting is another rule's concern."""
    route, records = lookup.route, lookup.records
    if route.may_be_guarded or route.has_a_secret_address or (route.change and route.change.destroys):
        return False
    # A query that input is spliced into is reported as that.
    query = route.body.resolved(lookup.call.arguments[0].value) if lookup.call.arguments else None
    is_spliced = query and not isinstance(query, ir.Const) and " " in constant_text(query)
    is_fixed_sql = isinstance(query, ir.Const) and not (
        _changes(route) or _TELLING.search(constant_text(query))
    )
    is_used = _changes(route) or _SHOWS.occurs_in(route.body.wording)
    return _PRIVATE.occurs_in(records.name) and is_used and not is_spliced and not is_fixed_sql


def _is_by_a_cookie(reader: Reader, lookup: _Lookup) -> bool:
    """The cookie is taken for a login."""
    place = reader.in_request(lookup.route.body, lookup.key) or ("",)
    return place[0].lower() == "cookies" and words(place[-1]) in _USERS_KEY


def _lookups(reader: Reader, route: Route) -> Iterator[_Lookup]:
    body, seen = route.body, set()
    for call in body.calls:
        # A helper that is handed the SQL only runs it.
        has_sql = _has_a_condition(body, call)
        helper = None if has_sql else reader.meaning(route.function, call)
        if has_sql or isinstance(helper, FunctionInfo) or _is_a_lookup(call):
            key = _key(reader, body, call)
            records = key and (
                _in_helper(reader, helper)
                if isinstance(helper, FunctionInfo)
                else records_of(reader, body, call)
            )
            if key and records and (records.name, body.chain(key)) not in seen:
                seen.add((records.name, body.chain(key)))
                yield _Lookup(route, call, key, records, _defence(reader, body, call, key))


def _has_a_condition(body: Body, call: ir.Call) -> bool:
    first = text_of(body.resolved(call.arguments[0].value)) if call.arguments else None
    return bool(first and _KEYED_SQL.match(first))


def _is_a_lookup(call: ir.Call) -> bool:
    return words(name_of(call)) in _LOOKUP and not constant_text(call).lstrip().upper().startswith("INSERT")


def _in_helper(reader: Reader, helper: FunctionInfo) -> Records | None:
    """What it looks up by one of its parameters."""
    body, parameters = reader.body(helper), {parameter.name for parameter in helper.code.parameters}
    for call in filter(_is_a_lookup, body.calls):
        uses = map(name_of, body.parts(*(argument.value for argument in call.arguments)))
        if parameters.intersection(uses) and (records := records_of(reader, body, call)):
            return records
    return None


def _key(reader: Reader, body: Body, call: ir.Call) -> ir.Expr | None:
    """The id that the client chose, unless the query also needs something that only its owner knows."""
    parts = body.parts(*(argument.value for argument in call.arguments))
    chosen = {words(place[-1]): part for part in parts if (place := reader.in_request(body, part))}
    names = (*chosen, *(words(keyword) for keyword, _ in entries(body, call)))
    if condition := _condition_of_a_change(body, call):
        # What a statement writes is not what it looks up.
        names = tuple(map(words, re.findall(r"\w+", condition)))
    if any(signs.CAPABILITY.occurs_in(name) or "password" in name or name == "otp" for name in names):
        return None
    key = next((part for name, part in chosen.items() if _KEY.occurs_in(name)), None)
    if key or not chosen:
        return key
    if user := next((chosen[name] for name in ("username", "email") if name in chosen), None):
        # A user's name is public, and looking one up is no access, unless the record is then changed.
        is_a_login = (reader.in_request(body, user) or ("",))[0].lower() == "cookies"
        return user if is_a_login or condition or _is_altered(body, call) else None
    # Whatever the address calls it, it names one record. Anything else in a request may be a search.
    variables = reader.route_variables(body.function)
    in_the_address = (part for part in chosen.values() if body.chain(part)[-1] in variables)
    return next(in_the_address, None) if _takes_one(body, call) or _is_by_equality(body, call) else None


def _condition_of_a_change(body: Body, call: ir.Call) -> str:
    """What follows `WHERE`, if the call runs an `UPDATE` or a `DELETE`."""
    text = (call.arguments and text_of(body.resolved(call.arguments[0].value))) or ""
    found = _KEYED_SQL.match(text)
    return text[found.end() :] if found and found[1].upper() != "SELECT" else ""


def _is_by_equality(body: Body, call: ir.Call) -> bool:
    query = text_of(body.resolved(call.arguments[0].value)) if call.arguments else None
    return bool(query and _BY_KEY.search(query))


def _takes_one(body: Body, call: ir.Call) -> bool:
    after = (one for one in body.calls if isinstance(one.callee, ir.Field) and one.callee.base is call)
    return any(_ONE.starts(words(name_of(one))) for one in (call, *after))


def _is_altered(body: Body, call: ir.Call) -> bool:
    places = [one.targets[0] for one in body.assignments if isinstance(one.targets[0], ir.Field)]
    change = signs.change_in(body)
    return any(
        part is call for part in body.parts(*places, *([change.call] if change and change.destroys else []))
    )


def _defence(reader: Reader, body: Body, call: ir.Call, key: ir.Expr) -> Mark | None:
    function = body.function
    refinements = (one for one in body.calls if any(part is call for part in body.parts(one.callee)))
    if signs.is_identity(body, call, *refinements) or _knows_the_user(reader, body, call):
        return defence(function, call.line, say("the query is limited to the user's own records"))

    def is_about_it(expr: ir.Expr) -> bool:
        return any(part is call or body.chain(part) == body.chain(key) for part in body.parts(expr))

    for test in body.tests:
        compares = signs.is_identity(body, test.condition) and is_about_it(test.condition)
        if compares and not are_alternatives(function.code, call.line, test.line):
            return defence(function, test.line, say("the record is compared with the user"))
    for other in filter(is_about_it, body.calls):
        said = words(name_of(other))
        checks = signs.PRIVILEGE.occurs_in(said) or signs.GUARD.occurs_in(said)
        if (checks or _knows_the_user(reader, body, other)) and not are_alternatives(
            function.code, call.line, other.line
        ):
            return defence(function, other.line, say("the record is checked against the user"))
    return None


def _knows_the_user(reader: Reader, body: Body, call: ir.Call) -> bool:
    helper = reader.meaning(body.function, call)
    if not isinstance(helper, FunctionInfo):
        return False
    return signs.is_identity(body, call) or signs.is_identity(reader.body(helper), helper.code.body)
