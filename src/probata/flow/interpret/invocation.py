"""Applies a function's summary at one call, putting the caller's values in place of its inputs."""

from __future__ import annotations

from msgspec.structs import replace

from probata.core import ir, limits
from probata.core.claims import INPUT_HOLE
from probata.core.ir import Form, Spread
from probata.core.marks import Mark, MarkKind
from probata.core.steps import Step, StepKind
from probata.flow.domain import affixes, containers, guards
from probata.flow.domain.schema import SURELY_A_SCHEMA
from probata.flow.domain.summary import Input, Sink
from probata.flow.domain.taint import (
    ANY_INPUT,
    BLURRED,
    LEAD,
    WHOLE,
    Cell,
    Flow,
    Flows,
    Key,
    Root,
    credible,
    then,
)
from probata.flow.domain.union import as_leads, union
from probata.flow.domain.values import (
    AMBIENT,
    ANY,
    KEYS,
    NOTHING,
    UNKNOWN,
    Checks,
    Value,
    carried,
    constant,
    each_flow,
    join,
    map_flows,
    tells_something,
    with_fields,
)
from probata.flow.interpret import members, places, strings
from probata.flow.interpret.contexts import fitting_summary, settled_captures
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import sinks
from probata.program.entities import FunctionInfo

Binding = tuple[list[Value], list[ir.Expr | None]]
"""For each parameter, then each captured variable: its value, and the caller's place that holds it."""


def bind(
    frame: Frame, function: FunctionInfo, callee: Value, receiver: Value | None, given: Arguments
) -> Binding:
    given = _packed(function, given) if function.code.packs_keywords else given
    positional = given.positional if receiver is None else [receiver, *given.positional]
    shift = len(positional) - len(given.positional)
    parameters = function.code.parameters
    values: list[Value] = []
    places: list[ir.Expr | None] = []
    for position, parameter in enumerate(parameters):
        place = None
        if parameter.gathers:
            is_positional = parameter.gathers is Spread.ELEMENTS
            value = (
                _rest(positional, position, given.spread)
                if is_positional
                else _other_keywords(parameters, given)
            )
        elif position < len(positional) and not parameter.keyword_only:
            value = positional[position]
            place = given.places.get(position - shift) if position >= shift else given.receiver_place
        elif parameter.name in given.keywords:
            value, place = given.keywords[parameter.name], given.places.get(parameter.name)
        else:
            value = _unnamed(frame, function, parameter, position - len(positional), given)
        values.append(value)
        places.append(place)
    if not function.code.captures:
        return values, places

    # A closure sees its variables as they are when it is called, which is known where they are in scope.
    in_scope = function.parent in (frame.function, frame.function.parent) and not (
        callee.flows or callee.home
    )
    in_scope = in_scope and (function in frame.closures or function.parent is not frame.function)
    in_scope = in_scope and function.is_callable
    for name in function.code.captures:
        current = frame.state.variables.get(name) if in_scope else None
        values.append(current or _captured(frame, function, callee, name))
        places.append(ir.Name(name, given.line) if current else None)
    return values, places


def _packed(function: FunctionInfo, given: Arguments) -> Arguments:
    named = tuple([one for one in function.code.parameters if one.keyword_only])
    kept = {one.name: given.keywords[one.name] for one in named if one.name in given.keywords}
    if len(kept) == len(given.keywords) and given.spread_keywords is None:
        return given
    positional = [*given.positional, _other_keywords(named, given)]
    return replace(given, positional=positional, keywords=kept, spread_keywords=None)


def _captured(frame: Frame, function: FunctionInfo, callee: Value, name: str) -> Value:
    """A closure that has travelled may have forgotten what a variable holds for every caller."""
    value = frame.item(callee, name)
    if (
        value.types
        or value.consts
        or value.form
        or name in (callee.fields or ())
        or name in settled_captures(function)
    ):
        return value
    held = frame.lookup.variable(maker, name) if (maker := function.makers.get(name)) else None
    return replace(value, types=held.types) if held and held.types else value


def _rest(positional: list[Value], start: int, spread: Value | None) -> Value:
    listed = positional[start:]
    if spread is None:
        return containers.sequence(listed, Form.TUPLE)
    if len(positional) == start:
        return spread
    return containers.extended(containers.sequence(listed, Form.TUPLE), spread, containers.item(spread, ANY))


def _other_keywords(parameters: tuple[ir.Parameter, ...], given: Arguments) -> Value:
    named = {parameter.name for parameter in parameters if not parameter.gathers}
    entries: dict[Key, Value] = {key: value for key, value in given.keywords.items() if key not in named}
    if given.spread_keywords is None:
        return containers.mapping(entries)
    return containers.updated(given.spread_keywords, containers.mapping(entries))


