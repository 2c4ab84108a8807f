"""An object fetched by an id from the request, with no check that it is the user's."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probata.core import ir
from probata.core.claims import Claim, Mark
from probata.finders.access import signs
from probata.finders.access.records import Records, records_of
from probata.finders.access.routes import Route
from probata.finders.reading.bodies import Body, entries
from probata.finders.reading.reader import Reader, claim, defence
from probata.finders.reading.words import Vocabulary, constant_text, name_of, words
from probata.flow.program import FunctionInfo

_LOOKUP = Vocabulary(
    r"a?get( (object )?or \d+| by (id|pk)| one| or none)?|filter( by)?|where|execute|query|fetch(row| one)",
    r"find( one| unique| first| or fail| by (id|pk))?( and \w+)?|(delete|update) (one|by id)",
)
_KEY = Vocabulary(r"(\w*id|pk|number)$")
_OWNER = Vocabulary(r"(user|owner|author|account|customer|tenant|creator|created by|patient|member)( id)?")
_PRIVATE = Vocabulary(
    r"(user|account|customer|patient|employee|profile|address|prescription|payslip|secret|api key)$",
    r"(order|invoice|payment|card|transaction|statement|receipt|booking|reservation)$",
    r"(message|note|document|ticket|record)$",
)
_TRIED = "Neither the query nor a later test or call ties the record to the user, and no role is required."


class _Lookup(NamedTuple):
    route: Route
    call: ir.Call
    records: Records
    defence: Mark | None


def claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    # A route with no guard at all is another rule's concern.
    guarded = (route for route in routes if route.guard and not route.is_for_strangers)
    lookups = [lookup for route in guarded for lookup in _lookups(reader, route)]
    checked = {lookup.records.name for lookup in lookups if lookup.defence}
    for route, call, records, found in lookups:
        is_private = _PRIVATE.occurs_in(records.name)
        is_owned = any(field in _OWNER for field in records.fields)
        changes = signs.change_in(route.body) is not None
        # Anyone may read a post, though it has an author.
        if (
            is_private
            or (changes and (is_owned or records.name in checked))
            or (is_owned and records.name in checked)
        ):
            is_sure = records.name in checked and records.name != "user" and (changes or is_private)
            yield replace(
                claim("missing-ownership-check", route.function, call.line, call.end_line),
                defence=found or route.privilege,
                precondition=None if is_sure else "users must not be meant to reach one another's records",
                tried=_TRIED,
            )


def _lookups(reader: Reader, route: Route) -> Iterator[_Lookup]:
    body, seen = route.body, set()
    for call in body.calls:
        helper = reader.meaning(route.function, call)
        if isinstance(helper, FunctionInfo) or _is_a_lookup(call):
            key = _key(reader, body, call)
            records = key and (
                _in_helper(reader, helper)
                if isinstance(helper, FunctionInfo)
                else records_of(reader, body, call)
            )
            if key and records and (records.name, body.chain(key)) not in seen:
                seen.add((records.name, body.chain(key)))
                yield _Lookup(route, call, records, _defence(reader, body, call, key))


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
    if any(signs.CAPABILITY.occurs_in(name) or "password" in name for name in names):
        return None
    # A user's name is public, and looking one up is no access, unless the record is then changed.
    key = next((part for name, part in chosen.items() if _KEY.occurs_in(name)), None)
    return key or (chosen.get("username") if _is_altered(body, call) else None)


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
        return defence(function, call.line, "the query is limited to the user's own records")

    def is_about_it(expr: ir.Expr) -> bool:
        return any(part is call or body.chain(part) == body.chain(key) for part in body.parts(expr))

    for test in body.tests:
        if signs.is_identity(body, test.condition) and is_about_it(test.condition):
            return defence(function, test.line, "the record is compared with the user")
    for other in filter(is_about_it, body.calls):
        said = words(name_of(other))
        if (
            signs.PRIVILEGE.occurs_in(said)
            or signs.GUARD.occurs_in(said)
            or _knows_the_user(reader, body, other)
        ):
            return defence(function, other.line, "the record is checked against the user")
    return None


def _knows_the_user(reader: Reader, body: Body, call: ir.Call) -> bool:
    helper = reader.meaning(body.function, call)
    if not isinstance(helper, FunctionInfo):
        return False
    return signs.is_identity(body, call) or signs.is_identity(reader.body(helper), helper.code.body)
