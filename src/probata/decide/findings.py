"""Turns rulings into the findings of a report."""

import hashlib
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from probata.catalog.rule import Rule
from probata.core import cwe
from probata.core.claims import RETURNED, Ruling, Trace
from probata.core.report import Finding, Refutation, Severity, Status, Step
from probata.core.target import Target
from probata.decide.quoting import Quoter

_STRING_OR_COMMENT = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|#.*""")
_LAYOUT = re.compile(r"""[\s\\'"(),]""")


def findings_of(rulings: Iterable[Ruling], rules: dict[str, Rule], target: Target) -> list[Finding]:
    """The worst first; refuted ones included."""
    quoter = Quoter(target)
    in_order = sorted(rulings, key=lambda ruling: (ruling.claim.path, ruling.claim.line, ruling.claim.rule))
    alike: Counter[tuple[str, ...]] = Counter()
    findings = []
    for ruling in _one_per_cause(_without_echoes(in_order), rules):
        claim = ruling.claim
        code = claim.identity or _skeleton(quoter.lines(claim.path, claim.line, claim.end_line))
        identity = (claim.rule, _in_repository(claim.path, target), claim.function or "", code)
        alike[identity] += 1
        if _is_in_focus(ruling, target):
            findings.append(
                _finding(ruling, rules[claim.rule], _digest(*identity, str(alike[identity])), target, quoter)
            )
    return sorted(findings, key=lambda finding: -finding.severity.rank)


def _without_echoes(rulings: list[Ruling]) -> list[Ruling]:
    """Leaves out a claim reached only by way of another, as when one handler returns another's page."""
    standing = {
        (ruling.claim.rule, ruling.claim.path, ruling.claim.line)
        for ruling in rulings
        if ruling.status is not Status.REFUTED
    }

    def is_echo(rule: str, trace: Trace) -> bool:
        return any(
            (rule, step.path, step.line) in standing and step.note.startswith(RETURNED)
            for step in trace.steps[1:-1]
        )

    return [
        ruling
        for ruling in rulings
        if not ruling.traces or not all(is_echo(ruling.claim.rule, trace) for trace in ruling.traces)
    ]


def _one_per_cause(rulings: list[Ruling], rules: dict[str, Rule]) -> Iterator[Ruling]:
    """One path that a function tests, opens and removes is one flaw, mended where the path is made."""
    causes: dict[object, Ruling] = {}
    for position, ruling in enumerate(rulings):
        claim = ruling.claim
        cause: object = position
        if rules[claim.rule].grammar == "path":
            flows = frozenset(
                (trace.source, trace.steps[0], trace.prefix, trace.suffix) for trace in ruling.traces
            )
            cause = (claim.rule, claim.path, claim.function, ruling.status is Status.REFUTED, flows)
        known = causes.setdefault(cause, ruling)
        if known.traces and known.traces[0].precondition and not ruling.traces[0].precondition:
            causes[cause] = ruling
    yield from sorted(causes.values(), key=lambda ruling: (ruling.claim.path, ruling.claim.line))


def _is_in_focus(ruling: Ruling, target: Target) -> bool:
    paths = {ruling.claim.path, *(step.path for trace in ruling.traces for step in trace.steps)}
    return any(map(target.asks_for, paths))


def _finding(ruling: Ruling, rule: Rule, fingerprint: str, target: Target, quoter: Quoter) -> Finding:
    claim, cited = ruling.claim, ruling.cited
    test_code = claim.in_test or (bool(ruling.traces) and ruling.traces[0].from_test)
    steps = ruling.traces[0].steps if ruling.traces else ()
    refutation = Refutation(ruling.reason)
    if cited:
        refutation = Refutation(
            ruling.reason, target.shown(cited.path), cited.line, quoter.code(cited.path, cited.line)
        )
    return Finding(
        fingerprint=fingerprint,
        rule=rule.id,
        category=rule.category,
        cwe=rule.cwe,
        owasp=cwe.owasp(rule.cwe),
        severity=_severity(rule, ruling, test_code=test_code),
        status=ruling.status,
        evidence=claim.evidence,
        test_code=test_code,
        path=target.shown(claim.path),
        line=claim.line,
        end_line=claim.end_line,
        function=claim.function,
        code=quoter.code(claim.path, claim.line, claim.end_line),
        why=" ".join(filter(None, (claim.detail, rule.why))),
        fix=" ".join(filter(None, (claim.remedy, rule.fix))),
        references=claim.references + rule.references,
        trace=tuple(
            Step(target.shown(at.path), at.line, at.note or quoter.code(at.path, at.line)) for at in steps
        ),
        flows=tuple(
            sorted(
                {
                    *(_digest(trace.entry, trace.source) for trace in ruling.traces),
                    *map(_digest, claim.aspects),
                }
            )
        ),
        refutation=refutation,
    )


def _severity(rule: Rule, ruling: Ruling, *, test_code: bool) -> Severity:
    claim = ruling.claim
    if claim.incidental or (test_code and not claim.matters_in_tests):
        return Severity.LOW
    severity = claim.severity or rule.severity
    return Severity.MEDIUM if ruling.status is Status.PARTIAL and severity is Severity.HIGH else severity


def _in_repository(path: str, target: Target) -> str:
    """The same whichever folder of the repository was scanned."""
    return posixpath.normpath(posixpath.join(target.repository_prefix, target.shown(path)))


def _skeleton(lines: Iterable[str]) -> str:
    """Code without what a formatter may change."""
    return _LAYOUT.sub("", _STRING_OR_COMMENT.sub(r"\1", "\n".join(lines)))


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()[:32]