def _unnamed(
    frame: Frame, function: FunctionInfo, parameter: ir.Parameter, offset: int, given: Arguments
) -> Value:
    """A parameter that only a spread, or its default, can supply."""
    value = NOTHING
    if given.spread is not None and not parameter.keyword_only:
        value = frame.item(given.spread, offset)
    if given.spread_keywords is not None:
        by_name = frame.item(given.spread_keywords, parameter.name)
        # A wrapper's first arguments, the instance and the request, come by position and keep their types.
        is_known = parameter.name in frame.libraries.parameters or not (by_name.flows or by_name.types)
        if not (is_known and value.home and offset <= 1):
            value = join(value, by_name)
    if parameter.default is None:
        return UNKNOWN if value is NOTHING else value
    if isinstance(parameter.default, ir.Const):
        return join(value, constant(parameter.default.value))
    return join(value, frame.lookup.outside_functions(function.module, parameter.default))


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
        self._leads = given.leads
        self.guesses, self._tracked = (
            given.guesses,
            dict.fromkeys([*given.leads, *[index for index, _ in given.tracked]]),
        )

    def run(self) -> Value:
        """Brings the arguments to the callee's sinks, makes its changes, and gives its result."""
        frame, summary = self.frame, self.summary
        frame.has_called(self.function, summary, self.inputs)
        frame.effort += 1 + len(summary.hits) // 4
        if summary.hits and not frame.follows_labels:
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
            return own_copy(summarised, self._fill(summarised.text))
        alias, flows = NOTHING, Flows()
        self.frame.effort += len(summarised.flows)
        for flow in summarised.flows:
            if flow.exact and isinstance(flow.root, int):
                alias = join(alias, self._alias(flow, None))
            else:
                flows = union(flows, self._flows(self._as_chosen(flow), None))
        home = summarised.home
        if home and isinstance(index := home[0], int):
            alias, home = self._input((index, home[1])) if alias is NOTHING else alias, None
        fields = summarised.fields and {key: self.value(inner) for key, inner in summarised.fields.items()}
        text = self._fill(summarised.text)
        if alias is NOTHING:
            own = replace(summarised, flows=flows, text=text, facts=None, home=home)
            return with_fields(own, fields) if fields else own

        is_only_the_input = len(summarised.text) == 1 and not summarised.text.isascii() and not flows
        if not is_only_the_input and not (alias.consts == summarised.consts == SURELY_A_SCHEMA):
            alias = join(alias, Value(flows, summarised.types, text=text))
        alias = replace(alias, firm=False, types=alias.types or summarised.types)
        if not (alias.form or alias.types) and summarised.form and summarised.form is ir.Form.MAP:
            alias = replace(alias, form=summarised.form)
        return _overlaid(alias, fields) if fields else alias

    def _as_chosen(self, flow: Flow) -> Flow:
        """Which piece a helper cuts out may depend on its other arguments. A check is of one piece."""
        if not flow.cut or flow.part == WHOLE or not isinstance(flow.root, int):
            return flow
        others = [
            value.consts or self.line
            for index, value in enumerate(self.inputs[: len(self.function.code.parameters)])
            if index != flow.root
            and index >= self.function.takes_receiver
            and not (value.types or value.form)
        ]
        return flow.derived(tuple(others)) if others else flow

    def _input(self, source: Input) -> Value:
        index, path = source
        if not path:
            return self.inputs[index]
        if source not in self._read:
            owner, key = self._input((index, path[:-1])), places.as_given(path[-1], self.inputs, self.line)
            if (leading := strings.leading(owner, key)) is not None:
                return leading
            absent = owner is NOTHING or (owner.closed and containers.item(owner, key) is NOTHING)
            self._read[source] = NOTHING if absent else members.read(self.frame, owner, key, self.line)
        return self._read[source]

    def _carried(self, source: Input) -> Flows:
        if source not in self._deep:
            self._deep[source] = (
                as_leads(flow for index in self._tracked for flow in each_flow(self.inputs[index]))
                if source[0] == ANY_INPUT
                else carried(self._input(source))
            )
        return self._deep[source]

    def _fill(self, text: str) -> str:
        return text if text.isascii() else affixes.fill(text, self._text_of)

    def _text_of(self, placeholder: int) -> str:
        sources = self.summary.placeholders
        return self._input(sources[placeholder]).text if placeholder < len(sources) else INPUT_HOLE

    def _more_guesses(self, flow: Flow) -> int:
        return LEAD if flow.guesses == LEAD else flow.guesses - self.guesses

    def _alias(self, flow: Flow, step: Step | None) -> Value:
        assert isinstance(flow.root, int)
        actual = self._input((flow.root, flow.path))
        more_guesses = self._more_guesses(flow)
        if not (flow.marks or flow.trail or step or more_guesses) or not (actual.flows or actual.fields):
            return actual

        def carried_on(own: Flow) -> Flow | None:
            guesses = min(own.guesses + more_guesses, LEAD)
            if guesses == LEAD and not own.is_remote:
                return None
            return replace(
                own,
                marks=_marks(own, flow),
                guesses=guesses,
                trail=(own.trail, (step, self._as_followed(flow, own).trail)),
            )

        return map_flows(actual, carried_on)

    def _flows(self, flow: Flow, step: Step | None) -> list[Flow]:
        if not isinstance(flow.root, int):
            filled = replace(flow, prefix=self._fill(flow.prefix), suffix=self._fill(flow.suffix))
            return [guards.checked(filled, self.frame.state.checks)]
        more_guesses = self._more_guesses(flow)
        actual = credible(self._carried((flow.root, flow.path)), more_guesses)
        if not actual:
            return []
        given = self._input((flow.root, flow.path)) if more_guesses > 0 and flow.guesses < LEAD else UNKNOWN
        flow = replace(
            flow, prefix=self._fill(flow.prefix), suffix=self._fill(flow.suffix), guesses=more_guesses
        )
        if given.form and containers.is_partly_input(given):
            flow = flow.through(BLURRED)  # An unknown call was given all its entries.
        return [continued(own, self._as_followed(flow, own), step) for own in actual]

    def _as_followed(self, flow: Flow, own: Flow) -> Flow:
        """A likely flow that was followed only as a lead had too many others around it."""
        is_demoted = own.guesses < limits.GUESSES and flow.root in self._leads and flow.guesses >= LEAD
        return flow.through(BLURRED) if is_demoted else flow

    def _hit(self, step: Step) -> None:
        frame = self.frame
        checked = {root for root, _, _ in frame.state.checks}
        is_plain = not (frame.state.dead or AMBIENT in frame.state.checks)
        for at, flows in self.summary.hits.items():
            # In a large program most are the callee's own input, which merely passes by on its way up.
            if is_plain and all(_passes_by(flow, checked) for flow in flows):
                known = frame.summary.hits.get(at)
                frame.summary.hits[at] = flows if known is None else union(known, flows)
            elif isinstance(at, Sink) and at.shape:
                for flow in flows:
                    is_an_input = flow.exact and isinstance(flow.root, int)
                    value = self._alias(flow, step) if is_an_input else Value(tuple(self._flows(flow, step)))
                    sinks.reach(frame, at, value)
            elif arrived := [own for flow in flows for own in self._flows(flow, step)]:
                frame.hit(at, tuple(arrived))

    def _checks(self, summarised: Checks) -> Checks:
        passed: Checks = {}
        for identity, marks in summarised.items():
            root, path, part = identity
            if isinstance(root, int) and part != WHOLE:
                continue
            own = (
                guards.checks_on(self._input((root, path)), *marks)
                if isinstance(root, int)
                else {identity: marks}
            )
            passed = guards.both(passed, own)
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
            is_shared = old.home and isinstance(old.home[0], Cell)
            for key, value in fields.items():
                # The callee has left its own input with the class already.
                if is_shared or index or _is_from_inputs(self.summary.writes[index][key]):
                    places.share(frame, old, key, value)
            self.inputs[index] = _overlaid(UNKNOWN if old is NOTHING else old, fields)
            places.write_back(frame, self.places[index], old, self.inputs[index])
        code = self.function.code
        names = (*(parameter.name for parameter in code.parameters), *code.captures) if rebound else ()
        for name, place in zip(names, self.places, strict=False):
            if isinstance(place, ir.Name) and name in rebound:
                frame.set_variable(place.name, rebound[name])
            elif isinstance(place, ir.Op | ir.Global) and name in rebound:
                frame.assign(place, rebound[name])
            elif name in rebound:
                places.write_back(frame, place, UNKNOWN, rebound[name])


