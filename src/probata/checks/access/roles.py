"""A role or a privilege that the client states for itself."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.access import signs
from probata.checks.protection.routes import Route
from probata.checks.reading.bodies import Body, Chain, Test, comparisons, entries
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.words import Vocabulary, constant_text, name_of, text_of, wording, words
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.messages import Message, say
from probata.core.traversal import walk

TESTED = "client-supplied-role"

_CLUES = ("admin", "role", "superuser", "staff", "privilege", "root")
_FLAG = Vocabulary(r"(http )?(x )?(user )?(is )?(admin|administrator|staff|superuser|root)")
_ROLE = Vocabulary(r"(http )?(x )?(user )?(roles?|privileges?|permissions?|access level|user type)")
_HIGH_RANK = Vocabulary(r"admin\w*|root|super ?user|staff|manager|owner|moderator")
_CARRIED_ALONG = Vocabulary(r"cookies?|headers?|meta")
_QUERY = Vocabulary(r"args|get|query( params)?")
_REFUSAL = Vocabulary(r"forbidden|unauthori[sz]ed|permission denied|access denied")
_STORES = Vocabulary(r"create( user)?|insert( one)?|update|register( user)?|user|account|member")
_WRITES_A_RANK = lazy.pattern(r"(?is)\s*(INSERT\s[^)]*|UPDATE\s(?:(?!WHERE).)*)(admin|role|staff|superuser)")
_TRIED = say("The value is not signed, and is not checked against the server's own record of the user.")


def claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    by_function = {route.function: route for route in routes}
    for function in reader.texts.functions_with(*_CLUES, accept=_is_a_rank):
        route = by_function.get(function)
        if route or any(name.lower().startswith(("req", "_cookie")) for name in function.code.mentions):
            body = reader.body(function)
            stored = [("client-set-privilege", *one) for one in _stored(reader, body)]
            tested = [(TESTED, *one) for one in _tested(reader, body)]
            for rule, line, needs in (*tested, *stored):
                privilege = route.privilege if route else None
                yield replace(
                    claim(rule, function, line),
                    defence=privilege if privilege and privilege.line != line else None,
                    precondition=needs,
                    tried=_TRIED,
                )


def _is_a_rank(name: str) -> bool:
    said = words(name)
    return said in _FLAG or said in _ROLE or (said in _HIGH_RANK and " " not in said)


def _tested(reader: Reader, body: Body) -> Iterator[tuple[int, Message | None]]:
    """Each line, with its precondition."""
    for test in body.decisions:
        place = next(_claimed_ranks(reader, body, test.condition), None) or _opens_their_page(
            reader, body, test
        )
        if (
            place is None
            or signs.is_identity(body, test.condition)
            or (_grants(test) and any(_stored(reader, body)))
        ):
            continue
        is_named = _names(place, _FLAG) or _names(place, _ROLE) or "cookie" in place[0].lower()
        if is_named and (_CARRIED_ALONG.occurs_in(words(place[0])) or _refuses(test)):
            yield test.line, None
        elif _decides(test) and not (words(place[0]) in _QUERY and _chooses_a_page(test)):
            yield test.line, say("the test must decide what the client may do")


def _opens_their_page(reader: Reader, body: Body, test: Test) -> Chain | None:
    """Whatever it is called, a parameter that says `admin` is all that leads to the administrators' page."""
    results = (one for one in test.branches[: test.taken] if isinstance(one, ir.Return))
    if "admin" not in words(constant_text(tuple(results))).split() or signs.is_identity(
        body, body.function.code.body
    ):
        return None
    pairs = comparisons(test.condition, "==")
    places = (reader.in_request(body, value) for value, other in pairs if other == ir.Const("admin"))
    is_alone = isinstance(test.condition, ir.Op) and test.condition.operator == "=="
    return next((place for place in places if is_alone and place and words(place[0]) in _QUERY), None)


def _grants(test: Test) -> bool:
    """All that it decides is the value of a flag."""
    return bool(test.branches) and all(
        isinstance(one, ir.Assign)
        and words(name_of(one.targets[0])) in _FLAG
        and isinstance(one.value, ir.Const)
        for one in test.branches
    )


