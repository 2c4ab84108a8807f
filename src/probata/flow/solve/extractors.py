"""Fills a handler's parameters where a framework goes by their types: each extracts a part of the request."""

import re

from msgspec.structs import replace

from probata.catalog.models import EntryModel
from probata.core import ir
from probata.core.claims import Origin
from probata.core.steps import Step, StepKind
from probata.flow.domain import containers
from probata.flow.domain.taint import Source, flow_from
from probata.flow.domain.values import UNKNOWN, WRAPPER, Registrar, Value, marked, typed
from probata.flow.interpret import names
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
    if parsed := _made(frame, extractor_of(annotation, entry.parsers), [sent], line):
        return replace(parsed, types=kinds)
    if not containers.is_sequence(annotation):
        return _as_declared(frame, sent, annotation, parameter.name, entry, line)
    parts = enumerate(containers.positions(annotation))
    return containers.sequence(
        [_as_declared(frame, frame.item(sent, at), one, parameter.name, entry, line) for at, one in parts],
        ir.Form.TUPLE,
    )


def _made(frame: Frame, method: FunctionInfo | None, given: list[Value], line: int) -> Value | None:
    """The handler is called only if it succeeds."""
    if method is None or method is frame.function or method.code.abstract:
        return None
    made = frame.call(typed(method), Arguments(line, line, given))
    frame.state.ended = False
    return replace(made, consts=(), firm=False, facts=None)


def _as_declared(
    frame: Frame, sent: Value, annotation: Value, name: str, entry: EntryModel, line: int
) -> Value:
    value = replace(sent, types=declared.instances(frame.libraries, annotation))
    if mark := declared.mark_of(frame.libraries, name, frame.module.path, line, annotation):
        return marked(value, frame.narrowing(mark))
    for kind in annotation.types:
        of = kind.name if isinstance(kind, Symbol) else ""
        for effect in entry.screens.get(of, ()):
            value = marked(value, names.effect_mark(frame, effect, line, of.rpartition(".")[2]))
    return value
