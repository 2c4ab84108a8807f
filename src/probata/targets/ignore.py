"""Which paths git ignores: `.gitignore` files, less whatever git tracks."""

import os
from collections.abc import Callable, Container
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from probata.core import limits
from probata.targets.decoding import decode
from probata.targets.git import is_repository, repository_root, tracked_paths
from probata.targets.globs import Globs

_OWN_FILES = (".git", ".gitignore")

IgnoreFile = Callable[[Path], str | None]
"""Gives the text that counts for the `.gitignore` at a path."""


class Ignores(Struct, frozen=True):
    """The ignore rules that hold in one folder."""

    read: IgnoreFile
    tracked: Callable[[], frozenset[str] | None] = frozenset
    """Asked only once a path is ignored, so that many audits never start git."""
    prefix: str = ""
    """The folder, seen from its repository's root, with a closing slash."""
    files: tuple[tuple[str, Globs], ...] = ()
    """Each `.gitignore` with the prefix of its own folder, the nearest first."""
    everything: bool = False
    """The folder is itself ignored, and is entered only for what git tracks in it."""

    @classmethod
    def at(cls, folder: Path, read: IgnoreFile) -> "Ignores":
        """The rules in a folder that is to be read, even if its repository ignores it."""
        root = repository_root(folder) or folder
        ignores = cls(read)._entering(root)
        for name in folder.relative_to(root).parts:
            root /= name
            ignores = ignores.inside(root)
        if ignores.everything:
            return cls(read, ignores.tracked, ignores.prefix)._entering(folder)
        return ignores

    def inside(self, subfolder: Path, names: Container[str] = _OWN_FILES) -> "Ignores":
        """`names` are those in the subfolder, if it has been listed."""
        everything = self._matches(subfolder.name, is_folder=True)
        inner = replace(self, prefix=f"{self.prefix}{subfolder.name}/", everything=everything)
        return inner._entering(subfolder) if any(name in names for name in _OWN_FILES) else inner

    def hides(self, name: str, *, is_folder: bool) -> bool:
        if not self._matches(name, is_folder=is_folder):
            return False
        # When git cannot say what it tracks, reading too much is the safe mistake.
        tracked = self.tracked()
        return tracked is not None and self.prefix + name not in tracked

    def _matches(self, name: str, *, is_folder: bool) -> bool:
        if self.everything:
            return True
        for prefix, globs in self.files:
            decision = globs.decide(self.prefix[len(prefix) :] + name, is_folder=is_folder)
            if decision is not None:
                return decision
        return False

    def _entering(self, folder: Path) -> "Ignores":
        ignores = Ignores(self.read, cache(lambda: tracked_paths(folder))) if is_repository(folder) else self
        if patterns := self.read(folder / ".gitignore"):
            return replace(ignores, files=((ignores.prefix, Globs(patterns.split("\n"))), *ignores.files))
        return ignores


def read_ignore_file(file: Path) -> str | None:
    """As in git, an ignore file that is a link or cannot be read ignores nothing."""
    if not os.path.isfile(file) or file.is_symlink() or file.stat().st_size > limits.SETTINGS_BYTES:
        return None
    try:
        return decode(file.read_bytes())
    except OSError:
        return None
