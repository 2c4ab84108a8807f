"""Runs the IR's statements, on every branch at once."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from msgspec.structs import replace

from probata.core import ir, limits
from probata.flow.domain import containers, guards
from probata.flow.domain.bounds import widened
from probata.flow.domain.state import State, merge_all
from probata.flow.domain.summary import NO_CONTEXT, Context
from probata.flow.domain.values import (
    UNKNOWN,
    Checks,
    Value,
    all_flows,
    constant,
    each_flow,
    join,
    join_all,
    tainted,
)
from probata.flow.interpret import conditions, escapers
from probata.flow.interpret.conditions import optional_checks
from probata.flow.interpret.elements import each_of, for_every_element
from probata.flow.interpret.expressions import Evaluator
from probata.flow.interpret.lookup import Lookup
from probata.program.entities import FunctionInfo


class Departure(NamedTuple):
    """One way out of the function, other than by raising."""

    state: State
    value: Value
    line: int
    end_line: int


class _Jumps(NamedTuple):
    breaks: list[State]
    continues: list[State]


class Interpreter(Evaluator):
    def __init__(self, lookup: Lookup, function: FunctionInfo, context: Context = NO_CONTEXT) -> None:
        super().__init__(lookup, function, context)
        self.departures: list[Departure] = []
        self._loops: list[_Jumps] = []
        self._thrown: list[Value] = []
        self._reached: set[str] = set()
        self._failed_after: Checks | None = None
        self.steps = 0

    def run(self, block: ir.Block) -> None:
        self.steps += len(block)
        self.effort += len(block)
        for statement in block:
            if self.state.ended:
                return
            if run := _RUN.get(type(statement)):
                run(self, statement)
            else:
                self.evaluate(statement)  # type: ignore[arg-type]  # `_RUN` has every statement that is no expression

    def _leave(self) -> State:
        """The state as it is now. What follows in this block is never reached."""
        left = self.state
        self.state = State(left.variables.copy(), left.checks, left.dead)
        self.state.ended = True
        return left

    def _return(self, node: ir.Return) -> None:
        self.unread = {}
        value = self.evaluate(node.value)
        tested, self.unread, self.unsent = self.unread, None, None
        if tested:  # The caller decides by it, and either outcome may be the one that lets the input pass.
            if_true, if_false = value.facts or ({}, {})
            value = replace(value, facts=(guards.both(if_true, tested), guards.both(if_false, tested)))
        if not self.state.ended:
            self.departures.append(Departure(self._leave(), value, node.line, node.end_line))

    def may_fail(self, line: int) -> None:
        # One such way out stands for the later ones, until more has been checked.
        if self.state.dead is None and not self.state.ended and self._failed_after is not self.state.checks:
            self._failed_after = self.state.checks
            self.departures.append(Departure(self.state.fork(), constant(None), line, line))

    def _throw(self, node: ir.Throw) -> None:
        self._thrown.append(self.evaluate(node.value))
        self.state.ended = True

    def _jump(self, node: ir.Break | ir.Continue) -> None:
        if self._loops:
            jumps = self._loops[-1]
            (jumps.breaks if isinstance(node, ir.Break) else jumps.continues).append(self._leave())

    def _if(self, node: ir.If) -> None:
        before, ends = self.state.checks, []
        for arm in node.arms:
            self.unread = {}
            self.state, false, _ = conditions.branch(self, arm.test, arm.line)
            tested, self.unread = self.unread, None
            # Which outcome such a test means is not known: it is the one that the other does not join.
            self.state.assume(tested)
            self.run(arm.body)
            if self.state.ended:
                false.assume(tested)
            ends.append(self.state)
            self.state = false
        self.run(node.otherwise)
        optional = optional_checks(self, node, before, ends[0]) if len(ends) == 1 else {}
        ends.append(self.state)
        apart = escapers.assigned_apart(node, ends)
        self.state = merge_all(ends)
        self.state.assume(optional)
        if apart and escapers.is_callers_choice(self, *(arm.test for arm in node.arms)):
            variables = self.state.variables
            for name in apart.keys() & variables.keys():
                variables[name] = escapers.in_some_ways(variables[name], apart[name])

    def _loop(self, node: ir.Loop) -> None:
        subject = UNKNOWN if node.target is None else self.evaluate(node.subject)
        before = self.state
        start, end, jumps = before, before, _Jumps([], [])
        for turn in count(1):
            self.state = start.fork()
            if node.target is None:
                self.state = conditions.branch(self, node.subject, node.line).true
            else:
                self.assign(node.target, each_of(self, subject, node.line))
            jumps = _Jumps(jumps.breaks, [])
            self._loops.append(jumps)
            self.run(node.body)
            self._loops.pop()
            end = merge_all([self.state, *jumps.continues])
            last, (start, settled) = start, _next_turn(start, end)
            if settled:
                break
            is_spent = turn >= limits.LOOP_PASSES or self.effort > limits.EFFORT
            if is_spent and not self._spreads_input(last, start):
                widened("loop passes")
                break

        if node.target is None:
            self.state = start
            self.state = conditions.branch(self, node.subject, node.line).false
        else:
            never_empty = subject.size > 0 or (
                subject.form is None and bool(subject.consts) and all(subject.consts)
            )
            self.state = _loosened(before, end) if never_empty else start
            if not end.ended and not jumps.breaks:
                # Whatever each turn made sure of about its element, the loop made sure of about them all.
                of_elements = guards.about(guards.since(end.checks, before.checks), subject)
                self.state.assume(for_every_element(subject, of_elements))
        self.run(node.otherwise)
        self.state = merge_all([self.state, *jumps.breaks])

    def _spreads_input(self, last: State, now: State) -> bool:
        """Whether a loop's turn has brought remote input to a variable that never had any."""
        before = last.variables
        changed = [name for name, value in now.variables.items() if value is not before.get(name)]
        reached = {name for name in changed if _is_remote(now.variables[name])} - self._reached
        self._reached |= reached
        return any(not _is_remote(before.get(name, UNKNOWN)) for name in reached)

    def _try(self, node: ir.Try) -> None:
        failed = self.state.fork()
        assigned: list[tuple[str, Value]] = []
        thrown_before = len(self._thrown)
        self.assigned.append(assigned)
        self.run(node.body)
        in_body = len(assigned)
        error = tainted(tuple([flow.copied() for flow in all_flows(join_all(self._thrown[thrown_before:]))]))
        self.run(node.otherwise)
        ends = [self.state]

        # The body may have stopped anywhere, so a handler sees every value that it gave a variable.
        _perhaps_assigned(failed, assigned[:in_body])
        for handler in node.handlers:
            self.state = failed.fork()
            if handler.target is not None:
                self.assign(handler.target, error)
            self.run(handler.body)
            ends.append(self.state)
        self.assigned.pop()

        after = merge_all(ends)
        if node.final:
            if self.effort <= limits.EFFORT or after.ended:
                self.state = _perhaps_assigned(failed, assigned[in_body:])
                self.run(node.final)
            self.state = after
            self.run(node.final)
        else:
            self.state = after


