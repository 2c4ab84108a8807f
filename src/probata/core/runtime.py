"""The interpreter's settings for the heavy stages."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from probata.core import limits


@contextmanager
def room_to_work() -> Iterator[None]:
    """Allows deep recursion, and pauses the cycle collector: it would walk the whole IR again and again."""
    depth, was_collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(depth, limits.PYTHON_STACK))
    gc.disable()
    try:
        yield
    finally:
        sys.setrecursionlimit(depth)
        if was_collecting:
            gc.enable()
