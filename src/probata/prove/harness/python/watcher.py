"""Sees the dangerous operations that the program attempts, and stops those that hold the marker."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from . import taps
from .databases import Databases
from .project import Project

_PATHS = frozenset(
    (
        "open", "stat", "glob.glob", "os.listdir", "os.scandir", "os.remove", "os.rename", "os.mkdir",
        "os.rmdir", "os.chmod", "shutil.rmtree", "shutil.copyfile", "shutil.move", "shutil.copytree",
    )
)  # fmt: skip
_MOST_SIGHTINGS = 50
_CHARACTERS = 8000


class StoppedError(Exception):
    """The operation was seen, and is not carried out."""


class Watcher:
    def __init__(self, brief: dict[str, Any], project: Project, databases: Databases) -> None:
        self._project, self._databases = project, databases
        self._marker, self._ordinary, self._work = brief["marker"], brief["ordinary"], brief["work"]
        path, first, last = brief.get("sink") or (None, 0, 0)
        self._sink, self._lines = path and os.path.join(self._work, path), range(first, last + 1)
        self._is_on = False
        self.forget()
        sys.addaudithook(self.tell)
        taps.install(self.tell)
        threading.settrace(self._trace)  # A server may start its threads before any request.

    def forget(self) -> None:
        self.sightings: list[dict[str, Any]] = []
        self.error: BaseException | None = None
        self.entered = self.is_at_the_sink = self._has_run_a_statement = False
        self._place = ""

    def report(self) -> dict[str, Any]:
        seen = {"sightings": self.sightings, "entered": self.entered}
        return {**seen, "reached": self.is_at_the_sink, "place": self._place}

    @contextmanager
    def watching(self) -> Iterator[None]:
        self.forget()
        taps.install_in_libraries(self.tell)
        self._is_on = True
        sys.settrace(self._trace)
        try:
            yield
        finally:
            sys.settrace(None)
            self._is_on = False

    def saw_response(self, status: int, content_type: str, body: str, location: str) -> None:
        """Its page counts for the sink if the sink's line ran, or is in a template."""
        is_in_a_template = not (self._sink or "").endswith(".py")
        at_sink = self.is_at_the_sink or is_in_a_template
        self.is_at_the_sink |= is_in_a_template and self.entered and status == 200
        values = [content_type, body[: _CHARACTERS * 25], location]
        self.sightings.append({"kind": "response", "operation": "", "values": values, "at_sink": at_sink})

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        is_the_entry = self._project.is_the_entry(code, getattr(code, "co_qualname", None))
        if not (self._is_on and (is_the_entry or code.co_filename == self._sink)):
            return None
        self.entered |= is_the_entry
        if event == "line":
            self.is_at_the_sink |= code.co_filename == self._sink and frame.f_lineno in self._lines
            if is_the_entry:
                self._place = f"{os.path.relpath(code.co_filename, self._work)}:{frame.f_lineno}"
        return self._trace

    def tell(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "database":
            self._databases.meet(arguments[0])
        if not self._is_on:
            return
        if event in _PATHS:
            for path in arguments[: 1 + event.endswith(("rename", "copyfile", "move", "copytree"))]:
                self._path(event, path)
        elif event == "os.system":
            self._see("command", event, ["sh", "-c", arguments[0]])
        elif event in ("subprocess.Popen", "os.exec", "os.posix_spawn"):
            words = arguments[1]
            self._see("command", event, [words] if isinstance(words, (str, bytes, os.PathLike)) else words)
        elif (
            event == "exec"
            and isinstance(arguments[0], CodeType)
            and not arguments[0].co_filename.endswith(".py")
        ):
            self._code(arguments[0])
        elif event in ("pickle.find_class", "import") and str(arguments[0]).startswith(self._marker):
            self._see("load", event, arguments[:1])
        elif event == "socket.getaddrinfo" and _is_connecting():
            self._see("connection", event, arguments[:1])
        elif event == "socket.connect" and isinstance(arguments[1], tuple):
            self._see("connection", event, arguments[1][:1])
        elif event in ("sql", "template"):
            self._see(event, self._databases.dialect if event == "sql" else event, arguments)

    def _path(self, event: str, path: object) -> None:
        if isinstance(path, (str, bytes, os.PathLike)):
            text = os.fsdecode(path)
            # Resolving a path looks at each of its parts, and is how a program makes one safe.
            if (self._marker in text or self._ordinary in text) and not _within("realpath", "resolve"):
                self._see("path", event, [os.path.join(os.getcwd(), text)], stops=event != "stat")

    def _code(self, code: CodeType) -> None:
        codes = [code]
        for known in codes:
            codes += [const for const in known.co_consts if isinstance(const, CodeType)]
        names = [name for known in codes for name in known.co_names]
        if self._marker in names or any(self._marker in known.co_consts for known in codes):
            self._see("template", "exec", [self._marker], stops=False)
        self._see("code", "exec", names)

    def _see(self, kind: str, operation: str, values: Any, *, stops: bool = True) -> None:
        texts = [_text(value) for value in values]
        own = [frame for frame in _frames() if frame.f_code.co_filename.startswith(self._work)]
        at_sink = any(one.f_code.co_filename == self._sink and one.f_lineno in self._lines for one in own)
        # Work that the sink hands to another thread has none of the program's frames.
        at_sink = at_sink or not self._sink or (not own and self.is_at_the_sink)
        # A sink that runs no statement only builds one, which runs when its result is read.
        if kind == "sql":
            self._has_run_a_statement |= at_sink
            at_sink = at_sink or (self.is_at_the_sink and not self._has_run_a_statement)
        is_marked = any(self._marker in text for text in texts)
        if len(self.sightings) < _MOST_SIGHTINGS * (1 + is_marked):
            self.sightings.append(
                {"kind": kind, "operation": operation, "values": texts[:100], "at_sink": at_sink}
            )
        if stops and at_sink and is_marked:
            raise StoppedError(operation)


def _text(value: object) -> str:
    text = os.fsdecode(value) if isinstance(value, (bytes, os.PathLike)) else str(value)
    return text[:_CHARACTERS].encode(errors="replace").decode()


def _frames() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe()
    while frame:
        yield frame
        frame = frame.f_back


def _within(*functions: str) -> bool:
    return any(frame.f_code.co_name in functions for frame in _frames())


def _is_connecting() -> bool:
    """As opposed to looking a host up in order to check its address."""
    return _within("create_connection", "_worker")
