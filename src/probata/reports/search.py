"""The text in which a finding is searched for, in the HTML report and in the dashboard alike."""

from collections.abc import Iterator

from probata.core.report import Finding
from probata.reports.excerpts import Excerpts
from probata.reports.printable import printable

SEARCH_CHARACTERS = 200
"""That may be typed. Each word is looked for in every finding."""


def searched_text(finding: Finding[str], title: str, excerpts: Excerpts) -> str:
    """Each word that its card shows, once. It matches a search if it holds every word of that."""
    words = " ".join(filter(None, (title, *_shown(finding, excerpts)))).split()
    return printable(" ".join(dict.fromkeys(words))).lower()


def _shown(finding: Finding[str], excerpts: Excerpts) -> Iterator[str | None]:
    yield from (finding.rule, finding.category, finding.evidence, f"CWE-{finding.cwe}", finding.owasp)
    yield from (f"{finding.path}:{finding.line}", finding.function, excerpts.of_finding(finding).code)
    for step in finding.trace:
        quote = excerpts.of_line(step.path, step.line)
        yield from (f"{step.path}:{step.line}", step.note, quote.code if quote else None)
    yield from (finding.why, finding.refutation.reason, finding.refutation.code, finding.fix)
    if proof := finding.proof:
        yield from (proof.reason, proof.input, proof.observed)
    yield from finding.references
