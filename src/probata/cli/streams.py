"""Writes to standard output and standard error, whatever their encoding and whoever is listening."""

import os
import sys
from contextlib import suppress
from typing import TextIO

from probata.core.errors import UsageError


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def wants_colour() -> bool:
    return is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")


def show(text: str) -> None:
    try:
        _write(sys.stdout, text)
    except BrokenPipeError:
        # The reader has seen enough, as `head` does. The exit code still tells the verdict.
        pass
    except OSError as error:
        raise UsageError(f"Standard output cannot be written: {error.strerror}. Use --output FILE.") from None


def complain(message: str) -> None:
    from probata.core.secrets import redact
    from probata.reports.printable import printable

    with suppress(OSError):
        _write(sys.stderr, f"probata: {printable(redact(message))}\n")


def flush_output() -> bool:
    """Whether all that was waiting could be written."""
    written = True
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            # Otherwise Python tries again as it exits, and changes the exit code.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            written = False
    return written


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:
        return
    encoding = stream.encoding or "utf-8"
    if not "│".encode(encoding, "ignore"):
        text = text.replace("│", "|")
    stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
    stream.flush()
