"""A conversation with the harness in one sandbox. Only a reply that bears this run's token counts."""

import os
import secrets
import selectors
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Literal, TypeVar

import msgspec
from msgspec import Struct

from probata.core import limits, sandbox
from probata.core.deadline import Deadline
from probata.core.errors import ProbataError
from probata.core.messages import say
from probata.core.proof import Actor
from probata.prove.runtimes import Runtime
from probata.prove.workspace import Workspace

_Reply = TypeVar("_Reply")


class InconclusiveError(ProbataError):
    """The message is a sentence on why the program could not be run."""


class Endpoint(Struct, frozen=True):
    pattern: str
    """With each variable as `{name}`."""
    methods: tuple[str, ...]
    samples: dict[str, object] = {}
    """A value that the framework accepts for each field that it requires."""


class Opening(Struct, frozen=True):
    """How the entry point can be reached, or why it cannot."""

    routes: tuple[Endpoint, ...] = ()
    is_callable: bool = False
    actors: tuple[Actor, ...] = (Actor.STRANGER,)
    """Those as whom a request can be sent."""
    writers: tuple[Endpoint, ...] = ()
    """If they were asked for, all of the application's routes that take a body."""
    fields: dict[str, str] = {}
    """A value that would do for each column of the tables, should a form ask for it."""
    error: str = ""
    place: str = ""
    """The program's own file and line at which it failed."""
    missing: str = ""
    """The name of a package that could not be imported."""
    wants: tuple[str, ...] = ()
    """The variables, and by their absolute paths the folders, for lack of which it may have failed."""


class Sighting(Struct, frozen=True):
    """An operation that the harness watches, and what it was given."""

    kind: str
    operation: str
    values: tuple[str, ...]
    at_sink: bool = True


class Effect(Struct, frozen=True):
    """What a request did to a record that was made for the run, or a record that it made itself."""

    does: Literal["reads", "creates", "writes", "deletes"]
    table: str
    key: str
    is_owned: bool = False
    """The table holds users, or refers to them."""
    holds_the_marker: bool = False


class Run(Struct, frozen=True):
    """What one request or call led to."""

    sightings: tuple[Sighting, ...] = ()
    effects: tuple[Effect, ...] = ()
    entered: bool = False
    reached: bool = False
    """The sink's line ran."""
    place: str = ""
    """The program's own file and line at which it failed, or else the last of the handler's that ran."""
    status: int = 0
    location: str = ""
    error: str = ""
    missing: str = ""


class Session:
    def __init__(
        self, requests: IO[bytes], replies: IO[bytes], output: IO[bytes], deadline: Deadline
    ) -> None:
        self._requests, self._replies, self._output, self._deadline = requests, replies, output, deadline
        self._token = secrets.token_hex(16)
        self._end = time.monotonic() + limits.PROOF_SECONDS
        self._printed = 0

    def open(self, brief: Mapping[str, object]) -> Opening:
        return self._ask({**brief, "token": self._token}, Opening, limits.PROOF_START_SECONDS)

    def run(self, attempt: Mapping[str, object]) -> Run:
        return self._ask(attempt, Run, limits.PROOF_TRY_SECONDS)

    def _ask(self, message: Mapping[str, object], kind: type[_Reply], seconds: float) -> _Reply:
        remaining = self._deadline.remaining()
        end = min(self._end, time.monotonic() + (seconds if remaining is None else min(seconds, remaining)))
        unsent = msgspec.json.encode({**message, "seconds": end - time.monotonic()}) + b"\n"
        token, _, reply = self._exchange(unsent, end).partition(b" ")
        try:
            if token == f"{self._token}-late".encode():
                raise InconclusiveError(
                    say(
                        "The program did not answer in time, and was still at {place}.",
                        place=msgspec.json.decode(reply, type=str),
                    )
                )
            if token == self._token.encode():
                return msgspec.json.decode(reply, type=kind)
        except msgspec.DecodeError:
            pass
        raise InconclusiveError(say("The program interfered with the harness."))

    def _exchange(self, unsent: bytes, end: float) -> bytes:
        """Never blocks past `end`, whether or not the other side reads or writes."""
        received = b""
        with selectors.DefaultSelector() as selector:
            selector.register(self._requests, selectors.EVENT_WRITE)
            selector.register(self._replies, selectors.EVENT_READ)
            selector.register(self._output, selectors.EVENT_READ)
            while not received.endswith(b"\n"):
                if time.monotonic() > end:
                    raise InconclusiveError(say("The program did not answer in time."))
                for key, _ in selector.select(end - time.monotonic()):
                    if key.fileobj is self._requests:
                        unsent = unsent[_write(key.fd, unsent) :]
                        if not unsent:
                            selector.unregister(key.fileobj)
                    elif key.fileobj is self._replies:
                        received += _read(key.fd)
                    elif printed := os.read(key.fd, 2**16):
                        self._printed += len(printed)
                    else:  # Its last reply may still be waiting.
                        selector.unregister(key.fileobj)
                if max(self._printed, len(received)) > limits.PROOF_OUTPUT_BYTES:
                    raise InconclusiveError(say("The program flooded its output."))
        return received


def _write(descriptor: int, data: bytes) -> int:
    try:
        return os.write(descriptor, data)
    except BrokenPipeError:
        raise InconclusiveError(say("The program exited.")) from None


def _read(descriptor: int) -> bytes:
    if not (data := os.read(descriptor, 2**16)):
        raise InconclusiveError(say("The program exited."))
    return data


@contextmanager
def session_in(workspace: Workspace, runtime: Runtime, deadline: Deadline) -> Iterator[Session]:
    (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
    os.set_blocking(requests, False)
    theirs = (their_requests, their_replies)
    with open(requests, "wb", buffering=0) as asking, open(replies, "rb", buffering=0) as answers:
        try:
            command = (*runtime.command, *map(str, theirs))
            process = sandbox.start(
                command, runtime.mounts | workspace.mounts, theirs, copy_bytes=workspace.size
            )
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        with process:
            try:
                assert process.stdout
                yield Session(asking, answers, process.stdout, deadline)
            finally:
                process.kill()
