"""A cookie that says who the user is, and that anyone could write."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.access import signs
from probata.checks.protection.routes import Route
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.words import Vocabulary, name_of, text_of, words
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say

_SESSION = Vocabulary(r"\w*session\w*|auth\w*|token|remember|user\w*|identity|login")
_PLAIN = Vocabulary(r"user ?(id|name)?|uid|(is )?(logged ?in|authenticated)")
_ENCODES = Vocabulary(r"(urlsafe |standard )?b \d+ encode|base 64 encode|hexlify|btoa")
_OF_THE_USER = Vocabulary(r"user\w*|uid|email|role|account|admin")
_UNFORGEABLE = Vocabulary(
    r"sign\w*|hmac|\w*crypt\w*|fernet|jwt|u?random\w*|secrets?",
    r"token (hex|bytes|urlsafe)|uuid \d|\w*digest|serializer",
)


def claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    yield from _encoded(reader)
    for route in routes:
        if reader.texts.says(route.function, "cookies") and (line := _believed(reader, route.body)):
            yield replace(
                claim("unsigned-session", route.function, line),
                detail=say("The cookie is taken for a login as it comes."),
                precondition=say("the application must believe the cookie when it comes back"),
            )


def _believed(reader: Reader, body: Body) -> int | None:
    """The line of a test that rests on a cookie which only names the user."""
    for test in body.tests:
        places = filter(None, (reader.in_request(body, part) for part in body.parts(test.condition)))
        is_named = any(place[0].lower() == "cookies" and words(place[-1]) in _PLAIN for place in places)
        if (
            is_named
            and not _UNFORGEABLE.occurs_in(body.wording)
            and not signs.is_identity(body, test.condition)
        ):
            return test.line
    return None


def _encoded(reader: Reader) -> Iterator[Claim]:
    if not any(map(reader.texts.has, ("b64encode", "base64_encode", "hexlify", "btoa"))):
        return
    for body in reader.bodies_with("set_cookie(", "setcookie(", "res.cookie("):
        lines = {line for call in body.calls if (line := _encoding(body, call))}
        for line in sorted(lines):
            yield replace(
                claim("unsigned-session", body.function, line),
                precondition=say("the application must believe the cookie when it comes back"),
            )


def _encoding(body: Body, call: ir.Call) -> int | None:
    if words(name_of(call)) not in ("set cookie", "setcookie", "cookie") or len(call.arguments) < 2:
        return None
    name, value = (argument.value for argument in call.arguments[:2])
    if not _SESSION.occurs_in(words(text_of(name) or name_of(name))):
        return None
    parts = list(body.parts(value))
    said = ", ".join(words(name_of(part)) for part in parts)
    if _UNFORGEABLE.occurs_in(said) or not _OF_THE_USER.occurs_in(said):
        return None
    encodings = (part for part in parts if isinstance(part, ir.Call) and words(name_of(part)) in _ENCODES)
    return next((encoding.line for encoding in encodings), None)
