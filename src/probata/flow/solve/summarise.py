"""Works out one function's summary: gives it symbolic inputs, runs it, and reads off what it did."""

from functools import partial, reduce

from msgspec.structs import replace

from probata.core import limits
from probata.core.ir import Form, FunctionKind
from probata.core.steps import StepKind
from probata.flow.domain import bounds, containers, guards
from probata.flow.domain.state import either_value, merge_all
from probata.flow.domain.summary import ITS_MODE, ITS_TRUTH, Exit, Input, Registration, Summary
from probata.flow.domain.taint import LEAD, WHOLE, Flow, Source
from probata.flow.domain.union import ranked
from probata.flow.domain.values import (
    UNKNOWN,
    YIELDED,
    Checks,
    Instance,
    Type,
    Value,
    constant,
    detached,
    each_flow,
    flattened,
    has_flows,
    is_crowded,
    is_own_object,
    join_all,
    map_flows,
    thinned,
    with_fields,
)
from probata.flow.interpret import names
from probata.flow.interpret.contexts import settled_captures
from probata.flow.interpret.escapers import in_some_ways
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.interpret.invocation import Invocation
from probata.flow.interpret.statements import Departure, Interpreter
from probata.flow.interpret.typed_values import enforced
from probata.flow.models import declared
from probata.program.entities import FunctionInfo


def summarise(frame: Interpreter) -> None:
    function, summary = frame.function, frame.summary
    code = function.code
    frame.inputs = [*(parameter.name for parameter in code.parameters), *code.captures]
    initial = [
        _input(frame, (index, ()), parameter_types(frame, function, index))
        for index in range(len(frame.inputs))
    ]
    for index, one in enumerate(code.parameters):
        initial[index] = enforced(frame, initial[index], one.declared, one.name, code.line)
    frame.state.variables.update(zip(frame.inputs, initial, strict=True))
    frame.run(code.body)
    _without_settled_needs(frame)

    summary.size = min(1 + frame.steps + sum(frame.sizes.values()), limits.FRAMEWORK_CALL_TREE)
    summary.effort = frame.effort
    departures = frame.departures
    if not frame.state.ended:
        departures.append(Departure(frame.state, constant(None), code.end_line, code.end_line))
    live = [departure for departure in departures if departure.state.dead is None]
    summary.returns = bool(departures or frame.yielded)
    if function.is_callable:
        _read_result(frame, departures)
        _read_checks(summary, live)
        _read_writes(frame, initial, live)
    if frame.closures or summary.registrations or not function.is_callable or function.has_classes:
        if departures:
            frame.state = merge_all([departure.state for departure in departures])
        frame.state.ended = False
        _leave_behind(frame)
    if code.captures and not function.is_callable:
        _read_variables(frame, dict(zip(frame.inputs, initial, strict=True)))
    summary.is_self_contained = _is_self_contained(summary, function)


def _is_self_contained(summary: Summary, function: FunctionInfo) -> bool:
    result = summary.result
    if summary.hits or summary.writes or summary.validates or summary.facts:
        return False
    if summary.rebinds and not summary.rebinds.keys() <= set(function.code.captures):
        return False
    if result.flows or result.fields or result.home or not result.text.isascii():
        return False
    return all(
        index < function.takes_receiver or needs <= {ITS_TRUTH, ITS_MODE}
        for (index, _), needs in summary.needs.items()
    )


def _input(frame: Frame, source: Input, types: tuple[Type, ...] = ()) -> Value:
    index, path = source
    if source in frame.tracked:
        flow = Flow(index, path, guesses=frame.context.guesses, is_remote=frame.context.is_remote)
        return frame.as_known(Value((flow,), types, home=source))
    value = frame.untracked(source)
    if not path and index in frame.context.leads:
        value = Value((Flow(index, guesses=LEAD, is_remote=True),), home=source)
    value = replace(value, types=types) if types else value
    value = frame.as_known(value) if frame.given else value
    if not frame.tracked:
        return value
    inside = [inner[len(path)] for at, inner in frame.tracked if at == index and inner[: len(path)] == path]
    return (
        with_fields(value, {key: _input(frame, (index, (*path, key))) for key in inside}) if inside else value
    )


