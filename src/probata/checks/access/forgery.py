"""Protection against cross-site request forgery that has been turned off."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.access import signs
from probata.checks.protection.calls import change_in
from probata.checks.protection.layers import Layer
from probata.checks.protection.routes import Route
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, claim, defence
from probata.checks.reading.words import Vocabulary, constant_text, wording, words
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say

_RULE = "csrf-disabled"
_CLUES = ("csrf_enabled", "csrf_check", "xsrf_cookies", "require_csrf", "middleware.sessionmiddleware")
_EXEMPT = Vocabulary(r"csrf exempt|exempt, csrf")
_SWITCH = Vocabulary(r"(wtf )?csrf (enabled|check default|protection)|xsrf cookies|require csrf")
_BY_COOKIE = Vocabulary(
    r"(login|staff member|permission) required|session|cookies?|current user|is authenticated|user, request"
)
_NOT_PRODUCTION = Vocabulary(r"test\w*|dev|development|local|debug")
_UNLESS = say("the view must act on the strength of a cookie or of the visitor's network")
_EVERYWHERE = say("The setting holds for the whole application.")


def claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    for route in (route for route in routes if route.is_written_with("exempt")):
        exemption = next((layer for layer in route.wrappers if _EXEMPT.occurs_in(layer.wording)), None)
        if exemption and (found := _exempt(reader, route, exemption)):
            yield found
    for body in reader.bodies_with(*_CLUES):
        if not _NOT_PRODUCTION.occurs_in(words(body.function.label)):
            yield from _switched_off(body)


def _exempt(reader: Reader, route: Route, exemption: Layer) -> Claim | None:
    """Only a view that acts for whoever holds a cookie has anything to lose."""
    function, nearby = route.function, reader.near(route.body)
    said = ", ".join([*(layer.wording for layer in route.layers), *(body.wording for body in nearby)])
    by_cookie = _BY_COOKIE.occurs_in(said)
    is_otherwise_keyed = route.guard or route.is_for_strangers or route.has_a_secret_address
    if not any(map(change_in, nearby)) or (is_otherwise_keyed and not by_cookie):
        return None
    note = say("the request must hold a token or a signature, which a browser does not add")
    proofs = (
        defence(body.function, call.line, note)
        for body in nearby
        for call in body.calls
        if signs.BY_TOKEN.occurs_in(wording(call))
    )
    line = (
        exemption.line
        if any(one.line == exemption.line for one in reader.decorators(function))
        else function.code.line
    )
    return replace(
        claim(_RULE, function, line, max(line, function.code.line)),
        defence=next(proofs, None),
        tried=say("The view changes data, and asks for no token or signature of its own."),
        precondition=None if by_cookie else _UNLESS,
        identity="route",
    )


def _switched_off(body: Body) -> Iterator[Claim]:
    for name, value, line in body.settings():
        found = replace(claim(_RULE, body.function, line), tried=_EVERYWHERE)
        if value == ir.Const(False) and words(name) in _SWITCH:
            conditions = (wording(test.condition) for test in body.tests if test.line < line)
            yield from () if any(map(_NOT_PRODUCTION.occurs_in, conditions)) else (found,)
        elif name.startswith("MIDDLEWARE") and "SessionMiddleware" in constant_text(value):
            detail = say("The middleware keeps sessions in cookies, and none of it checks for forgery.")
            is_checked = "csrf" in constant_text(body.function.code.body).lower()
            yield from () if is_checked else (replace(found, detail=detail),)
