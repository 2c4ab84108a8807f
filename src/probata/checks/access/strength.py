"""A rule for new passwords that is there, and lets weak ones through."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.privacy.kinds import Kind, kind_of
from probata.checks.reading.bodies import Body, comparisons
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.words import Vocabulary, name_of, words
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import Message, say

_CLUES = (
    "password_validators",
    "len(pass",
    "len(new_pass",
    "len(pwd",
    "password.length",
    "complex",
    "strength",
)
_JUDGES = Vocabulary(r"password (complexity|strength)")
_NOT_PRODUCTION = Vocabulary(r"test\w*|dev|development|local|debug|ci|examples?")
_PLAINLY_SHORT = range(2, 6)
"""A minimum of one only asks for a password, and one of six or seven is a matter of policy."""


def claims(reader: Reader) -> Iterator[Claim]:
    for body in reader.bodies_with(*_CLUES):
        for line, detail in () if _NOT_PRODUCTION.occurs_in(words(body.function.label)) else _lapses(body):
            yield replace(
                claim("weak-password-policy", body.function, line),
                detail=detail,
                precondition=say("nothing else must judge a new password"),
            )


def _lapses(body: Body) -> Iterator[tuple[int, Message]]:
    code = body.function.code
    for one in body.assignments:
        is_empty = isinstance(one.value, ir.Container) and not one.value.items
        if is_empty and name_of(one.targets[0]) == "AUTH_PASSWORD_VALIDATORS" and not body.tests:
            yield one.line, say("The check accepts every password.")
    only = code.body[0] if len(code.body) == 1 else None
    if isinstance(only, ir.Return) and only.value == ir.Const(True) and _JUDGES.occurs_in(words(code.name)):
        yield code.line, say("The check accepts every password.")
    for test in body.decisions:
        for length, least in comparisons(test.condition, "<", ">="):
            if isinstance(least, ir.Const) and least.value in _PLAINLY_SHORT and _measures_one(length):
                yield test.line, say("The check accepts a password of fewer than six characters.")


def _measures_one(length: ir.Expr) -> bool:
    if isinstance(length, ir.Call) and name_of(length) == "len" and length.arguments:
        return kind_of(name_of(length.arguments[0].value)) is Kind.PASSWORD
    measured = length.base if isinstance(length, ir.Field) and length.name == "length" else None
    return kind_of(name_of(measured)) is Kind.PASSWORD
