"""Signed tokens that stay valid for ever."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.words import Vocabulary, text_of, words
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say

_RULE = "token-never-expires"
_CLUES = ("jwt.encode(", "jwt.sign(", "verify_exp", "ignoreexpiration", "jwt_access_token_expires")
_SIGNS = (("jwt", "encode"), ("jwt", "sign"))
_SWITCHES = {"verify exp": False, "jwt access token expires": False, "ignore expiration": True}
_NAMES_A_USER = Vocabulary(r"sub|u?id|user ?(id|name)?|email|role|(is )?admin")
_EXPIRY = Vocabulary(r"exp|expir\w+|iat|max age")
_UNLESS = say("nothing else must end the token's life")


def claims(reader: Reader) -> Iterator[Claim]:
    for body in reader.bodies_with(*_CLUES):
        lines = [call.line for call in body.calls if _signs_for_ever(body, call)]
        lines += [
            line
            for name, value, line in body.settings()
            if isinstance(value, ir.Const) and _SWITCHES.get(words(name), ...) is value.value
            # A token whose signature is not checked either has a graver flaw.
            if "verify signature" not in body.wording
        ]
        for line in dict.fromkeys(lines):
            yield replace(claim(_RULE, body.function, line), precondition=_UNLESS)


def _signs_for_ever(body: Body, call: ir.Call) -> bool:
    """Only a payload that is all in sight is judged."""
    if body.chain(call.callee)[-2:] not in _SIGNS or not call.arguments or _EXPIRY.occurs_in(body.wording):
        return False
    payload = body.resolved(call.arguments[0].value)
    if not isinstance(payload, ir.Container) or any(item.spread for item in payload.items):
        return False
    options = [body.resolved(one.value) for one in call.arguments[2:] if not one.keyword]
    if not all(isinstance(one, ir.Container | ir.Const) for one in options):
        return False
    return any(words(text_of(item.key) or "") in _NAMES_A_USER for item in payload.items)
