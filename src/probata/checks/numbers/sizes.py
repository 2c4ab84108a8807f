"""A number from a request that sets how much memory or time the server spends."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probata.catalog.names import lexicon
from probata.checks.numbers.labels import numbers_in, unbounded
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import text_of
from probata.core import ir
from probata.core.claims import Claim
from probata.core.marks import MarkKind
from probata.core.report import Severity
from probata.core.traversal import walk
from probata.flow.models.numbers import is_negated, is_numeric, library_names
from probata.flow.solve.observation import Observation


class _Size(NamedTuple):
    line: int
    expr: ir.Expr
    must_be_numeric: bool = False
    is_slight: bool = False


def claims(reader: Reader, observation: Observation) -> Iterator[Claim]:
    for size in _sizes(reader, observation):
        # One that is subtracted is an offset into something that has a size of its own.
        grows = (flow for flow in numbers_in(observation, size.expr) if not is_negated(flow))
        if flows := tuple([flow for flow in grows if is_numeric(flow) or not size.must_be_numeric]):
            found = unbounded("unbounded-size", observation, size.line, flows, MarkKind.CEILING)
            yield replace(found, severity=Severity.LOW) if size.is_slight else found


def _sizes(reader: Reader, observation: Observation) -> Iterator[_Size]:
    for node in walk(observation.function.code.body):
        if isinstance(node, ir.Loop):
            yield from _turns(observation, node.subject, node.line)
        elif isinstance(node, ir.Comprehension):
            for clause in (clause for clause in node.clauses if clause.target):
                yield from _turns(observation, clause.value, node.line)
        elif isinstance(node, ir.Call) and not observation.runs_own_code(node):
            yield from _arguments(observation, node)
        elif isinstance(node, ir.Op) and node.operator == "allocate":
            yield from (_Size(node.line, size) for size in node.operands[:-1])
        elif isinstance(node, ir.Op) and node.operator == "**" and _has_long_integers(reader, observation):
            yield _Size(node.line, node.operands[-1], must_be_numeric=True)
        elif isinstance(node, ir.Op) and node.operator == "*":
            if any(text_of(one) or isinstance(one, ir.Container) for one in node.operands):
                yield from (_Size(node.line, times) for times in node.operands)


def _names(observation: Observation, call: ir.Call) -> list[str]:
    subject = call.callee.base if isinstance(call.callee, ir.Field) else call.callee
    return library_names(observation, call.callee, observation.value_of(subject))


def _arguments(observation: Observation, call: ir.Call) -> Iterator[_Size]:
    for size in filter(None, map(lexicon().numbers.sizes.get, _names(observation, call))):
        for given in (argument.value for argument in call.arguments[size.argument :][:1]):
            is_a_pair = isinstance(given, ir.Container) and given.form is ir.Form.TUPLE
            sides = (
                [item.value for item in given.items]
                if isinstance(given, ir.Container) and is_a_pair
                else [given]
            )
            yield from (_Size(call.line, side, size.or_data, size.is_slight) for side in sides)


def _has_long_integers(reader: Reader, observation: Observation) -> bool:
    """A power of a float soon overflows, and costs nothing."""
    is_python = observation.module.code.language == "python"
    return is_python and not reader.texts.says(observation.function, "float", "rate")


def _turns(observation: Observation, subject: ir.Expr, line: int) -> Iterator[_Size]:
    """The end of a count whose start is not the client's too, as that of one page of a long list is."""
    if isinstance(subject, ir.Op) and subject.operator in ("<", "<="):
        *start, end = subject.operands
    elif (
        isinstance(subject, ir.Call)
        and subject.arguments
        and lexicon().numbers.ranges.intersection(_names(observation, subject))
    ):
        *start, end = [argument.value for argument in subject.arguments[:2]]
    else:
        return
    if not any(numbers_in(observation, one) for one in start):
        yield _Size(line, end)
