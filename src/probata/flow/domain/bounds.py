"""Notes which of the bounds in `core/limits.py` make the analysis of a function widen a result."""

from contextvars import ContextVar

reached: ContextVar[set[str]] = ContextVar("reached")


def widened(bound: str) -> None:
    if (bounds := reached.get(None)) is not None:
        bounds.add(bound)
