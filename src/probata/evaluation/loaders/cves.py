"""Loads published CVEs, each as the release that has the flaw and the release that fixed it."""

from pathlib import Path

from msgspec import Struct

from probata.core.errors import UsageError
from probata.evaluation.corpus import Case, Label, Place, Program, files_under
from probata.evaluation.inputs import decode, numbered_lines
from probata.evaluation.origins import Ecosystem, Release


class _Function(Struct, frozen=True):
    file: str
    line_start: int
    line_end: int


class Pair(_Function, frozen=True):
    id: str
    ecosystem: Ecosystem
    package: str
    vulnerable: str
    fixed: str
    cwe: int
    entry: str
    fixed_file: str
    fixed_line_start: int
    fixed_line_end: int
    also: tuple[_Function, ...]
    quiet_when_fixed: bool

    def releases(self) -> list[Release]:
        """The fixed release is a control only where the fix was whole."""
        versions = [self.vulnerable, self.fixed] if self.quiet_when_fixed else [self.vulnerable]
        return [Release(self.ecosystem, self.package, version) for version in versions]


def read_pairs(path: Path, ecosystem: Ecosystem) -> list[Pair]:
    pairs = (decode(line, Pair, where=at, remedy="Restore the file.") for at, line in numbered_lines(path))
    return sorted((pair for pair in pairs if pair.ecosystem == ecosystem), key=lambda pair: pair.id)


def load(pairs: list[Pair], root: Path) -> list[Case]:
    return [_case(pair, root) for pair in pairs]


def _case(pair: Pair, root: Path) -> Case:
    folders = [release.folder for release in pair.releases()]
    files = files_under(root, folders)
    fixed = _Function(pair.fixed_file, pair.fixed_line_start, pair.fixed_line_end)
    labels = []
    for folder, flaw, functions in zip(folders, (True, False), ((pair, *pair.also), (fixed,)), strict=False):
        places = tuple(Place(f"{folder}/{f.file}", f.line_start, f.line_end) for f in functions)
        for place in places:
            if place.path not in files:
                raise UsageError(f"{pair.id}: there is no file {root / place.path}. Fetch the corpus again.")
        labels.append(Label(flaw=flaw, cwe=pair.cwe, places=places))
    programs = tuple(Program(folder, library=pair.entry == "library") for folder in folders)
    return Case(name=pair.id, programs=programs, files=files, labels=tuple(labels))
