"""The report for a terminal, in which a finding reads like a compiler's diagnostic."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import click

from probata.core import limits
from probata.core.report import Finding, Report, Severity, Skip, Status, Verdict
from probata.reports.printable import printable

_GUTTER = "│"
_WIDTH = 100
_SEVERITY_COLOURS = {Severity.HIGH: "red", Severity.MEDIUM: "yellow", Severity.LOW: "cyan"}
_VERDICT_COLOURS = {Verdict.BLOCK: "red", Verdict.WARN: "yellow", Verdict.PASS: "green"}


def render_text(report: Report, *, colour: bool = False) -> str:
    languages = report.coverage.not_analysed
    blocks = [
        *("\n".join(_finding(finding)) for finding in report.findings),
        _section("Overruled", [line for finding in report.refuted for line in _overruled(finding)]),
        _section("Skipped", list(_skipped(report.skipped))),
        _section("Not analysed", [f"{name}: {_count(files, 'file')}" for name, files in languages.items()]),
        _section("Settings from the target", [printable(line) for line in report.target_settings]),
        _verdict(report),
    ]
    text = "\n\n".join(filter(None, blocks)) + "\n"
    # Audited text has no escapes left in it, so this removes only our own.
    return text if colour else click.unstyle(text)


def _finding(finding: Finding) -> Iterator[str]:
    standing = [finding.status.lower(), finding.evidence]
    if finding.test_code:
        standing.append("test code")
    if not finding.in_scope:
        standing.append("outside-pr-scope")
    yield "  ".join(
        [
            click.style(finding.severity, fg=_SEVERITY_COLOURS[finding.severity], bold=True),
            click.style(finding.rule, bold=True),
            f"CWE-{finding.cwe}",
            _dim(", ".join(standing)),
        ]
    )
    yield f"  {_whereabouts(finding)}"
    yield from _code(finding.code, finding.line)
    yield ""
    yield from _steps(finding)
    yield from _prose("why", finding.why)
    if finding.status is not Status.CONFIRMED:
        yield from _prose("but", finding.refutation.reason)
    elif (tried := finding.refutation).path and tried.line:
        yield from _prose("note", f"{_place(tried.path, tried.line)}  {tried.reason}")
    yield from _prose("fix", finding.fix)


def _steps(finding: Finding) -> Iterator[str]:
    # The last step is the sink, whose code is already on show.
    steps = finding.trace[:-1] or finding.trace
    places = [_place(step.path, step.line) for step in steps]
    width = max(map(len, places), default=0)
    for index, (step, place) in enumerate(zip(steps, places, strict=True)):
        yield f"  {_dim('via ' if index else 'from')}  {place:<{width}}   {_clipped(_flat(step.note))}"


def _prose(label: str, text: str) -> Iterator[str]:
    for index, line in enumerate(_wrapped(text, 8)):
        yield f"{'':8}{line}" if index else f"  {_dim(label.ljust(4))}  {line}"


def _overruled(finding: Finding) -> Iterator[str]:
    defence = finding.refutation
    yield f"{finding.rule}  {_whereabouts(finding)}"
    yield from (f"  {_dim(line)}" for line in _wrapped(defence.reason, 4))
    if defence.path is not None and defence.line is not None:
        code = _clipped((defence.code or "").strip().partition("\n")[0])
        yield f"  {_place(defence.path, defence.line)} {_dim(_GUTTER)} {code}"


def _skipped(skips: Sequence[Skip]) -> Iterator[str]:
    """Paths with the same reason share a line, and whatever left the audit unfinished comes first."""
    paths: defaultdict[str, list[str]] = defaultdict(list)
    for skip in sorted(skips, key=lambda skip: not skip.leaves_audit_unfinished):
        paths[skip.reason].append(skip.path)
    for reason, names in paths.items():
        first, *rest = _wrapped(f"{', '.join(names)}: {reason}", 4)
        yield first
        yield from (f"  {line}" for line in rest)


def _verdict(report: Report) -> str:
    found = Counter(finding.severity for finding in report.findings)
    counts = ", ".join(f"{found[severity]} {severity}" for severity in Severity) if found else "No findings"
    overruled = f"; {len(report.refuted)} overruled" if report.refuted else ""
    skipped = f"; {len(report.skipped)} skipped" if report.skipped else ""
    size = f"{_count(report.coverage.files, 'file')}, {_count(report.coverage.lines, 'line')}"
    sentences = [f"{counts}{overruled}.", f"{size}{skipped}."]
    if not report.complete:
        sentences.insert(0, "The audit did not finish.")
    if report.skip_reason:
        sentences.append(f"Nothing to audit: {printable(report.skip_reason)}.")
    verdict = click.style(report.verdict, fg=_VERDICT_COLOURS[report.verdict], bold=True)
    return f"{verdict}  {' '.join(sentences)}"


def _section(title: str, lines: Sequence[str]) -> str:
    return "\n  ".join([click.style(title, bold=True), *lines]) if lines else ""


def _code(code: str, first: int) -> Iterator[str]:
    most = limits.CODE_LINES
    lines = textwrap.dedent(code).rstrip("\n").split("\n")
    width = len(str(first + min(len(lines), most) - 1))
    for number, line in enumerate(lines[:most], first):
        yield f"  {_dim(f'{number:>{width}} {_GUTTER}')} {_clipped(line)}".rstrip()
    if len(lines) > most:
        yield "  " + _dim(f"{'':{width}} {_GUTTER} ... {_count(len(lines) - most, 'more line')}")


def _whereabouts(finding: Finding) -> str:
    place = _place(finding.path, finding.line)
    return f"{place} in {printable(finding.function)}" if finding.function else place


def _place(path: str, line: int) -> str:
    return f"{printable(path)}:{line}"


def _flat(text: str) -> str:
    return " ".join(line.strip() for line in text.split("\n"))


def _wrapped(text: str, indent: int) -> list[str]:
    return textwrap.wrap(printable(text), _WIDTH - indent, break_long_words=False, break_on_hyphens=False)


def _clipped(line: str) -> str:
    return printable(line[: limits.LINE_CHARACTERS]) + ("..." if len(line) > limits.LINE_CHARACTERS else "")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _dim(text: str) -> str:
    return click.style(text, dim=True)
