"""The text of files in a repository's trees, each blob fetched and decoded once."""

import os
import posixpath
from collections.abc import Collection, Iterable
from pathlib import Path

from probata.core.messages import say
from probata.core.report import SkipKind
from probata.targets import kinds, limits
from probata.targets.decoding import path_text
from probata.targets.excess import too_much_text
from probata.targets.folders import Unread, as_text, read_file, too_large
from probata.targets.repository import Entry, Repository, Tree

_LINK_HOPS = 40
"""As many as the kernel follows."""


class Blobs:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._texts: dict[str, str | Unread] = {}

    def texts(self, tree: Tree, paths: Iterable[str]) -> dict[str, str | Unread]:
        entries = {path: tree[path] for path in paths if path in tree}
        stored = {
            entry.blob: path
            for path, entry in entries.items()
            if not (entry.file or entry.is_submodule or entry.blob in self._texts)
        }
        sizes = self._repository.sizes(stored) if stored else {}
        large = {blob: why for blob, path in stored.items() if (why := too_large(path, sizes[blob]))}
        small = [blob for blob in stored if blob not in large]
        if sum(sizes[blob] for blob in small) > limits.TEXT_CHARACTERS:
            raise too_much_text(self._repository.root)
        contents = self._repository.contents(small) if small else {}
        self._texts.update((blob, as_text(content)) for blob, content in contents.items())
        return {path: large.get(entry.blob) or self._text(entry) for path, entry in entries.items()}

    def with_links_followed(self, tree: Tree, suffixes: Collection[str]) -> Tree:
        """A link named as code stands for the file that it leads to, which may not look like code."""
        followed = {}
        for path in (
            path for path, entry in tree.items() if entry.is_link and kinds.suffix_of(path) in suffixes
        ):
            end = path
            for _ in range(_LINK_HOPS):
                if end not in tree or not tree[end].is_link:
                    break
                end = posixpath.normpath(posixpath.join(posixpath.dirname(end), self._link(tree[end])))
            if end in tree and not tree[end].is_link and kinds.suffix_of(end) not in suffixes:
                followed[path] = tree[end]
        return tree | followed

    def write_out(self, tree: Tree, folder: Path) -> None:
        """Its plain files only, and none whose path could leave the folder."""
        plain = {path: entry.blob for path, entry in tree.items() if entry.mode.startswith("100")}
        sizes = self._repository.sizes(plain.values())
        wanted = {path: blob for path, blob in plain.items() if not too_large(path, sizes[blob])}
        contents = self._repository.contents(set(wanted.values()))
        for path, blob in wanted.items():
            if {"", "..", ".git"}.isdisjoint(path.split("/")):
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(contents[blob])

    def _link(self, entry: Entry) -> str:
        if entry.file:
            return path_text(os.readlink(entry.file))
        self._repository.sizes([entry.blob])
        return path_text(os.fsdecode(self._repository.contents([entry.blob])[entry.blob]))

    def _text(self, entry: Entry) -> str | Unread:
        if entry.is_submodule:
            return SkipKind.SPECIAL_FILE, kinds.SUBMODULE
        if entry.is_link:
            return SkipKind.SPECIAL_FILE, say("a link, which is not followed")
        if entry.file and entry.blob not in self._texts:
            return as_text(read_file(entry.file))
        return self._texts[entry.blob]
