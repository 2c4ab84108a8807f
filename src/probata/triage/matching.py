"""Tells which findings, and which of their routes, were known to a baseline or to a change's base."""

from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple, TypeVar

from probata.core.secrets.digests import digest_in
from probata.triage.identity import Identity, Way

_Item = TypeVar("_Item")

_LIKENESSES: tuple[Callable[[Identity], object], ...] = (
    lambda known: (known.path, known.function, known.code),
    lambda known: (known.function, known.code),  # its file was renamed, or it moved with its function
    lambda known: (known.path, known.code),  # its function was renamed
    lambda known: known.code,
    lambda known: (known.path, known.function, known.shape),  # its variables were renamed
    lambda known: (known.path, known.shape),
    lambda known: (known.function, known.shape),
    lambda known: (known.path, known.function, known.built),  # concatenation became interpolation
    lambda known: (known.function, known.built),  # and it moved as well
    lambda known: _with_its_inputs(known, known.shape),
    lambda known: _with_its_inputs(known, known.built),
)


def _with_its_inputs(known: Identity, code: str) -> object:
    """With both its file and its function renamed, only the same inputs show that it is the same flaw."""
    return (code, *(route.source for route in known.routes)) if known.routes[0].entry else known


class Precedent(NamedTuple):
    known: Identity
    new_routes: tuple[Way, ...]


def precedents(
    current: Sequence[Identity], earlier: Sequence[Identity], entries: Container[str]
) -> dict[Identity, Precedent]:
    """Each earlier finding answers for one at most, so a copy of a flaw is new. `entries` exist today."""
    now, then = ([one for one in side if not is_secret(one)] for side in (current, earlier))
    return _by_value(current, earlier) | {
        identity: Precedent(known, _new_routes(identity.routes, known.routes, entries))
        for likeness in _LIKENESSES
        for key in (_with_rule(likeness, routes=True), _with_rule(likeness, routes=False))
        for identity, known in _paired(now, then, key)
    }


def is_secret(identity: Identity) -> bool:
    return any(digest_in(route.source) for route in identity.routes)


def _by_value(current: Sequence[Identity], earlier: Sequence[Identity]) -> dict[Identity, Precedent]:
    """A secret is its value, whatever it is called and wherever it stands. One more copy of it is new."""
    now, then = (
        [(digest, one, route) for one in side for route in one.routes if (digest := digest_in(route.source))]
        for side in (current, earlier)
    )
    pairs = [
        *_paired(now, then, lambda use: (use[0], use[1].path, use[1].function, use[1].code)),
        *_paired(now, then, lambda use: (use[0], use[1].path)),
        *_paired(now, then, lambda use: (use[0], use[2].severity, use[2].confirmed)),
        *_paired(now, then, lambda use: use[0]),
    ]
    old = {(one, route) for (_, one, route), (_, _, known) in pairs if not route.is_worse_than(known)}
    return {
        one: Precedent(known, tuple(route for route in one.routes if (one, route) not in old))
        for one, known in {one: known for (_, one, _), (_, known, _) in reversed(pairs)}.items()
    }


def _with_rule(likeness: Callable[[Identity], object], *, routes: bool) -> Callable[[Identity], object]:
    return lambda identity: (identity.rule, likeness(identity), routes and identity.routes)


def _new_routes(current: Sequence[Way], earlier: Sequence[Way], entries: Container[str]) -> tuple[Way, ...]:
    now, then = list(current), list(earlier)
    pairs = list(_paired(now, then, lambda route: (route.entry, route.source)))
    # Its input was renamed; or else its entry was, and is no more.
    pairs += _paired(now, then, lambda route: route.entry or route)
    then = [route for route in then if route.entry and route.entry not in entries]
    pairs += _paired(now, then, lambda route: route.source.partition("(")[0])
    new = (*now, *(route for route, known in pairs if route.is_worse_than(known)))
    return tuple(route for route in new if not any(_is_another_reader(route, known) for known in earlier))


def _is_another_reader(route: Way, known: Way) -> bool:
    """Of input in shared state that already reached this sink, so whoever sends it gains nothing."""
    is_same_input = (route.kept_by, route.source) == (known.kept_by or known.entry, known.source)
    return bool(route.kept_by) and is_same_input and not route.outweighs(known)


def _paired(
    now: list[_Item], then: list[_Item], key: Callable[[_Item], object]
) -> Iterator[tuple[_Item, _Item]]:
    """Pairs items with equal keys, in their order, and takes them out of both lists."""
    waiting: defaultdict[object, deque[_Item]] = defaultdict(deque)
    for item in then:
        waiting[key(item)].append(item)
    pairs, unpaired = [], []
    for item in now:
        if queue := waiting.get(key(item)):
            pairs.append((item, queue.popleft()))
        else:
            unpaired.append(item)
    now[:], then[:] = unpaired, [item for queue in waiting.values() for item in queue]
    return iter(pairs)
