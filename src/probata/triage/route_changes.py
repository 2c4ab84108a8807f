"""Tells which routes a change adds, and which it protects differently."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from probata.core.protection import ListedGuard, ListedRoute, Strength
from probata.core.report import RouteChange, RouteChangeKind


class _Request(NamedTuple):
    """One method at one address of a row. These are paired, and not rows, since a handler may be split."""

    row: int
    route: ListedRoute
    method: str | None
    address: str | None


_LIKENESSES: tuple[Callable[[ListedRoute], Hashable], ...] = (
    lambda route: (route.path, route.handler, _demands(route.guards)),
    lambda route: (route.path, route.handler),
    lambda route: route.path,
    lambda route: route.handler,
    lambda route: None,
)
"""Two services in one repository may have the same address, so those that share the most are paired first."""


def route_changes(base: Sequence[ListedRoute], head: Sequence[ListedRoute]) -> list[RouteChange]:
    """Reports cut the list short, so those that lost a demand come first, and then those with no guard."""
    return sorted(_changes(base, head), key=lambda one: (not _has_lost(one), bool(one.route.guards)))


def _changes(base: Sequence[ListedRoute], head: Sequence[ListedRoute]) -> Iterator[RouteChange]:
    earlier = _by_request(base, head)
    earlier |= _by_handler(base, head, earlier)
    for row, route in enumerate(head):
        if row not in earlier:
            yield RouteChange(RouteChangeKind.ADDED, route)
            continue
        guarded = (base[other].guards for other in sorted(earlier[row]))
        if other_guards := [one for one in guarded if _demands(one) != _demands(route.guards)]:
            yield RouteChange(RouteChangeKind.CHANGED, route, other_guards[0])


def _demands(guards: Sequence[ListedGuard]) -> frozenset[tuple[Strength, bool]]:
    """Each strength, and whether it is always demanded. One that is always demanded is also sometimes."""
    always = {(guard.strength, True) for guard in guards if not guard.conditional}
    return frozenset(always | {(guard.strength, False) for guard in guards})


def _has_lost(change: RouteChange) -> bool:
    return not _demands(change.guards_before) <= _demands(change.route.guards)


def _by_request(base: Sequence[ListedRoute], head: Sequence[ListedRoute]) -> dict[int, set[int]]:
    """For each row of the head, those of the base that answered its requests."""
    old, new = _requests(base), _requests(head)
    earlier: dict[int, set[int]] = {}
    for likeness in _LIKENESSES:
        waiting: defaultdict[Hashable, deque[_Request]] = defaultdict(deque)
        for request in old:
            waiting[_key(request, likeness)].append(request)
        unpaired = []
        for request in new:
            if alike := waiting.get(_key(request, likeness)):
                earlier.setdefault(request.row, set()).add(alike.popleft().row)
            else:
                unpaired.append(request)
        old, new = [request for alike in waiting.values() for request in alike], unpaired
    return earlier


def _by_handler(
    base: Sequence[ListedRoute], head: Sequence[ListedRoute], paired: dict[int, set[int]]
) -> dict[int, set[int]]:
    """The same, of the rows that are left over. A handler with no name, such as `<lambda>`, matches none."""
    taken = {row for rows in paired.values() for row in rows}
    waiting: defaultdict[tuple[str, str], deque[int]] = defaultdict(deque)
    for row, route in enumerate(base):
        if row not in taken and not route.handler.endswith(">"):
            waiting[route.path, route.handler].append(row)
    return {
        row: {alike.popleft()}
        for row, route in enumerate(head)
        if row not in paired and (alike := waiting.get((route.path, route.handler)))
    }


def _requests(routes: Sequence[ListedRoute]) -> list[_Request]:
    return [
        _Request(row, route, method, address)
        for row, route in enumerate(routes)
        for method in route.methods or [None]
        for address in route.addresses or [None]
    ]


def _key(request: _Request, likeness: Callable[[ListedRoute], Hashable]) -> Hashable:
    """Where the address is not known, the handler's name stands in for it."""
    name = request.route.handler if request.address is None else None
    return request.method, request.address, name, likeness(request.route)
