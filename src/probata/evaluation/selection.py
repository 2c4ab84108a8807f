"""Chooses some of a corpus's cases: by name, or as its smoke sample."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Sequence
from fnmatch import fnmatchcase
from itertools import chain, islice, zip_longest
from typing import Protocol, TypeVar

from probata.core.errors import UsageError


class Selectable(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def stratum(self) -> Hashable:
        """The smoke sample takes a case from each stratum in turn."""


C = TypeVar("C", bound=Selectable)


def chosen(corpus: str, cases: Sequence[C], patterns: Sequence[str], sample: int | None) -> list[C]:
    """Those whose names fit a pattern, if there are patterns, and then a fixed sample of that size."""
    if patterns:
        names = {name for pattern in patterns for name in _fitting(corpus, cases, pattern)}
        cases = [case for case in cases if case.name in names]
    strata = defaultdict(list)
    # Ordered by digest, because neighbours by name are often variants of one template.
    for case in sorted(cases, key=lambda case: hashlib.sha256(case.name.encode()).digest()):
        strata[case.stratum].append(case.name)
    names = set(islice(filter(None, chain.from_iterable(zip_longest(*strata.values()))), sample))
    return [case for case in cases if case.name in names]


def _fitting(corpus: str, cases: Sequence[Selectable], pattern: str) -> list[str]:
    names = [case.name for case in cases if case.name == pattern or fnmatchcase(case.name, pattern)]
    if not names:
        example = f" Name one such as {cases[0].name!r}." if cases else ""
        raise UsageError(f"{corpus} has no case {pattern!r}.{example}")
    return names
