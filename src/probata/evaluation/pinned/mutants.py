"""Mutants of the maintained applications as cases: flawed ones to catch, and harmless ones to pass."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from probata.evaluation.mirrors import Mirror, Pin
from probata.evaluation.pinned.auditor import Auditor
from probata.evaluation.pinned.cases import APPLIED, UNDONE, PinnedCase, Reports, Scored, Tally
from probata.evaluation.pinned.changes import COLUMNS, score_change
from probata.evaluation.pinned.maintained import Application
from probata.evaluation.workspace import UnavailableError

if TYPE_CHECKING:
    from probata.evaluation.mutants.generator import Mutant

_HARMLESS_COLUMNS = ("cases", "block", "warn", "pass", "unfinished")


class Draw(Struct, frozen=True):
    """Which of the endless mutants to take."""

    seed: int = 1
    rounds: int = 2
    """How many of each kind, from each application."""


class MutantCase(Struct, frozen=True):
    application: Application
    mutant: "Mutant"

    @property
    def name(self) -> str:
        return f"{self.application.name}-{self.mutant.kind}-{self.mutant.number}"

    @property
    def pin(self) -> Pin:
        return self.application.pin

    @property
    def stratum(self) -> str:
        return self.mutant.kind

    def identity(self) -> bytes:
        edits = repr((self.mutant.cwe, sorted(self.mutant.files.items())))
        return self.application.identity() + edits.encode()

    def audit(self, auditor: Auditor) -> Reports:
        base = auditor.workspace.tree(self.application.commit)
        head = {path: file for path, file in {**base, **self.mutant.files}.items() if file is not None}
        reports = {APPLIED: auditor.diff(APPLIED, base, head)}
        if self.mutant.cwe is None:
            # A finding that the mutant hides is new when it is undone.
            reports[UNDONE] = auditor.diff(UNDONE, head, base)
        return reports

    def score(self, reports: Reports) -> Scored:
        mutant = self.mutant
        log, counts = score_change(self.name, mutant.cwe, reports)
        nature, columns = ("flawed", COLUMNS) if mutant.cwe else ("harmless", _HARMLESS_COLUMNS)
        rows = {f"{nature}, by kind": mutant.kind, f"{nature}, by language": mutant.language}
        return Scored([replace(entry, place=mutant.where) for entry in log], [Tally(rows, columns, counts)])


class Unmutated(Struct, frozen=True):
    """Stands for all the mutants of an application whose code could not be had."""

    name: str
    pin: Pin
    reason: str

    @property
    def stratum(self) -> str:
        return self.name

    def identity(self) -> bytes:
        return self.name.encode()

    def audit(self, auditor: Auditor) -> Reports:
        raise UnavailableError(self.reason)

    def score(self, reports: Reports) -> Scored:
        return Scored([], [])


def mutant_cases(applications: Sequence[Application], mirror: Mirror, draw: Draw) -> Iterator[PinnedCase]:
    from probata.evaluation.mutants.generator import generate  # `--help` must load no grammar.

    for application in applications:
        try:
            with tempfile.TemporaryDirectory() as scratch:
                workspace = mirror.workspace(application.repository, Path(scratch))
                files = workspace.read(workspace.tree(application.commit))
        except UnavailableError as error:
            yield Unmutated(application.name, application.pin, str(error))
            continue
        for mutant in generate(files, f"{draw.seed} {application.name}", draw.rounds):
            yield MutantCase(application, mutant)
