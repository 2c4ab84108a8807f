"""Finds an interpreter, and the files that it needs, without running it."""

import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from probata.core.errors import UsageError
from probata.prove.setup import Setup

_HARNESS = Path(__file__).parent / "harness"
_INSIDE = "/sandbox/harness"
_PARTS = ("bin", "lib", "lib64", "pyvenv.cfg")
"""Of an installation. Not all of its folder, which may be a home or a project."""


class Means(NamedTuple):
    """What the user, or the project's own environment, gives for running the target."""

    python: str | None
    setup: Setup


class Runtime(NamedTuple):
    command: tuple[str, ...]
    """Starts the harness."""
    mounts: dict[str, Path]


def runtime_for(language: str, python: str | None) -> Runtime | None:
    if language == "python":
        program = find_python(python)
        start = f"import sys; sys.path[0] = {_INSIDE!r}; import probata_harness.main as m; m.main()"
        harness = {f"{_INSIDE}/probata_harness": _HARNESS / "python"}
        return Runtime((str(program), "-B", "-s", "-c", start), _installation(program) | harness)
    if language == "javascript" and (node := shutil.which("node")):
        program = Path(os.path.realpath(node))
        return Runtime(
            (str(program), f"{_INSIDE}/main.cjs"), _installation(program) | {_INSIDE: _HARNESS / "node"}
        )
    return None


def find_python(name: str | None) -> Path:
    """A program on the path, its own path, or the folder of an environment."""
    wanted = name or sys.executable
    found = shutil.which(os.path.join(wanted, "bin", "python") if os.path.isdir(wanted) else wanted)
    remedy = "Name the interpreter that has the target's dependencies, such as .venv/bin/python."
    if found is None:
        raise UsageError(f"--python: {name} is not a program. {remedy}")
    with open(found, "rb") as program:
        if program.read(2) == b"#!":
            raise UsageError(f"--python: {found} is a script, such as pyenv's. {remedy}")
    return Path(os.path.abspath(found))


def programs_behind(program: Path) -> list[Path]:
    """An environment's program is a link, perhaps by way of others, to the installation behind it."""
    programs = [program, Path(os.path.realpath(program))]
    while program.is_symlink():
        program = Path(os.path.normpath(program.parent / os.readlink(program)))
        programs.append(program)
    for settings in filter(Path.is_file, [programs[0].parent.parent / "pyvenv.cfg"]):
        lines = (line.partition("=") for line in settings.read_text(errors="replace").splitlines())
        homes = (Path(value.strip(), programs[0].name) for key, _, value in lines if key.strip() == "home")
        programs += [home for home in homes if home.is_absolute() and home.parent.name == "bin"]
    return programs


def _installation(program: Path) -> dict[str, Path]:
    parts = (one.parent.parent / part for one in programs_behind(program) for part in _PARTS)
    return {str(part): part for part in parts if part.exists() and not _is_mounted(part)}


def _is_mounted(path: Path) -> bool:
    return len(path.parts) < 3 or path.parts[1] in ("usr", "etc")
