"""Fills a handler's parameters where a framework goes by their types: each extracts a part of the request."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probata.catalog.models import EntryModel
from probata.core import ir, limits
from probata.core.claims import Origin
from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.core.steps import Step, StepKind
from probata.flow.domain import containers
from probata.flow.domain.taint import Key, Source, flow_from
from probata.flow.domain.values import (
    UNKNOWN,
    WRAPPER,
    Registrar,
    Value,
    all_flows,
    marked,
    typed,
    with_fields,
)
from probata.flow.interpret import members, names
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.interpret.lookup import Lookup
from probata.flow.models import declared
from probata.program.entities import ClassInfo, FunctionInfo, Symbol


def is_sent(
    lookup: Lookup, function: FunctionInfo, parameter: ir.Parameter, entry: EntryModel, at: Registrar | None
) -> bool:
    """Whether the client chooses it: the address names it, or the catalog calls its type a source."""
    if at and entry.named and any(parameter.name in re.findall(entry.named, path) for path in at.paths):
        return True
    annotation = _annotation(lookup, function, parameter)
    return _is_a_source(lookup, (annotation.fields or {}).get(WRAPPER, annotation))


def takes_a_request(lookup: Lookup, function: FunctionInfo) -> bool:
    """It has a parameter that only a framework makes, such as `Json<Order>`."""
    applied = (one for one in function.code.parameters if isinstance(one.declared, ir.Op))
    wrappers = ((_annotation(lookup, function, one).fields or {}).get(WRAPPER, UNKNOWN) for one in applied)
    return any(_is_a_source(lookup, wrapper) for wrapper in wrappers)


def _annotation(lookup: Lookup, function: FunctionInfo, parameter: ir.Parameter) -> Value:
    return lookup.outside_functions(function.module, parameter.declared) if parameter.declared else UNKNOWN


def _is_a_source(lookup: Lookup, annotation: Value) -> bool:
    kinds = (kind for kind in annotation.types if isinstance(kind, Symbol))
    return any(trait.source for kind in kinds for trait in declared.traits(lookup.libraries, kind))


def extractor_of(annotation: Value, methods: tuple[str, ...]) -> FunctionInfo | None:
    """The method by which one of the project's types makes itself."""
    owners = (kind for kind in annotation.types if isinstance(kind, ClassInfo))
    definers = ((owner.definer(name), name) for owner in owners for name in methods)
    return next((definer.method(name) for definer, name in definers if definer), None)


def extracted(frame: Frame, parameter: ir.Parameter, entry: EntryModel, at: Registrar | None) -> Value:
    function = frame.function
    annotation = _annotation(frame.lookup, function, parameter)
    line = getattr(parameter.declared, "line", function.code.line)
    kinds = declared.instances(frame.libraries, annotation)
    if not is_sent(frame.lookup, function, parameter, entry, at):
        made = _made(frame, extractor_of(annotation, entry.extractors), [], line)
        return replace(made or UNKNOWN, types=kinds)
    source = Source(Origin.REMOTE, f"{function.label}({parameter.name})")
    step = Step(function.module.path, line, StepKind.PARAMETER, function.code.name, parameter.name)
    sent = Value((flow_from(source, step),))
    if mark := declared.mark_of(frame.libraries, parameter.name, function.module.path, line, annotation):
        return marked(replace(sent, types=kinds), frame.narrowing(mark))
    return _Parsing(frame, entry, parameter.name, line).parsed(sent, annotation, limits.FIELD_DEPTH)


def _made(frame: Frame, method: FunctionInfo | None, given: list[Value], line: int) -> Value | None:
    """The handler is called only if it succeeds."""
    if method is None or method is frame.function or method.code.abstract:
        return None
    before = frame.state.fork()
    made = frame.call(
        members.member(frame, typed(method.owner or method), _name_of(method), line),
        Arguments(line, line, given),
    )
    frame.state = before
    return replace(made, consts=(), firm=False, facts=None)


def _name_of(method: FunctionInfo) -> str:
    return method.code.name.rpartition(".")[2]


class _Parsing(NamedTuple):
    """Of what was sent for one parameter."""

    frame: Frame
    entry: EntryModel
    name: str
    line: int

    def parsed(self, sent: Value, annotation: Value, depth: int) -> Value:
        frame, line = self.frame, self.line
        if containers.is_sequence(annotation):
            parts = enumerate(containers.positions(annotation))
            return containers.sequence(
                [self._part(frame.item(sent, at), one, depth) for at, one in parts], ir.Form.TUPLE
            )
        kinds = declared.instances(frame.libraries, annotation)
        if made := _made(frame, extractor_of(annotation, self.entry.parsers), [sent], line):
            is_read = (flows := all_flows(made)) and not any(flow.guesses for flow in flows)
            return replace(made if is_read else self._doubted(made if flows else sent), types=kinds)
        value = replace(sent, types=kinds)
        for kind in (one.name for one in annotation.types if isinstance(one, Symbol)):
            for effect in self.entry.screens.get(kind, ()):
                value = marked(value, names.effect_mark(frame, effect, line, kind.rpartition(".")[2]))
        fields = dict(self._own_fields(sent, annotation, depth - 1)) if depth else {}
        value = with_fields(value, fields) if fields else value
        wrappers = (annotation.fields or {}).get(WRAPPER, UNKNOWN).types
        is_checked = any(
            trait.checks for kind in wrappers for trait in declared.traits(frame.libraries, kind)
        )
        return self._doubted(value) if is_checked else value

    def _part(self, sent: Value, annotation: Value, depth: int) -> Value:
        frame = self.frame
        if mark := declared.mark_of(frame.libraries, self.name, frame.module.path, self.line, annotation):
            return marked(sent, frame.narrowing(mark))
        return self.parsed(sent, annotation, depth)

    def _own_fields(self, sent: Value, annotation: Value, depth: int) -> Iterator[tuple[Key, Value]]:
        """Those of a struct that do not hold just what was sent. Its class says the rest as they are read."""
        for owner in (one for one in annotation.types if isinstance(one, ClassInfo)):
            for name, (module, written) in owner.declared_fields.items():
                kind, key = (
                    self.frame.lookup.outside_functions(module, written),
                    int(name) if name.isdecimal() else name,
                )
                if not declared.is_narrow(self.frame.libraries, kind):
                    plain = self.frame.item(sent, key)
                    field = self.parsed(plain, kind, depth)
                    if field.flows != plain.flows or field.fields:
                        yield key, field

    def _doubted(self, value: Value) -> Value:
        note = say("it must pass a rule that could not be read")
        return marked(value, self.frame.mark(MarkKind.CONDITIONAL, self.line, note))
