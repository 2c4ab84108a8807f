"""Finds forge, the compilers and Slither: on the path, or else where `probata setup solidity` put them."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from msgspec import Struct
from platformdirs import user_cache_path

from probata.core.errors import ProbataError
from probata.core.messages import say
from probata.solidity import limits
from probata.solidity.versions import Version, version_of

SETUP = "probata setup solidity"
COMPILERS = ("0.4.24", "0.4.25", "0.4.26", "0.5.17", "0.6.12", "0.7.6", "0.8.28", "0.8.39")
"""What the set-up installs: the last of each series, and three that much deployed code names exactly."""

_DRIVER = Path(__file__).parent / "solc.cjs"
_NATIVE_FORGE = "@foundry-rs/forge-*/bin/forge"
_STAND_IN = """\
#!/bin/sh
case "$*" in
*--version*) printf 'solc, the solidity compiler commandline interface\\nVersion: %s\\n' '{version}' ;;
*) cat >/dev/null; cat "$0.json" ;;
esac
"""


class ToolError(ProbataError):
    """A tool is missing, or failed. The message is a phrase that names the cause."""


def failed(tool: str, error: object) -> ToolError:
    return ToolError(say("`{tool}` failed: `{error}`", tool=tool, error=error))


def _not_installed(tool: str) -> ToolError:
    return ToolError(say("`{tool}` is not installed; run `{command}`", tool=tool, command=SETUP))


class Compiler(Struct, frozen=True):
    version: Version
    command: tuple[str, ...]
    """Reads standard JSON, and writes it."""

    @property
    def name(self) -> str:
        return ".".join(map(str, self.version))


def home() -> Path:
    return user_cache_path("probata") / "toolchain"


def compilers() -> list[Compiler]:
    """The newest series first, and within one, the compiler on the path."""
    found = [native] if (program := shutil.which("solc")) and (native := _native(program)) else []
    installed = []
    if node := shutil.which("node"):
        for package in (home() / "node_modules").glob("solc-*"):
            if re.fullmatch(r"solc-\d+\.\d+\.\d+", package.name):
                command = (node, str(_DRIVER), str(package))
                installed.append(Compiler(version_of(package.name.removeprefix("solc-")), command))
    found += sorted(installed, key=lambda compiler: compiler.version, reverse=True)
    return sorted(found, key=lambda compiler: compiler.version[:2], reverse=True)


@cache
def _native(program: str) -> Compiler | None:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=30, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(r"Version: (\d+\.\d+\.\d+)", said.stdout)
    return Compiler(version_of(found[1]), (program, "--standard-json")) if found else None


def forge() -> Path:
    """The native program. npm's wrapper around it exits with 0 when a test fails."""
    candidates = []
    if on_path := shutil.which("forge"):
        program = Path(os.path.realpath(on_path))
        candidates += [program, *(one for up in program.parents[:4] for one in up.glob(_NATIVE_FORGE))]
    candidates += (home() / "node_modules").glob(_NATIVE_FORGE)
    for program in candidates:
        with program.open("rb") as stream:
            if stream.read(2) != b"#!":
                return Path(os.path.realpath(program))
    raise _not_installed("forge")


def slither() -> Path:
    if found := shutil.which("slither") or shutil.which(home() / "slither" / "bin" / "slither"):
        return Path(found)
    raise _not_installed("slither")


def describe() -> str:
    """What is installed, in a line. Raises `ToolError` for the first thing that is not."""
    programs = f"{forge()}, {slither()}"
    if not (found := compilers()):
        raise _not_installed("solc")
    return f"{programs}, solc {', '.join(compiler.name for compiler in found)}"


def write_stand_in(place: Path, version: str, output: bytes) -> None:
    """A program that passes for solc and answers with what is compiled already, so no tool builds again."""
    place.write_text(_STAND_IN.format(version=f"{version}+commit.00000000.Linux.g++"))
    place.chmod(0o755)
    place.with_name(f"{place.name}.json").write_bytes(output)


def cause(complaint: str) -> str:
    """A tool's words, fit to stand between backticks."""
    return " ".join(complaint.replace("`", "'").split())[: limits.CAUSE_CHARACTERS]
