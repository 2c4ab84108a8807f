"""The verdict on a set of findings."""

from collections.abc import Callable, Iterable

from probata.core.report import Finding, Severity, Status, Verdict
from probata.core.settings import FailOn


def verdict_of(findings: Iterable[Finding], fail_on: Callable[[str], FailOn], *, complete: bool) -> Verdict:
    """`fail_on` is by a finding's path."""
    in_scope = [finding for finding in findings if finding.in_scope]
    if not complete or any(blocks(one.severity, one.status, fail_on(one.path)) for one in in_scope):
        return Verdict.BLOCK
    return Verdict.WARN if any(finding.severity is not Severity.LOW for finding in in_scope) else Verdict.PASS


def blocks(severity: Severity, status: Status, fail_on: FailOn) -> bool:
    if fail_on == "never" or (fail_on == "high" and status is not Status.CONFIRMED):
        return False
    return severity.rank >= Severity(fail_on).rank
