"""`probata eval`: measures the pipeline, or another tool, on labelled code."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from msgspec import Struct
from msgspec.structs import replace

from probata.cli.options import audit_options
from probata.cli.outputs import check_outputs
from probata.cli.progress import progress_bar
from probata.cli.self_check import self_check
from probata.cli.streams import complain, show
from probata.core.errors import UsageError
from probata.core.report import Usage
from probata.evaluation import comparing, fetching, gate, shelf, stored, text
from probata.evaluation.auditing import Keeping, audit_corpus
from probata.evaluation.baseline import Baseline, fold
from probata.evaluation.corpus import SMOKE_CASES, Corpus
from probata.evaluation.run import score
from probata.evaluation.sarif import read_sarif
from probata.evaluation.sweep_text import sweep_text, usage_text
from probata.evaluation.sweeping import sweep

_format = click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="What goes to standard output. Default: text.",
)
_output = click.option("--output", type=Path, metavar="FILE", help="Also write a .json or .txt file.")
_smoke = click.option(
    "--smoke", is_flag=True, help=f"Only a fixed, stratified sample of {SMOKE_CASES} cases."
)
_cases = click.option(
    "--case", "cases", multiple=True, metavar="NAME", help="Only this case, or glob. Repeatable."
)
_from = click.option(
    "--from",
    "local_copy",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="A local copy of the corpus's code.",
)


@click.group("eval", short_help="Measure findings against labelled code.")
def eval_group() -> None:
    """Measure Probata, or another tool's SARIF, against labelled code."""


eval_group.add_command(self_check)


@eval_group.command("list")
def list_corpora() -> None:
    """List the corpora, and where they are."""
    for source in shelf.sources().values():
        show(f"{source.name:<13} {source.summary}\n")
        show(f"{'':<13} {source.home if source.home.is_dir() else 'not fetched'}\n")


@eval_group.command()
@click.argument("name", type=click.Choice(list(shelf.sources())), metavar="NAME")
@_from
def fetch(name: str, local_copy: Path | None) -> None:
    """Download a pinned corpus into the cache, and print its folder."""
    source = shelf.sources()[name]
    with _plain_disk_errors():
        if local_copy:
            fetching.adopt(source, local_copy)
        else:
            fetching.download(source, lambda origin: complain(f"fetching {origin}"))
    show(f"{source.home}\n")


@eval_group.command(short_help="Audit a corpus, and score the findings.")
@click.argument("name", metavar="CORPUS")
@_from
@_smoke
@_cases
@click.option("--runs", type=click.IntRange(min=1), default=1, metavar="N", help="Audit N times.")
@click.option("--sarif", type=Path, metavar="FILE", help="Score this output of another tool instead.")
@click.option(
    "--within", type=click.IntRange(min=0), metavar="N", help="Match within N lines. Default: the corpus's."
)
@click.option("--ignore-low", is_flag=True, help="Score only the high and medium findings.")
@click.option("--log", is_flag=True, help="Print the reason for every outcome. JSON always has them.")
@_format
@_output
@click.option("--report-dir", type=Path, metavar="DIR", help="Save each audit's JSON report here.")
@click.option("--work-dir", type=Path, metavar="DIR", help="Keep the copies that were audited here.")
@audit_options
def run(
    name: str,
    local_copy: Path | None,
    smoke: bool,
    cases: tuple[str, ...],
    runs: int,
    sarif: Path | None,
    within: int | None,
    ignore_low: bool,
    log: bool,
    form: str,
    output: Path | None,
    report_dir: Path | None,
    work_dir: Path | None,
    **options: Any,
) -> None:
    """Audit CORPUS, a name from `probata eval list` or a labels file, and score the findings."""
    _check_output(output)
    if sarif and (runs > 1 or report_dir or work_dir or any(v not in (None, ()) for v in options.values())):
        raise UsageError("--sarif runs no audit. Drop --runs, --report-dir, --work-dir and the scan options.")
    if sarif and ignore_low:
        raise UsageError("--ignore-low needs Probata's own severities. Drop it, or --sarif.")
    usage: list[Usage] = []
    with _plain_disk_errors():
        corpus = _select(shelf.open_corpus(name, local_copy), cases, smoke, within)
        if sarif:
            testimonies = [read_sarif(sarif, corpus)]
        else:
            keeping = Keeping(report_dir, work_dir)
            keeping.prepare(corpus)
            with progress_bar() as listener:
                testimonies = [audit_corpus(corpus, options, keeping, listener, usage) for _ in range(runs)]
    result = score(corpus, [one.without_low() if ignore_low else one for one in testimonies], usage)
    _emit(result, lambda: text.run_text(result, log=log or bool(cases)) + usage_text(result), form, output)


