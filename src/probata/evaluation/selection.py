"""Chooses some of a corpus's cases: by name, or as its smoke sample."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import chain, islice, zip_longest

from probata.core.errors import UsageError


def named(corpus: str, names: Sequence[str], patterns: Sequence[str]) -> set[str]:
    """The names that fit a pattern, in which `*` stands for anything."""
    chosen: set[str] = set()
    for pattern in patterns:
        fitting = {name for name in names if name == pattern or fnmatchcase(name, pattern)}
        if not fitting:
            raise UsageError(f"{corpus} has no case {pattern!r}. Name one such as {names[0]!r}.")
        chosen |= fitting
    return chosen


def sample(strata: Mapping[str, Hashable], size: int) -> set[str]:
    """A fixed sample that takes a name from each stratum in turn."""
    members = defaultdict(list)
    # Ordered by digest, because neighbours by name are often variants of one template.
    for name in sorted(strata, key=lambda name: hashlib.sha256(name.encode()).digest()):
        members[strata[name]].append(name)
    return set(islice(filter(None, chain.from_iterable(zip_longest(*members.values()))), size))
