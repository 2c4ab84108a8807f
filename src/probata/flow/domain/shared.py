"""What functions leave in global variables and in fields, for functions that they never call."""

from collections.abc import Iterable

from msgspec.structs import replace

from probata.core import limits
from probata.core.claims import Origin
from probata.core.steps import KEEPING, Step, StepKind
from probata.flow.domain import affixes, containers
from probata.flow.domain.summary import Write
from probata.flow.domain.taint import (
    DEFENCES,
    LEAD,
    Cell,
    Flow,
    Flows,
    Key,
    Path,
    Source,
    every_step,
    is_wildcard,
)
from probata.flow.domain.union import union
from probata.flow.domain.values import ANY, NOTHING, UNKNOWN, Value, is_crowded, thinned, with_fields
from probata.program.entities import ClassInfo, FunctionInfo


def left(at: Write, flow: Flow, writer: FunctionInfo) -> Flow | None:
    """The flow as its readers find it. None, if it is not worth keeping for them."""
    assert isinstance(flow.root, Source)
    owner = at.cell.owner
    # Settings and registries are full of the environment, and reporting each of their uses helps nobody.
    is_near = isinstance(owner, ClassInfo) or len(at.path) <= flow.is_remote
    if flow.root.origin is Origin.PARAMETER and not writer.is_constructor:
        return None
    if flow.guesses > is_near or len(at.path) > limits.SHARED_DEPTH:
        if not flow.is_remote:
            return None
        flow = flow.as_lead()
    if isinstance(owner, ClassInfo):
        step = keeping(writer, StepKind.KEPT_IN_FIELD, str(at.path[0]))
    else:
        step = keeping(writer, StepKind.KEPT_IN_VARIABLE, owner.rpartition(":")[2])
    return replace(flow.through(step), prefix=affixes.fill(flow.prefix), suffix=affixes.fill(flow.suffix))


def keeping(writer: FunctionInfo, kind: StepKind, holder: str) -> Step:
    return Step(writer.module.path, writer.code.line, kind, writer.code.name, holder)


def read(cell: Cell, value: Value, written: Value) -> Value:
    return _with_flows(replace(value, closed=False, home=(cell, ())), written)


def _with_flows(value: Value, written: Value) -> Value:
    if written.flows:
        value = replace(value, flows=union(value.flows, written.flows), consts=())
    if not written.fields:
        return value
    named = {}
    for key, inner in written.fields.items():
        if key == ANY or containers.is_sequence(value):
            value = containers.with_item(value, ANY, inner)
        else:
            held = containers.item(value, key)
            named[key] = _with_flows(UNKNOWN if held is NOTHING else held, inner)
    return with_fields(value, {**(value.fields or {}), **named}) if named else value


def _as_value(written: Iterable[tuple[Path, Flows]]) -> Value:
    own, inner = Flows(), dict[Key, list[tuple[Path, Flows]]]()
    for path, flows in written:
        if path:
            inner.setdefault(ANY if is_wildcard(path[0]) else path[0], []).append((path[1:], flows))
        else:
            own = union(own, flows)
    return with_fields(Value(own), {key: _as_value(inner[key]) for key in inner}) if inner else Value(own)


class SharedState:
    """What the whole program is known to write. It only grows."""

    def __init__(self) -> None:
        self._contents: dict[Cell, dict[Write, Flows]] = {}
        self._known: dict[tuple[Write, bool], set[tuple[int, frozenset[object]]]] = {}

    def add(self, writes: Iterable[tuple[Write, Flows]]) -> set[Cell]:
        """The cells whose readers have something new to learn from these."""
        cut = ((Write(at.cell, at.path[: limits.SHARED_DEPTH]), flows) for at, flows in writes)
        fresh = [(at, tuple([flow for flow in flows if self._is_new(at, flow)])) for at, flows in cut]
        changed: set[Cell] = set()
        for at, flows in (write for write in fresh if write[1]):
            for flow in flows:
                self._known.setdefault((at, flow.is_remote), set()).add((flow.guesses, _defences(flow)))
            contents = self._contents.setdefault(at.cell, {})
            known = contents.get(at, ())
            contents[at] = union(known, flows)
            changed.update(_related(at.cell) if contents[at] is not known else ())
        return changed

    def _is_new(self, at: Write, flow: Flow) -> bool:
        """Once readers know that a place holds input, more that is no worse would change no verdict."""
        defences, known = _defences(flow), self._known.get((at, flow.is_remote), ())
        if any(guesses <= flow.guesses and others <= defences for guesses, others in known):
            return False
        return flow.is_remote or not is_relayed(flow)

    def written(self, cell: Cell) -> Value | None:
        every = [self._contents[related] for related in _related(cell) if related in self._contents]
        value = _as_value((at.path, flows) for contents in every for at, flows in contents.items())
        return None if not every else thinned(value) if is_crowded(value, limits.SUMMARY_FLOWS) else value


def is_relayed(flow: Flow) -> bool:
    """One function after another leaves it in shared state. Only remote input is reported after that."""
    return len({step for step in every_step(flow.trail) if step.kind in KEEPING}) > 1


def _defences(flow: Flow) -> frozenset[object]:
    marks = flow.marks if flow.guesses < LEAD else ()
    return frozenset((mark.kind, mark.detail) for mark in marks if mark.kind in DEFENCES)


def _related(cell: Cell) -> list[Cell]:
    owner = cell.owner
    return (
        [Cell(other) for other in (*owner.lineage, *owner.descendants)]
        if isinstance(owner, ClassInfo)
        else [cell]
    )
