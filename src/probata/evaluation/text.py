"""Writes runs, comparisons, baselines and gate decisions for people to read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from probata.core import cwe
from probata.evaluation.baseline import Baseline, fold
from probata.evaluation.comparing import Comparison
from probata.evaluation.corpus import Measure
from probata.evaluation.gate import Decision
from probata.evaluation.judging import Outcome
from probata.evaluation.metrics import Metrics
from probata.evaluation.run import Run
from probata.reports.printable import printable

_LISTED = 20
"""Cases that a summary names, before it counts the rest."""

_COLUMNS = ("TP", "FP", "FN", "precision", "recall", "F1")
_FLATTERY = "This corpus is synthetic, and synthetic benchmarks flatter: expect less on real code."


def run_text(run: Run, *, log: bool) -> str:
    if run.corpus.rules.measure in (Measure.RIGHT_VERDICTS, Measure.CAUGHT_LESS_ALARMS, Measure.WORTH_FIXING):
        return _pinned_run_text(run, log)
    return paragraphs(
        _heading(run),
        _log(run) if log else (),
        _by_cwe(run),
        table([("Stage", *_COLUMNS), *((stage, *_cells(row)) for stage, row in run.stages.items())]),
        _confusion(run),
        listed("Unfinished cases", [f"{gap.case}  {gap.reason}" for gap in run.unfinished]),
        _summary(run),
        _bounds(fold([run])) if run.repeats else (),
    )


def _pinned_run_text(run: Run, log: bool) -> str:
    """Its lists are never cut short, since each line is something to fetch, mend or judge."""
    corpus, score = run.corpus, run.score
    unjudged = [f"{e.case}  {e.place}  {e.reason}" for e in run.log if e.outcome is Outcome.UNMATCHED]
    return paragraphs(
        (
            f"{run.tool} on {corpus.name}, settings: {_settings(run.settings)}",
            f"Cases: {corpus.cases}, fingerprint: {corpus.fingerprint[:12]}",
        ),
        (f"{e.outcome.upper():<9}  {e.case}  {e.place}  {e.reason}" for e in run.log if log),
        *(_breakdown(title, rows) for title, rows in run.breakdowns.items()),
        listed("Findings with no judgement yet", unjudged, None),
        listed("Files that the copies lack", run.absent),
        listed("Unfinished cases", [f"{gap.case}  {gap.reason}" for gap in run.unfinished], None),
        [f"{score.name}: {score.value:.1%} ({score.detail}). Unfinished cases: {len(run.unfinished)}."],
        _bounds(fold([run])) if run.repeats else (),
    )


def _breakdown(title: str, rows: Mapping[str, Mapping[str, int]]) -> Iterator[str]:
    def cells(counts: Mapping[str, int]) -> dict[str, str]:
        precision = {"precision": f"{counts['real'] / counts['findings']:.2f}"} if "real" in counts else {}
        return {column: str(count) for column, count in counts.items()} | precision

    columns = next(iter(rows.values()))
    total = cells({column: sum(row[column] for row in rows.values()) for column in columns})
    body = ((name, *cells(row).values()) for name, row in rows.items())
    return table([(title.capitalize(), *total), *body, ("Total", *total.values())])


def comparison_text(change: Comparison) -> str:
    a, b = change.before, change.after
    summary = (
        f"{b.tp - a.tp:+} TP / {b.fp - a.fp:+} FP, recall {a.recall:.2f} → {b.recall:.2f}, "
        f"precision {a.precision:.2f} → {b.precision:.2f}, F1 {a.f1:.2f} → {b.f1:.2f}",
        f"On negative controls {a.control} → {b.control}, unmatched {a.unmatched} → {b.unmatched}, "
        f"duplicates {a.duplicate} → {b.duplicate}",
        f"{change.score_after.name}: {change.score_before.value:.1%} → {change.score_after.value:.1%}",
    )
    moves = [
        f"{move.case}  {move.before or 'nothing'} → {move.after or 'nothing'}  {move.place}".rstrip()
        for move in change.moves
    ]
    return paragraphs(summary, moves or ["No case moved."])


def baseline_text(baseline: Baseline) -> str:
    return paragraphs(
        [f"Baseline of {baseline.corpus.name}, {baseline.corpus.cases} cases"], _bounds(baseline)
    )


def decision_text(decision: Decision, now: Baseline, baseline: Baseline) -> str:
    lines = [
        f"{now.corpus.name}: the gate {'fails' if decision.failures else 'passes'}. "
        f"TP {baseline.floors.tp} → {now.floors.tp}, FP {baseline.ceilings.fp} → {now.ceilings.fp}, "
        f"F1 {baseline.floors.f1:.3f} → {now.floors.f1:.3f}",
        *(f"  {failure}" for failure in decision.failures),
    ]
    if now.settings != baseline.settings:
        lines.append(f"The settings differ: {_settings(baseline.settings)} → {_settings(now.settings)}")
    return paragraphs(lines, listed("Worse than in the baseline", decision.worse_cases))


def _heading(run: Run) -> Iterator[str]:
    corpus = run.corpus
    yield f"{run.tool} on {corpus.name}, settings: {_settings(run.settings)}"
    yield f"Cases: {corpus.cases}, fingerprint: {corpus.fingerprint[:12]}, lines: ±{corpus.rules.within}"


def _log(run: Run) -> Iterator[str]:
    false = (
        Outcome.CONTROL,
        *((Outcome.UNMATCHED, Outcome.DUPLICATE) if run.corpus.rules.exhaustive else ()),
    )
    for entry in run.log:
        outcome = f"FP {entry.outcome}" if entry.outcome in false else entry.outcome.upper()
        yield f"{outcome:<12}  {entry.place}  {entry.reason}"


def _by_cwe(run: Run) -> Iterator[str]:
    rows = [(_weakness(number), *_cells(row), *_apart(row)) for number, row in run.by_cwe.items()]
    heading = ("Weakness", *_COLUMNS, "control", "unmatched", "duplicate")
    return table([heading, *rows, ("Total", *_cells(run.total), *_apart(run.total))])


def _confusion(run: Run) -> Iterator[str]:
    total = run.total
    yield from table(
        [
            ("Confusion", "reported", "not reported"),
            ("flaw", str(total.tp), str(total.fn)),
            ("control", str(total.control), str(total.tn)),
            ("no label", str(total.unmatched), "-"),
        ]
    )
    for cell in run.confusion:
        if cell.labelled and cell.reported and not cwe.related(cell.labelled, cell.reported):
            yield f"CWE-{cell.labelled} reported as CWE-{cell.reported}: {cell.count}"


def _summary(run: Run) -> Iterator[str]:
    total = run.total
    yield (
        f"{total.tp} TP, {total.fp} FP, {total.fn} FN: precision {total.precision:.2f}, "
        f"recall {total.recall:.2f}, F1 {total.f1:.2f}. Unfinished cases: {len(run.unfinished)}."
    )
    yield f"{run.score.name}: {run.score.value:.1%}" + (run.score.detail and f" ({run.score.detail})")
    if not run.corpus.rules.exhaustive:
        yield "The labels do not cover every flaw, so unmatched and duplicate findings are not in FP."
    if run.corpus.rules.synthetic:
        yield _FLATTERY


def _bounds(baseline: Baseline) -> Iterator[str]:
    low, high = baseline.floors, baseline.ceilings
    yield f"Runs: {baseline.runs}"
    yield (
        f"Floors: {low.tp} TP, precision {low.precision:.3f}, recall {low.recall:.3f}, F1 {low.f1:.3f}, "
        f"score {low.score:.1%}"
    )
    yield (
        f"Ceilings: {high.fp} FP, {high.fn} FN, {high.control} on negative controls, "
        f"{high.unmatched} unmatched, {high.duplicate} duplicate, {high.unfinished} unfinished"
    )
    if baseline.runs > 1:
        yield from listed("Unstable cases", baseline.unstable) or ["No case is unstable."]


def listed(title: str, items: Sequence[str], most: int | None = _LISTED) -> list[str]:
    shown = items[:most]
    rest = [f"and {len(items) - len(shown)} more"] if len(items) > len(shown) else []
    return [f"{title}: {len(items)}", *(f"  {item}" for item in (*shown, *rest))] if items else []


def _weakness(number: int) -> str:
    code, name = f"CWE-{number}", cwe.name(number)
    if name == code:
        return code if number else "No CWE"
    return f"{code} {name if len(name) <= 26 else name[:23].rstrip() + '...'}"


def _cells(row: Metrics) -> tuple[str, ...]:
    precision = f"{row.precision:.2f}" if row.tp + row.fp else "-"
    recall = f"{row.recall:.2f}" if row.tp + row.fn else "-"
    return str(row.tp), str(row.fp), str(row.fn), precision, recall, f"{row.f1:.2f}"


def _apart(row: Metrics) -> tuple[str, ...]:
    return str(row.control), str(row.unmatched), str(row.duplicate)


def _settings(settings: Sequence[str]) -> str:
    return "; ".join(settings) or "defaults"


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])


def paragraphs(*blocks: Iterable[str]) -> str:
    """Names and reasons come from audited code and other tools, so every line is made printable."""
    return "\n\n".join(filter(None, ("\n".join(map(printable, lines)) for lines in blocks))) + "\n"
