"""The one step through which every report passes before anyone sees it."""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache
from typing import Any
from urllib.parse import unquote_plus

from msgspec import Struct
from msgspec.structs import asdict, replace

from probata.core.messages import Message
from probata.core.report import Report
from probata.core.rewriting import rewritten
from probata.core.secrets import redact
from probata.core.secrets.masking import Known, count_markers, known_values, random_parts, without_random
from probata.core.target import Target

_OUR_OWN = frozenset(("fingerprint", "flows", "same_cause_as", "rule", "owasp"))
"""Fields that hold no text from the target, and that other programs match on."""

_NAMES = frozenset(
    (
        "path",
        "paths",
        "function",
        "handler",
        "commit",
        "references",
        "change",
        "sources",
        "usage",
        "repository_prefix",
    )
)
_TEST_MATERIAL = frozenset(("payload", "test"))
"""Neither kind of field quotes code, so what looks random in it is a file's name, a commit or an input."""

_AS_CODE = "quoted.py"
"""A report quotes code, where `password=typed` passes a variable. The quoter sees to other syntaxes."""


def redacted(report: Report, target: Target) -> Report:
    """Hides what reads as a secret, what looks random, and what a file that it cites shows to be a secret."""
    known = Known(_known_values(report, target))
    spared = _spared(report)

    @cache
    def hidden(text: str, may_quote: bool) -> str:
        text = redact(known.hidden_in(text), _AS_CODE)
        return without_random(text, spared) if may_quote else text

    clean: Report = _with_strings(report, hidden)
    return replace(clean, coverage=replace(clean.coverage, redacted_count=_markers_in(clean)))


def _markers_in(report: Report) -> int:
    counts = []

    def counted(text: str, _: bool) -> str:
        counts.append(count_markers(text))
        return text

    _with_strings(report, counted)
    return sum(counts)


def _spared(report: Report) -> set[str]:
    """A sentence may name a file, and a proof shows its own input, which it may have had to encode."""
    findings = (*report.findings, *report.refuted, *report.suppressed)
    spared = random_parts({path for one in findings for path in (one.path, *(at.path for at in one.trace))})
    for proof in (finding.proof for finding in findings):
        if proof and proof.input and (experiment := proof.experiment):
            quoted = " ".join((experiment.route or "", *(value for _, value in experiment.others)))
            parts = random_parts([proof.input])
            if (
                experiment.input.encoding == "text"
            ):  # Only the escapes of an address may have made it look so.
                parts = {part for part in parts if not random_parts([unquote_plus(part)])}
            spared |= parts - random_parts([quoted])
    return spared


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


def _with_strings(value: Any, change: Callable[[str, bool], str], may_quote: bool = True) -> Any:
    """Goes by type and not by field, so that a field added later is covered too."""
    if isinstance(value, str):
        return value if isinstance(value, Enum) else change(value, may_quote)
    if isinstance(value, Message):
        return rewritten(value, lambda text: change(text, may_quote))
    if isinstance(value, tuple):
        return tuple(_with_strings(item, change, may_quote) for item in value)
    if isinstance(value, Struct):
        fields = ((name, item) for name, item in asdict(value).items() if name not in _OUR_OWN)
        return replace(
            value,
            **{
                name: _with_strings(item, change, may_quote and name not in _NAMES | _TEST_MATERIAL)
                for name, item in fields
            },
        )
    return value
