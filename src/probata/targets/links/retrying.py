"""Tries again what fails for a moment, as one request among hundreds may."""

import time
from collections.abc import Callable
from typing import TypeVar

from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.messages import say
from probata.targets.links import limits, source

_T = TypeVar("_T")


class TransientError(UsageError):
    """The server or the network failed, and may not the next time."""


def bad_status(status: int) -> UsageError:
    message = say("GitHub answered with the status {status}. Try again later.", status=status)
    return TransientError(message) if status >= 500 else UsageError(message)


def retried(request: Callable[[], _T], deadline: Deadline) -> _T:
    for seconds in limits.RETRY_SECONDS:
        try:
            return request()
        except TransientError:
            time.sleep(seconds)
        if deadline.has_passed():
            raise source.too_slow()
    return request()
