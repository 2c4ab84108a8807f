"""Joins sets of flows. Where they grow too many it merges some, and no remote input is lost by that."""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from itertools import takewhile

from msgspec.structs import replace

from probata.core import lazy, limits
from probata.core.claims import HOLE
from probata.core.marks import Cause, Mark, MarkKind
from probata.flow.domain import affixes
from probata.flow.domain.bounds import widened
from probata.flow.domain.taint import (
    ANY_INPUT,
    ANY_SOURCE,
    BLURRED,
    LEAD,
    MERGED,
    MIXED,
    WIDENED,
    Flow,
    Flows,
    clears_everything,
    meaning,
    shared_marks,
)

_ENDS_A_NAME = lazy.pattern("[^/:]/|^/[^/]")


def union(first: Flows, second: Iterable[Flow]) -> Flows:
    """`first` itself, if `second` adds nothing to it."""
    if first is second:
        return first
    flows = list(first)
    changed = has_variants = False
    for flow in second:
        if flow.guesses == LEAD:
            changed |= _add_lead(flows, flow)
            continue
        path, root = flow.path, flow.root
        for known in flows:
            if known.path == path and (known.root is root or known.root == root):
                if known is not flow and _add_variant(flows, flow):
                    changed = has_variants = True
                break
        else:
            flows.append(flow)
            changed = True
    if not changed:
        return first
    if has_variants and len(flows) > limits.GUESSED_VARIANTS:
        flows = _with_few_variants(flows)
    if len(flows) > limits.GUESSED_FLOWS:
        flows = _within_bounds(flows)
    return first if len(flows) == len(first) and set(flows) == set(first) else tuple(flows)


def as_leads(flows: Iterable[Flow]) -> Flows:
    """All that is kept of flows that are too many to tell apart."""
    return union((), [flow.as_lead() for flow in flows if flow.is_remote and not _is_harmless(flow)])


def ranked(flows: Iterable[Flow]) -> list[Flow]:
    """The likeliest to matter come first. Ties go by content, so that no order of joining shows."""
    return sorted(flows, key=rank)


def rank(flow: Flow) -> tuple[object, ...]:
    root, marks = flow.root, flow.marks
    return (
        bool(marks) and clears_everything(marks),
        not flow.is_remote,
        flow.guesses,
        len(marks),
        len(flow.path),
        str(root) if isinstance(root, int) else root.name,
        str(flow.path) if flow.path else "",
        marks and meaning(marks),
        flow.prefix,
        flow.suffix,
        flow.exact,
        flow.part,
    )


def _add_lead(flows: list[Flow], lead: Flow) -> bool:
    """A value has one for the function's inputs, and one for the sources."""
    for at, known in enumerate(flows):
        if known.guesses == LEAD and type(known.root) is type(lead.root):
            if known is lead or _stands_for(known, lead):
                return False
            flows[at] = lead if _stands_for(lead, known) else _as_one(ranked((known, lead)))
            return True
    flows.append(lead)
    return True


def _stands_for(one: Flow, other: Flow) -> bool:
    if other.marks and clears_everything(other.marks):
        return True
    if one.root == other.root and one.path == other.path and _covers(one, other):
        return one.part in (other.part, MIXED, WIDENED)
    is_within = one.root in (ANY_INPUT, ANY_SOURCE) or (
        one.root == other.root and one.path == other.path[: len(one.path)]
    )
    return is_within and _was_widened_to(one, other)


def _add_variant(flows: list[Flow], flow: Flow) -> bool:
    """Adds one more way for an input that is already there, and tells whether that changed anything."""
    path, root, variants = flow.path, flow.root, []
    for at, known in enumerate(flows):
        if known.path == path and known.root == root and known.guesses < LEAD:
            if _covers(known, flow):
                flows[at] = _with_the_part_of(known, flow)
                return flows[at] is not known
            variants.append(at)
    if covered := [at for at in variants if _covers(flow, flows[at])]:
        flows[covered[0]] = reduce(_with_the_part_of, [flows[at] for at in covered], flow)
        for at in reversed(covered[1:]):
            del flows[at]
    else:
        flows.append(flow)
    return True


def _most_variants(flow: Flow) -> int:
    return limits.GUESSED_VARIANTS if flow.guesses else limits.VARIANTS


def _with_the_part_of(flow: Flow, covered: Flow) -> Flow:
    if flow.part in (covered.part, MIXED, WIDENED) or clears_everything(covered.marks):
        return flow
    return replace(flow, part=MIXED, view=None)


def _covers(one: Flow, other: Flow) -> bool:
    """Whether `one` is dangerous wherever `other` is."""
    if one.marks and one.marks[0].cause is Cause.HIDDEN:
        return bool(other.marks) and other.marks[0].cause is Cause.HIDDEN and one.guesses <= other.guesses
    if other.marks and clears_everything(other.marks) and (one.exact or not other.exact):
        return True
    if one.part == WIDENED:
        return _was_widened_to(one, other)
    if one.exact != other.exact or one.prefix != other.prefix or one.suffix != other.suffix:
        return False
    if other.part == WIDENED:
        return False
    if one.guesses > other.guesses:
        return False
    return one.marks == other.marks or _says_no_more(one.marks, other.marks)


