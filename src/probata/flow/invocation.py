"""Applies a function's summary at one call, putting the caller's values in place of its inputs."""

from __future__ import annotations

from msgspec.structs import replace

from probata.core import ir, limits
from probata.core.claims import INPUT_HOLE, Mark, MarkKind
from probata.core.report import Step
from probata.flow import checks, containers, context, members, places, sinks
from probata.flow.binding import bind
from probata.flow.frame import Arguments, Frame
from probata.flow.program import ClassInfo, FunctionInfo
from probata.flow.summary import ITS_TRUTH, ITS_TYPE, ITS_VALUE, Input, Shape, Sink, Summary
from probata.flow.taint import WHOLE, Flow, Flows, Key, then, union
from probata.flow.values import (
    ANY,
    KEYS,
    NOTHING,
    UNKNOWN,
    Checks,
    Instance,
    Type,
    Value,
    all_flows,
    join,
    map_flows,
    with_fields,
)

_DEPENDS_ON_THE_PAST = (MarkKind.STARTS, MarkKind.INSIDE)


class Invocation:
    def __init__(
        self,
        frame: Frame,
        function: FunctionInfo,
        callee: Value,
        receiver: Value | None,
        arguments: Arguments,
    ) -> None:
        self.frame = frame
        self.function = function
        self.line = arguments.line
        self.inputs, self.places = bind(frame, function, callee, receiver, arguments)
        self._read: dict[Input, Value] = {}
        self.summary = self._fitting_summary()

    def run(self) -> Value:
        """Brings the arguments to the callee's sinks, makes its changes, and gives its result."""
        frame, summary = self.frame, self.summary
        if summary.hits:
            self._hit(frame.step(self.line, f"passed to {self.function.code.name}()"))
        result = self.value(summary.result)
        if summary.facts:
            result = replace(result, facts=(self._checks(summary.facts[0]), self._checks(summary.facts[1])))
        validated = self._checks(summary.validates)
        self._write()
        frame.state.assume(validated)
        return result

    def value(self, summarised: Value) -> Value:
        """A value of the callee's, in the caller's terms."""
        if not summarised.flows and not summarised.fields:
            return (
                summarised
                if summarised.text.isascii()
                else replace(summarised, text=self._fill(summarised.text))
            )
        alias, flows = NOTHING, Flows()
        for flow in summarised.flows:
            if flow.exact and isinstance(flow.root, int):
                alias = join(alias, self._alias(flow, None))
            else:
                flows = union(flows, self._flows(flow, None))
        fields = summarised.fields and {key: self.value(inner) for key, inner in summarised.fields.items()}
        text = self._fill(summarised.text)
        if alias is NOTHING:
            own = replace(summarised, flows=flows, text=text, facts=None)
            return with_fields(own, fields) if fields else own

        is_only_the_input = len(summarised.text) == 1 and not summarised.text.isascii() and not flows
        if not is_only_the_input:
            alias = join(alias, Value(flows, summarised.types, text=text))
        alias = replace(alias, firm=False, types=alias.types or summarised.types)
        return _overlaid(alias, fields or {})

    def _fitting_summary(self) -> Summary:
        """The summary for what is known of these arguments, as far as the callee has a use for it."""
        given: dict[Input, Shape] = {}
        for index in range(len(self.function.code.parameters), len(self.inputs)):
            captured = self.inputs[index]
            texts = captured.consts if all(isinstance(const, str) for const in captured.consts) else ()
            if captured.types or texts:
                given[index, ()] = (captured.types, texts)
            else:
                self.frame.need(captured, ITS_TYPE)

        # Knowing an object's type can reveal a need for the type of one of its fields.
        for _ in range(limits.FIELD_DEPTH):
            summary = self.frame.analysis.summary(self.function, tuple(given.items()))
            known = len(given)
            for source, needs in list(summary.needs.items()):
                if source not in given and (shape := self._answer(source, needs, summary)):
                    given[source] = shape
            if len(given) == known:
                break
        return summary

    def _answer(self, source: Input, needs: set[str], summary: Summary) -> Shape | None:
        whole = self.inputs[source[0]]
        if not (whole.types or whole.fields or whole.consts or whole.flows):
            return None
        value = self._input(source)
        is_receiver = source == (0, ()) and self.function.takes_receiver
        if any(self._tells(kind, needs, is_receiver=is_receiver) for kind in value.types):
            return value.types, ()
        if len(value.consts) == 1:
            decides = (
                ITS_TRUTH in needs
                and value.firm
                and isinstance(value.consts[0], bool)
                and _has_stakes(summary)
            )
            return ((), value.consts) if decides or ITS_VALUE in needs else None
        if value.flows and len(self.frame.summary.needs) < limits.NEEDS:
            for need in needs if _has_stakes(summary) else needs - {ITS_TRUTH}:
                self.frame.need(value, need)
        return None

    def _tells(self, kind: Type, needs: set[str], *, is_receiver: bool) -> bool:
        if not isinstance(kind, Instance):
            return not needs <= {ITS_TRUTH}
        if is_receiver and kind.or_subclass:
            return False
        if ITS_TYPE in needs or ITS_VALUE in needs:
            return True
        libraries = self.frame.libraries
        if isinstance(kind.of, ClassInfo) and any(map(kind.of.definer, needs)):
            return True
        owners = kind.of.library_lineage if isinstance(kind.of, ClassInfo) else [kind.of]
        return any(libraries.member(libraries.calls, owner, need) for owner in owners for need in needs)

    def _input(self, source: Input) -> Value:
        index, path = source
        if not path:
            return self.inputs[index]
        if source not in self._read:
            owner = self._input((index, path[:-1]))
            absent = owner is NOTHING or (owner.closed and containers.item(owner, path[-1]) is NOTHING)
            self._read[source] = NOTHING if absent else members.read(self.frame, owner, path[-1], self.line)
        return self._read[source]

    def _fill(self, text: str) -> str:
        return context.fill(text, self._text_of)

    def _text_of(self, blank: int) -> str:
        source = self.frame.analysis.input_of(blank)
        return self._input(source).text if source and source[0] < len(self.inputs) else INPUT_HOLE

    def _alias(self, flow: Flow, step: Step | None) -> Value:
        assert isinstance(flow.root, int)
        actual = self._input((flow.root, flow.path))
        if not (flow.marks or flow.trail or step) or not (actual.flows or actual.fields):
            return actual
        return map_flows(
            actual, lambda own: replace(own, marks=_marks(own, flow), trail=(own.trail, (step, flow.trail)))
        )

    def _flows(self, flow: Flow, step: Step | None) -> list[Flow]:
        if not isinstance(flow.root, int):
            filled = replace(flow, prefix=self._fill(flow.prefix), suffix=self._fill(flow.suffix))
            return [checks.checked(filled, self.frame.state.checks)]
        actual = all_flows(self._input((flow.root, flow.path)))
        if not actual:
            return []
        flow = replace(flow, prefix=self._fill(flow.prefix), suffix=self._fill(flow.suffix))
        return [continued(own, flow, step) for own in actual]

    def _hit(self, step: Step) -> None:
        for at, flows in self.summary.hits.items():
            for flow in flows:
                if isinstance(at, Sink) and at.shape and flow.exact and isinstance(flow.root, int):
                    sinks.reach(self.frame, at, self._alias(flow, step))
                elif arrived := self._flows(flow, step):
                    if isinstance(at, Sink) and at.shape:
                        sinks.reach(self.frame, at, Value(tuple(arrived)))
                    else:
                        self.frame.hit(at, tuple(arrived))

    def _checks(self, summarised: Checks) -> Checks:
        passed: Checks = {}
        for identity, marks in summarised.items():
            root, path, _ = identity
            own = (
                checks.checks_on(self._input((root, path)), *marks)
                if isinstance(root, int)
                else {identity: marks}
            )
            passed = checks.both(passed, own)
        return passed

    def _write(self) -> None:
        frame = self.frame
        changes = {
            index: {key: self.value(value) for key, value in fields.items()}
            for index, fields in self.summary.writes.items()
        }
        rebound = {name: self.value(value) for name, value in self.summary.rebinds.items()}
        for index, fields in changes.items():
            old = self.inputs[index]
            for key, value in fields.items():
                places.share(frame, old, key, value)
            self.inputs[index] = _overlaid(UNKNOWN if old is NOTHING else old, fields)
            places.write_back(frame, self.places[index], old, self.inputs[index])
        for place in self.places[len(self.function.code.parameters) :]:
            if isinstance(place, ir.Name) and place.name in rebound:
                frame.set_variable(place.name, rebound[place.name])


