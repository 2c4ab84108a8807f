"""Holds a value to a schema: what comes out of it, and what is then known of what went in."""

from collections.abc import Callable, Iterator
from functools import reduce

from msgspec.structs import replace

from probata.catalog.models import SchemaCheck
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.flow.domain import containers, guards
from probata.flow.domain.schema import Schema
from probata.flow.domain.taint import MERGED, Flow, Key, Path
from probata.flow.domain.values import UNKNOWN, Checks, Instance, Value, map_flows, marked, with_fields
from probata.flow.interpret import members
from probata.flow.interpret.elements import each_of
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import schemas
from probata.flow.models.method_operations import is_function
from probata.program.entities import ClassInfo

NO_FAILURE = say("the failures that validators have recorded are looked at")
"""The note of the mark that lets a schema's advice hold."""


def validated(frame: Frame, model: SchemaCheck, rules: Value, subject: Value, call: Arguments) -> Value:
    line = call.line
    if model.recorded:
        mark = frame.mark(MarkKind.WEAK, line, NO_FAILURE)
        parts = (members.read(frame, subject, part, line) for part in model.recorded)
        return Value(facts=(guards.gather((flow, mark) for part in parts for flow in part.flows), {}))
    subject = members.read(frame, subject, model.part, line) if model.part else subject
    if model.part and is_function(rules):
        return frame.call(rules, Arguments(line, line, [subject]))
    if not (subject.flows or subject.fields):
        return subject if model.doubted else UNKNOWN
    schema = _schema(frame, rules, line)
    if model.doubted:
        return replace(_applied(frame, schemas.in_doubt(schema), subject, line), types=subject.types)
    passed = checks(frame, schema, subject, line)
    result = _applied(frame, _unmarked(schema) if model.even_if_failed else schema, subject, line)
    if model.even_if_failed:
        passed = guards.both(passed, checks(frame, schema, result, line, converted=True))
    passed = {} if _is_one_of_several(subject) else passed
    if rules.home and model.success and model.value in frame.function.code.mentions:
        # A shared helper hands back what it validated, and on other ways the input itself beside an error.
        _put_in_doubt(frame, subject, line, lambda flow: flow.guessed(1).through(MERGED))
    elif _is_one_of_several(subject):
        _put_in_doubt(frame, subject, line, lambda flow: flow)
    if model.throws:
        frame.state.assume({} if model.is_async and call.is_unawaited else passed)
        return result
    if not model.value:
        return UNKNOWN if model.is_async and call.is_unawaited else Value(facts=(passed, {}))
    fields: dict[Key, Value] = {model.value: result}
    fields |= {model.success: Value(facts=(passed, {}))} if model.success else {}
    fields |= {model.error: Value(facts=({}, passed))} if model.error else {}
    return with_fields(UNKNOWN, fields)


def _schema(frame: Frame, rules: Value, line: int) -> Schema:
    owners = [kind.of for kind in rules.types if type(kind) is Instance and isinstance(kind.of, ClassInfo)]
    if owners:
        return reduce(Schema.either, [schemas.of_class(frame, owner) for owner in owners])
    return Schema() if rules.flows else schemas.read(frame, rules, line)


def _unmarked(schema: Schema) -> Schema:
    return Schema().with_fields({key: _unmarked(inner) for key, inner in schema.fields})


def _applied(frame: Frame, schema: Schema, value: Value, line: int) -> Value:
    if not (value.flows or value.fields):
        return value
    if schema.each:
        return containers.sequence_of(_applied(frame, schema.each, each_of(frame, value, line), line))
    whole = reduce(marked, map(frame.narrowing, schema.marks), replace(value, home=None))
    fields = {key: _applied(frame, inner, frame.item(value, key), line) for key, inner in schema.fields}
    return with_fields(whole, (whole.fields or {}) | fields) if fields else whole


def checks(frame: Frame, schema: Schema, value: Value, line: int, *, converted: bool = False) -> Checks:
    """What holds of a value that fits. `converted`: what the schema gives back has taken its place."""

    def passed(schema: Schema, value: Value) -> Iterator[tuple[Flow, Mark]]:
        if schema.converts and not converted and not schema.fields:
            return
        for key, inner in schema.fields:
            yield from passed(inner, members.read(frame, value, key, line))
        for mark in () if schema.fields else schema.marks:
            yield from ((flow, frame.narrowing(mark)) for flow in value.flows)

    return guards.gather(
        pair for place in schema.places for pair in passed(schema, _at(frame, value, place, line))
    )


def _at(frame: Frame, value: Value, place: Path, line: int) -> Value:
    return reduce(lambda holder, key: members.read(frame, holder, key, line), place, value)


def _is_one_of_several(subject: Value) -> bool:
    """As in `isGet ? query : body`, where to check the one says nothing of the other."""
    return len({(flow.root, flow.path) for flow in subject.flows}) > 1


def _put_in_doubt(frame: Frame, subject: Value, line: int, weaken: Callable[[Flow], Flow]) -> None:
    """In every variable that holds it."""
    mark = frame.mark(MarkKind.CONDITIONAL, line, say("a schema checks it on some ways"))
    given = {(flow.root, flow.path, flow.part) for flow in subject.flows}

    def doubted(flow: Flow) -> Flow:
        return weaken(flow).marked(mark) if (flow.root, flow.path, flow.part) in given else flow

    frame.state.variables.update(
        {name: map_flows(one, doubted) for name, one in frame.state.variables.items()}
    )