def _was_widened_to(one: Flow, other: Flow) -> bool:
    """Whether merging the two would give `one` again."""
    return (
        one.part == WIDENED
        and one.guesses <= other.guesses
        and (not one.marks or _says_no_more(one.marks, other.marks))
        and (one.suffix == other.suffix or affixes.shared(one.suffix, other.suffix) == one.suffix)
        and (not (one.prefix or other.prefix) or _shared_prefix(one, other) == one.prefix)
    )


@lru_cache(maxsize=16_384)
def _says_no_more(one: tuple[Mark, ...], other: tuple[Mark, ...]) -> bool:
    return meaning(shared_marks(one, other)) == meaning(one)


def _widen(one: Flow, other: Flow) -> Flow:
    marks = shared_marks(one.marks, other.marks)
    less_defended = other if len(other.marks) < len(one.marks) else one
    is_lossy = len(marks) < len(less_defended.marks)
    return replace(
        less_defended.through(MERGED) if is_lossy else less_defended,
        exact=False,
        part=WIDENED,
        view=None,
        prefix=_shared_prefix(one, other),
        suffix=affixes.shared(one.suffix, other.suffix),
        cut=one.cut or other.cut,
        marks=marks,
        guesses=min(one.guesses, other.guesses),
        is_remote=one.is_remote or other.is_remote,
    )


def _shared_prefix(one: Flow, other: Flow) -> str:
    """A slash after a name ends the host of an address, so if each way has one, that is kept."""
    shared = affixes.shared(one.prefix, other.prefix)
    start, hole, end = shared.rpartition(HOLE)
    is_lost = hole and not _ENDS_A_NAME.search(shared) and _is_past_a_slash(one) and _is_past_a_slash(other)
    return f"{start}{HOLE}/{HOLE}{end}" if is_lost else shared


def _is_past_a_slash(flow: Flow) -> bool:
    is_rooted = (MarkKind.STARTS, ("/",)) in meaning(flow.marks)
    return _ENDS_A_NAME.search(flow.prefix + "/" * is_rooted) is not None


def _with_few_variants(flows: list[Flow]) -> list[Flow]:
    """Of the ways that one input takes, those with the same marks are merged first."""
    kept = []
    for ways in _grouped(
        flows, lambda flow: (flow.root, flow.path, min(flow.guesses, 1), flow.guesses == LEAD)
    ):
        if len(ways) > (most := _most_variants(ways[0])):
            widened("variants")
            ways = ranked(ways)
        while len(ways) > most:
            at = next((at for at in range(1, len(ways)) if _are_alike(ways[at - 1], ways[at])), len(ways) - 1)
            ways[at - 1 : at + 1] = [_widen(ways[at - 1], ways[at])]
        kept += ways
    return _uncovered(kept) if len(kept) < len(flows) else flows


def _uncovered(flows: list[Flow]) -> list[Flow]:
    """A merged flow may stand for others too."""
    kept: list[Flow] = []
    for flow in flows:
        (_add_lead if flow.guesses == LEAD else _add_variant)(kept, flow)
    return kept


def _are_alike(one: Flow, other: Flow) -> bool:
    return one.guesses == other.guesses and meaning(one.marks) == meaning(other.marks)


def _within_bounds(flows: list[Flow]) -> list[Flow]:
    """Flows that are only guessed, or already harmless, give way first. The others are merged."""
    weak = [flow for flow in flows if flow.guesses < LEAD and (flow.guesses or _is_harmless(flow))]
    if len(weak) > limits.GUESSED_FLOWS:
        widened("guessed flows")
        spare = ranked(weak)[limits.GUESSED_FLOWS :]
        flows = [flow for flow in flows if flow not in spare]
        for lead in as_leads(spare):
            _add_lead(flows, lead)
    if len(flows) <= limits.FLOWS:
        return flows
    widened("flows")
    groups = _grouped(ranked(flows), lambda flow: (flow.root, bool(flow.marks), flow.guesses))
    merged = _uncovered(list(map(_as_one, groups)))
    return _within_bounds(_with_few_variants(merged)) if len(merged) < len(flows) else merged


def _is_harmless(flow: Flow) -> bool:
    return bool(flow.marks) and not flow.exact and clears_everything(flow.marks)


def _grouped(flows: Iterable[Flow], key: Callable[[Flow], object]) -> Iterable[list[Flow]]:
    groups: dict[object, list[Flow]] = {}
    for flow in flows:
        groups.setdefault(key(flow), []).append(flow)
    return groups.values()


def _as_one(flows: list[Flow]) -> Flow:
    """A flow that is dangerous wherever one of these is."""
    merged, root = reduce(_widen, flows), flows[0].root
    if any(flow.root != root for flow in flows):
        return replace(merged, root=ANY_INPUT if isinstance(root, int) else ANY_SOURCE, path=())
    columns = zip(*(flow.path for flow in flows), strict=False)
    path = tuple([keys[0] for keys in takewhile(lambda keys: len(set(keys)) == 1, columns)])
    if isinstance(root, int) and any(flow.path != path for flow in flows):
        # The fields of a source are all input, but most of an argument's may be something else.
        merged = replace(merged.through(BLURRED), guesses=max(1, merged.guesses))
    return replace(merged, path=path) if merged.path != path else merged
