"""What a route's schemas and middleware have made sure of by the time that its handler runs."""

from collections.abc import Iterator
from functools import reduce

from msgspec.structs import replace

from probata.catalog.models import EntryModel
from probata.core import ir
from probata.core.marks import Mark
from probata.flow.domain import containers, guards
from probata.flow.domain.schema import Schema
from probata.flow.domain.taint import Flow
from probata.flow.domain.values import UNKNOWN, Checks, Value, map_flows, tainted, typed
from probata.flow.interpret import members, names
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.interpret.lookup import Lookup
from probata.flow.interpret.statements import Interpreter
from probata.flow.models import schema_checks, schemas
from probata.program.entities import FunctionInfo, Symbol

_NEXT = Symbol("<next>")


def pass_through(frame: Frame, entry: EntryModel, before: tuple[Value, ...], given: list[Value]) -> Checks:
    """Assumes their checks. It gives those that hold only where the program looks at recorded failures."""
    line, advice = frame.function.code.line, Checks()
    request = given[0]
    if entry.validated_as:
        request = tainted((names.source_flow(frame, "remote", entry.validated_as, line),))
        if not any(map(schemas.holds_one, before)):
            frame.state.assume(schema_checks.checks(frame, schemas.unread(frame, line), request, line))
    for layer in _layers(before):
        if len(layer.types) == 1 and isinstance(function := layer.types[0], FunctionInfo):
            passed = _Middleware(frame.lookup, function).checks(layer, given)
            frame.state.assume(passed or _by_captured_schemas(frame, entry, layer, request))
        elif schemas.holds_one(layer):
            schema = schemas.read(frame, layer, line)
            frame.state.assume(schema_checks.checks(frame, schema, request, line, converted=True))
            advised = Schema(schema.advice, places=schema.places)
            advice = guards.both(advice, schema_checks.checks(frame, advised, request, line))
    if passed := frame.state.checks:  # An argument may be the input itself.
        given[:] = [map_flows(value, lambda flow: guards.checked(flow, passed)) for value in given]
    return advice


def take_advice(frame: Frame, advice: Checks) -> None:
    def advised(flow: Flow) -> Flow:
        is_heeded = any(mark.note == schema_checks.NO_FAILURE for mark in flow.marks)
        return guards.checked(flow, advice) if is_heeded else flow

    for at, flows in frame.summary.hits.items() if advice else ():
        frame.summary.hits[at] = tuple(map(advised, flows))


def _layers(values: tuple[Value, ...] | list[Value]) -> Iterator[Value]:
    for value in values:
        yield from _layers(containers.positions(value)) if containers.is_sequence(value) else [value]


def _by_captured_schemas(frame: Frame, entry: EntryModel, layer: Value, request: Value) -> Checks:
    """A middleware was made from a schema, and how it applies that could not be followed."""
    line, passed = frame.function.code.line, Checks()
    for captured in filter(schemas.holds_one, _layers(list((layer.fields or {}).values()))):
        schema = schemas.read(frame, captured, line)
        schema = schemas.in_doubt(schema.marked(schema.advice))
        if schema.places == ((),) and dict(schema.fields).keys().isdisjoint(entry.parts):
            schema = replace(schema, places=tuple([(part,) for part in entry.parts]))
        passed = guards.both(passed, schema_checks.checks(frame, schema, request, line))
    return passed


class _Middleware(Interpreter):
    """Runs one on the request itself, and notes what holds wherever it may hand the request on."""

    def __init__(self, lookup: Lookup, function: FunctionInfo) -> None:
        super().__init__(lookup, function)
        self._ways: list[Checks] = []
        self._request = UNKNOWN

    def checks(self, closure: Value, given: list[Value]) -> Checks:
        code = self.function.code
        if len(code.parameters) != len(given) + 1:
            return {}
        self._request = given[0]
        self.inputs = [parameter.name for parameter in code.parameters]
        self.state.variables.update({name: self.item(closure, name) for name in code.captures})
        self.state.variables.update(zip(self.inputs, [*given, typed(_NEXT)], strict=True))
        self.run(code.body)
        return reduce(guards.either, self._ways) if self._ways else {}

    def _called(self, callee: ir.Expr, subject: Value, call: Arguments) -> Value:
        if _NEXT in subject.types:
            hands_on = all(value.consts == (None,) for value in call.values())  # Given an error, it does not.
        else:
            hands_on = any(map(_holds_next, (subject, *call.values())))
        if hands_on and not self.state.dead:
            rewritten = self._rewritten(self._request, self.state.variables[self.inputs[0]])
            self._ways.append(guards.both(self.state.checks, guards.gather(rewritten)))
        return super()._called(callee, subject, call)

    def _rewritten(self, raw: Value, now: Value) -> Iterator[tuple[Flow, Mark]]:
        """The marks of what it has put in the place of a field of the request."""
        for key, inner in (now.fields or {}).items():
            yield from self._rewritten(members.read(self, raw, key, self.function.code.line), inner)
        if not now.fields and len(now.flows) == len(raw.flows) == 1 and raw.flows[0].path:
            inborn = {mark.kind for mark in raw.flows[0].marks}
            yield from ((raw.flows[0], mark) for mark in now.flows[0].marks if mark.kind not in inborn)


def _holds_next(value: Value) -> bool:
    return _NEXT in value.types or any(map(_holds_next, (value.fields or {}).values()))
