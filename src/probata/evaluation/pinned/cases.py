"""What the cases of every pinned corpus have in common."""

from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Protocol, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from probata.core import cwe
from probata.core.report import Finding, Report, Severity, Verdict
from probata.evaluation.inputs import decode, numbered_lines
from probata.evaluation.judging import Entry, Outcome
from probata.evaluation.mirrors import Pin
from probata.evaluation.selection import Selectable

if TYPE_CHECKING:
    from probata.evaluation.pinned.auditor import Auditor

T = TypeVar("T")

Repository = Annotated[str, Meta(pattern=r"^\w[\w-]*/\w[\w.-]*$")]
CommitId = Annotated[str, Meta(pattern=r"^[0-9a-f]{40}$")]

Reports = Mapping[str, Report[str]]
"""The audits of one case, by name. Empty when its code could not be had."""

APPLIED, UNDONE, SCANNED = "applied", "undone", "scanned"

_ACCESS = frozenset({269, 284, 285, 287, 306, 639, 862, 863, 915})
"""Advisories and tools name one missing check by any of these."""


class Tally(Struct, frozen=True):
    """What one case, or one of its findings, adds to the run's breakdowns."""

    rows: Mapping[str, str]
    """Its row in each breakdown, such as `{"language": "go"}`."""
    columns: tuple[str, ...]
    counts: Counter[str]


class Scored(Struct, frozen=True):
    log: list[Entry]
    tallies: list[Tally]


class PinnedCase(Selectable, Protocol):
    @property
    def pin(self) -> Pin: ...

    def identity(self) -> bytes:
        """What goes into the corpus's fingerprint."""

    def audit(self, auditor: "Auditor") -> Reports: ...

    def score(self, reports: Reports) -> Scored: ...


def read_rows(path: Path, kind: type[T]) -> list[T]:
    remedy = "See the format in docs/evaluation.md."
    return [decode(line, kind, where=where, remedy=remedy) for where, line in numbered_lines(path)]


def alike(a: int, b: int) -> bool:
    return cwe.related(a, b) or {a, b} <= _ACCESS


def serious(report: Report[str]) -> list[Finding[str]]:
    """Its high and medium findings."""
    return [finding for finding in report.findings if finding.severity is not Severity.LOW]


def described(finding: Finding[str]) -> str:
    return f"{finding.severity} {finding.rule} (CWE-{finding.cwe}) at {finding.path}:{finding.line}"


def why_it_alarms(report: Report[str]) -> str:
    """Why a change does not pass."""
    verb = "blocks" if report.verdict is Verdict.BLOCK else "warns"
    new = [finding for finding in serious(report) if finding.in_scope]
    if not new:
        return f"it {verb}" + ("" if report.complete else ", since its audit did not finish")
    worst = max(new, key=lambda finding: finding.severity.rank)
    return f"it {verb} with {described(worst)}" + (f", and {len(new) - 1} more" if new[1:] else "")


def score_flawed(
    missed: Entry, report: Report[str], is_about_the_flaw: Callable[[Finding[str]], bool]
) -> tuple[Entry, Counter[str]]:
    """Whether a change that brings a flaw was `caught`, or its only finding was `overruled`."""
    if found := next(filter(is_about_the_flaw, serious(report)), None):
        caught = replace(missed, outcome=Outcome.TP, reported_cwe=found.cwe, reason=described(found))
        return caught, Counter(caught=1)
    if found := next(filter(is_about_the_flaw, report.refuted), None):
        reason = f"{found.rule} at {found.path}:{found.line} was overruled: {found.refutation.reason}"
        return replace(missed, reason=reason), Counter(overruled=1)
    if found := next(filter(is_about_the_flaw, report.findings), None):
        return replace(missed, reason=f"there is only a {described(found)}"), Counter()
    return replace(missed, reason="nothing new of this weakness was reported"), Counter()
