"""A published fix, audited as two changes. Undone, it should be caught. Applied, it should not block."""

from collections import Counter
from typing import Literal

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from probata.core.report import Finding, Report, Verdict
from probata.evaluation.judging import Entry, Outcome
from probata.evaluation.mirrors import Pin
from probata.evaluation.pinned import cases
from probata.evaluation.pinned.auditor import Auditor
from probata.evaluation.pinned.cases import APPLIED, UNDONE, Reports, Scored, Tally
from probata.evaluation.workspace import UnavailableError

_COLUMNS = ("cases", "caught", "overruled", "fix blocks", "unfinished")


class Function(Struct, frozen=True):
    file: str
    """From the repository's root."""
    line_start: int
    line_end: int


class Fix(Struct, frozen=True, kw_only=True):
    name: str = field(name="id")
    repository: cases.Repository
    language: str
    kind: Literal["injection", "access"]
    cwe: int
    vulnerable: cases.CommitId
    fixed: cases.CommitId
    root: str = ""
    """The folder to audit."""
    places: tuple[Function, ...]
    """Where a report is useful, in the vulnerable commit."""
    quiet_when_fixed: bool = True
    """False for a partial fix. Its flaw is on both sides, so undoing it may bring nothing new."""

    @property
    def pin(self) -> Pin:
        return Pin(self.repository, (self.vulnerable, self.fixed))

    @property
    def stratum(self) -> tuple[str, str]:
        return self.language, self.kind

    def identity(self) -> bytes:
        return msgspec.json.encode(self)

    def audit(self, auditor: Auditor) -> Reports:
        vulnerable, fixed = (auditor.workspace.tree(commit, self.root) for commit in self.pin.commits)
        for place in self.places:
            if self._from_root(place) in auditor.workspace.absent:
                raise UnavailableError(f"the copy lacks {place.file}")
        return {
            UNDONE: auditor.diff(UNDONE, fixed, vulnerable),
            APPLIED: auditor.diff(APPLIED, vulnerable, fixed),
        }

    def score(self, reports: Reports) -> Scored:
        missed = Entry(case=self.name, outcome=Outcome.FN, place=UNDONE, cwe=self.cwe, reason="not audited")
        counts = Counter[str]()
        log = [missed]
        if reports:
            undone, counts = cases.score_flawed(missed, reports[UNDONE], self._is_about_the_flaw)
            log = [undone, self._applied(missed, reports[APPLIED])]
            counts["fix blocks"] = int(reports[APPLIED].verdict is Verdict.BLOCK)
        both = f"{self.language} {self.kind}"
        return Scored(
            log,
            [
                Tally(
                    {"language and kind": both, "language": self.language, "kind": self.kind},
                    _COLUMNS,
                    counts,
                )
            ],
        )

    def _applied(self, blank: Entry, report: Report[str]) -> Entry:
        if report.verdict is Verdict.BLOCK:
            return replace(blank, outcome=Outcome.CONTROL, place=APPLIED, reason=cases.why_it_alarms(report))
        return replace(blank, outcome=Outcome.TN, place=APPLIED, reason="it does not block")

    def _is_about_the_flaw(self, finding: Finding[str]) -> bool:
        is_new_or_left = finding.in_scope or (not self.quiet_when_fixed and self._is_at_a_place(finding))
        return is_new_or_left and cases.alike(self.cwe, finding.cwe)

    def _is_at_a_place(self, finding: Finding[str]) -> bool:
        return any(
            finding.path == self._from_root(place) and place.line_start <= finding.line <= place.line_end
            for place in self.places
        )

    def _from_root(self, place: Function) -> str:
        return place.file.removeprefix(f"{self.root}/")
