"""The interpreter's settings for the heavy stages."""

import gc
import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from probata.core import limits

_P = ParamSpec("_P")
_R = TypeVar("_R")

_STACK_WORDS = 2**18
"""CPython keeps frames in chunks of 16 kB, and maps and unmaps one whenever a call crosses the end of the
last, as a deep recursion does tens of thousands of times. A frame of this size gets a chunk that is twice as
large, in whose other half all its callees fit."""


def with_room_to_work(work: Callable[_P, _R]) -> Callable[_P, _R]:
    """Allows deep recursion, and pauses the cycle collector: it would walk the whole IR again and again."""

    def roomy(*arguments: _P.args, **keywords: _P.kwargs) -> _R:
        depth, was_collecting = sys.getrecursionlimit(), gc.isenabled()
        sys.setrecursionlimit(max(depth, limits.PYTHON_STACK))
        gc.disable()
        try:
            return work(*arguments, **keywords)
        finally:
            sys.setrecursionlimit(depth)
            if was_collecting:
                gc.enable()

    roomy.__code__ = roomy.__code__.replace(co_stacksize=_STACK_WORDS)
    return wraps(work)(roomy)
