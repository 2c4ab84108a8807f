"""Runs another version of Probata: the source of one of its commits, with this one's dependencies."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
from msgspec import Struct

from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.evaluation.results import Slot
from probata.evaluation.workspace import UnavailableError
from probata.targets.blobs import Blobs
from probata.targets.repository import Repository

_PACKAGE = "src/probata/"
_NO_PART_OF_A_SCAN = ("__pycache__", "evaluation", "compiled.msgpack")


class Reported(Struct, frozen=True, kw_only=True):
    """What the JSON report of every version says of a finding."""

    path: str
    line: int
    end_line: int
    rule: str
    cwe: int
    severity: str
    status: str


class Scan(Struct, frozen=True):
    complete: bool
    findings: tuple[Reported, ...]
    refuted: tuple[Reported, ...]


class Build(Struct, frozen=True):
    name: str
    """A commit, or `the working tree`."""
    source: Path
    digest: bytes

    def scan(self, folder: Path, commit: str, jobs: int | None, *, restart: bool) -> Scan:
        """With default settings. `commit` is what is checked out in `folder`."""
        slot, key = Slot("moves", self.name, commit), self.digest + sys.version.encode()
        if not restart and (kept := slot.read(key)):
            return msgspec.json.decode(kept, type=Scan)
        options = ["--format", "json", "--no-cache", "--skip", "cve_dependency"]
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PROBATA_")}
        done = subprocess.run(
            # Without -P, a package named probata in the current folder would be run instead.
            [
                sys.executable,
                "-P",
                "-m",
                "probata",
                "scan",
                folder,
                *options,
                *(["--jobs", str(jobs)] if jobs else []),
            ],
            env=inherited | {"PYTHONPATH": str(self.source)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        try:
            scan = msgspec.json.decode(done.stdout, type=Scan)
        except msgspec.DecodeError as error:
            cause = [str(error), *done.stderr.decode(errors="replace").strip().splitlines()][-1]
            raise UnavailableError(f"{self.name} gave no report ({cause})") from error
        if not scan.complete:
            raise UnavailableError(f"the scan by {self.name} did not finish")
        slot.write(key, msgspec.json.encode(scan))
        return scan


def build_of(checkout: Path, revision: str | None, scratch: Path) -> Build:
    """Copies the source into `scratch`. Without a revision it is the working tree's, as it stands now."""
    if not any((folder / _PACKAGE).is_dir() for folder in (checkout.resolve(), *checkout.resolve().parents)):
        raise UsageError(f"{checkout} is not a checkout of Probata. Run this in one, or give --repo DIR.")
    repository = Repository(checkout, Deadline(None))
    if revision is None:
        name = "the working tree"
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(repository.root / _PACKAGE, scratch / _PACKAGE, ignore=ignored)
    elif commit := repository.commit(revision):
        name = commit[:12]
        tree = {path: entry for path, entry in repository.tree(commit).items() if path.startswith(_PACKAGE)}
        Blobs(repository).write_out(tree, scratch)
    else:
        raise UsageError(f"{revision} is not a commit in {repository.root}. Check its spelling, or fetch it.")
    if not (scratch / _PACKAGE / "__main__.py").is_file():
        raise UsageError(f"{name} has no {_PACKAGE}__main__.py to run. Name a later commit.")
    return Build(name, scratch / "src", _digest(scratch / _PACKAGE))


def _digest(package: Path) -> bytes:
    files = (path.relative_to(package) for path in sorted(package.rglob("*")) if path.is_file())
    own = (path for path in files if set(path.parts).isdisjoint(_NO_PART_OF_A_SCAN))
    return hashlib.sha256(repr([(path, (package / path).read_bytes()) for path in own]).encode()).digest()
