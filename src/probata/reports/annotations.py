"""The report as GitHub Actions' workflow commands, which mark the lines of a change."""

import posixpath
from collections.abc import Iterator
from typing import Literal

from probata.core.messages import Prose
from probata.core.report import Finding, Report, Severity, Status
from probata.reports.outline import Outline, not_checked
from probata.reports.printable import printable
from probata.translation import Wording, worded

Level = Literal["error", "warning", "notice"]

_PER_LEVEL = 10
"""GitHub silently drops a step's further annotations."""
_PART = 1000
"""Characters. The runner cuts a message at 4,096, and a finding's has three parts."""

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render_annotations(audit: Report[Prose], lang: str = "en") -> str:
    """What left the audit unfinished, then the findings that the verdict rests on, worst first."""
    report, say = worded(audit, lang), Wording(lang)
    levels: dict[Level, list[str]] = {"error": list(_failures(report, say)), "warning": [], "notice": []}
    if report.coverage.gaps:
        levels["warning"].append(annotation("warning", not_checked(report.coverage.gaps, say)))
    for finding in Outline(report).counted:
        levels[_level(finding)].append(_finding(finding, report.repository_prefix))
    for level, lines in levels.items():
        if len(lines) > _PER_LEVEL:
            rest = say("{n} more, in the JSON report", n=len(lines) - _PER_LEVEL + 1)
            lines[_PER_LEVEL - 1 :] = [annotation(level, rest)]
    return "".join(line for lines in levels.values() for line in lines)


def annotation(level: Level, *parts: str, **properties: object) -> str:
    """One line of the log, whatever it is given. Each part is a line of the message."""
    named = {"title": "Probata"} | properties
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in named.items())
    message = "\n".join(without_log_markup(_cut(printable(part))) for part in parts)
    return f"::{level} {listed}::{message.translate(_IN_MESSAGE)}\n"


def without_log_markup(text: str) -> str:
    """`##[` starts a command of the older form anywhere in a line, and the log's viewer acts on it too."""
    return text.replace("##[", "##\\x5b")


def _failures(report: Report[str], say: Wording) -> Iterator[str]:
    for skip in report.skipped:
        if skip.leaves_audit_unfinished:
            parts = (skip.reason, say("The audit did not finish, so it blocks."))
            file = {} if skip.path in ("", ".") else {"file": _file(report.repository_prefix, skip.path)}
            yield annotation("error", *parts, **file)


def _finding(finding: Finding[str], prefix: str) -> str:
    return annotation(
        _level(finding),
        finding.why,
        finding.refutation.reason,
        finding.fix,
        title=f"{finding.rule} (CWE-{finding.cwe}, {finding.severity}, {finding.status})",
        file=_file(prefix, finding.path),
        line=finding.line,
        endLine=finding.end_line,
    )


def _level(finding: Finding[str]) -> Level:
    if finding.severity is Severity.LOW:
        return "notice"
    return "error" if (finding.severity, finding.status) == (Severity.HIGH, Status.CONFIRMED) else "warning"


def _file(prefix: str, path: str) -> str:
    return printable(posixpath.normpath(posixpath.join(prefix, path)))


def _cut(text: str) -> str:
    return text if len(text) <= _PART else f"{text[:_PART]}…"
