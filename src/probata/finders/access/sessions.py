"""A cookie that says who the user is, and that anyone could write."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.core import ir
from probata.core.claims import Claim
from probata.finders.reading.bodies import Body
from probata.finders.reading.reader import Reader, claim
from probata.finders.reading.words import Vocabulary, name_of, text_of, words

_SESSION = Vocabulary(r"\w*session\w*|auth\w*|token|remember|user\w*|identity|login")
_ENCODES = Vocabulary(r"(urlsafe |standard )?b \d+ encode|base 64 encode|hexlify|btoa")
_OF_THE_USER = Vocabulary(r"user\w*|uid|email|role|account|admin")
_UNFORGEABLE = Vocabulary(
    r"sign\w*|hmac|\w*crypt\w*|fernet|jwt|u?random\w*|secrets?",
    r"token (hex|bytes|urlsafe)|uuid \d|\w*digest|serializer",
)


def claims(reader: Reader) -> Iterator[Claim]:
    if not any(map(reader.texts.has, ("b64encode", "base64_encode", "hexlify", "btoa"))):
        return
    for body in reader.bodies_with("set_cookie(", "setcookie(", "res.cookie("):
        lines = {line for call in body.calls if (line := _encoding(body, call))}
        for line in sorted(lines):
            yield replace(
                claim("unsigned-session", body.function, line),
                precondition="the application must believe the cookie when it comes back",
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
