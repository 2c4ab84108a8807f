"""Works out the answer to each sort of query."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from probata.core import ir, limits
from probata.core.messages import say
from probata.core.steps import StepKind
from probata.flow.domain import bounds
from probata.flow.domain.shared import keeping
from probata.flow.domain.summary import Summary
from probata.flow.domain.taint import Flow
from probata.flow.domain.values import (
    UNKNOWN,
    Value,
    detached,
    is_crowded,
    join_all,
    map_flows,
    thinned,
)
from probata.flow.interpret.lookup import CallOf, FieldOf, Lookup, SummaryOf, ValueOf, VariableOf
from probata.flow.interpret.statements import Interpreter
from probata.flow.solve import entries, summarise
from probata.flow.solve.unsharing import unshare
from probata.program.entities import FunctionInfo


def answer(query: SummaryOf | CallOf | ValueOf | VariableOf | FieldOf, lookup: Lookup) -> Summary:
    """A pure function of what `lookup` tells it."""
    if isinstance(query, SummaryOf | CallOf):
        unshare(summary := _of_a_run(query, lookup))
        return summary
    if isinstance(query, ValueOf):
        return guarded(Interpreter(lookup, query.module.top_level), partial(_evaluate, expr=query.expr))
    if isinstance(query, VariableOf):
        value = lookup.summary(query.scope).scope.get(query.name)
        return Summary(UNKNOWN if value is None else replace(value))
    return with_its_bounds(partial(_held, lookup, query))


def with_its_bounds(work: Callable[[], Value]) -> Summary:
    """The bounds that the work reaches count for each reader, and not for whichever asked first."""
    with bounds.noting() as reached:
        return Summary(work(), widened=tuple(sorted(reached)))


def _held(lookup: Lookup, field: FieldOf) -> Value:
    held = detached(join_all(_left_by(lookup, writer, field.name) for writer in field.writers))
    return thinned(held) if is_crowded(held, limits.FIELD_FLOWS) else held


def _of_a_run(query: SummaryOf | CallOf, lookup: Lookup) -> Summary:
    if isinstance(query, SummaryOf):
        return guarded(Interpreter(lookup, query.function, query.context), summarise.summarise)
    return guarded(Interpreter(lookup, query.function), partial(entries.enter_function, origin=query.origin))


def guarded(frame: Interpreter, work: Callable[[Interpreter], object]) -> Summary:
    """One function's crash must not lose the findings in the others."""
    try:
        with bounds.noting() as reached:
            work(frame)
    except Exception as error:
        code = frame.function.code
        frame.summary.failure = say(
            "the analysis failed with {error} in {function} (line {line})",
            error=type(error).__name__,
            function=code.name,
            line=code.line,
        )
    frame.summary.widened = tuple(sorted(reached))
    return frame.summary


def _evaluate(frame: Interpreter, expr: ir.Expr) -> None:
    frame.summary.result = detached(frame.evaluate(expr))


def _left_by(lookup: Lookup, writer: FunctionInfo, name: str) -> Value:
    value = lookup.summary(writer).fields.get(name, UNKNOWN)
    return map_flows(value, partial(Flow.through, step=keeping(writer, StepKind.KEPT_IN_FIELD, name)))
