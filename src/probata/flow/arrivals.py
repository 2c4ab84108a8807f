"""Gathers every flow that ends at a sink, following those that wait in shared state on the way."""

from collections.abc import Iterator

from probata.core import limits
from probata.core.report import Step
from probata.flow.engine import Engine
from probata.flow.frame import matters
from probata.flow.invocation import continued
from probata.flow.program import ClassInfo
from probata.flow.summary import Arrival, Sink, Write
from probata.flow.taint import Cell, Flow, Source, is_wildcard, meaning


def arrivals(engine: Engine) -> Iterator[tuple[Sink, Arrival]]:
    """Each flow's root is a Source."""
    found = [arrival for _, summary in engine.summaries() for arrival in summary.arrivals]
    found += _unclaimed(engine, found)
    state = _SharedState(found)
    for arrival in found:
        if isinstance(sink := arrival.at, Sink):
            for resolved in state.resolve(arrival, limits.STORE_HOPS):
                assert isinstance(resolved.flow.root, Source)
                if matters(engine.rules[sink.rule], resolved.flow.root):
                    yield sink, resolved


def _unclaimed(engine: Engine, found: list[Arrival]) -> list[Arrival]:
    """Remote flows that no entry point took, because their function is only reached in a way that was not seen."""
    seen = {(arrival.at, arrival.flow.root) for arrival in found}
    left = []
    for function, summary in engine.summaries():
        for at, flows in summary.hits.items():
            left += [
                Arrival(at, flow, function)
                for flow in flows
                if isinstance(flow.root, Source) and (at, flow.root) not in seen
            ]
    return left


class _SharedState:
    def __init__(self, found: list[Arrival]) -> None:
        self._writes: dict[Cell, list[tuple[Write, Arrival]]] = {}
        for arrival in found:
            if isinstance(arrival.at, Write):
                self._writes.setdefault(arrival.at.cell, []).append((arrival.at, arrival))
        self._contents: dict[tuple[object, ...], list[Arrival]] = {}

    def resolve(self, arrival: Arrival, hops: int) -> list[Arrival]:
        read = arrival.flow
        if not isinstance(read.root, Cell):
            return [arrival]
        # An object as a whole is not an input just because one of its fields is.
        if not hops or (isinstance(read.root.owner, ClassInfo) and not read.path):
            return []
        return [
            Arrival(arrival.at, continued(written.flow, read, None), written.entry)
            for written in self._held(read.root, read, hops)
        ]

    def _held(self, cell: Cell, read: Flow, hops: int) -> list[Arrival]:
        key = (cell, read.path, hops)
        if key not in self._contents:
            distinct = {
                (held.flow.root, held.flow.prefix, meaning(held.flow.marks)): held
                for related in _related(cell)
                for write, arrival in self._writes.get(related, ())
                if _overlap(write, read)
                for held in self.resolve(arrival, hops - 1)
            }
            self._contents[key] = [
                _noted(held, cell, read) for held in list(distinct.values())[: limits.FLOWS]
            ]
        return self._contents[key]


def _related(cell: Cell) -> list[Cell]:
    owner = cell.owner
    return (
        [Cell(other) for other in (*owner.lineage, *owner.descendants)]
        if isinstance(owner, ClassInfo)
        else [cell]
    )


def _overlap(write: Write, read: Flow) -> bool:
    pairs = zip(write.path, read.path, strict=False)
    return all(one == other or is_wildcard(one) or is_wildcard(other) for one, other in pairs)


def _noted(held: Arrival, cell: Cell, read: Flow) -> Arrival:
    name = (
        f"the field `{read.path[0]}`"
        if isinstance(cell.owner, ClassInfo)
        else f"`{cell.owner.rpartition(':')[2]}`"
    )
    writer = held.entry
    step = Step(writer.module.path, writer.code.line, f"{writer.code.name}() keeps it in {name}")
    return Arrival(held.at, held.flow.through(step), writer)
