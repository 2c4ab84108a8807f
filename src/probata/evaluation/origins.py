"""Downloads pinned outside code with git, pip and npm, none of which is allowed to run it."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from probata.core.errors import UsageError
from probata.evaluation.archives import unpack
from probata.evaluation.inputs import numbered_lines
from probata.evaluation.workspace import UnavailableError, Workspace

Ecosystem = Literal["PyPI", "npm"]

# One interpreter and platform, so that every machine is given the same wheel. Old releases have no newer one.
_WHEEL_OPTIONS = (
    *("--no-deps", "--only-binary", ":all:", "--ignore-requires-python", "--disable-pip-version-check"),
    *("--python-version", "3.8", "--implementation", "cp", "--platform", "manylinux2014_x86_64"),
)


class Commit(Struct, frozen=True):
    repository: str
    """On GitHub, as `owner/name`."""
    sha: str
    folder: str = "."

    def __str__(self) -> str:
        return f"{self.repository} at {self.sha[:12]}"

    def download(self, into: Path) -> None:
        with tempfile.TemporaryDirectory() as store:
            download_commits(self.repository, [self.sha], Path(store))
            try:
                workspace = Workspace(into, Path(store, "objects"))
                workspace.check_out(workspace.tree(self.sha))
            except UnavailableError as error:
                raise UsageError(
                    f"Cannot check out {self}: {error}. Give a local copy with --from."
                ) from error
            shutil.rmtree(into / ".git")


class Release(Struct, frozen=True):
    ecosystem: Ecosystem
    package: str
    version: str

    def __str__(self) -> str:
        return f"{self.package} {self.version}"

    @property
    def folder(self) -> str:
        return f"{self.package}-{self.version}"

    def download(self, into: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            if self.ecosystem == "PyPI":
                wanted = f"{self.package}=={self.version}"
                _run(self, sys.executable, "-m", "pip", "download", *_WHEEL_OPTIONS, wanted, cwd=scratch)
            else:
                _run(self, "npm", "pack", "--ignore-scripts", f"{self.package}@{self.version}", cwd=scratch)
            for archive in Path(scratch).iterdir():
                unpack(archive, into)


Origin = Commit | Release


def read_pins(path: Path) -> tuple[Commit, ...]:
    """A table of folder, repository and commit, under a heading."""
    _, *rows = (line.split("\t") for _, line in numbered_lines(path))
    return tuple(Commit(repository, sha, folder) for folder, repository, sha in rows)


def download_commits(repository: str, commits: Sequence[str], store: Path) -> None:
    """Makes `store` a bare repository that holds them in one pack, without their history."""
    origin = Commit(repository, commits[0])
    git = ("git", "-c", "fetch.unpackLimit=1", "--git-dir", str(store))
    _run(origin, *git, "init", "--quiet", "--bare", "--template=")
    _run(origin, *git, "fetch", "--quiet", "--depth=1", f"https://github.com/{repository}", *commits)


def _run(origin: Origin, program: str, *arguments: str, cwd: str | None = None) -> None:
    if (executable := shutil.which(program)) is None:
        raise UsageError(f"Fetching {origin} needs {program}. Install it, or give a local copy with --from.")
    # Inside a git hook, GIT_INDEX_FILE names the index of the user's own repository.
    inherited = {name: value for name, value in os.environ.items() if name != "GIT_INDEX_FILE"}
    done = subprocess.run(
        [executable, *arguments],
        cwd=cwd,
        env=inherited | {"GIT_TERMINAL_PROMPT": "0", "GIT_LFS_SKIP_SMUDGE": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        lines = done.stderr.strip().splitlines() or [f"{program} exited with {done.returncode}"]
        cause = next((line for line in lines if "error" in line.lower() or "fatal" in line), lines[-1])
        raise UsageError(f"Cannot fetch {origin} ({cause}). Try again, or give a local copy with --from.")
