"""A finding as the protocol shows it: a diagnostic, a hover, and the edit that suppresses it."""

from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types

from probata.core.report import Finding, Severity
from probata.languages.registry import comment_signs
from probata.reports.printable import printable
from probata.reports.terminal import SHORT

SOURCE = "probata"
_SEVERITIES = {
    Severity.HIGH: types.DiagnosticSeverity.Error,
    Severity.MEDIUM: types.DiagnosticSeverity.Warning,
    Severity.LOW: types.DiagnosticSeverity.Information,
}
_CONTAINERS = (".ipynb", ".svelte", ".vue")
"""In these, only some lines are code."""
_COMMENTS = {
    "# {}": ".pyi .yaml .yml .toml .tf .sh .properties .env .txt dockerfile",
    "// {}": ".sol",
    "<!-- {} -->": ".html .htm .xml",
}


def diagnostic(finding: Finding[str], root: Path) -> types.Diagnostic:
    way = [
        types.DiagnosticRelatedInformation(
            types.Location((root / step.path).as_uri(), _lines(step.line, step.line)),
            printable(step.note.strip()),
        )
        for step in finding.trace
    ]
    return types.Diagnostic(
        range=_lines(finding.line, finding.end_line),
        message=printable(finding.why),
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        source=SOURCE,
        related_information=way,
    )


def hover(findings: Sequence[Finding[str]]) -> types.Hover:
    """In plain text, since it quotes audited code."""
    parts = (
        (
            f"{one.severity} {one.rule}, CWE-{one.cwe}, {one.status.lower()} ({one.fingerprint[:SHORT]})",
            one.why,
            one.refutation.reason,
            one.fix,
        )
        for one in findings
    )
    text = "\n\n".join(printable(paragraph) for part in parts for paragraph in part)
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text))


def suppression(shown: types.Diagnostic, uri: str, lines: Sequence[str]) -> types.CodeAction | None:
    """None where a comment on the line above could change what the file means."""
    at, name = shown.range.start.line, uri.lower()
    others = (form for form, endings in _COMMENTS.items() if name.endswith(tuple(endings.split())))
    form = (
        f"{signs[0]} {{}}"
        if (signs := comment_signs(name)) and not name.endswith(_CONTAINERS)
        else next(others, None)
    )
    if form is None or at >= len(lines) or (at and lines[at - 1].rstrip().endswith("\\")):
        return None
    code = lines[at].lstrip()
    if form.startswith("//") and code.startswith(("<", "{")):  # It stands in markup.
        return None
    indent, ending = lines[at].removesuffix(code), "\r\n" if code.endswith("\r\n") else "\n"
    comment = form.format(f"probata: ignore[{shown.code}] TODO: say why")
    start = types.Position(at, 0)
    return types.CodeAction(
        title=f"Suppress {shown.code} here",
        kind=types.CodeActionKind.QuickFix,
        diagnostics=[shown],
        edit=types.WorkspaceEdit(
            {uri: [types.TextEdit(types.Range(start, start), indent + comment + ending)]}
        ),
    )


def _lines(first: int, last: int) -> types.Range:
    """The protocol cuts a column back to its line's end."""
    return types.Range(types.Position(first - 1, 0), types.Position(last - 1, 10_000))
