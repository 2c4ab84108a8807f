"""The report as SARIF 2.1.0, within what GitHub code scanning accepts."""

import gzip
import json
import posixpath
import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote_from_bytes

from msgspec.structs import replace

from probata.catalog import load_catalog
from probata.catalog.rule import Rule
from probata.core import cwe, limits
from probata.core.messages import Prose
from probata.core.report import Finding, Report, Severity, Skip, Status, Suppression
from probata.reports.outline import Outline, not_checked
from probata.reports.printable import printable
from probata.translation import Wording, translated_rule, worded

_Node = dict[str, object]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Severity.HIGH: "error", Severity.MEDIUM: "warning", Severity.LOW: "note"}
# GitHub reads 7.0 to 8.9 as high, 4.0 to 6.9 as medium, and less as low.
_SCORES = {Severity.HIGH: "8.0", Severity.MEDIUM: "5.5", Severity.LOW: "2.0"}
_PLACES_OF_A_GAP = 10


def render_sarif(audit: Report[Prose], lang: str = "en") -> str:
    report, say = worded(audit, lang), Wording(lang)
    rules = {name: translated_rule(rule, lang) for name, rule in load_catalog().rules.items()}
    # GitHub would show any other finding as an open alert.
    counted = Outline(report).counted
    rules |= {finding.rule: _own_rule(finding) for finding in counted if finding.rule not in rules}
    # GitHub refuses a whole upload that is too large, so the least severe results make way.
    findings = counted[: limits.SARIF_RESULTS]
    while True:
        run = _run(report, findings, len(counted) - len(findings), rules, say)
        log = {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}
        text = json.dumps(log, indent=2) + "\n"
        if not findings or _fits(text.encode()):
            return text
        findings = findings[: len(findings) * 3 // 4]


def _own_rule(finding: Finding[str]) -> Rule:
    """A report knows a user's rule only by its findings."""
    facts = {
        name: getattr(finding, name) for name in ("category", "cwe", "severity", "why", "fix", "references")
    }
    return Rule(id=finding.rule, title=finding.rule, examples={}, **facts)


def _fits(data: bytes) -> bool:
    return len(data) <= limits.SARIF_GZIP_BYTES or len(gzip.compress(data, 6)) <= limits.SARIF_GZIP_BYTES


def _run(
    report: Report[str],
    findings: Sequence[Finding[str]],
    left_out: int,
    rules: Mapping[str, Rule],
    say: Wording,
) -> _Node:
    from importlib.metadata import version

    prefix = report.repository_prefix
    notifications = [_notification(skip, prefix) for skip in report.skipped]
    notifications += [_ignored(comment, prefix) for comment in report.ignored_suppressions]
    for gap in report.coverage.gaps:
        places = [_location(path, prefix) for path in gap.paths[:_PLACES_OF_A_GAP]]
        text = not_checked([gap], say)
        notifications.append({"level": "warning", "message": _message(text), "locations": places})
    notifications += [{"level": "note", "message": _message(source)} for source in report.coverage.sources]
    if left_out:
        text = say(
            "Findings left out to stay within GitHub's limits: {n}. The JSON report has them all.", n=left_out
        )
        notifications.append({"level": "warning", "message": _message(text)})
    own = [_rule_of(finding, rules) for finding in findings]
    rules = {**rules, **{rule.id: rule for rule in own}}
    indexes = {name: index for index, name in enumerate(rules)}
    return {
        "tool": {
            "driver": {
                "name": "Probata",
                "version": version("probata"),
                "rules": list(map(_rule, rules.values())),
            }
        },
        "invocations": [
            {"executionSuccessful": report.complete, "toolExecutionNotifications": notifications}
        ],
        "results": [_result(*pair, indexes, prefix, say) for pair in zip(findings, own, strict=True)],
        "properties": {
            "verdict": report.verdict,
            "notChecked": not_checked(report.coverage.gaps, say) or None,
            "skipReason": report.skip_reason,
            "targetSettings": report.target_settings,
            **({"summary": report.summary} if report.summary else {}),
        },
    }


def _rule_of(finding: Finding[str], rules: Mapping[str, Rule]) -> Rule:
    """GitHub rates an alert, and fails its check, by its rule alone, so each severity needs its own."""
    rule = rules[finding.rule]
    only_warns = finding.severity is Severity.HIGH and finding.status is not Status.CONFIRMED
    severity = Severity.MEDIUM if only_warns else finding.severity
    return rule if severity is rule.severity else replace(rule, id=f"{rule.id}/{severity}", severity=severity)


def _rule(rule: Rule) -> _Node:
    descriptor: _Node = {
        "id": rule.id,
        "name": re.sub("[-/]", "", rule.id.title()),
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": rule.why},
        "help": {"text": "\n\n".join([rule.why, rule.fix, *rule.references])},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        "properties": {
            "tags": ["security", rule.category, f"external/cwe/cwe-{rule.cwe}"],
            "security-severity": _SCORES[rule.severity],
            "owasp": cwe.owasp(rule.cwe),
        },
    }
    return descriptor | {"helpUri": rule.references[0]} if rule.references else descriptor


def _result(
    finding: Finding[str], rule: Rule, indexes: Mapping[str, int], prefix: str, say: Wording
) -> _Node:
    region = {"startLine": finding.line, "endLine": finding.end_line, "snippet": {"text": finding.code}}
    result: _Node = {
        "ruleId": rule.id,
        "ruleIndex": indexes[rule.id],
        "level": _LEVELS[rule.severity],
        "message": _message(say.sentences(finding.why, finding.refutation.reason, finding.fix)),
        "locations": [_location(finding.path, prefix, region)],
        # GitHub's upload works out `primaryLocationLineHash` itself, and warns of any other value there.
        "partialFingerprints": {"probata/v1": finding.fingerprint},
        "properties": {
            "rule": finding.rule,
            "severity": finding.severity,
            "status": finding.status,
            "evidence": finding.evidence,
            "testCode": finding.test_code,
            **({"sameCauseAs": finding.same_cause_as} if finding.same_cause_as else {}),
        },
    }
    if finding.trace:
        steps = [*finding.trace[:-1][: limits.SARIF_FLOW_STEPS - 1], finding.trace[-1]]
        locations = [
            {
                "location": _location(step.path, prefix, {"startLine": step.line})
                | {"message": _message(step.note)}
            }
            for step in steps
        ]
        result["codeFlows"] = [{"threadFlows": [{"locations": locations}]}]
    return result


def _notification(skip: Skip[str], prefix: str) -> _Node:
    return {
        "level": "error" if skip.leaves_audit_unfinished else "note",
        "message": _message(f"{skip.path}: {skip.reason}"),
        "locations": [_location(skip.path, prefix)],
        "properties": {"kind": skip.kind},
    }


def _ignored(comment: Suppression[str], prefix: str) -> _Node:
    return {
        "level": "warning",
        "message": _message(f"ignore[{comment.rule}]: {comment.problem}"),
        "locations": [_location(comment.path, prefix, {"startLine": comment.line})],
    }


def _location(path: str, prefix: str, region: Mapping[str, object] | None = None) -> _Node:
    physical: _Node = {
        "artifactLocation": {"uri": _uri(posixpath.join(prefix, path)), "uriBaseId": "%SRCROOT%"}
    }
    return {"physicalLocation": physical | {"region": region} if region else physical}


def _uri(path: str) -> str:
    """A report spells the bytes of a name that are not UTF-8 as `\\xNN`; a URI can hold the real ones."""
    spelled = posixpath.normpath(path).encode("utf-8", "surrogateescape")
    return quote_from_bytes(re.sub(rb"\\x([0-9a-f]{2})", lambda escape: bytes([int(escape[1], 16)]), spelled))


def _message(text: str) -> _Node:
    """SARIF reads `{0}` as a placeholder and `[text](target)` as a link, and audited code has both."""
    return {"text": printable(text).replace("{", "{{").replace("}", "}}").replace("](", "]\\(")}