def continued(first: Flow, second: Flow, step: Step | None) -> Flow:
    """The flow that goes as `first` does, and from where that ends, as `second` does."""

    def part(inner: int) -> int:
        return first.part if inner == WHOLE else hash((first.part, inner))

    return Flow(
        first.root,
        first.path,
        exact=False,
        part=part(second.part),
        view=(second.view[0], part(second.view[1]))
        if second.view
        else first.view
        if second.part == WHOLE
        else None,
        prefix=second.prefix if second.cut else context.clip(second.prefix + first.prefix),
        suffix=second.suffix if second.cut else context.clip(first.suffix + second.suffix),
        cut=first.cut or second.cut,
        marks=_marks(first, second),
        opaque=first.opaque or second.opaque,
        trail=(first.trail, (step, second.trail)),
    )


def _marks(first: Flow, second: Flow) -> tuple[Mark, ...]:
    if not any(mark.kind in _DEPENDS_ON_THE_PAST for mark in second.marks):
        return then(first.marks, second.marks)
    for mark in second.marks:
        first = first.marked(checks.as_it_applies(first, mark))
    return first.marks


def _overlaid(value: Value, fields: dict[Key, Value]) -> Value:
    if value.form is None and fields.keys().isdisjoint((ANY, KEYS)):
        return with_fields(value, {**(value.fields or {}), **fields}) if fields else value
    for key, inner in fields.items():
        if key == ANY and containers.is_sequence(value):
            value = containers.appended(replace(value, closed=False), inner)
        elif key != KEYS:
            value = containers.with_item(value, key, inner, fields.get(KEYS, UNKNOWN))
    return value


def _has_stakes(summary: Summary) -> bool:
    """Whether it matters which of a function's branches is taken."""
    return bool(summary.hits) or any(flow.marks for flow in summary.result.flows)
