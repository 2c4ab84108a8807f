"""Follows labels: what a value is, such as a password or a client's number, beside who controls it.

A check has a function interpreted once more, with a labeller that sees each value as it is evaluated. A label
is a flow, so it goes through variables, text, containers and callees' summaries as input does. The check then
asks what any expression held. Labels live only in such a frame and in the contexts that it asks for, so no
name can change what is found of attackers' input.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from probata.core import ir
from probata.core.steps import Step, StepKind
from probata.flow.domain.summary import Sink, Summary, Write
from probata.flow.domain.taint import Flow, Flows, Source
from probata.flow.domain.values import (
    UNKNOWN,
    Value,
    all_flows,
    detached,
    each_flow,
    has_flows,
    join,
    map_flows,
)
from probata.flow.interpret.invocation import bind
from probata.flow.interpret.lookup import Lookup
from probata.flow.interpret.statements import Interpreter
from probata.flow.solve import entries
from probata.flow.solve.engine import Handler
from probata.flow.solve.summarise import parameter_types
from probata.program.entities import FunctionInfo


class Labeller(Protocol):
    def __call__(self, frame: Observation, expr: ir.Expr, value: Value, /) -> Value:
        """The value with the labels that it should have: itself, where nothing changes.

        It may still hold flows of input, from a source or from a handler's parameter. Those are dropped next.
        """


class Passing(NamedTuple):
    """A call of one of the project's functions."""

    call: ir.Call
    callee: FunctionInfo
    inputs: tuple[Value, ...]


class Observation(Interpreter):
    def __init__(self, lookup: Lookup, function: FunctionInfo, labeller: Labeller) -> None:
        super().__init__(lookup, function)
        self.follows_labels, self._labeller = True, labeller
        self._held: dict[int, Value] = {}
        self._calls: list[ir.Call] = []
        self._passings: list[Passing] = []
        self._resolved: dict[int, dict[FunctionInfo, None]] = {}

    def value_of(self, expr: ir.Expr) -> Value:
        """All that it held, on any path. Unknown, if the function never gets there."""
        return self._held.get(id(expr), UNKNOWN)

    def labels_in(self, expr: ir.Expr) -> Flows:
        return all_flows(self.value_of(expr))

    def runs_own_code(self, call: ir.Call) -> bool:
        """Whether the call is of one of the project's functions."""
        return id(call) in self._resolved

    def callees_of(self, call: ir.Call) -> list[FunctionInfo]:
        return list(self._resolved.get(id(call), ()))

    def labelled_calls(self) -> list[ir.Call]:
        """Those that hand a label to one of the project's functions."""
        laden = (one.call for one in self._passings if any(map(has_flows, one.inputs)))
        return list({id(call): call for call in laden}.values())

    def onward(
        self, is_new: Callable[[Passing], bool] = lambda _: True, by: ir.Call | None = None
    ) -> Iterator[tuple[Observation, tuple[Passing, ...]]]:
        """Each function that it hands a label to, however far, with the calls that lead there.

        `is_new` lets a check pass over what could tell it nothing more. `by` is the one call to start with.
        """
        pending: list[tuple[Observation, tuple[Passing, ...]]] = [(self, ())]
        seen = set[object]()
        for caller, way in pending:
            for passing in (one for one in caller._passings if way or by is None or one.call is by):
                # Each label goes its own way, so a new mixture of known ones tells nothing.
                start = (id((*way, passing)[0].call), passing.callee)
                given = {
                    (*start, position, _kind(flow))
                    for position, value in enumerate(passing.inputs)
                    for flow in each_flow(value)
                }
                if not given <= seen and is_new(passing):
                    seen |= given
                    step = caller.step(passing.call.line, StepKind.PASSED, passing.callee.code.name)
                    inputs = [_passed(value, step) for value in passing.inputs]
                    called = Observation(self.lookup, passing.callee, self._labeller).of(inputs)
                    pending.append((called, (*way, passing)))
                    yield pending[-1]

    def of(self, inputs: list[Value]) -> Observation:
        """Runs the function. What is not given of its parameters and captured variables is unknown."""
        code = self.function.code
        self.inputs = [*(parameter.name for parameter in code.parameters), *code.captures]
        for index, name in enumerate(self.inputs):
            value = inputs[index] if index < len(inputs) else UNKNOWN
            types = value.types or parameter_types(self, self.function, index)
            self.state.variables[name] = replace(value, types=types)
        self.run(code.body)
        return self

    def evaluate(self, expr: ir.Expr) -> Value:
        if type(expr) is ir.Call:
            self._calls.append(expr)
            value = super().evaluate(expr)
            self._calls.pop()
        else:
            value = super().evaluate(expr)
        value = self._labeller(self, expr, value)
        if value.flows or value.fields:
            value = map_flows(value, _if_a_label)
        known = self._held.get(id(expr))
        self._held[id(expr)] = value if known is None else join(known, value)
        return value

    def has_called(self, callee: FunctionInfo, summary: Summary, inputs: list[Value]) -> None:
        super().has_called(callee, summary, inputs)
        if self._calls:
            self._resolved.setdefault(id(self._calls[-1]), {})[callee] = None
            self._passings.append(Passing(self._calls[-1], callee, tuple(map(detached, inputs))))

    def hit(self, at: Sink | Write, flows: Flows) -> None:
        """Where a label may not go is for the check to say."""


def observe(
    lookup: Lookup,
    function: FunctionInfo,
    labeller: Labeller,
    handler: Handler | None = None,
    around: Observation | None = None,
) -> Observation:
    """A handler is given what its framework gives it. A closure captures what `around` ends with."""
    observation = Observation(lookup, function, labeller)
    code, variables = function.code, around.state.variables if around else {}
    captured = [detached(variables.get(name, UNKNOWN)) for name in code.captures]
    if handler is None:
        return observation.of([UNKNOWN] * len(code.parameters) + captured)
    call = entries.request_arguments(observation, handler.callee, handler.entry, handler.registrar)
    receiver = UNKNOWN if function.takes_receiver else None
    given = bind(observation, function, UNKNOWN, receiver, call)[0]
    return observation.of(given[: len(code.parameters)] + captured if around else given)


def _if_a_label(flow: Flow) -> Flow | None:
    return flow if type(flow.root) is Source and flow.root.label else None


def _kind(flow: Flow) -> object:
    return flow.root, flow.guesses, frozenset(mark.kind for mark in flow.marks)


def _passed(value: Value, step: Step) -> Value:
    return map_flows(value, lambda flow: flow.through(step))
