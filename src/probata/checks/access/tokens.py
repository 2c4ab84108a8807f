"""Weighs each token that is decoded without its signature being checked."""

from msgspec.structs import replace

from probata.checks.reading.reader import Reader, defence
from probata.checks.reading.texts import innermost
from probata.checks.reading.words import name_of
from probata.core.claims import Claim
from probata.core.messages import say

_RULE = "unverified-jwt"


def weighed(claims: list[Claim], reader: Reader) -> list[Claim]:
    """Reading a token unverified is the usual way to learn which key to verify it with."""
    unverified = {(claim.path, claim.line) for claim in claims if claim.rule == _RULE}
    return [_weighed(claim, reader, unverified) if claim.rule == _RULE else claim for claim in claims]


def _weighed(claim: Claim, reader: Reader, unverified: set[tuple[str, int]]) -> Claim:
    body = reader.body(innermost(reader.program.modules[claim.path], claim.line))
    given = [(call, call.arguments[0].value) for call in body.calls if call.arguments]
    tokens = [token for call, token in given if call.line == claim.line]
    for call, token in given:
        is_later = call.line > claim.line and (claim.path, call.line) not in unverified
        if (
            is_later
            and name_of(call) in ("decode", "verify")
            and body.chain(token) in map(body.chain, tokens)
        ):
            found = defence(body.function, call.line, say("the same token is then verified"))
            return replace(claim, defence=claim.defence or found)
    is_remote = any(reader.in_request(body, part) for part in body.parts(*tokens))
    is_reached = any(body in reader.near(reader.body(handler)) for handler in reader.handlers)
    if is_remote or is_reached:
        return claim
    return replace(claim, precondition=claim.precondition or say("the token must come from a client"))
