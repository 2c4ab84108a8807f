"""Tokens that are made from the clock, or from what anyone knows of the user."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.words import Vocabulary, name_of, words
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say

_CLUES = ("token", "session_id", "sessionid", "otp", "reset_", "api_key", "apikey")
_SECRET = Vocabulary(
    r"(reset|session|auth|access|api|login|remember( me)?|csrf|verification) token",
    r"password reset token|session id|otp|reset (code|pin|key)|api ?key",
)
_IN_RECOVERY = Vocabulary(r"forgot\w*|reset|recover\w*|log ?in|sign ?in|(generate|make|create|new) token")
_ONLY_RESHAPES = Vocabulary(
    r"str|int|string|round|encode|decode|format|strip|lower|upper|hex|(hex)?digest|to string|strftime",
    r"timestamp|isoformat|md 5|sha \d+|(urlsafe )?b 64 encode|btoa",
)
_CLOCK = Vocabulary(r"time( ns)?|now|utcnow|uuid 1")
_KNOWN = Vocabulary(r"user ?name|email|user id")
_DERIVES = Vocabulary(r"md 5|sha \d+|b 64 encode|btoa")


def claims(reader: Reader) -> Iterator[Claim]:
    for body in reader.bodies_with(*_CLUES, accept=lambda name: _is_a_secret(name, "reset")):
        function = body.function
        for one in body.assignments:
            if _is_a_secret(name_of(one.targets[0]), function.code.name) and _is_guessable(body, one.value):
                yield replace(
                    claim("predictable-token", function, one.line),
                    precondition=say("the token must be all that a client needs to show"),
                )


def _is_a_secret(name: str, function: str) -> bool:
    said = words(name)
    return said in _SECRET or (said == "token" and _IN_RECOVERY.occurs_in(words(function)))


def _is_guessable(body: Body, value: ir.Expr) -> bool:
    """It is made here, and of nothing that is secret or random."""
    ingredients = list(_ingredients(body, value))
    steps = ", ".join(words(name_of(part)) for part in body.parts(value) if isinstance(part, ir.Call))
    is_made = any(one in _CLOCK for one in ingredients) or _DERIVES.occurs_in(steps)
    return is_made and bool(ingredients) and all(one in _CLOCK or one in _KNOWN for one in ingredients)


def _ingredients(body: Body, expr: ir.Expr) -> Iterator[str]:
    """The words of each value that goes into it. One that has no name gives none."""
    value = body.resolved(expr)
    if isinstance(expr, ir.Name) and words(expr.name) in _KNOWN:
        yield words(expr.name)
    elif isinstance(value, ir.Call) and words(name_of(value)) in _ONLY_RESHAPES:
        receiver = value.callee.base if isinstance(value.callee, ir.Field) else None
        inputs = [argument.value for argument in value.arguments]
        if receiver and name_of(receiver) not in ("hashlib", "base64", "Math"):
            inputs.append(receiver)
        yield from (one for part in inputs for one in _ingredients(body, part))
    elif isinstance(value, ir.Field | ir.Index) and _is_a_piece(value):
        yield from _ingredients(body, value.base)
    elif isinstance(value, ir.Concat | ir.Op):
        parts = value.parts if isinstance(value, ir.Concat) else value.operands
        yield from (one for part in parts for one in _ingredients(body, part))
    elif not isinstance(value, ir.Const):
        yield words("".join(body.chain(value)[-1:]))


def _is_a_piece(value: ir.Field | ir.Index) -> bool:
    return isinstance(value.base, ir.Call) and name_of(value) in ("hex", "")
