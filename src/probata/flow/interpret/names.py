"""The values of names that are not a function's own variables."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from probata.catalog.models import AttributeModel, Effect, Row, SourceKind
from probata.core.claims import HOLE, Origin
from probata.core.marks import Cause, Mark, what_it_does
from probata.flow.domain import containers
from probata.flow.domain.taint import Cell, Flow, Path, Source, UrlPart, flow_from
from probata.flow.domain.values import (
    ANY,
    UNKNOWN,
    Instance,
    Value,
    constant,
    is_own_object,
    join_all,
    marked,
    typed,
)
from probata.flow.interpret.frame import Frame
from probata.program.entities import Meaning, Symbol, Variable

_Row = TypeVar("_Row", bound=Row)


def outer_name(frame: Frame, name: str, line: int) -> Value:
    outer = frame.function.outer_function
    if outer and (found := frame.lookup.variable(outer, name)):
        return found
    if (found := frame.outer_names.get(name)) is None:
        meanings = frame.program.named(frame.module, name)
        found = join_all([value_of(frame, meaning, line) for meaning in meanings])
        if found.types == meanings:
            frame.outer_names[name] = found
    return found


def value_of(frame: Frame, meaning: Meaning, line: int) -> Value:
    if isinstance(meaning, Variable):
        return _global(frame, meaning)
    if type(meaning) is Symbol and (rows := rows_here(frame, frame.libraries.attributes.get(meaning.name))):
        return attribute(frame, meaning.name, rows, UNKNOWN, line)
    return typed(meaning)


def cell_of(variable: Variable) -> Cell:
    return Cell(f"{variable.module.path}:{variable.name}")


def _global(frame: Frame, variable: Variable) -> Value:
    value = frame.lookup.variable(variable.module.top_level, variable.name) or UNKNOWN
    if frame.program.is_mutated(variable.module, variable.name):
        value = _with_registered(frame, variable, replace(value, consts=(), text=HOLE))
    elif not is_own_object(value):
        return value
    return frame.lookup.read_shared(cell_of(variable), value)


def _with_registered(frame: Frame, variable: Variable, table: Value) -> Value:
    if table.form is None:
        return table
    held = frame.program.registered(variable)
    return containers.with_item(table, ANY, Value(types=held)) if held else table


def rows_here(frame: Frame, rows: Sequence[_Row] | None) -> Sequence[_Row]:
    """The rows that hold in this file."""
    if not rows:
        return ()
    return [row for row in rows if row.imports is None or row.imports in frame.module.libraries]


def attribute(frame: Frame, name: str, rows: Sequence[AttributeModel], value: Value, line: int) -> Value:
    """A library's attribute, given what it would be without a model."""
    for row in rows:
        if row.constant is not None:
            value = replace(constant(row.constant), firm=False)
        if row.source:
            value = frame.as_known(
                Value(
                    (
                        source_flow(
                            frame,
                            row.source,
                            f"{name}@{line}" if row.distinct else name,
                            line,
                            url="path" if row.url_path else None,
                        ),
                    )
                )
            )
        if row.sender_of:
            sender = Source(Origin.REMOTE, name, sender_of=row.sender_of)
            value = Value((flow_from(sender, frame.step(line)),))
        if row.shared:
            value = frame.lookup.read_shared(Cell(name), value)
        if row.type:
            value = replace(value, types=(Instance(row.type),))
        if row.effect:
            mark = effect_mark(frame, row.effect, line, name.rpartition(".")[2])
            if row.if_url_start:
                mark = replace(mark, cause=Cause.OF_A_REQUEST)
            value = marked(value, replace(mark, cause=Cause.INBORN) if row.source else mark)
    return value


def source_flow(
    frame: Frame, kind: SourceKind, name: str, line: int, path: Path = (), *, url: UrlPart | None = None
) -> Flow:
    if kind == "remote" or kind == "local":
        source = Source(Origin(kind), name, None, url)
    else:
        source = Source(Origin.STORED, name, kind)
    return flow_from(source, frame.step(line), path)


def effect_mark(frame: Frame, effect: Effect, line: int, subject: str) -> Mark:
    kind, detail = effect.marking
    return frame.mark(kind, line, what_it_does(subject, effect.note), detail)
