"""A pull request to a pinned application. A flawed one should be caught, and a safe one should pass."""

import io
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from probata.core.report import Finding, Verdict
from probata.evaluation.judging import Entry, Outcome
from probata.evaluation.mirrors import Pin
from probata.evaluation.pinned import cases
from probata.evaluation.pinned.auditor import Auditor
from probata.evaluation.pinned.cases import APPLIED, Reports, Scored, Tally
from probata.evaluation.workspace import Tree, UnavailableError, Workspace

COLUMNS = ("cases", "caught", "overruled", "block", "warn", "pass", "unfinished")


class Edit(Struct, frozen=True):
    file: str
    at: Annotated[int, Meta(ge=1)]
    """A line of the file as the base has it."""
    delete: Annotated[int, Meta(ge=0)]
    insert: str


class Change(Struct, frozen=True, kw_only=True):
    name: str
    repository: cases.Repository
    commit: cases.CommitId
    root: str = ""
    """The folder to audit, from which the edits' paths start."""
    kind: str
    cwe: int | None
    """None for a safe change."""
    edits: tuple[Edit, ...]

    @property
    def pin(self) -> Pin:
        return Pin(self.repository, (self.commit,))

    @property
    def stratum(self) -> str:
        return self.kind

    def identity(self) -> bytes:
        return msgspec.json.encode(self)

    def audit(self, auditor: Auditor) -> Reports:
        base = auditor.workspace.tree(self.commit, self.root)
        return {APPLIED: auditor.diff(APPLIED, base, _edited(base, self.edits, auditor.workspace))}

    def score(self, reports: Reports) -> Scored:
        log, counts = score_change(self.name, self.cwe, reports)
        return Scored(log, [Tally({"kind": self.kind}, COLUMNS, counts)])


def score_change(name: str, cwe: int | None, reports: Reports) -> tuple[list[Entry], Counter[str]]:
    """The counts name the verdict. A safe change that was audited both ways has to pass both ways."""
    missed = Entry(case=name, outcome=Outcome.FN, place=APPLIED, cwe=cwe, reason="not audited")
    if not reports:
        return [missed] if cwe else [], Counter()
    verdict = max((report.verdict for report in reports.values()), key=list(Verdict).index)
    if cwe:

        def is_about_the_flaw(finding: Finding[str]) -> bool:
            return finding.in_scope and cases.alike(cwe, finding.cwe)

        entry, counts = cases.score_flawed(missed, reports[APPLIED], is_about_the_flaw)
        return [entry], counts + Counter([verdict.value])
    alarms = [
        f"{direction}, {cases.why_it_alarms(report)}"
        for direction, report in reports.items()
        if report.verdict is not Verdict.PASS
    ]
    outcome = Outcome.CONTROL if alarms else Outcome.TN
    return [replace(missed, outcome=outcome, reason="; ".join(alarms) or "it passes")], Counter(
        [verdict.value]
    )


def _edited(base: Tree, edits: Sequence[Edit], workspace: Workspace) -> Tree:
    head = dict(base)
    before = workspace.read({edit.file: base[edit.file] for edit in edits if edit.file in base})
    for path, own in groupby(sorted(edits, key=attrgetter("file", "at")), attrgetter("file")):
        if path in workspace.absent:
            raise UnavailableError(f"the copy lacks {path}")
        lines = io.BytesIO(before.get(path, b"")).readlines()
        # From the end, so that each edit finds its line where the base has it.
        for edit in reversed(list(own)):
            if edit.at - 1 + edit.delete > len(lines):
                raise UnavailableError(f"the edit at line {edit.at} goes past the end of {path}")
            lines[edit.at - 1 : edit.at - 1 + edit.delete] = [edit.insert.encode()]
        head[path] = b"".join(lines)
    return head
