"""A maintained application, scanned whole. Each high and medium finding is looked up among the judgements."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from probata.core.report import Finding
from probata.evaluation.judging import Entry, Outcome
from probata.evaluation.mirrors import Pin
from probata.evaluation.origins import read_pins
from probata.evaluation.pinned import cases
from probata.evaluation.pinned.auditor import Auditor
from probata.evaluation.pinned.cases import SCANNED, Reports, Scored, Tally
from probata.evaluation.pinned.judgements import Judgement, Worth, finding_id, judgement_of, read_judgements

UNJUDGED = "unjudged"
_COLUMNS = ("findings", *(worth.value for worth in Worth), UNJUDGED)


class Application(Struct, frozen=True):
    name: str
    repository: str
    commit: str
    judgements: Mapping[str, Judgement]

    @property
    def pin(self) -> Pin:
        return Pin(self.repository, (self.commit,))

    @property
    def stratum(self) -> str:
        return self.name

    def identity(self) -> bytes:
        """Without the judgements, so that judging a new finding keeps a run comparable with its baseline."""
        return f"{self.name} {self.commit}".encode()

    def judgement_of(self, path: str, line: int, end_line: int, cwe: int) -> Judgement | None:
        return judgement_of(self.judgements, self.commit, path, range(line, end_line + 1), cwe)

    def audit(self, auditor: Auditor) -> Reports:
        return {SCANNED: auditor.scan(auditor.workspace.tree(self.commit))}

    def score(self, reports: Reports) -> Scored:
        scored = Scored([], [])
        unreported = {one.id for one in self.judgements.values() if one.judgement is Worth.REAL}
        findings = cases.serious(reports[SCANNED]) if reports else []
        for finding in sorted(findings, key=lambda finding: -finding.severity.rank):
            entry, worth = self._judged(finding, unreported)
            rows = {"severity": finding.severity.value, "status": finding.status.value, "rule": finding.rule}
            scored.log.append(entry)
            scored.tallies.append(
                Tally(rows | {"application": self.name}, _COLUMNS, Counter(["findings", worth]))
            )
        scored.log.extend(
            Entry(case=self.name, outcome=Outcome.FN, place=one, cwe=None, reason="real, and not reported")
            for one in sorted(unreported)
        )
        return scored

    def _judged(self, finding: Finding[str], unreported: set[str]) -> tuple[Entry, str]:
        """A run may be published, so it gives a real flaw by its id alone."""
        found = self.judgement_of(finding.path, finding.line, finding.end_line, finding.cwe)
        place, what = f"{finding.path}:{finding.line}", f"{finding.severity} {finding.rule}"
        if found is None:
            new_id = finding_id(self.commit, finding.path, finding.line, finding.cwe)
            outcome, worth, reason = Outcome.UNMATCHED, UNJUDGED, f"{what}, id {new_id}"
        elif found.judgement is not Worth.REAL:
            outcome, worth = Outcome.CONTROL, found.judgement.value
            reason = f"{what} is judged {worth}" + (found.reason and f": {found.reason}")
        elif found.id in unreported:
            unreported.remove(found.id)
            place, outcome, worth, reason = found.id, Outcome.TP, Worth.REAL.value, "real"
        else:
            place, outcome, worth, reason = found.id, Outcome.DUPLICATE, Worth.INTENDED.value, "a repeat"
        cwe = finding.cwe
        return Entry(
            case=self.name, outcome=outcome, place=place, cwe=cwe, reported_cwe=cwe, reason=reason
        ), worth


def read_applications(folder: Path) -> list[Application]:
    pins = read_pins(folder / "pins.tsv")
    judgements = read_judgements(folder / "judgements.jsonl", {pin.folder for pin in pins})
    return [Application(pin.folder, pin.repository, pin.sha, judgements.get(pin.folder, {})) for pin in pins]
