"""Notes which of the bounds in `core/limits.py` make the analysis of a function widen a result."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_reached: ContextVar[set[str]] = ContextVar("reached")


@contextmanager
def noting() -> Iterator[set[str]]:
    """The bounds that are reached meanwhile, except in work that notes its own."""
    reached = set[str]()
    token = _reached.set(reached)
    try:
        yield reached
    finally:
        _reached.reset(token)


def widened(bound: str) -> None:
    if (bounds := _reached.get(None)) is not None:
        bounds.add(bound)