def _perhaps_assigned(state: State, assigned: list[tuple[str, Value]]) -> State:
    for name, value in assigned:
        known = state.variables.get(name)
        state.variables[name] = replace(value, firm=False) if known is None else join(known, value)
    return state


def _next_turn(start: State, end: State) -> tuple[State, bool]:
    """The state at the top of a loop after one more turn, and whether another could show nothing new."""
    if end.ended:
        return start.fork(), True
    merged = _loosened(start, start.fork().merge(end.fork()))
    settled = all(
        value is (now := merged.variables[name]) or not _matters(value, now)
        for name, value in start.variables.items()
    )
    return merged, settled


def _loosened(before: State, after: State) -> State:
    """A constant or a position that one turn changes, further turns may change again."""
    for name, old in before.variables.items():
        now = after.variables.get(name, old)
        if now is not old and (now.firm or now.closed):
            loose = replace(now, firm=False, closed=False, size=min(now.size, old.size))
            after.variables[name] = loose if now.size >= old.size else containers.shuffled(loose)
    return after


def _is_remote(value: Value) -> bool:
    return any(flow.is_remote for flow in each_flow(value))


def _matters(old: Value, now: Value) -> bool:
    if old.firm or old.types != now.types:
        return True
    known = {(flow.root, flow.path[:1], len(flow.marks) > 0) for flow in all_flows(old)}
    return any((flow.root, flow.path[:1], len(flow.marks) > 0) not in known for flow in all_flows(now))


_RUN: dict[type, Callable[[Interpreter, Any], None]] = {
    ir.If: Interpreter._if,
    ir.Loop: Interpreter._loop,
    ir.Try: Interpreter._try,
    ir.Return: Interpreter._return,
    ir.Throw: Interpreter._throw,
    ir.Break: Interpreter._jump,
    ir.Continue: Interpreter._jump,
}
