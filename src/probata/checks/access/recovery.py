"""A route that sets a password for someone who has not shown that the account is theirs."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.access import signs
from probata.checks.protection.routes import Route
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.topics import PASSWORD, RECOVERY
from probata.checks.reading.words import Vocabulary, constant_text, name_of, words
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.traversal import walk

_RESET = "weak-password-reset"
_NEW = Vocabulary(rf"(new )?{PASSWORD}( \d)?")
_SETS = Vocabulary(rf"(set|change|update|reset) (user )?{PASSWORD}|{PASSWORD} (change|update|reset)|chpasswd")
_SHOWS_THE_OLD_ONE = Vocabulary(
    rf"(old|current|existing|previous|check|verify) ?({PASSWORD}|pass)|checkpw|authenticate|fresh|sudo",
    r"\w+ form|serializer|otp|totp|(reset|verification) (token|code)",
)
_SHOWS_A_SECRET = Vocabulary(r"token|code|otp|pin|key|answer|signature|hash|session|cookies?|uid\w*")
_NAMES_A_USER = Vocabulary(r"user ?(name|id)?|e ?mail|login")
_HOST = Vocabulary(r"(headers|meta)( get)? (http )?(x forwarded )?host$|request (host|host url|url root)$")
_NO_SECRET = say("The route sets the password of whichever account the request names, and asks for no token.")
_CHOSEN_HOST = say(
    "The link is made from the request's host, so whoever asks for the reset chooses where it leads."
)


def claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    for route in routes:
        if route.generic or not reader.texts.says(route.function, "passw", "pwd", "reset"):
            continue
        if RECOVERY.occurs_in(route.name) and (line := _link_by_host(route.body)):
            needs = say("the server must accept a request that names another host")
            yield replace(claim(_RESET, route.function, line), detail=_CHOSEN_HOST, precondition=needs)
        elif line := _sets_a_password(reader, route):
            yield from _unproven(reader, route, line)


def _unproven(reader: Reader, route: Route, line: int) -> Iterator[Claim]:
    if route.privilege or _asks_for_the_old_one(reader, route):
        return
    asked = _asked(reader, route)
    if route.guard or signs.is_identity(route.body, route.function.code.body):
        if not RECOVERY.occurs_in(route.name):
            found = claim("unverified-password-change", route.function, line)
            yield replace(found, precondition=say("nothing before the handler must ask for the old password"))
    elif _NAMES_A_USER.occurs_in(asked) and not (_SHOWS_A_SECRET.occurs_in(asked) or route.may_be_guarded):
        needs = say("the route must be open to strangers")
        yield replace(claim(_RESET, route.function, line), detail=_NO_SECRET, precondition=needs)


def _asks_for_the_old_one(reader: Reader, route: Route) -> bool:
    """A helper can check it only if it takes more than the user and the new one."""
    helpers = (body for body in reader.near(route.body)[1:] if len(body.function.code.parameters) > 2)
    said = [one.wording for one in (route.body, *helpers)] + [layer.wording for layer in route.layers]
    return _SHOWS_THE_OLD_ONE.occurs_in(", ".join([*said, *map(words, route.variables)]))


def _asked(reader: Reader, route: Route) -> str:
    """The words of all that it reads from the request or the session."""
    body = route.body
    parts = list(body.parts(route.function.code.body))
    places = [place for part in parts if (place := reader.in_request(body, part))]
    kept = [chain for part in parts if "session" in (chain := body.chain(part)) and "db" not in chain]
    return ", ".join(words(name) for chain in (*places, *kept) for name in chain)


def _sets_a_password(reader: Reader, route: Route) -> int | None:
    """The line at which one from the request is stored for an account that already exists."""
    body = route.body

    def is_new(*values: ir.Expr) -> bool:
        places = (reader.in_request(body, part) for part in body.parts(*values))
        return any(place and words(place[-1]) in _NEW for place in places)

    is_for_it = _SETS.occurs_in(route.name)
    for call in body.calls:
        sets = words(name_of(call)) in _SETS and (is_for_it or signs.is_identity(body, call.callee))
        updates = is_for_it and constant_text(call).lstrip().upper().startswith("UPDATE")
        if (sets or updates) and is_new(*(argument.value for argument in call.arguments)):
            return call.line
    stores = (one for one in body.assignments if is_for_it and not isinstance(one.targets[0], ir.Name))
    lines = (one.line for one in stores if "passw" in name_of(one.targets[0]) and is_new(one.value))
    return next(lines, None)


def _link_by_host(body: Body) -> int | None:
    texts = (node for node in walk(body.function.code.body) if isinstance(node, ir.Concat))
    for link in (text for text in texts if "reset" in constant_text(text).lower()):
        if any(_HOST.occurs_in(body.phrase(part)) for part in body.parts(link)):
            return link.line
    return None
