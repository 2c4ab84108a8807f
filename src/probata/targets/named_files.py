"""Reads a file that the user or a setting names, without waiting for ever and without filling the memory."""

import os
import stat

from probata.core.errors import UsageError
from probata.targets.decoding import decode


def read_named(name: str | os.PathLike[str], most: int) -> str:
    """Its text, if it has no more than `most` bytes. A pipe will do while something writes to it."""
    try:
        # Opening a named pipe would otherwise wait for a writer, which an audited tree's never has.
        descriptor = os.open(name, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0))
        try:
            is_pipe = stat.S_ISFIFO(os.fstat(descriptor).st_mode)
            if hasattr(os, "O_NONBLOCK"):
                os.set_blocking(descriptor, True)
            with open(descriptor, "rb", closefd=False) as stream:
                data = stream.read(most + 1)
        finally:
            os.close(descriptor)
    except OSError as error:
        raise UsageError(f"{name} cannot be read: {error.strerror}. Check the path.") from None
    if is_pipe and not data:
        raise UsageError(f"{name} is a pipe that nothing writes to. Name a file.")
    if len(data) > most:
        raise UsageError(f"{name} is larger than {most / 1_000_000:g} MB. Check the path.")
    if (text := decode(data)) is None:
        raise UsageError(f"{name} is not text. Check the path.")
    return text
