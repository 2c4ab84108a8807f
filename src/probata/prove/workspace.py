"""A clean copy of the target, for sandboxes to read. The target itself is never mounted."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from probata.core import limits
from probata.core.errors import UsageError
from probata.core.sandbox import WORK
from probata.targets import kinds, vendoring

SOURCE = "/sandbox/source"
_PAGE_BYTES = 4096


@dataclass
class Workspace:
    """The harness copies `SOURCE` to a place where it can write. Installed packages are only mounted."""

    source: Path
    mounts: dict[str, Path] = field(default_factory=dict)
    size: int = 0

    def files_named(self, *suffixes: str) -> list[str]:
        return sorted(
            (Path(folder) / name).relative_to(self.source).as_posix()
            for folder, _, names in os.walk(self.source)
            for name in names
            if name.endswith(suffixes) and not os.path.islink(Path(folder) / name)
        )


@contextmanager
def workspace_of(root: Path, checkout: Path | None = None) -> Iterator[Workspace]:
    """If `root` is a copy of a commit, the packages that are installed in `checkout` stand in for its own."""
    with tempfile.TemporaryDirectory(prefix="probata-") as scratch:
        workspace = Workspace(Path(scratch, "source"))
        workspace.mounts[SOURCE] = workspace.source
        _copy(root, workspace.source, workspace, Path(scratch))
        packages = (checkout or root) / "node_modules"
        if not os.path.lexists(root / packages.name) and packages.is_dir() and not packages.is_symlink():
            workspace.mounts[f"{WORK}/{packages.name}"] = Path(scratch, packages.name)
            _copy(packages, Path(scratch, packages.name), None, Path(scratch))
        yield workspace


def _copy(folder: Path, copy: Path, workspace: Workspace | None, scratch: Path) -> None:
    """Without sockets and devices, through which a sandbox could reach the live system."""
    copy.mkdir()
    for entry in _entries(folder):
        source, destination = Path(entry), copy / entry.name
        status = entry.stat(follow_symlinks=False)
        if entry.is_symlink():
            os.symlink(os.readlink(source), destination)
        elif stat.S_ISREG(status.st_mode):
            _copy_file(source, destination, status.st_size, workspace)
        elif not stat.S_ISDIR(status.st_mode) or source == scratch or entry.name in kinds.TOOL_FOLDERS:
            continue
        elif workspace and entry.name == "node_modules":
            packages = scratch / str(len(workspace.mounts))
            workspace.mounts[f"{WORK}/{destination.relative_to(workspace.source)}"] = packages
            _copy(source, packages, None, scratch)
        elif not vendoring.is_environment([inner.name for inner in _entries(source)]):
            _copy(source, destination, workspace, scratch)


def _copy_file(source: Path, destination: Path, size: int, workspace: Workspace | None) -> None:
    if workspace:
        workspace.size += size + _PAGE_BYTES
        if workspace.size > limits.PROOF_COPY_BYTES:
            raise UsageError(
                "The target is too large to copy for proofs. Audit the folder that holds the program."
            )
    with suppress(OSError):  # What cannot be read, the program could not read either.
        shutil.copyfile(source, destination)


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []
