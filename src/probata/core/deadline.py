"""The one use of the clock that can change what an audit finds."""

import time
from collections.abc import Callable


class Deadline:
    def __init__(self, seconds: float | None, or_once: Callable[[], bool] = lambda: False) -> None:
        self._end = None if seconds is None else time.monotonic() + seconds
        self._is_called_off = or_once

    def remaining(self) -> float | None:
        return None if self._end is None else max(0.0, self._end - time.monotonic())

    def has_passed(self) -> bool:
        return (self._end is not None and time.monotonic() >= self._end) or self._is_called_off()
