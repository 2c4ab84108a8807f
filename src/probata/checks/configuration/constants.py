"""Asks the flow engine for a setting's value: as it is in any environment, or else in an empty one."""

from typing import NamedTuple

from msgspec.structs import replace

from probata.checks.configuration.environment import when_unset
from probata.checks.configuration.folding import folded, is_known, scalars_in
from probata.core import ir
from probata.core.traversal import walk
from probata.flow.domain.containers import is_sequence
from probata.flow.domain.values import UNKNOWN, Value
from probata.flow.interpret.lookup import Lookup
from probata.flow.solve.observation import Observation
from probata.program.entities import FunctionInfo, Namespace, Variable


class Known(NamedTuple):
    value: ir.Scalar | tuple[ir.Scalar, ...]
    is_fallback: bool = False
    """It holds only while the environment says nothing."""

    def lists(self, *wanted: str) -> bool:
        return any(one in wanted for one in (self.value if isinstance(self.value, tuple) else (self.value,)))


class Constants:
    def __init__(self, lookup: Lookup) -> None:
        self._any, self._empty = _World(lookup, is_empty=False), _World(lookup, is_empty=True)

    def of(self, function: FunctionInfo, expr: ir.Expr | None) -> Known | None:
        if expr is None or isinstance(expr, ir.Const):
            return Known(expr.value) if expr else None
        certain = _known(self._any.observed(function).value_of(expr))
        if certain and not isinstance(certain.value, tuple):
            return certain
        fallback = _known(self._empty.observed(function).value_of(expr))
        return fallback._replace(is_fallback=True) if fallback and fallback != certain else certain


def _known(value: Value) -> Known | None:
    if is_sequence(value):
        return Known(tuple(scalar for scalar in scalars_in(value) if scalar is not None))
    return Known(value.consts[0]) if is_known(value) else None


class _World:
    """The labeller for one assumption about the environment, with the functions that were run under it."""

    def __init__(self, lookup: Lookup, *, is_empty: bool) -> None:
        self._program, self._lookup, self._is_empty = lookup.program, lookup, is_empty
        self._observed: dict[FunctionInfo, Observation] = {}

    def observed(self, function: FunctionInfo) -> Observation:
        """Of modules that import each other, the second sees the first as far as it has run."""
        if function not in self._observed:
            self._observed[function] = _Startup(self._lookup, function, self)
            self._observed[function].of([])
        return self._observed[function]

    def __call__(self, frame: Observation, expr: ir.Expr, value: Value) -> Value:
        if value.firm:
            return value
        if not value.types and (variable := self._variable(frame, expr)):
            return self._held_by(variable) or value
        return (self._is_empty and when_unset(frame, expr, value)) or folded(frame, expr) or value

    def _variable(self, frame: Observation, expr: ir.Expr) -> Variable | None:
        """The variable of a module that it reads from outside that module's own statements."""
        meanings: tuple[object, ...] = ()
        if isinstance(expr, ir.Name) and expr.name not in frame.state.variables:
            meanings = self._program.named(frame.module, expr.name)
        elif isinstance(expr, ir.Import):
            meanings = self._program.meanings(frame.module, expr.name)
        elif isinstance(expr, ir.Field):
            kinds = frame.value_of(expr.base).types
            meanings = tuple(
                isinstance(one, Namespace) and self._program.member(one, expr.name) for one in kinds
            )
        return meanings[0] if len(meanings) == 1 and isinstance(meanings[0], Variable) else None

    def _held_by(self, variable: Variable) -> Value | None:
        if self._program.is_mutated(variable.module, variable.name):
            return None
        return self.observed(variable.module.top_level).state.variables.get(variable.name)


class _Startup(Observation):
    def run(self, block: ir.Block) -> None:
        """Past `if not key: raise`, the key was set after all, and the other variables may still be unset."""
        for statement in block:
            was_live = self.state.dead is None
            super().run((statement,))
            if was_live and self.state.dead and isinstance(statement, ir.If):
                self.state.dead, variables = None, self.state.variables
                for node in walk(tuple(arm.test for arm in statement.arms)):
                    if isinstance(node, ir.Name) and is_known(variables.get(node.name, UNKNOWN)):
                        variables[node.name] = replace(variables[node.name], firm=False)
