"""Applies a function's summary at one call, putting the caller's values in place of its inputs."""

from __future__ import annotations

from msgspec.structs import replace

from probata.core import ir, limits
from probata.core.claims import INPUT_HOLE
from probata.core.marks import Mark, MarkKind
from probata.core.steps import Step, StepKind
from probata.flow import checks, containers, context, keyed, members, places, sinks, strings
from probata.flow.binding import bind
from probata.flow.entities import FunctionInfo
from probata.flow.frame import Arguments, Frame
from probata.flow.specialise import fitting_summary
from probata.flow.summary import Input, Sink
from probata.flow.taint import BLURRED, WHOLE, Flow, Flows, Key, credible, then, union
from probata.flow.values import (
    ANY,
    KEYS,
    NOTHING,
    UNKNOWN,
    Checks,
    Value,
    carried,
    join,
    map_flows,
    tells_something,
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
        self._deep: dict[Input, Flows] = {}
        self.summary, given = fitting_summary(frame, function, self.inputs, self._input)
        self.guesses = given.guesses
        if given.tracked:
            frame.program.charge(frame.function, sum([value.weight for value in self.inputs]))

    def run(self) -> Value:
        """Brings the arguments to the callee's sinks, makes its changes, and gives its result."""
        frame, summary = self.frame, self.summary
        frame.depends_on(self.function, summary)
        if summary.hits:
            kind = StepKind.PASSED if self.function.is_callable else StepKind.INCLUDED
            self._hit(frame.step(self.line, kind, self.function.code.name))
        result = self.value(summary.result)
        if summary.facts:
            result = replace(result, facts=(self._checks(summary.facts[0]), self._checks(summary.facts[1])))
        validated = summary.validates and self._checks(summary.validates)
        if summary.writes or summary.rebinds:
            self._write()
        if validated:
            frame.state.assume(validated)
        return result

    def value(self, summarised: Value) -> Value:
        """A value of the callee's, in the caller's terms."""
        if summarised is UNKNOWN:
            return summarised
        if summarised.facts and not summarised.fields:
            facts = (self._checks(summarised.facts[0]), self._checks(summarised.facts[1]))
            return replace(self.value(replace(summarised, facts=None)), facts=facts)
        if not (summarised.flows or summarised.fields or summarised.home):
            return (
                summarised
                if summarised.text.isascii()
                else replace(summarised, text=self._fill(summarised.text))
            )
        alias, flows = NOTHING, Flows()
        program, caller = self.frame.program, self.frame.function
        if summarised.flows:
            program.charge(caller, len(summarised.flows))
        for flow in summarised.flows:
            if flow.exact and isinstance(flow.root, int):
                alias = join(alias, self._alias(flow, None))
            else:
                flows = union(flows, self._flows(flow, None))
        home = summarised.home
        if home and isinstance(index := home[0], int):
            alias, home = self._input((index, home[1])) if alias is NOTHING else alias, None
        fields = summarised.fields and {key: self.value(inner) for key, inner in summarised.fields.items()}
        text = self._fill(summarised.text)
        if alias is NOTHING:
            own = replace(summarised, flows=flows, text=text, facts=None, home=home)
            return with_fields(own, fields) if fields else own

        is_only_the_input = len(summarised.text) == 1 and not summarised.text.isascii() and not flows
        if not is_only_the_input:
            alias = join(alias, Value(flows, summarised.types, text=text))
        if summarised.flows:
            program.charge(caller, alias.weight)
        alias = replace(alias, firm=False, types=alias.types or summarised.types)
        if not (alias.form or alias.types) and summarised.form and summarised.form is ir.Form.MAP:
            alias = replace(alias, form=summarised.form)
        return _overlaid(alias, fields) if fields else alias

    def _input(self, source: Input) -> Value:
        index, path = source
        if not path:
            return self.inputs[index]
        if source not in self._read:
            owner, key = self._input((index, path[:-1])), keyed.as_given(path[-1], self.inputs, self.line)
            if (leading := strings.leading(owner, key)) is not None:
                return leading
            absent = owner is NOTHING or (owner.closed and containers.item(owner, key) is NOTHING)
            self._read[source] = NOTHING if absent else members.read(self.frame, owner, key, self.line)
        return self._read[source]

    def _carried(self, source: Input) -> Flows:
        if source not in self._deep:
            self._deep[source] = carried(self._input(source))
        return self._deep[source]

    def _fill(self, text: str) -> str:
        return text if text.isascii() else context.fill(text, self._text_of)

    def _text_of(self, blank: int) -> str:
        source = self.frame.analysis.blanks.input_of(blank)
        return self._input(source).text if source and source[0] < len(self.inputs) else INPUT_HOLE

    def _alias(self, flow: Flow, step: Step | None) -> Value:
        assert isinstance(flow.root, int)
        actual = self._input((flow.root, flow.path))
        more_guesses = flow.guesses - self.guesses
        if not (flow.marks or flow.trail or step or more_guesses) or not (actual.flows or actual.fields):
            return actual

        def carried_on(own: Flow) -> Flow | None:
            guesses = own.guesses + more_guesses
            if guesses > limits.GUESSES:
                return None
            return replace(
                own, marks=_marks(own, flow), guesses=guesses, trail=(own.trail, (step, flow.trail))
            )

        return map_flows(actual, carried_on)

    def _flows(self, flow: Flow, step: Step | None) -> list[Flow]:
        if not isinstance(flow.root, int):
            filled = replace(flow, prefix=self._fill(flow.prefix), suffix=self._fill(flow.suffix))
            return [checks.checked(filled, self.frame.state.checks)]
        more_guesses = flow.guesses - self.guesses
        actual = credible(self._carried((flow.root, flow.path)), more_guesses)
        if not actual:
            return []
        given = self._input((flow.root, flow.path)) if more_guesses > 0 else UNKNOWN
        flow = replace(
            flow, prefix=self._fill(flow.prefix), suffix=self._fill(flow.suffix), guesses=more_guesses
        )
        if given.form and containers.is_partly_input(given):
            flow = flow.through(BLURRED)  # An unknown call was given all its entries.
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
            root, path, part = identity
            if isinstance(root, int) and part != WHOLE:
                continue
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
            held = old.fields or ()
            fields = {
                key: value
                for key, value in fields.items()
                if key in held or old.flows or tells_something(value)
            }
            if not fields:
                continue
            for key, value in fields.items():
                places.share(frame, old, key, value)
            self.inputs[index] = _overlaid(UNKNOWN if old is NOTHING else old, fields)
            places.write_back(frame, self.places[index], old, self.inputs[index])
        code = self.function.code
        names = (*(parameter.name for parameter in code.parameters), *code.captures) if rebound else ()
        for name, place in zip(names, self.places, strict=False):
            if isinstance(place, ir.Name) and name in rebound:
                frame.set_variable(place.name, rebound[name])
            elif name in rebound:
                places.write_back(frame, place, UNKNOWN, rebound[name])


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
        guesses=first.guesses + second.guesses,
        trail=(first.trail, (step, second.trail)),
    )


def _marks(first: Flow, second: Flow) -> tuple[Mark, ...]:
    if not second.marks or not any(mark.kind in _DEPENDS_ON_THE_PAST for mark in second.marks):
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
