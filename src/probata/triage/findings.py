"""Writes cases up as the findings of a report."""

from collections.abc import Iterable

from msgspec.structs import replace

from probata.catalog.rule import Rule
from probata.core import cwe
from probata.core.messages import Message, sentences, verbatim
from probata.core.proof import Outcome
from probata.core.report import Evidence, Finding, Refutation, Severity, ShownStep
from probata.core.review import POLICY
from probata.core.secrets.digests import digest_in
from probata.core.settings import Settings
from probata.core.target import Target
from probata.triage.cases import Case
from probata.triage.confidence import is_test_code, severity_of
from probata.triage.identity import digest
from probata.triage.quoting import Quoter


def findings_of(
    cases: Iterable[Case], rules: dict[str, Rule], target: Target, settings: Settings
) -> list[Finding]:
    """Those in scope first, and the worst first; refuted ones included."""
    quoter = Quoter(target)
    findings = (
        _finding(*_as_set(case, rules[case.identity.rule], settings), target, quoter) for case in cases
    )
    return sorted(findings, key=worst_first)


def worst_first(finding: Finding) -> tuple[bool, int]:
    return not finding.in_scope, -finding.severity.rank


def _as_set(case: Case, rule: Rule, settings: Settings) -> tuple[Case, Rule]:
    """The user's severity takes the rule's place. A finding that was only a lead stays one."""
    claim = case.ruling.claim
    if (chosen := settings.at(claim.path).severity.get(rule.id)) is None:
        return case, rule
    claim = replace(claim, severity=Severity.LOW if claim.severity is Severity.LOW else None)
    return replace(case, ruling=replace(case.ruling, claim=claim)), replace(rule, severity=chosen)


def _finding(case: Case, rule: Rule, target: Target, quoter: Quoter) -> Finding:
    ruling = case.ruling
    claim, cited = ruling.claim, ruling.cited
    worst = ruling.traces[0] if ruling.traces else None
    steps = worst.steps if worst else claim.via
    refutation = Refutation(ruling.reason)
    if cited:
        refutation = Refutation(
            ruling.reason, target.shown(cited.path), cited.line, quoter.code(cited.path, cited.line)
        )
    return Finding(
        fingerprint=case.identity.fingerprint,
        rule=rule.id,
        category=rule.category,
        cwe=rule.cwe,
        owasp=cwe.owasp(rule.cwe),
        severity=severity_of(rule, claim, ruling.status, worst),
        status=ruling.status,
        evidence=Evidence.EXECUTED if case.proof and case.proof.outcome is Outcome.PROVED else claim.evidence,
        in_scope=case.in_scope,
        baselined=case.baselined,
        test_code=is_test_code(claim, worst),
        path=target.shown(claim.path),
        line=claim.line,
        end_line=claim.end_line,
        function=claim.function,
        code=quoter.code(claim.path, claim.line, claim.end_line),
        why=_prose(rule, rule.why, claim.detail),
        fix=_prose(rule, rule.fix, claim.remedy),
        references=claim.references + rule.references,
        trace=tuple(
            ShownStep(target.shown(at.path), at.line, at.note or verbatim(quoter.code(at.path, at.line)))
            for at in steps
        ),
        flows=tuple(
            sorted(
                digest(route.entry, route.source)
                for route in case.identity.routes
                if route.source and not digest_in(route.source)
            )
        ),
        refutation=refutation,
        suppression=case.suppression,
        proof=case.proof,
        opinion=case.opinion,
    )


def _prose(rule: Rule, general: str, particular: Message | None) -> Message:
    """A model's own words follow its policy's sentence. Any other finder's lead."""
    parts = (Message(general), particular)
    return sentences(*(parts if rule.id.startswith(POLICY) else reversed(parts)))
