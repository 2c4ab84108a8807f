"""The report in GitLab's format for SAST."""

import json
import posixpath
import uuid
from datetime import UTC, datetime
from importlib.metadata import version

from probata.catalog import load_catalog
from probata.core.messages import Prose
from probata.core.report import Finding, Report
from probata.reports import inert
from probata.reports.outline import Outline, not_checked
from probata.translation import Wording, translated_rule, worded

_SCHEMA_VERSION = "15.0.7"
_PROSE = 3000
_PLACE = 300


def render_gitlab(audit: Report[Prose], lang: str = "en") -> str:
    report, say = worded(audit, lang), Wording(lang)
    titles = {name: translated_rule(rule, lang).title for name, rule in load_catalog().rules.items()}
    tool = {"id": "probata", "name": "Probata", "version": version("probata"), "vendor": {"name": "Probata"}}
    failures = (f"{one.path}: {one.reason}" for one in report.skipped if one.leaves_audit_unfinished)
    messages = [("fatal", text) for text in failures] + [("warn", not_checked(report.coverage.gaps, say))]
    now = (
        f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S}"  # The format demands both ends, and a report holds no times.
    )
    scan = {
        "type": "sast",
        "analyzer": tool,
        "scanner": tool,
        "start_time": now,
        "end_time": now,
        "status": "success" if report.complete else "failure",
        "messages": [{"level": level, "value": text} for level, text in messages if text],
    }
    findings = [
        _vulnerability(one, titles.get(one.rule, one.rule), report.repository_prefix)
        for one in Outline(report).counted
    ]
    return (
        json.dumps({"version": _SCHEMA_VERSION, "scan": scan, "vulnerabilities": findings}, indent=2) + "\n"
    )


def _vulnerability(finding: Finding[str], title: str, prefix: str) -> dict[str, object]:
    """GitLab reads its texts as Markdown."""
    way = " → ".join(dict.fromkeys(inert.place(one.path, one.line, _PLACE) for one in finding.trace))
    prose = inert.prose(f"{finding.status}. {finding.why} {finding.refutation.reason}", _PROSE)
    weakness = f"https://cwe.mitre.org/data/definitions/{finding.cwe}.html"
    return {
        "id": str(uuid.uuid5(uuid.NAMESPACE_OID, finding.fingerprint)),
        "name": title[:255],
        "description": f"{prose}\n\n{way}".rstrip(),
        "severity": finding.severity.title(),
        "solution": inert.prose(finding.fix, _PROSE),
        "identifiers": [
            {"type": "probata_rule", "name": finding.rule, "value": finding.rule},
            {"type": "cwe", "name": f"CWE-{finding.cwe}", "value": str(finding.cwe), "url": weakness},
        ],
        "links": [{"url": one} for one in finding.references if one.startswith("https://")],
        "location": {
            "file": posixpath.normpath(posixpath.join(prefix, finding.path)),
            "start_line": finding.line,
            "end_line": finding.end_line,
            **({"method": finding.function} if finding.function else {}),
        },
    }
