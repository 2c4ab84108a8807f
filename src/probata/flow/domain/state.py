"""What is known at one point in a function."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from probata.core.marks import Mark
from probata.flow.domain import guards
from probata.flow.domain.values import (
    ANY,
    NOTHING,
    UNKNOWN,
    Checks,
    Value,
    all_flows,
    join,
    map_flows,
    with_unreachable,
)


class State:
    __slots__ = ("checks", "dead", "ended", "variables")

    def __init__(self, variables: dict[str, Value], passed: Checks, dead: Mark | None = None) -> None:
        self.variables = variables
        self.checks = passed
        """Never changed in place, so states may share it."""
        self.dead = dead
        """Why the program never gets here. The code is still read, so that its claims are overruled."""
        self.ended = False

    def fork(self) -> State:
        forked = State(self.variables.copy(), self.checks, self.dead)
        forked.ended = self.ended
        return forked

    def assume(self, passed: Checks) -> None:
        if not passed:
            return
        self.checks = guards.both(self.checks, passed)
        checked = guards.checker(passed)
        for name, value in self.variables.items():
            if value.fields or value.flows:
                self.variables[name] = map_flows(value, checked)

    def merge(self, other: State) -> State:
        """The state after taking either way. It uses up both."""
        if self.ended or other.ended:
            return other if self.ended else self
        if (self.dead is None) != (other.dead is None):
            return other._with_unreachable(self) if self.dead else self._with_unreachable(other)
        mine, theirs = self.variables, other.variables
        for name, value in theirs.items() if mine != theirs else ():
            known = mine.get(name)
            if known is not value:
                mine[name] = _perhaps(value) if known is None else join(known, value)
                if known is not None and self.checks is not other.checks and _is_a_flag(known):
                    # `error = "bad name"` on one way makes `error` a test of what was checked on the other.
                    facts = guards.by_outcome([(self.checks, known), (other.checks, value)])
                    mine[name] = replace(mine[name], facts=facts if any(facts) else None)
        if len(mine) > len(theirs):
            for name in mine.keys() - theirs.keys():
                mine[name] = _perhaps(mine[name])
        self.checks = guards.either(self.checks, other.checks)
        return self

    def _with_unreachable(self, other: State) -> State:
        assert other.dead is not None
        for name, value in other.variables.items():
            known = self.variables.get(name)
            if known is not value:
                base = Value(types=value.types) if known is None else known
                self.variables[name] = with_unreachable(base, all_flows(value), other.dead)
        return self


def _is_a_flag(value: Value) -> bool:
    return (
        not value.flows
        and bool(value.consts or value.facts or value.form)
        and ANY not in (value.fields or ())
    )


def _perhaps(value: Value) -> Value:
    return replace(value, firm=False) if value.firm else value


def merge_all(states: Iterable[State]) -> State:
    merged, *others = states
    for state in others:
        merged = merged.merge(state)
    return merged


def either_value(outcomes: Iterable[tuple[Mark | None, Value]]) -> Value:
    """Joins values, each with the reason, if any, why the program never gets to it."""
    live, unreachable = NOTHING, []
    for dead, value in outcomes:
        if dead:
            unreachable.append((dead, value))
        else:
            live = join(live, value)
    live = UNKNOWN if live is NOTHING else live
    for dead, value in unreachable:
        live = with_unreachable(live, all_flows(value), dead)
    return live
