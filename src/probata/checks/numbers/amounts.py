"""An amount from a request that is taken from a balance, and may be negative."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.numbers.chosen import Activation
from probata.checks.reading.reader import claim
from probata.checks.reading.words import Vocabulary, constant_text, name_of, words
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.traversal import walk

_FUNDS = r"balances?|credits?|funds|wallet|coins"
_BALANCE = Vocabulary(_FUNDS)
_DEBIT = lazy.pattern(rf"(?is)\s*UPDATE\b.*?\b\w*(?:{_FUNDS})\s*-")
_AMOUNT = Vocabulary(r"amount|amt|sum|value|price|quantity|qty")


def claims(scope: Activation) -> Iterator[Claim]:
    for line, amount in _debits(scope):
        if chosen := scope.chosen(amount):
            yield replace(
                claim("negative-amount", scope.function, line),
                defence=chosen.floor,
                precondition=say("nothing before the handler must limit the number"),
            )


def _debits(scope: Activation) -> Iterator[tuple[int, ir.Expr]]:
    body = scope.body
    for node in walk(scope.function.code.body):
        if isinstance(node, ir.Op) and node.operator == "-" and len(node.operands) == 2:
            funds, amount = node.operands
            if _BALANCE.occurs_in(f"{words(name_of(funds))}, {body.phrase(funds)}"):
                yield node.line, amount
    for call in body.calls:
        if call.arguments and _DEBIT.match(constant_text(body.resolved(call.arguments[0].value))):
            parts = body.parts(*(argument.value for argument in call.arguments))
            yield from ((call.line, one) for one in parts if _AMOUNT.occurs_in(words(name_of(one))))
