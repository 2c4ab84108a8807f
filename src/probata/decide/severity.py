"""How much a ruling matters."""

from probata.catalog.rule import Rule
from probata.core.claims import Claim, Trace
from probata.core.report import Severity, Status


def is_test_code(claim: Claim, trace: Trace | None) -> bool:
    return claim.in_test or (trace is not None and trace.from_test)


def severity_of(rule: Rule, claim: Claim, status: Status, trace: Trace | None) -> Severity:
    if claim.incidental or (is_test_code(claim, trace) and not claim.matters_in_tests):
        return Severity.LOW
    severity = claim.severity or rule.severity
    return Severity.MEDIUM if status is Status.PARTIAL and severity is Severity.HIGH else severity
