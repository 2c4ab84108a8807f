"""What git knows about a folder, learnt without ever reading the repository's configuration."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

_SHA256_CONFIG = "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n"


def repository_root(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if is_repository(above)), None)


def is_repository(folder: Path) -> bool:
    return os.path.isfile(folder / ".git" / "HEAD") or os.path.isfile(folder / ".git")


def tracked_paths(root: Path) -> frozenset[str] | None:
    """The files in the repository's index and the folders above them, or None if git cannot tell."""
    try:
        listing = _list_index(git_folder_of(root))
    except (OSError, ValueError, subprocess.CalledProcessError):
        return None
    paths: set[str] = set()
    for path in os.fsdecode(listing).split("\0"):
        while path and path not in paths:
            paths.add(path)
            path = path.rpartition("/")[0]
    return frozenset(paths)


def clean_environment() -> dict[str, str]:
    """Without the variables and the user's files that configure git."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    return environment | {"GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}


def git_folder_of(root: Path) -> Path:
    """In a submodule or a linked work tree, `.git` is a file that names the folder."""
    entry = root / ".git"
    if entry.is_dir():
        return entry
    pointer = os.fsdecode(entry.read_bytes()).removeprefix("gitdir:").strip()
    return Path(os.path.realpath(root / pointer, strict=True))


def _list_index(git_folder: Path) -> bytes:
    """Have git list a copy of the index in an empty repository, where no setting can name a program."""
    if not (git_folder / "index").is_file():
        return b""
    index = (git_folder / "index").read_bytes()
    with tempfile.TemporaryDirectory() as name:
        empty = Path(name)
        (empty / "objects").mkdir()
        (empty / "refs").mkdir()
        (empty / "HEAD").write_text("ref: refs/heads/main\n")
        (empty / "index").write_bytes(index)
        if hashlib.sha256(index[:-32]).digest() == index[-32:]:
            (empty / "config").write_text(_SHA256_CONFIG)
        for shared in filter(Path.is_file, git_folder.glob("sharedindex.*")):
            shutil.copy(shared, empty)
        return subprocess.run(
            ["git", f"--git-dir={empty}", "ls-files", "-z"],
            cwd=empty,
            env=clean_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
        ).stdout
