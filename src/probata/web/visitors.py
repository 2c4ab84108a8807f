"""What the server remembers of each visitor, in memory alone and for a time: a key, and results."""

import time
from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple

from probata.core.messages import say
from probata.web import limits
from probata.web.refusal import RefusalError
from probata.web.results import Result


class Key(NamedTuple):
    provider: str
    secret: str


class _Kept(NamedTuple):
    visitor: str
    result: Result
    size: int
    since: float


class Visitors:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._keys: dict[str, tuple[Key, float]] = {}
        self._results: dict[str, _Kept] = {}

    def key(self, visitor: str) -> Key | None:
        self.sweep()
        return self._keys[visitor][0] if visitor in self._keys else None

    def keep_key(self, visitor: str, key: Key) -> None:
        if visitor not in self._keys and len(self._keys) >= limits.KEYS:
            raise RefusalError(
                HTTPStatus.SERVICE_UNAVAILABLE, say("The server is busy. Try again in a minute.")
            )
        self._keys[visitor] = key, self._clock()

    def clear_key(self, visitor: str) -> None:
        self._keys.pop(visitor, None)

    def result(self, visitor: str, name: str) -> Result:
        """Another's result is answered for just as one that never was."""
        self.sweep()
        kept = self._results.get(name)
        if kept is None or kept.visitor != visitor:
            raise RefusalError(
                HTTPStatus.NOT_FOUND, say("This result has expired, or is not yours. Run the audit again.")
            )
        return kept.result

    def results(self, visitor: str) -> dict[str, Result]:
        """By name, the newest first."""
        self.sweep()
        return {
            name: kept.result for name, kept in reversed(self._results.items()) if kept.visitor == visitor
        }

    def keep_result(self, visitor: str, name: str, result: Result, size: int) -> None:
        for older in list(self.results(visitor))[limits.RESULTS_EACH - 1 :]:
            del self._results[older]
        while self._results and size + sum(one.size for one in self._results.values()) > limits.KEPT_BYTES:
            del self._results[next(iter(self._results))]
        self._results[name] = _Kept(visitor, result, size, self._clock())

    def sweep(self) -> None:
        oldest = self._clock() - limits.KEPT_SECONDS
        self._keys = {visitor: held for visitor, held in self._keys.items() if held[1] > oldest}
        self._results = {name: kept for name, kept in self._results.items() if kept.since > oldest}
