"""Follows a label into helpers, and remembers the ways that led to nothing."""

from collections.abc import Callable, Iterable, Iterator

from probata.core import ir
from probata.core.claims import Claim
from probata.core.steps import StepKind
from probata.flow.domain.taint import Flow, Path, every_step
from probata.flow.domain.values import Value
from probata.flow.solve.observation import Observation, Passing

IsHanded = Callable[[Flow], bool]
"""Whether a flow came through the call that is being followed."""


class Helpers:
    """Many calls hand the same label to the same tree of helpers, which is searched only once in vain."""

    def __init__(self) -> None:
        self._barren: set[object] = set()

    def search(
        self, caller: Observation, call: ir.Call, look: Callable[[Observation, IsHanded], Iterable[Claim]]
    ) -> list[Claim]:
        """What `look` finds in each function that the call leads to."""
        starts = {caller.step(call.line, StepKind.PASSED, one.code.name) for one in caller.callees_of(call)}
        tried = set[object]()

        def is_handed(flow: Flow) -> bool:
            return not starts.isdisjoint(every_step(flow.trail))

        def is_new(passing: Passing) -> bool:
            ways = set(_ways(passing, is_handed if passing.call is not call else lambda _: True))
            tried.update(ways)
            return not ways <= self._barren

        found = [claim for helper, _ in caller.onward(is_new, call) for claim in look(helper, is_handed)]
        if not found:
            self._barren |= tried
        return found


def _ways(passing: Passing, is_handed: IsHanded) -> Iterator[object]:
    """All that decides what becomes of each label in the callee."""
    types = tuple([value.types for value in passing.inputs])
    for position, value in enumerate(passing.inputs):
        for place, flow in _placed(value, (position,)):
            if is_handed(flow):
                marks = frozenset((mark.kind, mark.cause) for mark in flow.marks)
                yield passing.callee, types, place, flow.root, flow.path, flow.guesses, marks


def _placed(value: Value, place: Path) -> Iterator[tuple[Path, Flow]]:
    yield from ((place, flow) for flow in value.flows)
    for key, inner in (value.fields or {}).items():
        yield from _placed(inner, (*place, key))
