"""Groups sets that mostly overlap, by way of an index of their rarest members."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from probata.core import limits


def similar_groups(sets: Sequence[frozenset[int]]) -> list[list[int]]:
    """Positions in `sets`, in groups of two or more.

    Each set joins the leader that it is most like, or becomes one. Only leaders are indexed, so a thousand
    copies cost a thousand comparisons, and a chain of small changes cannot join two unlike functions.
    """
    equal: dict[frozenset[int], list[int]] = defaultdict(list)
    for position, members in enumerate(sets):
        equal[members].append(position)
    frequency = Counter(chain.from_iterable(equal))
    repeated = {member for member, count in frequency.items() if count > 1}

    leaders: list[frozenset[int]] = []
    groups: list[list[int]] = []
    index: dict[int, list[int]] = defaultdict(list)
    for members, positions in equal.items():
        keys = _rarest(members & repeated, len(members), frequency)
        votes = Counter(chain.from_iterable(map(index.__getitem__, keys)))
        scores = (
            (_similarity(members, leaders[at]), -at) for at, _ in votes.most_common(limits.DUPLICATE_TRIES)
        )
        score, earliest = max(scores, default=(0.0, 0))
        if score >= limits.DUPLICATE_SIMILARITY:
            groups[-earliest] += positions
            continue
        for key in keys:
            if len(index[key]) < limits.DUPLICATE_POSTINGS:
                index[key].append(len(leaders))
        leaders.append(members)
        groups.append(positions)
    return [group for group in groups if len(group) > 1]


def _rarest(shared: frozenset[int], size: int, frequency: Counter[int]) -> list[int]:
    """Of what a set shares with any other, so many that one which is similar enough must list one of them."""
    length = len(shared) - math.ceil(limits.DUPLICATE_SIMILARITY * size) + 1
    return sorted(sorted(shared), key=frequency.__getitem__)[:length] if length > 0 else []


def _similarity(a: frozenset[int], b: frozenset[int]) -> float:
    shared = len(a & b)
    return shared / (len(a) + len(b) - shared)
