"""Finds the files under a scope, and says why the others were passed over."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from probata.core.messages import Message, say
from probata.core.report import SkipKind
from probata.core.settings import Settings
from probata.targets import exclusions, kinds, limits, vendoring
from probata.targets.decoding import path_text
from probata.targets.excess import TooManyFilesError
from probata.targets.globs import Globs
from probata.targets.ignore import IgnoreFile, Ignores, read_ignore_file
from probata.targets.scope import Selection
from probata.targets.system_errors import cause_of


class Walk:
    """One pass over some of a scope's files and folders. It follows no link.

    Files are named by strings, since making and hashing a `Path` for each costs more than reading it.
    """

    def __init__(self, scope: Selection, settings: Settings, suffixes: Collection[str]) -> None:
        self.sources: set[str] = set()
        self.documents: set[str] = set()
        self.links: set[str] = set()
        self.skipped: dict[str, tuple[SkipKind, Message]] = {}
        self._base = scope.base
        # Each of these gets a visit of its own, on which nothing can pass it over.
        self._starts = frozenset(map(str, scope.named))
        self._excluded = Globs(settings.exclude) if settings.exclude else None
        self._untrusted = settings.untrusted
        self._suffixes = suffixes
        self._folders = 0

    def visit(self, start: Path, ignore_file: IgnoreFile = read_ignore_file) -> None:
        if start.is_dir():
            self._visit_folder(start, ignore_file)
        elif kinds.is_script(str(start), unmarked=kinds.may_be_script(start.name)):
            self.sources.add(str(start))
        else:
            self.add(str(start))

    def add(self, file: str) -> None:
        (self.sources if self.is_source(file) else self.documents).add(file)

    def is_source(self, file: str) -> bool:
        suffix = kinds.suffix_of(file)
        return suffix in self._suffixes or (not suffix and kinds.is_script(file))

    def _visit_folder(self, start: Path, ignore_file: IgnoreFile) -> None:
        entries = self._list(start)
        # Whoever names an environment wants what is installed in it, which its own `.gitignore` hides.
        whole = vendoring.is_environment(entries)
        pending = [(start, entries, None if whole or self._untrusted else Ignores.at(start, ignore_file))]
        while pending:
            parent, entries, ignores = pending.pop()
            self._folders += 1
            for folder in self._sort_out(parent, entries.values(), ignores):
                inner = self._list(folder)
                why = vendoring.why_foreign(folder.parts[len(start.parts) :], inner)
                if why and (not whole or vendoring.is_environment(inner)):
                    self.skipped[str(folder)] = SkipKind.VENDORED, why
                elif ignores and ignores.hides(folder.name, is_folder=True):
                    self.skipped[str(folder)] = SkipKind.EXCLUDED, say("ignored by .gitignore")
                elif inner:
                    pending.append((folder, inner, ignores and ignores.inside(folder, inner)))
            if self._folders + len(self.sources) + len(self.documents) + len(self.links) > limits.FILES:
                raise TooManyFilesError(start)

    def _sort_out(
        self, folder: Path, entries: Collection[os.DirEntry[str]], ignores: Ignores | None
    ) -> Iterator[Path]:
        """Record the files of one folder, and yield its subfolders."""
        for entry in entries:
            if entry.name in kinds.TOOL_FOLDERS or entry.path in self._starts:
                continue
            is_folder = entry.is_dir(follow_symlinks=False)
            path = entry.path
            if self._is_excluded(path, is_folder=is_folder):
                self.skipped[path] = SkipKind.EXCLUDED, exclusions.REASON
            elif is_folder:
                yield folder / entry.name
            elif ignores and ignores.hides(entry.name, is_folder=False):
                self.skipped[path] = SkipKind.EXCLUDED, say("ignored by .gitignore")
            elif entry.is_symlink():
                self.links.add(path)
            else:
                self.add(path)

    def _list(self, folder: Path) -> dict[str, os.DirEntry[str]]:
        try:
            with os.scandir(folder) as entries:
                return {entry.name: entry for entry in entries}
        except OSError as error:
            self.skipped[str(folder)] = (
                SkipKind.UNREADABLE,
                say("cannot be read: {error}", error=cause_of(error)),
            )
            return {}

    def _is_excluded(self, path: str, *, is_folder: bool) -> bool:
        if self._excluded is None:
            return False
        relative = path_text(os.path.relpath(path, self._base))
        # The folders that lead down to the target have no name to match, seen from inside it.
        return os.path.basename(relative) not in (".", "..") and bool(
            self._excluded.decide(relative, is_folder=is_folder)
        )
