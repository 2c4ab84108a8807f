"""Notes each time that a bound in `core/limits.py` makes the analysis widen a result."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_reached: ContextVar[list[str]] = ContextVar("reached")


def widened(bound: str) -> None:
    _reached.get().append(bound)


def reached() -> list[str]:
    """The list that is being added to."""
    return _reached.get()


@contextmanager
def counting() -> Iterator[list[str]]:
    token = _reached.set([])
    try:
        yield reached()
    finally:
        _reached.reset(token)
