"""The stream through which every front door hears of an audit's progress."""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct


class Stage(StrEnum):
    FETCH = "fetch"
    """Only for a link. Its total is 0 until the files are known."""
    INDEX = "index"
    FIND = "find"
    REFUTE = "refute"
    DECIDE = "decide"
    PROVE = "prove"
    HISTORY = "history"


class Progress(Struct, frozen=True):
    """`done` of a stage's `total` items are finished. A stage opens with `done == 0`."""

    stage: Stage
    done: int
    total: int


Listener = Callable[[Progress], None]
