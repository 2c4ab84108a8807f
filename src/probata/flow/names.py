"""The values of names that are not a function's own variables."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from probata.catalog.models import AttributeModel, Effect, Row, SourceKind
from probata.core.claims import HOLE, Mark, Origin
from probata.flow.frame import Frame
from probata.flow.program import ClassInfo, Meaning, Symbol, Variable
from probata.flow.taint import Cell, Flow, Path, Source, union
from probata.flow.values import UNKNOWN, Instance, Value, constant, marked, typed

_Row = TypeVar("_Row", bound=Row)


def outer_name(frame: Frame, name: str, line: int) -> Value:
    outer = frame.function.outer_function
    if outer and (found := frame.analysis.variable(outer, name)):
        return found
    return value_of(frame, frame.program.name(frame.module, name), line)


def value_of(frame: Frame, meaning: Meaning, line: int) -> Value:
    if isinstance(meaning, Variable):
        return _global(frame, meaning)
    if isinstance(meaning, Symbol) and (
        rows := rows_here(frame, frame.libraries.attributes.get(meaning.name))
    ):
        return attribute(frame, meaning.name, rows, UNKNOWN, line)
    return typed(meaning)


def cell_of(variable: Variable) -> Cell:
    return Cell(f"{variable.module.path}:{variable.name}")


def _global(frame: Frame, variable: Variable) -> Value:
    value = frame.analysis.variable(variable.module.top_level, variable.name) or UNKNOWN
    has_methods = any(isinstance(kind, Instance) and isinstance(kind.of, ClassInfo) for kind in value.types)
    if variable.name in frame.program.mutated:
        value = replace(value, consts=(), text=HOLE)
    elif not has_methods:
        return value
    return frame.as_known(shared(value, Flow(cell_of(variable))))


def shared(value: Value, cell: Flow) -> Value:
    """A value that other functions may have changed, in any of its fields."""
    fields = value.fields and {key: shared(inner, cell.field(key)) for key, inner in value.fields.items()}
    return replace(value, flows=union(value.flows, (cell,)), fields=fields, closed=False)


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
                Value((source_flow(frame, row.source, name, line, url_path=row.url_path),))
            )
        if row.shared:
            value = frame.as_known(shared(value, Flow(Cell(name))))
        if row.type:
            value = replace(value, types=(Instance(row.type),))
        if row.effect:
            value = marked(value, effect_mark(frame, row.effect, line, name.rpartition(".")[2]))
    return value


def source_flow(
    frame: Frame, kind: SourceKind, name: str, line: int, path: Path = (), *, url_path: bool = False
) -> Flow:
    if kind == "remote" or kind == "local":
        source = Source(Origin(kind), name, None, url_path)
    else:
        source = Source(Origin.STORED, name, kind)
    return Flow(source, path, trail=frame.step(line, ""))


def effect_mark(frame: Frame, effect: Effect, line: int, subject: str) -> Mark:
    return frame.mark(effect.mark, line, f"{subject} {effect.note}", effect.detail)
