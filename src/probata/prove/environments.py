"""Finds a project's own virtual environment. An untrusted tree may only pretend to have one."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from probata.core.settings import Settings
from probata.prove.runtimes import Means, programs_behind
from probata.prove.setup import read_setup

_INTERPRETER = re.compile(r"(python|pypy)[\d.]*t?")
_LIBRARIES = ("lib/python3*/os.py", "lib64/python3*/os.py", "lib/pypy3*/os.py")


def means_for(folder: Path, settings: Settings) -> Means:
    python = settings.python or (None if settings.untrusted else _own_python(folder))
    return Means(python, read_setup(settings.proof_setup))


def _own_python(folder: Path) -> str | None:
    """In the folder or above it in its repository, and else the one that the user has activated."""
    found = next((one for one in _candidates(folder.resolve()) if _is_genuine(one)), None)
    activated = os.environ.get("VIRTUAL_ENV")
    return str(found) if found else activated if activated and os.path.isdir(activated) else None


def _candidates(folder: Path) -> Iterator[Path]:
    above = [folder, *folder.parents]
    top = next((at for at, one in enumerate(above) if (one / ".git").exists()), 0)
    for one in above[: top + 1]:
        yield from (settings.parent for settings in sorted(one.glob("*/pyvenv.cfg")))


def _is_genuine(environment: Path) -> bool:
    """All that it would bring into the sandbox is its own, or an installation of Python."""
    parts = (environment / name for name in ("bin", "lib", "lib64", "pyvenv.cfg"))
    program = environment / "bin" / "python"
    if not (program.is_file() and all(one.resolve().is_relative_to(environment) for one in parts)):
        return False
    with open(program, "rb") as start:
        if start.read(2) == b"#!" or not os.access(program, os.X_OK):
            return False
    foreign = (one for one in programs_behind(program) if one.parent.parent != environment)
    return all(
        _INTERPRETER.fullmatch(one.name)
        and not one.resolve().is_relative_to(environment.parent)
        and not one.is_relative_to(environment.parent)
        and any(any(one.parent.parent.glob(pattern)) for pattern in _LIBRARIES)
        for one in foreign
    )
