"""How every format for people sorts a report into parts, and sums each part up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from probata.core.report import Change, Finding, Gap, GapKind, Report, Severity, SkipReason, Status
from probata.translation import Wording

_GAPS = 4
"""Those that the verdict's line names."""


class SkipGroup(NamedTuple):
    reason: str
    paths: list[str]
    leaves_audit_unfinished: bool


class Outline:
    def __init__(self, report: Report[str]) -> None:
        findings = sorted(report.findings, key=_worst_first)
        self.counted = [finding for finding in findings if finding.in_scope and not finding.baselined]
        """The findings that the verdict rests on."""
        self.known = [finding for finding in findings if finding.baselined]
        self.outside = [finding for finding in findings if not finding.in_scope and not finding.baselined]
        paths: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
        for skip in sorted(report.skipped, key=lambda skip: not skip.leaves_audit_unfinished):
            paths[skip.reason, skip.leaves_audit_unfinished].append(skip.path or ".")
        self.skips = [SkipGroup(reason, names, failed) for (reason, failed), names in paths.items()]
        """Paths with the same reason share a group, and whatever left the audit unfinished comes first."""


def _worst_first(finding: Finding[str]) -> tuple[int, bool]:
    return -finding.severity.rank, finding.status is not Status.CONFIRMED


def by_severity(findings: Iterable[Finding[str]]) -> dict[Severity, int]:
    found = Counter(finding.severity for finding in findings)
    return {severity: found[severity] for severity in Severity}


def tally(findings: Iterable[Finding[str]], say: Wording) -> str:
    high, medium, low = by_severity(findings).values()
    return say("{high} high, {medium} medium, {low} low", high=high, medium=medium, low=low)


def a_few(names: Sequence[str], total: int, say: Wording) -> str:
    """The first names of a list, and a count of the others."""
    listed = ", ".join(names)
    return say("{names} and {n} more", names=listed, n=total - len(names)) if total > len(names) else listed


def compared(change: Change, say: Wording) -> str:
    if change.head == "patch":
        return say("Only the lines in the patch were read.")
    words = {"working tree": say("the working tree"), "index": say("the index")}
    base, head = (words.get(side, side) for side in (change.base, change.head))
    return say("Compared {base} with {head}.", base=base, head=head)


def nothing_to_audit(reason: SkipReason, say: Wording) -> str:
    return {
        SkipReason.DIFF_EMPTY: say("The change is empty."),
        SkipReason.NO_CODE_CHANGES: say("The change touches only documents."),
        SkipReason.TEST_ONLY: say("The change touches only assertions in tests."),
    }[reason]


def gap_title(gap: Gap[str], say: Wording, quote: Callable[[str], str] = str) -> str:
    """`quote` makes a name safe in the format, since it may be a file's suffix."""
    name = quote(gap.name) if gap.name else ""
    return {
        GapKind.FORMAT: name,
        GapKind.FRAMEWORK: say("input through {name}", name=name)
        if name
        else say("input through an unknown web framework"),
        GapKind.SYNTAX: say("syntax that could not be read"),
        GapKind.MINIFIED: say("minified code or copied libraries"),
        GapKind.OVERSIZED: say("oversized code"),
        GapKind.BINARY: say("compiled code"),
        GapKind.SUBMODULE: say("submodules"),
        GapKind.NOT_LOOKED_UP: say("dependencies that could not be looked up"),
        GapKind.HISTORY: say("secrets in earlier commits"),
        GapKind.MEMORY_SAFETY: say("memory safety"),
        GapKind.NO_CODE: say("No code was found to analyse."),
    }[gap.kind]


def not_checked(gaps: Sequence[Gap[str]], say: Wording, quote: Callable[[str], str] = str) -> str:
    """The sentence that stands beside the verdict, if there is anything to say."""
    if not gaps or gaps[0].kind is GapKind.NO_CODE:
        return gap_title(gaps[0], say) if gaps else ""
    named = [
        say("{what} ({files})", what=gap_title(gap, say, quote), files=say.count("{n} files", len(gap.paths)))
        for gap in gaps[:_GAPS]
    ]
    return say("Not checked: {what}.", what=a_few(named, len(gaps), say))
