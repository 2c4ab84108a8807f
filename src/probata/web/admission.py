"""Caps how many audits run at once, and how often one address may ask."""

import ipaddress
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus

from probata.core.messages import say
from probata.web import limits
from probata.web.limits import Caps
from probata.web.refusal import RefusalError


class Admission:
    """It goes by address, since anyone can have a new session."""

    def __init__(self, caps: Caps, clock: Callable[[], float] = time.monotonic) -> None:
        self._caps, self._clock = caps, clock
        self._running: list[str] = []
        self._recent: deque[tuple[float, str, str]] = deque()

    @contextmanager
    def seat(self, address: str) -> Iterator[None]:
        network = _network(address)
        if self._running.count(network) >= self._caps.runs_each:
            raise RefusalError(
                HTTPStatus.TOO_MANY_REQUESTS,
                say("You have other audits running. Wait for one, or cancel it."),
            )
        if len(self._running) >= self._caps.runs:
            raise RefusalError(
                HTTPStatus.SERVICE_UNAVAILABLE, say("The server is busy. Try again in a minute.")
            )
        self.count(address, "run")
        self._running.append(network)
        try:
            yield
        finally:
            self._running.remove(network)

    def count(self, address: str, deed: str) -> None:
        if self._caps.starts is None:
            return
        now, network = self._clock(), _network(address)
        while self._recent and self._recent[0][0] <= now - limits.RATE_SECONDS:
            self._recent.popleft()
        if Counter(one[1:] for one in self._recent)[network, deed] >= self._caps.starts:
            raise RefusalError(
                HTTPStatus.TOO_MANY_REQUESTS, say("You have asked too often. Try again in a few minutes.")
            )
        self._recent.append((now, network, deed))

    def refund(self, address: str) -> None:
        """Takes back the count of its last run, whose input was refused."""
        network = _network(address)
        deeds = [one[1:] for one in self._recent]
        if (network, "run") in deeds and deeds.count((network, "refused")) < limits.REFUNDS:
            last = max(index for index, deed in enumerate(deeds) if deed == (network, "run"))
            self._recent[last] = self._recent[last][0], network, "refused"


def _network(address: str) -> str:
    """One subscriber has a whole /64 of IPv6."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
