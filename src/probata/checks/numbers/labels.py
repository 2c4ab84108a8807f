"""Puts the label `number` on what a client sent, which may be used as one."""

from collections.abc import Set
from functools import cache, partial

from msgspec.structs import replace

from probata.catalog.names import lexicon
from probata.checks.numbers.declarations import Declarations, Marks, by_rules
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.words import name_of
from probata.core import ir
from probata.core.claims import Claim, Origin
from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.flow.domain import guards
from probata.flow.domain.taint import WHOLE, Flow, Flows, Path, Source, clears_everything
from probata.flow.domain.values import Instance, Value, each_flow, join_all, map_flows
from probata.flow.interpret.lookup import Lookup
from probata.flow.models.numbers import bound_on
from probata.flow.solve.observation import Observation
from probata.program.entities import ClassInfo, FunctionInfo

_VALIDATED = Source(Origin.REMOTE, "<validated>")
"""Rules for a key of the request hold by whichever source it is then read."""


class ClientsNumbers:
    """The labeller. `leading` are the functions from which a size or a debit can be reached."""

    def __init__(self, reader: Reader, lookup: Lookup, leading: Set[FunctionInfo]) -> None:
        self._leading = leading
        self._reader, self._declarations = reader, Declarations(reader, lookup)
        self._parameters = {
            f"{handler.label}({parameter.name})": (handler, parameter)
            for handler in reader.handlers
            for parameter in handler.code.parameters
        }
        self._declared, self._of_field = cache(self._of_parameter), cache(self._declarations.of_field)
        self._under_way: set[FunctionInfo] = set()

    def __call__(self, frame: Observation, expr: ir.Expr, value: Value, /) -> Value:
        if frame.function not in self._leading and not self._under_way:
            return map_flows(value, lambda _: None)
        if isinstance(expr, ir.Call) and name_of(expr) in lexicon().numbers.validators:
            for key, marks in by_rules(frame.module, expr):
                frame.state.assume({(_VALIDATED, (key,), WHOLE): marks})
        if not (value.flows or value.fields):
            return value
        if isinstance(expr, ir.Call) and any(map(_was_narrowed, each_flow(value))):
            value = self._converted(frame, expr, value)
        labelled = map_flows(value, partial(self._labelled, frame))
        if isinstance(expr, ir.Name) and frame.state.variables.get(expr.name) is value:
            frame.state.variables[expr.name] = labelled  # So that a parameter gains the bounds of a branch.
        return self._as_a_field(frame, expr, labelled) if isinstance(expr, ir.Field) else labelled

    def _as_a_field(self, frame: Observation, field: ir.Field, value: Value) -> Value:
        """Of an object that the handler itself has the request decoded into."""
        roots = (flow.root for flow in value.flows if isinstance(flow.root, Source))
        if all(root.name in self._parameters for root in roots):
            return value
        for kind in frame.value_of(field.base).types:
            owner = kind.of if isinstance(kind, Instance) else None
            if isinstance(owner, ClassInfo) and field.name in owner.declared_fields:
                value = map_flows(value, partial(_with, marks=self._of_field(owner, field.name)))
        return value

    def _labelled(self, frame: Observation, flow: Flow) -> Flow | None:
        root = flow.root
        if flow.guesses or not isinstance(root, Source) or not (flow.is_remote or root.label):
            return None
        if not root.label:
            marks = () if root.name in self._parameters else flow.marks
            flow = replace(flow, root=replace(root, label="number"), marks=marks, is_remote=False)
            flow = guards.checked(flow, frame.state.checks)
        declared = self._declared(root.name, flow.path)
        validated = frame.state.checks.get((_VALIDATED, flow.path, WHOLE), ())
        return None if declared is None else _with(flow, (*declared, *validated))

    def _of_parameter(self, source: str, path: Path) -> Marks | None:
        parameter = self._parameters.get(source)
        return self._declarations.of_parameter(*parameter, path) if parameter else ()

    def _converted(self, frame: Observation, call: ir.Call, value: Value) -> Value:
        """A callee that reads the request itself was summarised for injection, with no regard to bounds."""
        callee = self._reader.meaning(frame.function, call)
        if not isinstance(callee, FunctionInfo) or callee in self._under_way:
            return value
        self._under_way.add(callee)
        ways = self._reader.observed(callee, self).departures
        self._under_way.remove(callee)
        results = [way.value for way in ways if way.state.dead is None]
        return map_flows(join_all(results), lambda flow: flow.derived(call.line)) if results else value


def _was_narrowed(flow: Flow) -> bool:
    return flow.is_remote and not flow.guesses and clears_everything(flow.marks)


def _with(flow: Flow, marks: Marks) -> Flow:
    fresh = [mark for mark in marks if mark not in flow.marks]
    return replace(flow, marks=(*fresh, *flow.marks)) if fresh else flow


def numbers_in(observation: Observation, expr: ir.Expr) -> Flows:
    """Those that the value itself may be. One that only chose among the program's values is none."""
    return tuple([flow for flow in observation.value_of(expr).flows if _is_open_or_bounded(flow)])


def _is_open_or_bounded(flow: Flow) -> bool:
    kinds = {mark.kind for mark in flow.marks}
    return not clears_everything(flow.marks) or {MarkKind.FLOOR, MarkKind.CEILING} <= kinds


def unbounded(rule: str, observation: Observation, line: int, flows: Flows, side: MarkKind) -> Claim:
    """It is overruled if each of the numbers has a bound on that side."""
    bounds = [bound_on(flow, side) for flow in flows]
    return replace(
        claim(rule, observation.function, line),
        defence=replace(bounds[0], kind=MarkKind.SAFE) if bounds[0] and all(bounds) else None,
        precondition=say("nothing before the handler must limit the number"),
    )
