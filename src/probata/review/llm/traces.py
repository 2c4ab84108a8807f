"""Tells of each step: as a line of JSON in the trace file, and as a line of text in the log."""

import json
import logging
import os
from contextlib import suppress

from probata.core.errors import UsageError
from probata.core.report import Role

VERSION = 1

_log = logging.getLogger("probata.llm")


class Tracer:
    def __init__(self, file: str | None) -> None:
        """The file is added to, so that the scoreboard's audits share one."""
        self._handle = None
        try:
            if file:
                # An audited tree could plant a link under a likely name.
                flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_NOFOLLOW", 0)
                self._handle = os.open(file, flags, 0o600)
        except OSError as error:
            raise UsageError(f"--trace: {file} cannot be written: {error.strerror}. Name a file.") from None

    def note(self, role: Role, event: str, task: str | None = None, **facts: object) -> None:
        said = (f"{name}={value}" for name, value in facts.items())
        _log.info("%s", " ".join(filter(None, (role, task, event, *said))))
        if self._handle is not None:
            line = {"version": VERSION, "role": role, "event": event, "task": task, **facts}
            with suppress(OSError):  # A full disk must not cost the report.
                os.write(self._handle, f"{json.dumps(line)}\n".encode())

    def close(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
