"""What a passed check says of the flows that it looked at."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce

from msgspec.structs import replace

from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.flow.domain.taint import WHOLE, Flow, Root, Source, clears_everything, shared_marks, then
from probata.flow.domain.values import EACH, Checks, Identity, Value, all_flows

# What it says of a value that one view of it passed a check.
_THROUGH_VIEW = {
    ("scheme", MarkKind.SAFE): MarkKind.HARMLESS_SCHEME,
    ("host", MarkKind.SAFE): MarkKind.KNOWN_HOST,
    ("host", MarkKind.ENDS): MarkKind.KNOWN_HOST,
    ("host", MarkKind.OUTSIDE): MarkKind.OUTSIDE,
    ("interior", MarkKind.EXCLUDES): MarkKind.INTERIOR_EXCLUDES,
    ("parts", MarkKind.EXCLUDES): MarkKind.EXCLUDES,
    ("relative path", MarkKind.NOT_STARTS): MarkKind.CONTAINED,
    ("common path", MarkKind.SAFE): MarkKind.CONTAINED,
    ("common prefix", MarkKind.SAFE): MarkKind.WEAK,
}
_FEW = 6
"""So many checks are sooner gone through than looked up."""
_NOT_NORMALISED = say("compares the path before `..` is resolved")
_OF_A_COPY = say("the host is checked only in an altered copy of it")
_PART_LISTED = say("a part of it must be one of a set of values")
_BY_CHARACTERS = say("compares characters, so a sibling folder with a longer name passes")


def checks_on(subject: Value, *marks: Mark) -> Checks:
    return gather((flow, mark) for flow in (*all_flows(subject), *listed_flows(subject)) for mark in marks)


def listed_flows(container: Value) -> Iterator[Flow]:
    """Those of each element apart. Taken together, two pieces of one input are one flow."""
    return (flow for element in (container.fields or {}).values() for flow in element.flows)


def gather(passed: Iterable[tuple[Flow, Mark]]) -> Checks:
    checks: Checks = {}
    for flow, mark in passed:
        for identity, implied in _implications(flow, mark):
            checks[identity] = then(checks.get(identity, ()), (implied,))
            if (of_whole := _of_the_whole(flow, identity, implied)) is not None:
                whole, said = of_whole
                checks[whole] = then(checks.get(whole, ()), (said,))
    return checks


def _of_the_whole(flow: Flow, checked: Identity, mark: Mark) -> tuple[Identity, Mark] | None:
    """What a check on a piece or a copy says of the whole input, and one on a sender of the message."""
    if isinstance(flow.root, Source) and flow.root.sender_of:
        return (Source(flow.root.origin, flow.root.sender_of), (), WHOLE), _of_a_sender(mark)
    whole = (flow.root, flow.path, WHOLE)
    if mark.kind is MarkKind.KNOWN_HOST and checked != whole:
        return whole, replace(mark, kind=MarkKind.CONDITIONAL, note=_OF_A_COPY, detail=("url", "redirect"))
    if flow.cut and clears_everything((mark,)) and not flow.view:
        return whole, replace(mark, kind=MarkKind.PART_LISTED, note=_PART_LISTED)
    return None


def _of_a_sender(mark: Mark) -> Mark:
    if mark.kind is MarkKind.KNOWN_HOST or clears_everything((mark,)):
        return replace(mark, kind=MarkKind.SAFE, note=say("the sender of the message is checked"), detail=())
    if mark.kind is MarkKind.CONDITIONAL:
        return mark
    return replace(
        mark, kind=MarkKind.WEAK, note=say("only a part of the sender's origin is checked"), detail=()
    )


def _implications(flow: Flow, mark: Mark) -> Iterator[tuple[Identity, Mark]]:
    yield (flow.root, flow.path, flow.part), as_it_applies(flow, mark)
    if flow.view is None or (kind := _THROUGH_VIEW.get((flow.view[0], mark.kind))) is None:
        return
    if mark.kind is MarkKind.ENDS and not all(ending.startswith(".") for ending in mark.detail):
        implied = replace(
            mark, kind=MarkKind.WEAK, note=say("accepts any host whose name merely ends the same way")
        )
    elif mark.kind is MarkKind.SAFE and mark.detail:
        return
    elif flow.view[0] in ("parts", "relative path"):
        if {"..", "../"}.isdisjoint(mark.detail):
            return
        implied = replace(mark, kind=kind, detail=("..",))
    elif kind is MarkKind.CONTAINED:
        implied = as_it_applies(
            flow, replace(mark, kind=MarkKind.INSIDE, note=say("keeps the path inside its folder"))
        )
    elif kind in (MarkKind.KNOWN_HOST, MarkKind.HARMLESS_SCHEME):
        implied = replace(mark, kind=kind, detail=())
    else:
        implied = replace(mark, kind=kind, note=_BY_CHARACTERS if kind is MarkKind.WEAK else mark.note)
    yield (flow.root, flow.path, flow.view[1]), implied


def as_it_applies(flow: Flow, mark: Mark) -> Mark:
    """A test of how a path starts holds it in a folder only if the path was normalised first."""
    if mark.kind not in (MarkKind.STARTS, MarkKind.INSIDE):
        return mark
    if _is_normalised(flow) and mark.detail != ("/",):
        return replace(mark, kind=MarkKind.CONTAINED, note=say("keeps the normalised path inside its folder"))
    if flow.prefix:
        return replace(mark, kind=MarkKind.INSIDE, note=_NOT_NORMALISED)
    return mark


def _is_normalised(flow: Flow) -> bool:
    for mark in reversed(flow.marks):
        if mark.kind in (MarkKind.NORMALISED, MarkKind.JOINED, MarkKind.DECODED):
            return mark.kind is MarkKind.NORMALISED
    return False


def both(one: Checks, other: Checks) -> Checks:
    if not one or not other:
        return one or other
    return one | {identity: then(one.get(identity, ()), marks) for identity, marks in other.items()}


def either(one: Checks, other: Checks) -> Checks:
    """What holds whichever of two ways was taken."""
    if one is other:
        return one
    return {
        identity: marks
        for identity in one
        if identity in other and (marks := shared_marks(one[identity], other[identity]))
    }


def since(now: Checks, before: Checks) -> Checks:
    return {identity: marks for identity, marks in now.items() if before.get(identity) != marks}


def checker(checks: Checks) -> Callable[[Flow], Flow]:
    """`checked`, for the many flows of a whole state, most of which no check is about."""
    by_root: dict[Root, Checks] = {}
    for identity, marks in checks.items():
        by_root.setdefault(identity[0], {})[identity] = marks
    return lambda flow: checked(flow, by_root[flow.root]) if flow.root in by_root else flow


def checked(flow: Flow, checks: Checks) -> Flow:
    """A check on a whole input holds for all its pieces, except those decoded since."""
    if len(checks) > _FEW:
        root, path = flow.root, flow.path
        mine = {(root, path, flow.part), *[(root, path[:end], WHOLE) for end in range(len(path) + 1)]}
        if len(found := checks.keys() & mine) < 2:
            checks = {identity: checks[identity] for identity in found}
    for (root, path, part), marks in checks.items():
        if root != flow.root or path != flow.path[: len(path)]:
            continue
        same = part == flow.part and len(path) == len(flow.path)
        if same or (part == WHOLE and not any(mark.kind is MarkKind.DECODED for mark in flow.marks)):
            fresh = tuple([mark for mark in marks if mark not in flow.marks])
            flow = replace(flow, marks=then(flow.marks, fresh)) if fresh else flow
    return flow


def about(passed: Checks, container: Value) -> Checks:
    """The checks that concern a container's elements."""
    elements = [flow.field(EACH) for flow in container.flows] + list(all_flows(replace(container, flows=())))
    return {
        (root, path, part): marks
        for (root, path, part), marks in passed.items()
        if any((flow.root, flow.path, flow.part) == (root, path[: len(flow.path)], part) for flow in elements)
    }


def by_outcome(ways: Iterable[tuple[Checks, Value]]) -> tuple[Checks, Checks]:
    """What holds if a value is true, and if it is false, given each way to get it and what held there."""
    sides: tuple[list[Checks], list[Checks]] = ([], [])
    for passed, value in ways:
        for side, truth in enumerate((True, False)):
            if _may_be(value, truth=truth):
                sides[side].append(both(passed, value.facts[side] if value.facts else {}))
    if_true, if_false = (reduce(either, side) if side else {} for side in sides)
    return if_true, if_false


def _may_be(value: Value, *, truth: bool) -> bool:
    if value.consts:
        return any(bool(const) is truth for const in value.consts)
    if value.filled or value.size:
        return truth
    return not truth if value.closed and not value.fields else True
