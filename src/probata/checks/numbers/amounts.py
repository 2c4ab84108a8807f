"""An amount from a request that is taken from a balance, and may be negative."""

from collections.abc import Iterator

from probata.catalog.names import lexicon
from probata.checks.numbers.labels import numbers_in, unbounded
from probata.checks.reading.bodies import Body, comparisons
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import constant_text, name_of
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.marks import MarkKind
from probata.core.traversal import walk
from probata.flow.solve.observation import Observation

_UPDATE = lazy.pattern(r"(?i)\s*UPDATE\b")
_LESSENED = lazy.pattern(r"\b(\w+)\s*-")


def claims(reader: Reader, observation: Observation) -> Iterator[Claim]:
    for line, amount in _debits(reader.body(observation.function), observation):
        if flows := numbers_in(observation, amount):
            yield unbounded("negative-amount", observation, line, flows, MarkKind.FLOOR)


def _debits(body: Body, observation: Observation) -> Iterator[tuple[int, ir.Expr]]:
    funds, amounts = lexicon().funds, lexicon().amounts
    for node in walk(body.function.code.body):
        if isinstance(node, ir.Op) and node.operator in ("-", "minus"):
            balance, *taken = node.operands
            taken = [amount for amount in taken if numbers_in(observation, amount)]
            if (
                taken
                and funds.occur_in(f"{name_of(balance)} {body.phrase(balance)}")
                and not _is_tested(body, node)
            ):
                yield from ((node.line, amount) for amount in taken)
        elif isinstance(node, ir.Call) and any(observation.labels_in(one.value) for one in node.arguments):
            texts = (constant_text(body.resolved(one.value)) for one in node.arguments)
            if any(
                _UPDATE.match(text) and any(map(funds.occur_in, _LESSENED.findall(text))) for text in texts
            ):
                parts = body.parts(*(argument.value for argument in node.arguments))
                yield from ((node.line, one) for one in parts if amounts.occur_in(name_of(one)))


def _is_tested(body: Body, difference: ir.Op) -> bool:
    """`balance - amount < 0` takes nothing away."""
    pairs = (pair for test in body.tests for pair in comparisons(test.condition, "<", "<=", ">", ">="))
    return any(side is difference for pair in pairs for side in pair)
