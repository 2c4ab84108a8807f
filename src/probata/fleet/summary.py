"""The result of a fleet. `summary.json` is these records, field for field, once they are in English."""

from collections import Counter
from collections.abc import Sequence
from typing import Generic

from msgspec import Struct
from msgspec.structs import asdict, replace

from probata.core.messages import Prose
from probata.core.report import Verdict
from probata.fleet.jobs import Outcome
from probata.reports.outline import Outline, by_severity
from probata.translation import worded

SCHEMA_VERSION = 1


class Row(Struct, Generic[Prose], frozen=True, kw_only=True):
    """One target. It counts the findings that its verdict rests on."""

    target: str
    verdict: Verdict = Verdict.BLOCK
    complete: bool = False
    problem: Prose | None = None
    """Why it has no report."""
    high: int = 0
    medium: int = 0
    low: int = 0
    rules: dict[str, int] = {}
    files: int = 0
    lines: int = 0
    reports: tuple[str, ...] = ()
    """The names of its files, which lie beside the summary."""
    unchecked_files: int = 0
    """Those in its report's gaps."""

    def in_english(self) -> "Row[str]":
        """As files hold it."""
        return Row(**asdict(replace(self, problem=self.problem and str(self.problem))))


class Spread(Struct, frozen=True):
    """How often one rule was broken, and in how many targets."""

    rule: str
    findings: int
    targets: int


class Summary(Struct, frozen=True, kw_only=True):
    schema_version: int = SCHEMA_VERSION
    kind: str = "fleet"
    verdict: Verdict
    complete: bool
    high: int
    medium: int
    low: int
    rules: tuple[Spread, ...]
    targets: tuple[Row, ...]

    @property
    def exit_code(self) -> int:
        if not self.complete:
            return 3
        return 1 if self.verdict is Verdict.BLOCK else 0


def row_of(target: str, outcome: Outcome, reports: Sequence[str]) -> Row:
    if (report := outcome.report) is None:
        return Row(target=target, problem=outcome.problem)
    counted = Outline(worded(report)).counted
    high, medium, low = by_severity(counted).values()
    return Row(
        target=target,
        verdict=report.verdict,
        complete=report.complete,
        high=high,
        medium=medium,
        low=low,
        rules=dict(sorted(Counter(finding.rule for finding in counted).items())),
        files=report.coverage.files,
        lines=report.coverage.lines,
        reports=tuple(reports),
        unchecked_files=len({path for gap in report.coverage.gaps for path in gap.paths}),
    )


def summary_of(rows: Sequence[Row]) -> Summary:
    findings, targets = Counter[str](), Counter[str]()
    for row in rows:
        findings.update(row.rules)
        targets.update(row.rules.keys())
    widest_first = sorted(targets, key=lambda rule: (-targets[rule], -findings[rule], rule))
    return Summary(
        verdict=max((row.verdict for row in rows), key=list(Verdict).index),
        complete=all(row.complete for row in rows),
        high=sum(row.high for row in rows),
        medium=sum(row.medium for row in rows),
        low=sum(row.low for row in rows),
        rules=tuple(Spread(rule, findings[rule], targets[rule]) for rule in widest_first),
        targets=tuple(rows),
    )
