"""Makes every request to stop unwind the command, so that its processes and temporary files go with it."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_REQUESTS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_TIDYING_SECONDS = 2.0
"""For which a second request is not heeded: `timeout` sends two, and so does an impatient hand."""


@contextmanager
def unwinding() -> Iterator[None]:
    heeded = -_TIDYING_SECONDS

    def stop(number: int, frame: object) -> None:
        nonlocal heeded
        if time.monotonic() - heeded >= _TIDYING_SECONDS:
            heeded = time.monotonic()
            raise KeyboardInterrupt

    # One that is ignored, as under `nohup`, stays so.
    numbers = [number for number in _REQUESTS if signal.getsignal(number) is not signal.SIG_IGN]
    is_main = threading.current_thread() is threading.main_thread()
    before = {number: signal.signal(number, stop) for number in numbers if is_main}
    try:
        yield
    finally:
        # Once stopped, the process is on its way out, and a late request would only print a traceback.
        for number, handler in before.items():
            signal.signal(number, handler if heeded < 0 else signal.SIG_IGN)
