"""Answers the interpreter's queries through the solver, and holds what has been found in one program."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence, Set
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from msgspec import Struct

from probata.catalog.models import EntryModel
from probata.catalog.rule import Rule
from probata.core import limits
from probata.core.deadline import Deadline
from probata.core.steps import Step
from probata.flow.domain.shared import SharedState
from probata.flow.domain.summary import Exposure, Summary
from probata.flow.domain.taint import Cell
from probata.flow.domain.values import UNKNOWN, Registrar, Value
from probata.flow.interpret.lookup import CallOf, Lookup, Query, SummaryOf
from probata.flow.interpret.statements import Interpreter
from probata.flow.solve.answers import answer, guarded, with_its_bounds
from probata.flow.solve.fixpoint import Solver
from probata.flow.solve.outline import outline
from probata.flow.solve.trials import Trial
from probata.program.entities import FunctionInfo
from probata.program.linking import Program

if TYPE_CHECKING:
    from probata.flow.solve.memo.records import Memo


_Item = TypeVar("_Item")
_RUNS = (SummaryOf, CallOf)
"""The queries that run a function."""


class Handler(NamedTuple):
    """A function that a framework calls for a request."""

    function: FunctionInfo
    callee: Value
    """The same with its decorators and its receiver."""
    entry: EntryModel
    registrar: Registrar | None
    guard: Step | None = None
    """Where a document outside the code demands credentials for it."""


class _Runs(Struct):
    """The solver's answers so far, as the checks want them. They only grow, until it starts over."""

    seen: int = 0
    summaries: list[tuple[FunctionInfo, Summary]] = []
    of_functions: dict[SummaryOf, Summary] = {}
    graph: dict[FunctionInfo, dict[FunctionInfo, None]] | None = None


class Engine:
    least = Summary()

    def __init__(
        self, program: Program, rules: dict[str, Rule], deadline: Deadline, memo: Memo | None = None
    ) -> None:
        self.program, self.rules, self._deadline, self._memo = program, rules, deadline, memo
        self._solver = Solver[Query, Summary](self)
        self.lookup = Lookup(self._solver.ask, program, program.libraries, rules, program.language)
        self._shared = SharedState()
        self._runs = _Runs()
        self._entered: list[tuple[FunctionInfo, Summary]] = []
        self.routes: dict[tuple[FunctionInfo, Registrar | None], Handler] = {}
        self.was_cut_short = False

    def work_out(self, query: Query) -> Summary:
        if isinstance(query, Cell):
            shared = with_its_bounds(lambda: self._shared.written(query) or UNKNOWN)
            return self.least if shared.result is UNKNOWN else shared
        if self.is_out_of_time():
            return self.least
        if self._memo and isinstance(query, _RUNS):
            return self._memo.answer(query, self.lookup)
        return answer(query, self.lookup)

    def is_out_of_time(self) -> bool:
        """Whoever asks leaves work undone if so."""
        self.was_cut_short |= self._deadline.has_passed()
        return self.was_cut_short

    def each(self, items: Sequence[_Item], work: Callable[[Engine, _Item], object]) -> None:
        """For work on one item that seldom depends on the work on another."""
        for item in items:
            work(self, item)

    def copy(self) -> Engine:
        """It goes on from where this one is, and leaves that as it is."""
        other = Engine(self.program, self.rules, self._deadline, self._memo)
        other._solver, other._shared = Trial(other, self._solver), self._shared
        other.lookup = self.lookup.through(other._solver.ask, self.program)
        return other

    def outline(self, summary: Summary, *, in_detail: bool) -> Set[object]:
        return outline(summary, in_detail=in_detail)

    def cost(self, summary: Summary) -> int:
        """Each class takes eight times the effort of the last."""
        return summary.effort.bit_length() // 3

    def redrafts(self, query: Query, cost: int) -> float:
        """A function has many summaries for input, and few without. Types and routes come from those few."""
        has_input = isinstance(query, SummaryOf) and (query.context.tracked or query.context.leads)
        return limits.REDRAFTS[min(cost, len(limits.REDRAFTS) - 1)] if has_input else math.inf

    def unsettled(self) -> set[FunctionInfo]:
        """Those that were too costly to be redone until nothing changed."""
        answered = self._solver.answered()
        return {one.function for one in self._solver.unsettled if isinstance(one, _RUNS) and one in answered}

    def frame(self, function: FunctionInfo) -> Interpreter:
        return Interpreter(self.lookup, function)

    def enter(self, function: FunctionInfo, work: Callable[[Interpreter], object]) -> None:
        """Runs `work` as a caller from outside the program."""
        self._entered.append((function, guarded(self.frame(function), work)))

    def summaries(self) -> list[tuple[FunctionInfo, Summary]]:
        return self._gathered().summaries + self._entered

    def call_graph(self) -> Mapping[FunctionInfo, Mapping[FunctionInfo, None]]:
        """What each function calls, in any context."""
        runs = self._gathered()
        if runs.graph is None:
            runs.graph = {}
            for query, summary in runs.of_functions.items():
                runs.graph.setdefault(query.function, {}).update(summary.callees)
        return runs.graph

    def _gathered(self) -> _Runs:
        runs = self._runs
        for query, summary in islice(self._solver.answered().items(), runs.seen, None):
            runs.seen += 1
            if isinstance(query, _RUNS):
                runs.summaries.append((query.function, summary))
            if type(query) is SummaryOf:
                runs.of_functions[query], runs.graph = summary, None
        return runs

    def exposures(self) -> dict[Query, Exposure]:
        """The most that input could do in each function or its callees, by the calls that lead to a sink."""
        summaries = self._gathered().of_functions
        own = {query: summary.exposure for query, summary in summaries.items() if summary.exposure}
        return {
            query: exposure
            for exposure in (Exposure.IF_REMOTE, Exposure.EVEN_IF_LOCAL)
            for query in self._solver.leading_to(
                (query for query in own if own[query] is exposure), through=lambda it: type(it) is SummaryOf
            )
        }

    def share(self) -> bool:
        """Adds what was written to shared state. If anything had read too little, all is to be redone."""
        changed = self._shared.add(write for _, one in self.summaries() for write in one.shares.items())
        if self.was_cut_short or not self._solver.start_over(changed):
            return False
        self._entered, self.routes, self._runs = [], {}, _Runs()
        return True
