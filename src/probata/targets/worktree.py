"""The working tree as git would commit it if everything were added, under the base's ignore files."""

import hashlib
import os
import stat
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from probata.core.messages import say
from probata.core.report import Skip, SkipKind
from probata.core.settings import Settings
from probata.targets.decoding import path_text
from probata.targets.excess import TooManyFilesError
from probata.targets.repository import Entry, Repository, Tree
from probata.targets.scope import Selection
from probata.targets.walk import Walk

_CHUNK_BYTES = 2**20


def working_tree(repository: Repository, ignore_files: Mapping[str, str]) -> tuple[Tree, list[Skip]]:
    """`ignore_files` has the text of each that counts, by path. The skips are of what git does not track."""
    root = repository.root
    tree, on_disk = repository.index()
    submodules = tuple(f"{path}/" for path, entry in tree.items() if entry.is_submodule)

    start = len(os.path.join(root, ""))

    def name(file: str | Path) -> str:
        return path_text(str(file)[start:])

    @cache
    def is_inside(folder: str) -> bool:
        """Not if it has become a link, through which nothing is read."""
        above, own = os.path.split(folder)
        return folder == str(root) or (
            own not in ("", "..") and not os.path.islink(folder) and is_inside(above)
        )

    walk = Walk(Selection(named=(root,), context=(), root=root, base=root), Settings(), ())
    try:
        walk.visit(root, ignore_file=lambda file: ignore_files.get(name(file)))
    except TooManyFilesError:
        raise TooManyFilesError(root, say("Give a commit range or --staged, with --exclude.")) from None
    found = {name(file): file for file in walk.sources | walk.documents | walk.links}
    for path, file in (found | on_disk).items():
        if not f"{path}/".startswith(submodules):
            tree.pop(path, None)
            if is_inside(os.path.dirname(file)) and (entry := _entry(file, repository.hash_name)):
                tree[path] = entry

    def is_tracked(folder: str) -> bool:
        return any(path.startswith(f"{folder}/") for path in on_disk)

    skips = [
        Skip(name(file) or ".", why, kind)
        for file, (kind, why) in walk.skipped.items()
        if kind is SkipKind.UNREADABLE or (kind is SkipKind.VENDORED and not is_tracked(name(file)))
    ]
    return tree, skips


def _entry(file: str, hash_name: str) -> Entry | None:
    """None for a file that is gone. One that cannot be read has no blob, and so counts as changed."""
    try:
        status = os.lstat(file)
        if stat.S_ISLNK(status.st_mode):
            link = os.fsencode(os.readlink(file))
            return Entry(
                "120000", hashlib.new(hash_name, b"blob %d\0%s" % (len(link), link)).hexdigest(), file
            )
        if not stat.S_ISREG(status.st_mode):
            return None if stat.S_ISDIR(status.st_mode) else Entry("100644", "", file)
        blob = hashlib.new(hash_name, b"blob %d\0" % status.st_size)
        with open(file, "rb", buffering=0) as stream:
            while chunk := stream.read(min(status.st_size + 1, _CHUNK_BYTES)):
                blob.update(chunk)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        return Entry("100644", "", file)
    return Entry("100755" if status.st_mode & 0o100 else "100644", blob.hexdigest(), file)
