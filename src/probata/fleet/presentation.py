"""Writes a fleet's summary as text, Markdown or JSON."""

import json
from collections.abc import Iterator, Sequence

import click
import msgspec
from msgspec.structs import replace

from probata.core.report import Verdict
from probata.fleet.summary import Row, Summary
from probata.reports import cells, inert
from probata.reports.printable import printable
from probata.translation import Wording, in_words

_COLOURS = {Verdict.BLOCK: "red", Verdict.WARN: "yellow", Verdict.PASS: "green"}
_RULES = 10
"""Those that a summary for people lists. The JSON has all."""
_CELL_BYTES = 400


def as_json(summary: Summary) -> str:
    english = replace(summary, targets=tuple(row.in_english() for row in summary.targets))
    return json.dumps(msgspec.to_builtins(english), indent=2, ensure_ascii=True) + "\n"


def as_text(summary: Summary, lang: str, *, colour: bool = False) -> str:
    say = Wording(lang)
    rows = _worst_first(summary)
    table = _aligned([_headings(say), *(_cells(row, lang) for row in rows)], numbers=range(1, 4))
    rules = [(one.rule, f"{one.targets:,}", f"{one.findings:,}") for one in summary.rules[:_RULES]]
    verdict = click.style(summary.verdict, fg=_COLOURS[summary.verdict], bold=True)
    parts = (
        "\n".join(table),
        "\n".join(_aligned([_rule_headings(say), *rules], numbers=range(1, 3))) if rules else "",
        f"{verdict}  {_totals(summary, say)}",
    )
    text = "\n\n".join(filter(None, parts))
    return (text if colour else click.unstyle(text)) + "\n"


def as_markdown(summary: Summary, lang: str) -> str:
    say = Wording(lang)
    lines = ["## Fleet Audit Summary", "", f"**Audit Verdict**: {summary.verdict}", "", _totals(summary, say)]
    lines += ["", _joined(_headings(say)), "|---|--:|--:|--:|---|---|"]
    for row in _worst_first(summary):
        *counts, target, note = _cells(row, lang)
        lines.append(_joined((*counts, inert.code(target, _CELL_BYTES), inert.prose(note, _CELL_BYTES))))
    if summary.rules:
        lines += ["", _joined(_rule_headings(say)), "|---|--:|--:|"]
    for one in summary.rules[:_RULES]:
        lines.append(_joined((inert.code(one.rule, _CELL_BYTES), f"{one.targets:,}", f"{one.findings:,}")))
    return "\n".join(lines) + "\n"


def _worst_first(summary: Summary) -> list[Row]:
    ranks = list(Verdict)
    return sorted(summary.targets, key=lambda row: (row.complete, -ranks.index(row.verdict), -row.high))


def _headings(say: Wording) -> tuple[str, ...]:
    return say("Result"), "high", "medium", "low", say("Target"), say("Report file")


def _rule_headings(say: Wording) -> tuple[str, ...]:
    return say("Most widespread rule"), say("Targets"), say("Findings")


def _cells(row: Row, lang: str) -> tuple[str, ...]:
    if row.problem:
        return result_of(row, Wording(lang)), "-", "-", "-", row.target, in_words(row.problem, lang)
    counts = (f"{count:,}" for count in (row.high, row.medium, row.low))
    return result_of(row, Wording(lang)), *counts, row.target, row.reports[0]


def result_of(row: Row, say: Wording) -> str:
    return say("failed") if row.problem else row.verdict if row.complete else say("unfinished")


def _totals(summary: Summary, say: Wording) -> str:
    verdicts = [row.verdict for row in summary.targets if row.complete]
    counts = {verdict.name.lower(): verdicts.count(verdict) for verdict in Verdict}
    unchecked = sum(row.unchecked_files for row in summary.targets)
    unfinished = len(summary.targets) - len(verdicts)
    return say.sentences(
        "" if summary.complete else say("The audit did not finish."),
        say(
            "{targets}: {block} block, {warn} warn, {passed} pass, {unfinished} not finished.",
            targets=say.count("{n} targets", len(summary.targets)),
            passed=counts["pass"],
            unfinished=unfinished,
            **counts,
        ),
        say(
            "{high} high, {medium} medium, {low} low",
            high=summary.high,
            medium=summary.medium,
            low=summary.low,
        )
        + say("."),
        say("Not checked: {what}.", what=say.count("{n} files", unchecked)) if unchecked else "",
    )


def _aligned(table: Sequence[Sequence[str]], numbers: range) -> Iterator[str]:
    shown = [list(map(printable, row)) for row in table]
    widths = [max(map(cells.width, column)) for column in zip(*shown, strict=True)]
    for index, row in enumerate(shown):
        gaps = [" " * (width - cells.width(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = (gaps[at] + cell if at in numbers else cell + gaps[at] for at, cell in enumerate(row))
        line = "  ".join(padded).rstrip()
        yield line if index else click.style(line, bold=True)


def _joined(row: Sequence[str]) -> str:
    """A bar ends a cell even in a code span, unless it has a backslash."""
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"
