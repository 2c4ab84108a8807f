"""Counts how often each bound in `core/limits.py` makes the analysis widen a result."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_counts: ContextVar[Counter[str]] = ContextVar("widened")


def widened(bound: str) -> None:
    _counts.get()[bound] += 1


@contextmanager
def counting() -> Iterator[Counter[str]]:
    counts: Counter[str] = Counter()
    token = _counts.set(counts)
    try:
        yield counts
    finally:
        _counts.reset(token)
