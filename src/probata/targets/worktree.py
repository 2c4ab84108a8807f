"""The working tree as git would commit it if everything were added, under the base's ignore files."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

from probata.core.report import Skip, SkipKind
from probata.core.settings import Settings
from probata.targets.decoding import path_text
from probata.targets.excess import TooManyFilesError
from probata.targets.repository import Entry, Repository, Tree
from probata.targets.scope import Scope
from probata.targets.walk import Walk


def working_tree(repository: Repository, ignore_files: Mapping[str, str]) -> tuple[Tree, list[Skip]]:
    """`ignore_files` has the text of each that counts, by path. The skips are of what git does not track."""
    root = repository.root
    tree, on_disk = repository.index()
    submodules = tuple(f"{path}/" for path, entry in tree.items() if entry.is_submodule)

    def name(file: Path) -> str:
        return path_text(file.relative_to(root))

    walk = Walk(Scope(named=(root,), context=(), root=root, base=root), Settings(), ())
    try:
        walk.visit(root, ignore_file=lambda file: ignore_files.get(name(file)))
    except TooManyFilesError:
        raise TooManyFilesError(root, "Give a commit range or --staged, with --exclude.") from None
    found = {name(file): file for file in walk.sources | walk.documents | walk.links}
    for path, file in (found | on_disk).items():
        if not f"{path}/".startswith(submodules):
            tree.pop(path, None)
            tree.update({path: entry} if (entry := _entry(file, root, repository.hash_name)) else {})

    tracked_folders = {
        name(folder) for file in on_disk.values() for folder in file.parents[: -len(root.parts)]
    }
    skips = [
        Skip(name(file), why, kind)
        for file, (kind, why) in walk.skipped.items()
        if kind is SkipKind.UNREADABLE or (kind is SkipKind.VENDORED and name(file) not in tracked_folders)
    ]
    return tree, skips


def _entry(file: Path, root: Path, hash_name: str) -> Entry | None:
    """None for a file that is gone. One that cannot be read has no blob, and so counts as changed."""
    try:
        if os.path.realpath(file.parent) != str(file.parent) or not file.is_relative_to(root):
            return None  # Its folder has become a link, through which nothing is read.
        if file.is_symlink():
            link = os.fsencode(os.readlink(file))
            return Entry(
                "120000", hashlib.new(hash_name, b"blob %d\0%s" % (len(link), link)).hexdigest(), file
            )
        if not file.is_file():
            return None if file.is_dir() or not file.exists() else Entry("100644", "", file)
        status = file.stat()
        with file.open("rb") as stream:
            blob = hashlib.file_digest(stream, lambda: hashlib.new(hash_name, b"blob %d\0" % status.st_size))
    except OSError:
        return Entry("100644", "", file)
    return Entry("100755" if status.st_mode & 0o100 else "100644", blob.hexdigest(), file)
