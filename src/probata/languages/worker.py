"""Lowers files in a process of its own, so that they are lowered in parallel and a crash costs only one."""

import gc
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

import msgspec

from probata.core import limits
from probata.core.errors import UnparsableError
from probata.core.ir import Module
from probata.core.report import Skip, SkipKind
from probata.languages.registry import language_of

# `-P` keeps the working folder, which may be the audited one, off the import path.
_COMMAND = (
    "-P",
    "-c",
    "import sys; sys.path.append(sys.argv[1]); import probata.languages.worker as w; w.serve()",
)
_REPLY = msgspec.msgpack.Decoder(tuple[Module | None, Skip | None])
_HEADER_BYTES = 8


def lower_file(path: str, text: str) -> Module | Skip:
    try:
        return language_of(path).lower(path, text)
    except UnparsableError as error:
        return Skip(path, str(error), SkipKind.SYNTAX_ERROR)
    except Exception as error:  # One file's crash must not lose the findings in the others.
        return Skip(path, f"the front end failed with {type(error).__name__}", SkipKind.CRASHED)


class Worker:
    """Not a `multiprocessing` pool: that forks under threads, or else runs the caller's main module again."""

    def __init__(self) -> None:
        home = str(Path(__file__).parents[2])
        self._process = subprocess.Popen(
            (sys.executable, *_COMMAND, home),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def lower(self, path: str, text: str) -> Module | Skip:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        try:
            _send(requests, (path, text))
            reply = _receive(replies)
        except (OSError, ValueError):
            reply = None
        if reply is None:
            self.stop()
            return Skip(path, "the worker process died while reading it", SkipKind.CRASHED)
        module, skip = _REPLY.decode(reply)
        return cast("Module | Skip", module or skip)

    def kill(self) -> None:
        """May be called from any thread."""
        self._process.kill()

    def stop(self) -> None:
        self.kill()
        with suppress(OSError), self._process:
            pass


def serve() -> None:
    gc.disable()
    sys.setrecursionlimit(limits.PYTHON_STACK)
    while request := _receive(sys.stdin.buffer):
        result = lower_file(*msgspec.msgpack.decode(request))
        _send(sys.stdout.buffer, (None, result) if isinstance(result, Skip) else (result, None))


def _send(stream: IO[bytes], message: object) -> None:
    payload = msgspec.msgpack.encode(message)
    stream.write(len(payload).to_bytes(_HEADER_BYTES) + payload)
    stream.flush()


def _receive(stream: IO[bytes]) -> bytes | None:
    size = int.from_bytes(stream.read(_HEADER_BYTES))
    payload = stream.read(size)
    return payload if size and len(payload) == size else None