def _is_from_inputs(value: Value) -> bool:
    if value.home or any(type(flow.root) is int for flow in value.flows):
        return True
    return any(map(_is_from_inputs, value.fields.values())) if value.fields else False


def _passes_by(flow: Flow, checked: set[Root]) -> bool:
    root = flow.root
    return type(root) is not int and flow.prefix.isascii() and flow.suffix.isascii() and root not in checked


def own_copy(summarised: Value, text: str) -> Value:
    """Two calls give two objects, so a write to one is none to the other."""
    is_an_object = summarised.types or summarised.fields is not None
    return replace(summarised, text=text) if is_an_object or text is not summarised.text else summarised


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
        prefix=second.prefix if second.cut else affixes.clip(second.prefix + first.prefix),
        suffix=second.suffix if second.cut else affixes.clip(first.suffix + second.suffix),
        cut=first.cut or second.cut,
        marks=_marks(first, second),
        guesses=min(first.guesses + second.guesses, LEAD),
        is_remote=first.is_remote,
        trail=(first.trail, (step, second.trail)),
    )


def _marks(first: Flow, second: Flow) -> tuple[Mark, ...]:
    if not second.marks or not any(mark.kind in _DEPENDS_ON_THE_PAST for mark in second.marks):
        return then(first.marks, second.marks)
    for mark in second.marks:
        first = first.marked(guards.as_it_applies(first, mark))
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
