"""Calls a function in another process, so that work runs in parallel and a crash costs only that call.

These are plain subprocesses. A `multiprocessing` pool would fork under the progress bar's thread, or else run
the caller's main module again.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import IO, Any, Generic, TypeVar, get_type_hints

import msgspec

from probata.core import limits
from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.events import Listener, Progress
from probata.core.messages import Message
from probata.core.runtime import with_room_to_work

_Argument = TypeVar("_Argument")
_Result = TypeVar("_Result")

# `-P` keeps the working folder, which may be the audited one, off the import path.
_START = (
    "import sys; sys.path.append(sys.argv[1]); import probata.core.processes as p; p.serve(*sys.argv[2:])"
)
_HEADER_BYTES = 8


class WorkerDiedError(Exception):
    """The process ended without an answer."""


class Worker(Generic[_Argument, _Result]):
    """Runs one module-level function of one argument. Its annotations say how values are decoded."""

    def __init__(self, function: Callable[[_Argument], _Result]) -> None:
        self._function = function
        home = str(Path(__file__).parents[2])
        self._process = subprocess.Popen(
            (sys.executable, "-P", "-c", _START, home, function.__module__, function.__name__),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, argument: _Argument, listen: Listener = lambda _: None) -> _Result:
        """`listen` hears what the function gives to `tell_caller`."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        with suppress(OSError, ValueError):
            _send(requests, argument)
        result: _Result
        while True:
            result, complaint, progress = _decoders(self._function)[1].decode(self._next_of(replies))
            if not progress:
                break
            listen(progress)
        if complaint:
            raise UsageError(complaint)
        return result

    def _next_of(self, replies: IO[bytes]) -> bytes:
        with suppress(OSError, ValueError):
            if reply := _receive(replies):
                return reply
        self.stop()
        raise WorkerDiedError

    def kill(self) -> None:
        """May be called from any thread."""
        self._process.kill()

    def stop(self) -> None:
        self.kill()
        with suppress(OSError), self._process:
            pass


@contextmanager
def meanwhile(
    function: Callable[[_Argument], _Result], argument: _Argument, deadline: Deadline
) -> Iterator[Callable[[], _Result]]:
    """Makes the call in a worker that starts at once, and gives a way to wait for its result.

    Waiting raises `TimeoutError` or `WorkerDiedError` if it does not come.
    """
    from concurrent.futures import ThreadPoolExecutor

    worker = Worker(function)
    thread = ThreadPoolExecutor(1)
    try:
        future = thread.submit(worker.call, argument)
        yield lambda: future.result(deadline.remaining())
    finally:
        worker.kill()
        thread.shutdown()
        worker.stop()


def processes_for(characters: int, jobs: int | None) -> int:
    """How many are worth starting for this much text."""
    return min(jobs or cores(), characters // limits.CHARACTERS_PER_WORKER)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@with_room_to_work
def serve(module: str, name: str) -> None:
    function = getattr(import_module(module), name)
    while request := _receive(sys.stdin.buffer):
        try:
            _send(sys.stdout.buffer, (function(_decoders(function)[0].decode(request)), None, None))
        except UsageError as error:
            _send(sys.stdout.buffer, (None, error.message, None))


def tell_caller(progress: Progress) -> None:
    """Only in a worker, from any of its threads."""
    _send(sys.stdout.buffer, (None, None, progress))


@cache
def _decoders(function: Callable[..., object]) -> tuple[msgspec.msgpack.Decoder[Any], ...]:
    argument, result = get_type_hints(function).values()
    reply = tuple[result | None, Message | None, Progress | None]  # type: ignore[valid-type]
    return msgspec.msgpack.Decoder(argument), msgspec.msgpack.Decoder(reply)


def _send(stream: IO[bytes], message: object) -> None:
    payload = msgspec.msgpack.encode(message)
    stream.write(len(payload).to_bytes(_HEADER_BYTES) + payload)
    stream.flush()


def _receive(stream: IO[bytes]) -> bytes | None:
    size = int.from_bytes(stream.read(_HEADER_BYTES))
    payload = stream.read(size)
    return payload if size and len(payload) == size else None
