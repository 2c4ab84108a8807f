"""The one step through which every report passes before anyone sees it."""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from probata.core.report import Report
from probata.core.secrets import redact
from probata.core.secrets.masking import Known, count_markers, known_values
from probata.core.target import Target

_OUR_OWN = frozenset(("fingerprint", "flows", "same_cause_as", "rule", "owasp"))
"""Fields that hold no text from the target, and that other programs match on."""

_AS_CODE = "quoted.py"
"""A report quotes code, where `password=typed` passes a variable. The quoter sees to other syntaxes."""


def redacted(report: Report, target: Target) -> Report:
    """Hides what reads as a secret, and what is known to be one in a file that the report cites."""
    known = Known(_known_values(report, target))
    count = 0

    @cache
    def hidden(text: str) -> str:
        return redact(known.hidden_in(text), _AS_CODE)

    def counted(text: str) -> str:
        nonlocal count
        text = hidden(text)
        count += count_markers(text)
        return text

    clean: Report = _with_strings(report, counted)
    return replace(clean, coverage=replace(clean.coverage, redacted_count=count))


def _known_values(report: Report, target: Target) -> Iterator[tuple[str, str]]:
    cited = {
        path
        for finding in (*report.findings, *report.refuted, *report.suppressed)
        for path in (finding.path, finding.refutation.path, *(step.path for step in finding.trace))
    }
    names = {path.rpartition("/")[2] for path in cited if path}
    for path in (*target.files, *target.documents):
        if path.rpartition("/")[2] in names and target.shown(path) in cited:
            # A note quotes a constant between backticks.
            yield from known_values(target.text(path), path, quotes="`")


def _with_strings(value: Any, change: Callable[[str], str]) -> Any:
    """Goes by type and not by field, so that a field added later is covered too."""
    if isinstance(value, str):
        return value if isinstance(value, Enum) else change(value)
    if isinstance(value, tuple):
        return tuple(_with_strings(item, change) for item in value)
    if isinstance(value, Struct):
        fields = ((name, item) for name, item in asdict(value).items() if name not in _OUR_OWN)
        return replace(value, **{name: _with_strings(item, change) for name, item in fields})
    return value
