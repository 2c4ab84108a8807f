"""Applies a library's model to a call: its sinks, its result and what it checks."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from probata.catalog.models import Callback, CallModel, Render, RouteModel, Slot
from probata.core.marks import Cause, Mark, MarkKind
from probata.core.messages import Message
from probata.core.steps import StepKind
from probata.flow.domain import affixes, containers, guards
from probata.flow.domain.summary import ITS_TYPE, Exposure, Registration, Sink
from probata.flow.domain.taint import BLURRED, GUESSED, Flows, credible
from probata.flow.domain.union import union
from probata.flow.domain.values import (
    ANY,
    UNKNOWN,
    WRITTEN,
    Instance,
    Registrar,
    Value,
    all_flows,
    join,
    marked,
    tainted,
    texts_of,
    typed,
    with_fields,
)
from probata.flow.interpret import members, names, places, pointers
from probata.flow.interpret.elements import each_of
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import (
    addresses,
    clients,
    container_operations,
    guard_operations,
    json_schemas,
    method_operations,
    option_operations,
    outputs,
    schema_checks,
    schemas,
    sinks,
    text_operations,
    url_operations,
    validation,
    view_operations,
)
from probata.flow.models.slots import argument_is, holds, parsed_slot, select

_OPERATIONS = (
    text_operations.OPERATIONS
    | method_operations.OPERATIONS
    | option_operations.OPERATIONS
    | guard_operations.OPERATIONS
    | container_operations.OPERATIONS
    | url_operations.OPERATIONS
    | view_operations.OPERATIONS
    | addresses.OPERATIONS
)
_WITHOUT_OPERANDS = container_operations.WITHOUT_OPERANDS | {"object", "build", "empty-text"}


def call_library(frame: Frame, name: str, rows: Sequence[CallModel], call: Arguments) -> Value:
    """Every row that holds takes effect, in the order of the file."""
    result: Value | None = None
    held: list[CallModel] = []
    for row in rows:
        if row.covers and call.receiver:  # Its declared type does not say how it was set up.
            frame.need(call.receiver, ITS_TYPE)
        if (row.when or row.only) and not holds(frame, row, call):
            continue
        excused = bool(row.unless) and any(
            argument_is(frame, call, *test, surely=True) for test in row.unless.items()
        )
        if row.sink or row.flag:
            if not excused:
                _report(frame, row, call, None)
            elif row.because:
                _report(frame, row, call, frame.mark(MarkKind.SAFE, call.line, Message(row.because)))
        if not excused:
            held.append(row)
            if row.unescapes:
                frame.summary.unescaped.add(row.unescapes)
            if row.render:
                return _render(frame, row, row.render, name, call)
            result = _result(frame, row, name, call) if result is None else result

    if result is None:
        is_source = any(row.source for row in held)
        result = UNKNOWN if is_source else passed_through(call, opaque=not any(row.effect for row in held))
    for row in held:
        if row.source or row.returns or row.effect or row.guard or row.becomes or row.then or row.exits:
            result = _with_effects(frame, row, name, call, result)
        if row.validates:
            data = next(iter(select(frame, call, row.validates.data)), None)
            result = validation.validate(frame, row.validates, call, data, result)
        if row.covers:
            clients.cover(
                frame, call, row.covers, names.effect_mark(frame, row.covers, call.line, _subject(name))
            )
        if row.fills is not None and (flows := all_flows(result)):
            _fill(frame, call, row.fills, Value(flows))
        if row.overwrites is not None:
            _overwrite(frame, call, row.overwrites, result)
            result = result if row.returns == "self" else UNKNOWN
        if row.decodes is not None or row.hands or row.results > 1:
            result = _handed_over(frame, row, call, result)
    return result


def _handed_over(frame: Frame, row: CallModel, call: Arguments, result: Value) -> Value:
    if row.results > 1:
        return outputs.several(frame, result, row.results)
    if row.hands:
        outputs.hand(frame, call, row.hands, result)
    else:
        outputs.decode(frame, call, select(frame, call, row.decodes), result)
    return Value(types=result.types) if result.types else UNKNOWN


def _overwrite(frame: Frame, call: Arguments, slot: Slot, content: Value) -> None:
    first, onward, _ = parsed_slot(slot)
    for position in range(first or 0, len(call.positional))[: None if onward else 1]:
        piece = frame.item(content, position) if onward else content
        pointers.write(frame, call.places.get(position), piece, call.line)


def _fill(frame: Frame, call: Arguments, slot: Slot, content: Value) -> None:
    place = call.receiver_place if slot == "self" else call.places.get(slot)
    for holder in select(frame, call, slot):
        key = ANY if holder.form else WRITTEN
        places.write_item(frame, place, holder, key, join((holder.fields or {}).get(key, content), content))


def passed_through(call: Arguments, *, opaque: bool = True) -> Value:
    """Whatever the receiver and the arguments carry, the result may."""
    return _derived(
        call.values() if call.receiver is None else [call.receiver, *call.values()], call, opaque=opaque
    )


def _derived(values: list[Value], call: Arguments, *, opaque: bool) -> Value:
    flows: Flows = ()
    for value in values:
        if value.flows or value.fields:
            derived = [flow.derived(call.line, opaque) for flow in credible(all_flows(value), opaque)]
            if opaque and containers.is_partly_input(value) and not value.types:
                derived = [flow.through(BLURRED) for flow in derived]
            flows = union(
                flows,
                [one.through(GUESSED) if opaque and (one.prefix or one.suffix) else one for one in derived],
            )
    return tainted(flows)


def _result(frame: Frame, row: CallModel, name: str, call: Arguments) -> Value | None:
    if step := row.schema:
        slots = step.of if isinstance(step.of, tuple) else (step.of,)
        given = [value for slot in slots for value in select(frame, call, slot)]
        given = schemas.pieces(frame, given[0], call.places.get(0)) if given and step.of == 0 else given
        return schemas.built(
            frame, step, name, next(iter(select(frame, call, step.base)), None), given, call.line
        )
    if model := row.applies:
        rules, subject = ([*select(frame, call, slot), UNKNOWN][0] for slot in (model.schema, model.subject))
        return schema_checks.validated(frame, model, rules, subject, call)
    if row.route:
        return _route(frame, row.route, call)
    if row.callback:
        return _call_back(frame, row.callback, call)
    if row.op == "object" and row.operands:
        named = {str(slot).rpartition("|")[2]: select(frame, call, slot) for slot in row.operands}
        lists = {name: [containers.sequence(())] for name in row.lists}
        return with_fields(UNKNOWN, {name: values[0] for name, values in (named | lists).items() if values})
    if row.op:
        given = [value for slot in row.operands for value in select(frame, call, slot)]
        if given:
            place = call.receiver_place if row.operands[0] == "self" else call.places.get(row.operands[0])
            spread = call.spread if row.op == "printf" else None
            given = given[:-1] if spread and given[1:] else given
            call = Arguments(call.line, call.end_line, given[1:], receiver=given[0], receiver_place=place)
            call.spread = spread
        operands = call.positional if call.receiver is None else [call.receiver, *call.positional]
        if operands or row.op in _WITHOUT_OPERANDS or (call.spread and row.op == "join-path"):
            return _OPERATIONS[row.op](frame, operands, call)
    elif row.passes is not None:
        return _derived(
            [value for slot in row.passes for value in select(frame, call, slot)], call, opaque=False
        )
    return None


def _subject(name: str) -> str:
    return f"{name.removesuffix('.<is>').rpartition('.')[2]}()"


def _with_effects(frame: Frame, row: CallModel, name: str, call: Arguments, result: Value) -> Value:
    subject = _subject(name)
    if row.source:
        # Two reads of one request parameter are the same input; two reads of a file or a table are not.
        key = places.source_key(call, row.key) if row.decodes is None else ""
        path = ((key,) if key else ()) if row.source == "remote" else ()
        where = name if row.source == "remote" else f"{name}@{call.line}"
        read = frame.as_known(
            Value(
                (
                    names.source_flow(
                        frame, row.source, where, call.line, path, url="start" if row.url_start else None
                    ),
                )
            )
        )
        result = replace(result, flows=union(result.flows, read.flows))
    if row.returns == "self":
        result = replace(result, types=call.receiver.types if call.receiver else ())
    elif row.returns == "instance":
        frame.need(call.receiver or UNKNOWN, ITS_TYPE)
        result = replace(result, types=members.instance_of(call.receiver or UNKNOWN).types)
    elif row.returns:
        result = replace(result, types=(Instance(row.returns),))
    if row.effect and (result.flows or result.fields):
        result = marked(result, names.effect_mark(frame, row.effect, call.line, subject))
    if row.guard:
        mark = frame.narrowing(names.effect_mark(frame, row.guard, call.line, subject))
        mark = replace(mark, cause=Cause.AS_SENT) if row.guard.as_sent else mark
        passed = guards.gather(
            (flow, mark) for value in select(frame, call, row.guard.arg) for flow in value.flows
        )
        if row.guard.holds == "on-return":
            frame.state.assume(passed)
        elif row.guard.holds == "if-present":
            result = replace(result, facts=(passed, {}))
        elif row.guard.holds == "if-no-error":
            result = outputs.with_an_error(result, passed)
        else:
            result = Value(facts=(passed, {}) if row.guard.holds == "if-true" else ({}, passed))
    if row.becomes and call.receiver:
        places.write_back(
            frame, call.receiver_place, call.receiver, replace(call.receiver, types=(Instance(row.becomes),))
        )
    if row.then:
        frame.excuse(names.effect_mark(frame, row.then, call.line, subject))
    if row.exits:
        frame.state.ended = True
    return result


def _report(frame: Frame, row: CallModel, call: Arguments, defence: Mark | None) -> None:
    if row.flag:
        at = Sink(
            row.flag, frame.function, call.line, call.end_line, given=row.precondition, seldom=row.seldom
        )
        defence = defence or frame.state.dead
        frame.summary.flags[at] = defence and frame.summary.flags.get(at, defence)
    for rule, slot in row.sink.items():
        for value in select(frame, call, slot):
            if (
                not value.consts
                and not defence
                and (not row.text or re.search(row.text, value.text) or value.home)
            ):
                is_local = frame.lookup.rules[rule].local != "never" and not row.only_remote
                exposure = Exposure.EVEN_IF_LOCAL if is_local else Exposure.IF_REMOTE
                frame.summary.exposure = max(frame.summary.exposure, exposure)
            if value.flows or value.fields:
                conditions = (row.shape, row.text, row.precondition, row.input, row.only_remote, row.stored)
                sink = Sink(
                    rule, frame.function, call.line, call.end_line, *conditions, row.seldom, row.dialect
                )
                sink = replace(sink, before=row.before) if row.before else sink
                sinks.reach(frame, sink, marked(value, defence) if defence else value)


def _render(frame: Frame, row: CallModel, model: Render, name: str, call: Arguments) -> Value:
    named = select(frame, call, model.name)
    if model.decorator:
        return sinks.decorator(frame, model, name, call, named)
    contexts = [
        value
        for slot in model.context
        for value in (sinks.keywords_of(call) if slot == "**" else select(frame, call, slot))
    ]
    sinks.render(frame, model, call, named, contexts)
    step = frame.step(call.line, StepKind.RENDERED)
    text = tainted(tuple([flow.through(step) for flow in (_result(frame, row, name, call) or UNKNOWN).flows]))
    return _with_effects(frame, row, name, call, text)


def _route(frame: Frame, route: RouteModel, call: Arguments) -> Value:
    if route.listed and call.positional and containers.is_sequence(call.positional[0]):
        for one in containers.positions(call.positional[0]):
            _route(frame, route, replace(call, positional=[one]))
        return UNKNOWN
    paths = [path for value in select(frame, call, route.path) for path in _paths_of(value)]
    registrar = Registrar(route, tuple(paths), frame.step(call.line))
    handlers = select(frame, call, route.handler)
    enforced = select(frame, call, route.schema)
    if described := {part: one for part, slot in route.described for one in select(frame, call, slot)}:
        enforced.append(json_schemas.of_parts(frame, described, call.line))
    for position, handler in enumerate(handlers):
        register(frame, registrar, handler, (*enforced, *handlers[:position]))
    return (
        handlers[0]
        if len(handlers) == 1 and route.path is None
        else UNKNOWN
        if handlers
        else typed(registrar)
    )


def _paths_of(pattern: Value) -> tuple[str, ...]:
    """Under a base that is a setting, the part that is written out still narrows its own groups."""
    end = affixes.known_end(pattern.text)
    return texts_of(pattern) or ((end,) if "(" in end else ())


def register(frame: Frame, registrar: Registrar, handler: Value, before: tuple[Value, ...] = ()) -> None:
    frame.need(handler, ITS_TYPE)
    if handler.types:
        frame.summary.registrations.append(Registration(registrar, handler, before))
    elif registrar.route.members:
        for key, member in (handler.fields or {}).items():
            paths = [f"{path.rstrip('/')}/{key}" for path in registrar.paths or ("",)]
            is_named = isinstance(key, str) and key.isidentifier()
            register(frame, replace(registrar, paths=tuple(paths)) if is_named else registrar, member, before)
    elif containers.is_sequence(handler):  # A table of routes, each a path and its handler.
        for route in containers.positions(handler):
            listed = replace(registrar, paths=_paths_of(frame.item(route, 0)))
            register(frame, listed, frame.item(route, 1) if route.form else route)


def _call_back(frame: Frame, callback: Callback, call: Arguments) -> Value | None:
    functions = select(frame, call, callback.function)
    if not functions:
        return None
    inner = Arguments(call.line, call.end_line, select(frame, call, callback.arguments))
    inner.positional += [each_of(frame, value, call.line) for value in select(frame, call, callback.each)]
    for spread in select(frame, call, callback.spread):
        inner.add_spread(spread)
    if callback.keywords == "**":
        inner.keywords = call.keywords
    else:
        for spread in select(frame, call, callback.keywords):
            inner.add_spread_keywords(spread)
    result = frame.call(functions[0], inner)
    return containers.sequence_of(result) if callback.each is not None else result
