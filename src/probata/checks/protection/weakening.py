"""Compares each route with the base's, for a guard that it has lost where no one function shows that.

The route has been moved out of its group, or its handler or its file renamed in the same change.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from probata.core.protection import Endpoint, ListedGuard, Protection
from probata.core.target import Target


class Weakening(NamedTuple):
    lost: ListedGuard
    """In the base."""
    route: Endpoint
    """In the head."""


class _Row(NamedTuple):
    route: Endpoint
    guards: tuple[ListedGuard, ...]


def weakenings(
    base: Sequence[Protection], head: Sequence[Protection], earlier: Target, later: Target
) -> Iterator[Weakening]:
    before, changed = _by_request(base), {path for side in (earlier, later) for path, _ in side.asked()}
    gone = _lines_of(earlier) - _lines_of(later)
    for request, now in _by_request(head).items():
        then = before.get(request)
        sure = [one for one in then.guards if not one.conditional] if then else []
        lost = max(sure, key=lambda one: one.strength.rank, default=None)
        if then and lost and (lost.name or lost.path in changed):
            is_kept = any(one.strength.is_as_strong_as(lost.strength) for one in now.guards)
            # A guard that is merely no longer recognised leaves as many layers, and its line, behind.
            has_gone = now.route.layers < then.route.layers if lost.name else line_at(earlier, lost) in gone
            has_gone |= bool(lost.name) and _has_a_stand_in(then, now)
            has_gone |= now.route.is_public and not then.route.is_public
            is_needless = not lost.name and not set(then.route.effects) <= set(now.route.effects)
            if has_gone and not (is_kept or is_needless):
                yield Weakening(lost, now.route)


def _has_a_stand_in(then: _Row, now: _Row) -> bool:
    """Another guard, or a mark that it is public, makes up the number of its layers."""
    names = {one.name for one in then.guards}
    return now.route.is_public > then.route.is_public or any(
        one.name and one.name not in names for one in now.guards
    )


def line_at(target: Target, guard: ListedGuard) -> str:
    lines = (target.files.get(guard.path) or target.documents.get(guard.path, "")).split("\n")
    return lines[guard.line - 1].strip() if 0 < guard.line <= len(lines) else ""


def _by_request(side: Sequence[Protection]) -> dict[str, _Row]:
    """Those whose methods and address are known, and are no other's."""
    pairs = (pair for one in side for pair in zip(one.endpoints, one.routes, strict=True))
    rows = [_Row(route, row.guards) for route, row in pairs if route.addresses]
    counts = Counter(one.route.title for one in rows)
    return {one.route.title: one for one in rows if counts[one.route.title] == 1}


def _lines_of(target: Target) -> Counter[str]:
    return Counter(line.strip() for _, text in target.asked() for line in text.split("\n"))
