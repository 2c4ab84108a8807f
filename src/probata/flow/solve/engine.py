"""Keeps the summaries: works each out when it is first asked for, and again when one that it used changes."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from probata.catalog.models import EntryModel
from probata.catalog.rule import Rule
from probata.core import ir, limits
from probata.core.deadline import Deadline
from probata.core.messages import Message, say
from probata.core.steps import Step
from probata.flow.domain.bounds import widened
from probata.flow.domain.shared import SharedState
from probata.flow.domain.summary import NO_CONTEXT, Context, Exposure, Placeholders, Summary, Write
from probata.flow.domain.taint import Cell, Flow
from probata.flow.domain.values import UNKNOWN, Bound, Registrar, Value, detached
from probata.flow.interpret.statements import Interpreter
from probata.flow.solve.journal.recorder import answerers
from probata.flow.solve.journal.records import Journal
from probata.flow.solve.journal.replay import Replay
from probata.flow.solve.relevance import Relevance
from probata.flow.solve.summarise import Attempt, Work, summarise
from probata.program.entities import ClassInfo, FunctionInfo, ModuleInfo, Variable
from probata.program.linking import Program
from probata.program.registries import registered_in

_PENDING = Summary()
"""A summary that is still being worked out. It claims nothing, so that recursion starts from the least."""


@dataclass(eq=False, slots=True)
class Unit:
    """One summary to keep up to date."""

    function: FunctionInfo
    given: Context
    work: Work
    summary: Summary = _PENDING
    attempt: Attempt | None = None
    """The one under way."""
    exposure: Exposure = Exposure.NONE
    """What its callees have gained during that."""
    users: dict[Unit, None] = field(default_factory=dict)
    rank: tuple[int, int] | None = None
    """Callees rank before their callers."""
    revisions: int = 0
    is_stale: bool = False


class Handler(NamedTuple):
    """A function that a framework calls for a request."""

    function: FunctionInfo
    callee: Value
    """The same with its decorators and its receiver."""
    entry: EntryModel
    registrar: Registrar | None
    guard: Step | None = None
    """Where a document outside the code demands credentials for it."""


class Engine:
    def __init__(
        self, program: Program, rules: dict[str, Rule], deadline: Deadline, journal: Journal | None = None
    ) -> None:
        self.program, self.libraries, self.hides_arrays = (
            program,
            program.libraries,
            program.language.hides_arrays,
        )
        self.rules = rules
        self.relevance = Relevance(program, rules)
        self.large_call_tree = self.relevance.large_call_tree
        self.placeholders = journal.placeholders if journal else Placeholders()
        self._journal, self._answerers = journal, answerers(self)
        self._passed_over: dict[FunctionInfo, dict[Unit, None]] = {}
        self._declared: dict[tuple[ModuleInfo, ir.Expr], Value] = {}
        self._registered: dict[Variable, Value] = {}
        self._fields: dict[tuple[ClassInfo, str], Value] = {}
        self._decorated: dict[FunctionInfo, Value] = {}
        self.shared = SharedState(self._outdate_readers)
        self._readers: dict[Cell, dict[Unit, None]] = {}
        self.routes: list[Handler] = []
        self.units: list[Unit] = []
        self.crashes: dict[str, Message] = {}
        """By file, the first error in analysing it."""
        self.was_cut_short = False
        self._deadline = deadline
        self._by_key: dict[tuple[FunctionInfo, Context], Unit] = {}
        self._specialisations: dict[FunctionInfo, int] = {}
        self._stack: list[Unit] = []
        self._postponed: list[Unit] = []
        self._stale: list[tuple[tuple[int, int], Unit]] = []
        self._generation = self._finished = 0

    def summary(self, function: FunctionInfo, given: Context = NO_CONTEXT) -> Summary:
        unit = self._unit(function, given)
        if self._stack:
            unit.users[self._stack[-1]] = None
        return unit.summary

    def passes_over(self, function: FunctionInfo) -> bool:
        if self.relevance.is_worth_reading(function) or (function, NO_CONTEXT) in self._by_key:
            return False
        if self._stack:
            self._passed_over.setdefault(function, {})[self._stack[-1]] = None
        return True

    def was_read(self, function: FunctionInfo) -> bool:
        return (function, NO_CONTEXT) in self._by_key

    def read(self, function: FunctionInfo) -> None:
        """Works out a function's general summary, which may be stale until the engine has settled."""
        self._unit(function, NO_CONTEXT)

    def enter(self, function: FunctionInfo, work: Callable[[Interpreter], None]) -> None:
        """Runs `work` as a caller from outside the program."""

        def run(frame: Interpreter) -> Summary:
            work(frame)
            return frame.summary

        self.units.append(Unit(function, NO_CONTEXT, run))
        self._analyse(self.units[-1])
        self.settle()

    def summaries(self) -> Iterator[tuple[FunctionInfo, Summary]]:
        return ((unit.function, unit.summary) for unit in self.units)

    def is_final(self, function: FunctionInfo) -> bool:
        unit = self._by_key.get((function, NO_CONTEXT))
        return unit is not None and unit.summary is not _PENDING and not unit.is_stale

    def variable(self, scope: FunctionInfo, name: str) -> Value | None:
        unit = self._unit(scope, NO_CONTEXT)
        if unit.attempt and (current := unit.attempt.variable(name)):
            return detached(current)
        if unit.summary is _PENDING and self._stack and unit is not self._stack[-1]:
            unit.users[self._stack[-1]] = None
        return unit.summary.scope.get(name)

    def read_shared(self, cell: Cell, value: Value) -> Value:
        if self._stack:
            self._readers.setdefault(cell, {})[self._stack[-1]] = None
        return self.shared.read(cell, value)

    def write_shared(self, at: Write, flow: Flow, writer: FunctionInfo) -> None:
        self.shared.write(at, flow, writer)

    def _outdate_readers(self, cell: Cell) -> None:
        for reader in self._readers.get(cell, ()):
            self._outdate(reader)

    def outside_functions(self, module: ModuleInfo, expr: ir.Expr) -> Value:
        key = (module, expr)
        if (value := self._declared.get(key)) is None:
            self._declared[key] = UNKNOWN  # Ends a cycle, such as a default that calls its own function.
            frame = Interpreter(self, module.top_level)
            value = self._declared[key] = detached(frame.evaluate(expr))
            if not (value.types or value.consts or self.is_final(module.top_level)):
                del self._declared[key]
        return value

    def registered(self, table: Variable) -> Value:
        if table not in self._registered:
            self._registered[table] = Value(types=tuple(registered_in(self.program, table)[: limits.TYPES]))
        return self._registered[table]

    def field_shape(self, owner: ClassInfo, name: str) -> Value | None:
        return self._fields.get((owner, name))

    def settle_field(self, owner: ClassInfo, name: str, shape: Value) -> None:
        self._fields[owner, name] = shape

    def decorated(self, function: FunctionInfo) -> Value | None:
        return self._decorated.get(function)

    def decorate(self, function: FunctionInfo, wrapped: Value) -> None:
        self._decorated[function] = wrapped

    def _unit(self, function: FunctionInfo, given: Context) -> Unit:
        if unit := self._by_key.get((function, given)):
            return unit
        if (
            given != NO_CONTEXT
            and given != (general := _general(function, given))
            and not self._may_specialise(function, given)
        ):
            widened("specialisations")
            return self._unit(function, general)
        unit = self._by_key[function, given] = Unit(function, given, summarise)
        self.units.append(unit)
        if len(self._stack) < limits.DEMAND_DEPTH:
            self._analyse(unit)
        else:
            self._postponed.append(unit)
        return unit

    def _may_specialise(self, function: FunctionInfo, given: Context) -> bool:
        count = self._specialisations.get(function, 0)
        takes_function = any(
            isinstance(kind, FunctionInfo | Bound) for _, (kinds, _) in given.shapes for kind in kinds
        )
        if self.program.is_costly(function) or count >= (
            limits.CLOSURE_SPECIALISATIONS
            if takes_function
            else limits.SPECIALISATIONS // (1 + given.guesses)
        ):
            return False
        self._specialisations[function] = count + 1
        return True

    def _analyse(self, unit: Unit) -> None:
        if unit.work is summarise and self._deadline.has_passed():
            self.was_cut_short = True
            return
        before = unit.summary
        attempt = Attempt(self, unit.function, unit.given, unit.work)
        if self._journal and unit.work is summarise:
            attempt = Replay(attempt, self._journal, self._answerers)
        unit.attempt, unit.exposure, unit.is_stale = attempt, Exposure.NONE, False
        self._stack.append(unit)
        try:
            unit.summary = attempt.made()
        except Exception as error:  # One function's crash must not lose the findings in the others.
            code = unit.function.code
            failure = say(
                "the analysis failed with {error} in {function} (line {line})",
                error=type(error).__name__,
                function=code.name,
                line=code.line,
            )
            self.crashes.setdefault(unit.function.module.path, failure)
            unit.summary = attempt.frame.summary if attempt.frame else Summary()
        finally:
            self._stack.pop()
            unit.attempt = None
        if unit.exposure > unit.summary.exposure:
            unit.summary = replace(unit.summary, exposure=unit.exposure)
        self._finished += 1
        unit.rank = unit.rank or (-self._generation, self._finished)
        if unit.given == NO_CONTEXT and (unaware := self._passed_over.pop(unit.function, None)):
            unit.users.update(unaware)
            for user in unaware if self.relevance.hands_something_back(unit.summary) else ():
                self._outdate(user)
            users = [user for user in unit.users if user not in unaware]
        else:
            users = list(unit.users)
        if users and unit.summary.outline() != before.outline():
            for user in users:
                self._outdate(user)
        _spread_exposure(unit)

    def _outdate(self, unit: Unit) -> None:
        if not unit.is_stale:
            unit.is_stale = True
            self._finished += 1
            heapq.heappush(self._stale, (unit.rank or (-self._generation, self._finished), unit))

    def settle(self) -> None:
        while self._postponed or self._stale:
            if self._postponed:
                self._generation += 1
                self._analyse(self._postponed.pop())
                continue
            _, unit = heapq.heappop(self._stale)
            unit.revisions += 1
            is_sparing = unit.given.guesses or self.program.is_costly(unit.function)
            if unit.revisions <= (1 if is_sparing else limits.REVISIONS):
                self._analyse(unit)
            else:
                widened("revisions")
        self._generation = 0


def _spread_exposure(unit: Unit) -> None:
    """A caller is as exposed as its callees, and need not be redone to learn so."""
    exposure, pending = unit.summary.exposure, [unit]
    for known in pending if exposure else ():
        for user in known.users:
            if user.attempt and user.exposure < exposure:
                user.exposure = exposure
                pending.append(user)
            elif not user.attempt and user.summary.exposure < exposure and user.summary is not _PENDING:
                user.summary = replace(user.summary, exposure=exposure)
                pending.append(user)


def _general(function: FunctionInfo, given: Context) -> Context:
    """What serves every caller of this kind: one that passes input, or one that passes none."""
    inputs = range(len(function.code.parameters) + len(function.code.captures))
    return Context(tuple((index, ()) for index in inputs), (), given.guesses) if given.tracked else NO_CONTEXT