def _chooses_a_page(test: Test) -> bool:
    """One that is given no data, as a page of help is."""
    first = test.branches[0] if test.branches else None
    page = first.value if isinstance(first, ir.Return) else None
    is_rendered = isinstance(page, ir.Call) and "render" in name_of(page)
    return (
        is_rendered and isinstance(page, ir.Call) and any(text_of(one.value) for one in page.arguments[-1:])
    )


def _refuses(test: Test) -> bool:
    has_status = any(node in (ir.Const(401), ir.Const(403)) for node in walk(test.branches))
    return has_status or _REFUSAL.occurs_in(wording(test.branches))


def _decides(test: Test) -> bool:
    """A page may well let its user filter a list by role."""
    nodes = list(walk(test.branches))
    filters = any(name_of(node) in ("filter", "filter_by", "where", "exclude") for node in nodes)
    return not filters and any(isinstance(node, ir.Return | ir.Throw | ir.Assign) for node in nodes)


def _claimed_ranks(reader: Reader, body: Body, condition: ir.Expr) -> Iterator[Chain]:
    """The places in the request that a condition takes for a flag, or compares with a high rank."""
    condition = body.resolved(condition)
    if not isinstance(condition, ir.Op):
        if (place := reader.in_request(body, condition)) and _names(place, _FLAG):
            yield place
    elif condition.operator in ("and", "or", "not"):
        yield from (
            place for operand in condition.operands for place in _claimed_ranks(reader, body, operand)
        )
    else:
        for value, other in comparisons(condition, "==", "in"):
            is_fixed = isinstance(other, ir.Const | ir.Container) and other != ir.Const(None)
            if is_fixed and (place := reader.in_request(body, value)) and _ranks(place, other):
                yield place


def _ranks(place: Chain, other: ir.Expr) -> bool:
    may_be_a_role = _names(place, _ROLE) or _CARRIED_ALONG.occurs_in(words(place[0]))
    return _names(place, _FLAG) or (may_be_a_role and _HIGH_RANK.occurs_in(words(constant_text(other))))


def _names(place: Chain, vocabulary: Vocabulary) -> bool:
    return any(words(name) in vocabulary for name in place[1:])


def _stored(reader: Reader, body: Body) -> Iterator[tuple[int, Message | None]]:
    fields = (one for one in body.assignments if not isinstance(one.targets[0], ir.Name))
    written = [(name_of(one.targets[0]), one.value, one.line) for one in fields]
    for call in body.calls:
        if words(name_of(call)) in _STORES:
            written += [(key, value, call.line) for key, value in entries(body, call)]
        elif call.arguments[1:] and _WRITES_A_RANK.match(
            text_of(body.resolved(call.arguments[0].value)) or ""
        ):
            bound = body.resolved(call.arguments[1].value)
            values = [item.value for item in bound.items] if isinstance(bound, ir.Container) else []
            written += [("".join(body.chain(value)[-1:]), value, call.line) for value in values]
    for key, value, line in written:
        is_flag = words(key) in _FLAG
        if (is_flag or words(key) in _ROLE) and _is_the_clients(reader, body, value, is_flag=is_flag):
            yield line, None if is_flag else say("one of the roles must be a privileged one")


def _is_the_clients(reader: Reader, body: Body, value: ir.Expr, *, is_flag: bool) -> bool:
    if reader.in_request(body, value):
        return not _is_checked(body, value)
    conditions = [
        value,
        *(test.condition for test in body.tests if _grants(test) and isinstance(value, ir.Name)),
    ]
    return is_flag and any(any(_claimed_ranks(reader, body, condition)) for condition in conditions)


def _is_checked(body: Body, value: ir.Expr) -> bool:
    """Against a list or a constant, which may admit only harmless roles."""
    compared = (left for test in body.tests for left, _ in comparisons(test.condition, "in", "=="))
    return any(body.chain(left) == body.chain(value) for left in compared)