@eval_group.command("sweep", short_help="Score a corpus with no model, and with each of several.")
@click.argument("name", metavar="CORPUS")
@click.option("--models", multiple=True, required=True, metavar="PROVIDER:ID", help="Repeatable.")
@click.option("--both-modes", is_flag=True, help="Also measure each model as a single agent.")
@_from
@_smoke
@_cases
@_format
@_output
@audit_options
def sweep_command(
    name: str,
    models: tuple[str, ...],
    both_modes: bool,
    local_copy: Path | None,
    smoke: bool,
    cases: tuple[str, ...],
    form: str,
    output: Path | None,
    **options: Any,
) -> None:
    """Audit CORPUS with the engine alone and with each of --models, and set the scores side by side."""
    _check_output(output)
    with _plain_disk_errors(), progress_bar() as listener:
        corpus = _select(shelf.open_corpus(name, local_copy), cases, smoke, None)
        result = sweep(corpus, models, options, listener, both=both_modes)
    _emit(result, lambda: sweep_text(result), form, output)


@eval_group.command()
@click.argument("a", type=Path)
@click.argument("b", type=Path)
@_format
def compare(a: Path, b: Path, form: str) -> None:
    """Show what changed from run A to run B."""
    change = comparing.compare(stored.read_run(a), stored.read_run(b))
    _emit(change, lambda: text.comparison_text(change), form, None)


@eval_group.command()
@click.argument("runs", nargs=-1, required=True, type=Path, metavar="RUN...")
@_format
@_output
def baseline(runs: tuple[Path, ...], form: str, output: Path | None) -> None:
    """Fold runs into floors and ceilings."""
    _check_output(output)
    folded = fold([stored.read_run(path) for path in runs])
    _emit(folded, lambda: text.baseline_text(folded), form, output)


@eval_group.command("gate", short_help="Fail if a run is worse than its baseline.")
@click.argument("run_file", type=Path, metavar="RUN")
@click.option("--baseline", "against", required=True, type=Path, metavar="FILE", help="A baseline, or a run.")
@click.option(
    "--tolerance",
    type=click.FloatRange(0, 1),
    default=gate.F1_TOLERANCE,
    metavar="FRACTION",
    help=f"How far F1 may fall. Default: {gate.F1_TOLERANCE}.",
)
def gate_command(run_file: Path, against: Path, tolerance: float) -> None:
    """Exit with 1 if RUN is worse than the baseline, and with 2 if they measured different things."""
    if math.isnan(tolerance):
        raise UsageError("--tolerance is not a number. Give a fraction from 0 to 1.")
    now, before = fold([stored.read_run(run_file)]), stored.read_stored(against)
    bounds = before if isinstance(before, Baseline) else fold([before])
    decision = gate.decide(now, bounds, tolerance)
    show(text.decision_text(decision, now, bounds))
    raise click.exceptions.Exit(1 if decision.failures else 0)


def _select(corpus: Corpus, cases: tuple[str, ...], smoke: bool, within: int | None) -> Corpus:
    if cases:
        corpus = corpus.only(cases)
    if smoke:
        corpus = corpus.smoke()
    return corpus if within is None else replace(corpus, rules=replace(corpus.rules, within=within))


def _check_output(output: Path | None) -> None:
    if output and output.suffix.lower() not in (".json", ".txt"):
        raise UsageError(f"--output: {output} has no known extension. Use .json or .txt.")
    check_outputs([output] if output else [])


def _emit(record: Struct, as_text: Callable[[], str], form: str, output: Path | None) -> None:
    try:
        show(stored.as_json(record) if form == "json" else as_text())
    finally:
        if output:
            content = stored.as_json(record) if output.suffix.lower() == ".json" else as_text()
            # Written beside its place and then moved, so that a full disk cannot destroy a baseline.
            draft = output.with_name(f".{output.name}.{os.getpid()}")
            with _plain_disk_errors():
                try:
                    draft.write_bytes(content.encode())
                    draft.replace(output)
                finally:
                    draft.unlink(missing_ok=True)


@contextmanager
def _plain_disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = error.filename or "The disk"
        raise UsageError(
            f"{place}: {error.strerror}. Check the path, its permissions and free space."
        ) from error