def parameter_types(frame: Frame, function: FunctionInfo, index: int) -> tuple[Type, ...]:
    if index >= len(function.code.parameters):
        return held.types if (held := _settled(frame, function, index)) else ()
    parameter = function.code.parameters[index]
    if index == 0 and function.takes_receiver and function.owner and not parameter.gathers:
        is_class = function.code.kind is FunctionKind.CLASS_METHOD
        return (function.owner if is_class else Instance(function.owner, or_subclass=True),)
    if parameter.declared is not None:
        annotation = frame.lookup.outside_functions(function.module, parameter.declared)
        if kinds := declared.instances(frame.libraries, annotation):
            return kinds
    rows = names.rows_here(frame, frame.libraries.parameters.get(parameter.name))
    return (Instance(rows[0].type),) if rows else ()


def _settled(frame: Frame, function: FunctionInfo, index: int) -> Value | None:
    """A captured variable as its maker leaves it. It is UNKNOWN while the maker is still being worked out."""
    name = function.code.captures[index - len(function.code.parameters)]
    maker = settled_captures(function).get(name)
    return (frame.lookup.variable(maker, name) or UNKNOWN) if maker else None


def _without_settled_needs(frame: Frame) -> None:
    """A caller is asked for a type only where the maker itself is given it."""
    function, needs = frame.function, frame.summary.needs
    for index, path in list(needs) if settled_captures(function) else ():
        held = _settled(frame, function, index) if index >= len(function.code.parameters) else None
        if held and (held is UNKNOWN or (held.types and not (path and frame.tracked))):
            del needs[index, path]


def _read_result(frame: Interpreter, departures: list[Departure]) -> None:
    code, summary = frame.function.code, frame.summary
    outcomes = []
    for state, value, line, end_line in departures:
        if value.flows or value.fields:
            summary.exits.append(Exit(line, end_line, either_value([(state.dead, value)]), state.checks))
            value = map_flows(
                value, partial(Flow.through, step=frame.step(line, StepKind.RETURNED, code.name))
            )
        outcomes.append((state.dead, value))
    result = enforced(frame, either_value(outcomes), code.returns, code.name, code.line)
    if result.flows and len(outcomes) > 1:
        result = in_some_ways(result, [value for dead, value in outcomes if not dead])
    if frame.yielded:
        summary.exits += [replace(one, value=containers.sequence_of(one.value)) for one in frame.yielded]
        result = replace(
            containers.sequence_of(join_all(one.value for one in frame.yielded)), types=(YIELDED,)
        )
    elif code.returns is not None and not result.types and not result.form:
        annotation = frame.lookup.outside_functions(frame.module, code.returns)
        result = replace(result, types=declared.instances(frame.libraries, annotation))
    # A subclass that the project does not hold may return something else.
    summary.result = replace(
        _bounded(result, summary),
        facts=None,
        firm=result.firm and not frame.function.takes_receiver,
    )


def _read_checks(summary: Summary, departures: list[Departure]) -> None:
    if not any(departure.state.checks or departure.value.facts for departure in departures):
        return
    summary.validates = _for_callers(
        reduce(guards.either, [departure.state.checks for departure in departures])
    )

    def facts(values: list[Value]) -> tuple[Checks, Checks] | None:
        ways = zip((departure.state.checks for departure in departures), values, strict=True)
        if_true, if_false = (
            guards.since(_for_callers(side), summary.validates) for side in guards.by_outcome(ways)
        )
        return (if_true, if_false) if if_true or if_false else None

    results = [departure.value for departure in departures]
    summary.facts = facts(results)
    # In `return False, "bad name"` the verdict is the first of several results.
    if all(result.form is Form.TUPLE for result in results) and (
        verdict := facts([containers.item(result, 0) for result in results])
    ):
        first = replace(containers.item(summary.result, 0), facts=verdict)
        summary.result = containers.with_item(summary.result, 0, first)


def _for_callers(passed: Checks) -> Checks:
    """The checks on things that a caller can name."""
    return {
        (root, path, part): marks
        for (root, path, part), marks in passed.items()
        if isinstance(root, Source) or (isinstance(root, int) and part == WHOLE)
    }


