"""The verdict on a set of findings."""

from collections.abc import Callable, Iterable

from probata.core.report import Finding, Severity, Status, Verdict
from probata.core.settings import FailOn


def verdict_of(
    findings: Iterable[Finding], fail_on: Callable[[str], FailOn], *, complete: bool, is_covered: bool
) -> Verdict:
    """`fail_on` is by a finding's path. An audit is covered if it checked enough of its code to pass."""
    in_scope = [finding for finding in findings if finding.in_scope]
    if not complete or any(blocks(one.severity, one.status, fail_on(one.path)) for one in in_scope):
        return Verdict.BLOCK
    is_quiet = all(finding.severity is Severity.LOW for finding in in_scope)
    return Verdict.PASS if is_quiet and is_covered else Verdict.WARN


def blocks(severity: Severity, status: Status, fail_on: FailOn) -> bool:
    if fail_on == "never" or (fail_on == "high" and status is not Status.CONFIRMED):
        return False
    return severity.rank >= Severity(fail_on).rank
