"""An amount from a request that is taken from a balance, and may be negative."""

from collections.abc import Iterator
from typing import NamedTuple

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
from probata.program.entities import FunctionInfo

_UPDATE = lazy.pattern(r"(?i)\s*UPDATE\b")
_LESSENED = lazy.pattern(r"\b(\w+)\s*-")


class Debit(NamedTuple):
    line: int
    amount: ir.Expr


def claim_on(observation: Observation, debit: Debit) -> Claim | None:
    flows = numbers_in(observation, debit.amount)
    return unbounded("negative-amount", observation, debit.line, flows, MarkKind.FLOOR) if flows else None


def debits_in(reader: Reader, function: FunctionInfo) -> Iterator[Debit]:
    funds, may_update = lexicon().funds, reader.texts.says(function, "update")
    for node in walk(function.code.body):
        if isinstance(node, ir.Op) and node.operator in ("-", "minus"):
            body, (balance, *taken) = reader.body(function), node.operands
            if funds.occur_in(f"{name_of(balance)} {body.phrase(balance)}") and not _is_tested(body, node):
                yield from (Debit(node.line, amount) for amount in taken)
        elif may_update and isinstance(node, ir.Call):
            yield from _in_a_statement(reader.body(function), node)


def _in_a_statement(body: Body, call: ir.Call) -> Iterator[Debit]:
    given = [argument.value for argument in call.arguments]
    updates = filter(_UPDATE.match, (constant_text(body.resolved(one)) for one in given))
    if any(lexicon().funds.occur_in(column) for text in updates for column in _LESSENED.findall(text)):
        yield from (
            Debit(call.line, one) for one in body.parts(*given) if lexicon().amounts.occur_in(name_of(one))
        )


def _is_tested(body: Body, difference: ir.Op) -> bool:
    """`balance - amount < 0` takes nothing away."""
    pairs = (pair for test in body.tests for pair in comparisons(test.condition, "<", "<=", ">", ">="))
    return any(side is difference for pair in pairs for side in pair)