def _read_writes(frame: Interpreter, initial: list[Value], departures: list[Departure]) -> None:
    ends = [departure.state.variables for departure in departures]
    for index, (name, start) in enumerate(zip(frame.inputs, initial, strict=True)):
        finals = [variables[name] for variables in ends]
        if name in frame.function.code.rebinds and any(final is not start for final in finals):
            frame.summary.rebinds[name] = replace(join_all(finals), firm=False)
        elif finals.count(start) < len(finals) and any(final.fields is not start.fields for final in finals):
            changed = join_all(final if final.home == start.home else start for final in finals)
            before = start.fields or {}
            written = {
                key: value for key, value in (changed.fields or {}).items() if value is not before.get(key)
            }
            if index == 0:
                frame.summary.fields = written
            # What depends on no argument, and carries nothing, is known from the class without any call.
            effects = {
                key: _loose(value)
                for key, value in written.items()
                if key in before or start.flows or _depends_on_the_call(value) or (index and value.types)
            }
            if effects:
                after = with_fields(Value(types=start.types), effects)
                frame.summary.writes[index] = _bounded(after, frame.summary).fields or {}


def _read_variables(frame: Interpreter, initial: dict[str, Value]) -> None:
    """What a script leaves to the code that includes it, where that depends on what it was given."""
    frame.summary.rebinds = {
        name: _loose(value)
        for name, value in frame.state.variables.items()
        if value is not initial.get(name) and (name in initial or _depends_on_the_call(value))
    }


def _depends_on_the_call(value: Value) -> bool:
    if (
        value.flows
        or (value.home and not value.home[1])
        or (len(value.text) > 1 and not value.text.isascii())
    ):
        return True
    return any(map(_depends_on_the_call, value.fields.values())) if value.fields else False


def _bounded(value: Value, summary: Summary) -> Value:
    """Every caller pays for each field and each flow."""
    if not value.fields:
        return value
    if value.weight > limits.SUMMARY_WEIGHT:
        if is_own_object(value):
            # An application object has always read its settings, which all who ask for it would carry.
            value = map_flows(value, lambda flow: flow if flow.is_remote or type(flow.root) is int else None)
        value = with_fields(value, {key: _shallow(inner) for key, inner in (value.fields or {}).items()})
    if summary.is_a_framework and is_own_object(value):
        spare = set(ranked(each_flow(replace(value, flows=())))[limits.FRAMEWORK_FLOWS :])
        if spare:
            bounds.widened("call trees")
            return thinned(map_flows(value, lambda flow: _as_lead(flow) if flow in spare else flow))
    return thinned(value) if is_crowded(value, limits.SUMMARY_FLOWS) else value


def _as_lead(flow: Flow) -> Flow | None:
    return flow.as_lead() if flow.is_remote else None


def _shallow(value: Value) -> Value:
    return flattened(value) if value.weight > 2 else value


def _loose(value: Value) -> Value:
    return replace(value, firm=False) if value.firm else value


def _leave_behind(frame: Interpreter) -> None:
    """What outlives the call: handlers, variables that others read, and closures to be called later."""
    summary = frame.summary
    registered = {kind for registration in summary.registrations for kind in registration.handler.types}
    for function, called in list(frame.closures.items()):
        if called or function in registered:
            continue
        closure = frame.closure_of(function)
        # One that has captured no input does the same as it does where its maker is given none.
        if not (frame.tracked or frame.context.leads) or has_flows(closure):
            arguments = Arguments(function.code.line, function.code.line, spread=UNKNOWN)
            Invocation(frame, function, closure, None, arguments).run()
    summary.registrations = [
        Registration(
            one.registrar, detached(_as_it_ends(frame, one.handler)), tuple(map(detached, one.before))
        )
        for one in summary.registrations
    ]
    if not frame.function.is_callable or frame.function.has_classes:
        summary.scope = {name: detached(value) for name, value in frame.state.variables.items()}
    else:
        captured = {name for function in frame.closures for name in function.code.captures}
        variables = frame.state.variables.items()
        summary.scope = {name: Value(types=value.types) for name, value in variables if name in captured}


def _as_it_ends(frame: Interpreter, handler: Value) -> Value:
    """A handler sees its captured variables as they are when the function that made it has ended."""
    own = [kind for kind in handler.types if isinstance(kind, FunctionInfo) and kind in frame.closures]
    return join_all(map(frame.closure_of, own)) if len(own) == len(handler.types) else handler
