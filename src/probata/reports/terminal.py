"""The pieces of the text report: places, quoted code, labelled prose and one whole finding."""

import textwrap
from collections.abc import Iterator, Sequence

import click

from probata.core import limits
from probata.core.report import Finding, Refutation, Severity, Status
from probata.reports import cells
from probata.reports.printable import printable
from probata.translation import Wording

SHORT = 8
"""The characters of a fingerprint that are shown."""
_GUTTER = "│"
_WIDTH = 100
_LABEL_WIDTH = 5
_SEVERITY_COLOURS = {Severity.HIGH: "red", Severity.MEDIUM: "yellow", Severity.LOW: "cyan"}


def diagnostic(finding: Finding[str], say: Wording, merged: Sequence[Finding[str]] = ()) -> Iterator[str]:
    """`merged` have the same root cause."""
    standing = [finding.status.lower(), finding.evidence]
    if finding.test_code:
        standing.append(say("test code"))
    if finding.baselined:
        standing.append(say("known"))
    elif not finding.in_scope:
        standing.append("outside-pr-scope")
    rule, mark = click.style(finding.rule, bold=True), dim(finding.fingerprint[:SHORT])
    yield f"{severity(finding)}  {rule}  CWE-{finding.cwe}  {dim(', '.join(standing))}  {mark}"
    yield f"  {whereabouts(finding, say)}"
    yield from _code(finding.code, finding.line, say)
    yield ""
    yield from _steps(finding, say)
    yield from _prose(say("why"), finding.why)
    yield from _prose(
        say("tried") if finding.status is Status.CONFIRMED else say("but"), finding.refutation.reason
    )
    yield from (f"{'':8}{line}" for line in citation(finding.refutation))
    if proof := finding.proof:
        yield from _prose(say("proof"), proof.reason)
        for label, text in ((say("sent"), proof.input), (say("saw"), proof.observed)):
            yield from [f"{'':8}{dim(label)} {clipped(text)}"] if text and proof.observed else []
    yield from _prose(say("fix"), finding.fix)
    for other in merged:
        yield f"{_label(say('also'))}{severity(other)}  {other.rule}  {whereabouts(other, say)}"


def severity(finding: Finding[str]) -> str:
    return click.style(finding.severity, fg=_SEVERITY_COLOURS[finding.severity], bold=True)


def citation(defence: Refutation[str]) -> Iterator[str]:
    if defence.path is not None and defence.line is not None:
        code = clipped((defence.code or "").strip().partition("\n")[0])
        yield f"{place(defence.path, defence.line)} {dim(_GUTTER)} {code}"


def whereabouts(finding: Finding[str], say: Wording) -> str:
    at = place(finding.path, finding.line)
    if not finding.function:
        return at
    return say("{place} in {function}", place=at, function=printable(finding.function))


def place(path: str, line: int) -> str:
    return f"{printable(path)}:{line}"


def wrapped(text: str, indent: int) -> list[str]:
    return cells.wrapped(printable(text), _WIDTH - indent)


def dim(text: str) -> str:
    return click.style(text, dim=True)


def _steps(finding: Finding[str], say: Wording) -> Iterator[str]:
    # The last step is the sink, whose code is already on show.
    steps = finding.trace[:-1] or finding.trace
    places = [place(step.path, step.line) for step in steps]
    width = max(map(cells.width, places), default=0)
    for index, (step, at) in enumerate(zip(steps, places, strict=True)):
        note = " ".join(line.strip() for line in step.note.split("\n"))
        yield f"{_label(say('via') if index else say('from'))}{cells.padded(at, width)}   {clipped(note)}"


def _prose(label: str, text: str) -> Iterator[str]:
    for index, line in enumerate(wrapped(text, 8)):
        yield f"{'':8}{line}" if index else f"{_label(label)}{line}"


def _label(label: str) -> str:
    return f"  {dim(cells.padded(label, _LABEL_WIDTH))} "


def _code(code: str, first: int, say: Wording) -> Iterator[str]:
    most = limits.CODE_LINES
    lines = textwrap.dedent(code).rstrip("\n").split("\n")
    width = len(str(first + min(len(lines), most) - 1))
    for number, line in enumerate(lines[:most], first):
        yield f"  {dim(f'{number:>{width}} {_GUTTER}')} {clipped(line)}".rstrip()
    if len(lines) > most:
        yield "  " + dim(f"{'':{width}} {_GUTTER} ... {say.count('{n} more lines', len(lines) - most)}")


def clipped(line: str) -> str:
    return printable(line[: limits.LINE_CHARACTERS]) + ("..." if len(line) > limits.LINE_CHARACTERS else "")
