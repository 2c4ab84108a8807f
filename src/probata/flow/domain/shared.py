"""What functions leave in global variables and in fields, for functions that they never call."""

from collections.abc import Callable

from msgspec.structs import replace

from probata.core import limits
from probata.core.claims import Origin
from probata.core.steps import Step, StepKind
from probata.flow.domain import affixes, containers
from probata.flow.domain.summary import Write
from probata.flow.domain.taint import Cell, Flow, Flows, Path, Source, best, is_wildcard, union
from probata.flow.domain.values import NOTHING, UNKNOWN, Value
from probata.program.entities import ClassInfo, FunctionInfo


class SharedState:
    def __init__(self, on_change: Callable[[Cell], None]) -> None:
        self._contents: dict[Cell, dict[Path, Flows]] = {}
        self._on_change = on_change

    def write(self, at: Write, flow: Flow, writer: FunctionInfo) -> None:
        assert isinstance(flow.root, Source)
        owner = at.cell.owner
        # Settings and registries are full of the environment, and reporting each of their uses helps nobody.
        is_near = isinstance(owner, ClassInfo) or len(at.path) <= (flow.root.origin is Origin.REMOTE)
        is_stray = flow.root.origin is Origin.PARAMETER and not writer.is_constructor
        if flow.guesses > is_near or len(at.path) > limits.SHARED_DEPTH or is_stray:
            return
        if isinstance(owner, ClassInfo):
            step = keeping(writer, StepKind.KEPT_IN_FIELD, str(at.path[0]))
        else:
            step = keeping(writer, StepKind.KEPT_IN_VARIABLE, owner.rpartition(":")[2])
        flow = replace(flow.through(step), prefix=affixes.fill(flow.prefix), suffix=affixes.fill(flow.suffix))

        contents = self._contents.setdefault(at.cell, {})
        known = contents.get(at.path, ())
        if (flows := union(known, (flow,))) is known:
            return
        contents[at.path] = tuple(best(flows, limits.SHARED_FLOWS))
        if _outline(contents[at.path]) != _outline(known):
            for cell in _related(at.cell):
                self._on_change(cell)

    def holds_something(self, cell: Cell) -> bool:
        return any(related in self._contents for related in _related(cell))

    def read(self, cell: Cell, value: Value) -> Value:
        value = replace(value, closed=False, home=(cell, ()))
        for related in _related(cell):
            for path, flows in self._contents.get(related, {}).items():
                value = _with_flows(value, path, flows)
        return value


def keeping(writer: FunctionInfo, kind: StepKind, holder: str) -> Step:
    return Step(writer.module.path, writer.code.line, kind, writer.code.name, holder)


def _outline(flows: Flows) -> object:
    return {(flow.root, bool(flow.marks)) for flow in flows}


def _related(cell: Cell) -> list[Cell]:
    owner = cell.owner
    return (
        [Cell(other) for other in (*owner.lineage, *owner.descendants)]
        if isinstance(owner, ClassInfo)
        else [cell]
    )


def _with_flows(value: Value, path: Path, flows: Flows) -> Value:
    if not path:
        return replace(value, flows=union(value.flows, flows), consts=())
    inner = containers.item(value, path[0]) if not is_wildcard(path[0]) else UNKNOWN
    return containers.with_item(
        value, path[0], _with_flows(UNKNOWN if inner is NOTHING else inner, path[1:], flows)
    )
