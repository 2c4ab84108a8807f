"""Labelled code: its cases, the rules by which it is scored, and its fingerprint."""

import hashlib
import os
import posixpath
import shutil
import unicodedata
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import chain
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from probata.core.errors import UsageError
from probata.evaluation import selection
from probata.evaluation.inputs import read_bytes

SMOKE_CASES = 80
"""Enough to hold a few flaws and controls of every weakness in the largest public benchmark for Python."""

# What git, pip and file browsers leave in a folder. It differs between two copies of the same corpus.
_LITTER = frozenset({".git", ".gitignore", "__pycache__", ".DS_Store"})


class Place(Struct, frozen=True, order=True):
    """Lines of a file, whose path is relative to the corpus's root. Without lines, the whole file."""

    path: str
    first: int | None = None
    last: int | None = None

    def __str__(self) -> str:
        if self.first is None:
            return self.path
        return f"{self.path}:{self.first}" + ("" if self.last == self.first else f"-{self.last}")


class Label(Struct, frozen=True, kw_only=True):
    """A flaw, or a negative control: code that looks like that flaw and is safe."""

    flaw: bool
    cwe: int
    accepted_cwes: tuple[int, ...] = ()
    places: tuple[Place, ...]
    """A finding at any of them counts."""


class Program(Struct, frozen=True, cache_hash=True):
    """A folder that is audited in one piece."""

    folder: str
    shared: tuple[str, ...] = ()
    """Its files that belong to no case, and that every case may need."""
    library: bool = False

    def holds(self, path: str) -> bool:
        return self.folder == "." or path.startswith(self.folder + "/")


class Case(Struct, frozen=True, kw_only=True):
    """The smallest part of a corpus that can be run alone."""

    name: str
    programs: tuple[Program, ...]
    """Empty for a case whose code could not be had."""
    files: tuple[str, ...]
    labels: tuple[Label, ...]

    @property
    def stratum(self) -> frozenset[tuple[int, bool]]:
        return frozenset((label.cwe, label.flaw) for label in self.labels)


class Measure(StrEnum):
    """A corpus's own score. For a public benchmark, the one that its authors use."""

    YOUDEN = "youden"
    DISCRIMINATION = "discrimination"
    HITS = "hits"
    STRICT_F1 = "strict-f1"
    RIGHT_VERDICTS = "right-verdicts"
    CAUGHT_LESS_ALARMS = "caught-less-alarms"
    WORTH_FIXING = "worth-fixing"


class Rules(Struct, frozen=True, kw_only=True):
    within: int = 0
    """The lines that may lie between a finding and its label."""
    exhaustive: bool = False
    """Every flaw is labelled, so a finding that matches none is a false positive."""
    measure: Measure = Measure.DISCRIMINATION
    synthetic: bool = False


class Corpus(Struct, frozen=True, kw_only=True):
    name: str
    root: Path
    rules: Rules
    cases: tuple[Case, ...]
    left_out: frozenset[str] = frozenset()
    """The files of the cases that were not selected."""
    advisories: Path | None = None
    """The OSV records that its labels rest on, which stand in for the installed snapshot."""
    is_resumable: bool = False

    def files_by_program(self) -> dict[Program, list[str]]:
        files: dict[Program, list[str]] = {}
        for case in self.cases:
            for program in case.programs:
                if program not in files:
                    files[program] = list(program.shared)
                files[program] += filter(program.holds, case.files)
        return files

    def files(self) -> list[str]:
        return sorted(chain.from_iterable(self.files_by_program().values()))

    def fingerprint(self) -> str:
        """A digest of the labels and of every file's name and bytes, wherever the corpus lies."""
        labels = (b"".join(sorted(map(msgspec.json.encode, case.labels))) for case in self.cases)
        return self.digest_of(self.files(), b"".join(labels))

    def digest_of(self, paths: Iterable[str], prefix: bytes = b"") -> str:
        digest = hashlib.sha256(prefix)
        for path in paths:
            digest.update(normalised(path).encode(errors="surrogateescape") + b"\0")
            digest.update(hashlib.sha256(read_bytes(self.root / path)).digest())
        return digest.hexdigest()

    def only(self, patterns: Sequence[str]) -> "Corpus":
        """The cases with these names, in which `*` stands for anything."""
        return self._keeping(selection.chosen(self.name, self.cases, patterns, None))

    def smoke(self) -> "Corpus":
        """A fixed sample that takes a case from each mix of weakness and label in turn."""
        return self._keeping(selection.chosen(self.name, self.cases, (), SMOKE_CASES))

    def _keeping(self, kept: Sequence[Case]) -> "Corpus":
        names = {case.name for case in kept}
        dropped = (path for case in self.cases if case.name not in names for path in case.files)
        return replace(self, cases=tuple(kept), left_out=self.left_out.union(dropped))


def normalised(path: str) -> str:
    """One spelling for a path, whichever system wrote it."""
    return unicodedata.normalize("NFC", posixpath.normpath(path.replace("\\", "/")))


def files_under(root: Path, folders: Iterable[str]) -> tuple[str, ...]:
    """The regular files in these folders, relative to `root`. Links inside them are not followed."""
    found = []
    waiting = list(folders)
    while waiting:
        folder = waiting.pop()
        try:
            with os.scandir(root / folder) as listing:
                entries = [entry for entry in listing if entry.name not in _LITTER]
        except OSError as error:
            raise UsageError(
                f"Cannot read the folder {root / folder}: {error.strerror}. Give a whole copy of the corpus."
            ) from error
        for entry in entries:
            path = entry.name if folder == "." else f"{folder}/{entry.name}"
            if entry.is_dir(follow_symlinks=False):
                waiting.append(path)
            elif entry.is_file(follow_symlinks=False):
                found.append(path)
    return tuple(sorted(found))


def copy_files(root: Path, paths: Iterable[str], into: Path) -> None:
    for path in paths:
        (into / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(root / path, into / path)
