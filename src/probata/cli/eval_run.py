"""`probata eval run` and `sweep`: audit a corpus, and score what is found."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from msgspec import Struct
from msgspec.structs import replace

from probata.cli.eval_options import (
    cases_option,
    check_output,
    emit,
    format_option,
    from_option,
    output_option,
    plain_disk_errors,
    restart_option,
    smoke_option,
)
from probata.cli.options import audit_options
from probata.cli.progress import progress_bar
from probata.cli.streams import complain
from probata.core.errors import UsageError
from probata.core.events import Listener
from probata.core.report import Usage
from probata.evaluation import fetching, shelf, text
from probata.evaluation.auditing import Keeping, audit_corpus
from probata.evaluation.corpus import Corpus
from probata.evaluation.pinned.corpora import CORPORA
from probata.evaluation.pinned.measuring import Measurement
from probata.evaluation.pinned.mutants import Draw
from probata.evaluation.run import Run, joined, score
from probata.evaluation.sarif import read_sarif
from probata.evaluation.sweep_text import sweep_text, usage_text
from probata.evaluation.sweeping import sweep

_Measure = Callable[[Mapping[str, Any]], Run]


class _Request(Struct, frozen=True):
    """Which cases to measure, and how."""

    name: str
    local_copy: Path | None
    cases: tuple[str, ...]
    smoke: bool
    restart: bool
    runs: int = 1
    within: int | None = None
    ignore_low: bool = False
    keeping: Keeping = Keeping()
    draw: Draw = Draw()

    def restarts(self) -> list[bool]:
        """For each pass. One that reused the reports of the first could never disagree with it."""
        return [self.restart, *[True] * (self.runs - 1)]


@click.command(short_help="Audit a corpus, and score the findings.")
@click.argument("name", metavar="CORPUS")
@from_option
@smoke_option
@cases_option
@restart_option
@click.option("--runs", type=click.IntRange(min=1), default=1, metavar="N", help="Audit N times.")
@click.option(
    "--seed", type=int, metavar="N", help=f"Of mutants: which ones to make. Default: {Draw().seed}."
)
@click.option(
    "--rounds",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Of mutants: how many of each kind, from each application. Default: {Draw().rounds}.",
)
@click.option("--sarif", type=Path, metavar="FILE", help="Score this output of another tool instead.")
@click.option(
    "--within", type=click.IntRange(min=0), metavar="N", help="Match within N lines. Default: the corpus's."
)
@click.option("--ignore-low", is_flag=True, help="Score only the high and medium findings.")
@click.option("--log", is_flag=True, help="Print the reason for every outcome. JSON always has them.")
@format_option
@output_option
@click.option("--report-dir", type=Path, metavar="DIR", help="Save each audit's JSON report here.")
@click.option("--work-dir", type=Path, metavar="DIR", help="Keep the copies that were audited here.")
@audit_options
def run(
    name: str,
    local_copy: Path | None,
    smoke: bool,
    cases: tuple[str, ...],
    restart: bool,
    runs: int,
    seed: int | None,
    rounds: int | None,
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
    check_output(output)
    if sarif and (runs > 1 or report_dir or work_dir or any(v not in (None, ()) for v in options.values())):
        raise UsageError("--sarif runs no audit. Drop --runs, --report-dir, --work-dir and the scan options.")
    if sarif and ignore_low:
        raise UsageError("--ignore-low needs Probata's own severities. Drop it, or --sarif.")
    if name in CORPORA and (sarif or within is not None):
        raise UsageError(f"{name} has no labelled lines to match. Drop --sarif and --within.")
    drawn = {key: value for key, value in (("seed", seed), ("rounds", rounds)) if value is not None}
    if drawn and not (name in CORPORA and CORPORA[name].is_generated):
        raise UsageError(f"The cases of {name} are fixed. Drop --seed and --rounds, or run mutants.")
    keeping = Keeping(report_dir, work_dir)
    request = _Request(
        name, local_copy, cases, smoke, restart, runs, within, ignore_low, keeping, Draw(**drawn)
    )
    if sarif:
        with plain_disk_errors(), _labelled(request) as corpus:
            result = score(corpus, [read_sarif(sarif, corpus)])
    else:
        with _measuring(request) as measure:
            result = measure(options)
    emit(result, lambda: text.run_text(result, log=log or bool(cases)) + usage_text(result), form, output)


@click.command("sweep", short_help="Score a corpus with no model, and with each of several.")
@click.argument("name", metavar="CORPUS")
@click.option("--models", multiple=True, required=True, metavar="PROVIDER:ID", help="Repeatable.")
@click.option("--both-modes", is_flag=True, help="Also measure each model as a single agent.")
@from_option
@smoke_option
@cases_option
@restart_option
@format_option
@output_option
@audit_options
def sweep_command(
    name: str,
    models: tuple[str, ...],
    both_modes: bool,
    local_copy: Path | None,
    smoke: bool,
    cases: tuple[str, ...],
    restart: bool,
    form: str,
    output: Path | None,
    **options: Any,
) -> None:
    """Audit CORPUS with the engine alone and with each of --models, and set the scores side by side."""
    check_output(output)
    with _measuring(_Request(name, local_copy, cases, smoke, restart)) as measure:
        result = sweep(measure, models, options, both=both_modes)
    emit(result, lambda: sweep_text(result), form, output)


@contextmanager
def _measuring(request: _Request) -> Iterator[_Measure]:
    with plain_disk_errors(), progress_bar() as listener:
        if request.name in CORPORA:
            yield _measure_pinned(request, listener)
        else:
            with _labelled(request) as corpus:
                yield _measure_labelled(corpus, request, listener)


def _measure_labelled(corpus: Corpus, request: _Request, listener: Listener | None) -> _Measure:
    request.keeping.prepare(corpus)

    def measure(options: Mapping[str, Any]) -> Run:
        usage: list[Usage] = []
        passes = [
            audit_corpus(corpus, options, request.keeping, listener, usage, restart=restart)
            for restart in request.restarts()
        ]
        return score(corpus, [one.without_low() if request.ignore_low else one for one in passes], usage)

    return measure


def _measure_pinned(request: _Request, listener: Listener | None) -> _Measure:
    corpus = CORPORA[request.name]
    mirror = corpus.mirror(request.local_copy)
    cases = corpus.cases(mirror, request.draw, request.cases, request.smoke)
    request.keeping.prepare()
    measurement = Measurement(
        corpus=corpus,
        cases=cases,
        mirror=mirror,
        keeping=request.keeping,
        listener=listener,
        announce=complain,
    )

    def measure(options: Mapping[str, Any]) -> Run:
        usage: list[Usage] = []
        return joined(
            [measurement.one_pass(options, usage, restart=one) for one in request.restarts()], usage
        )

    return measure


@contextmanager
def _labelled(request: _Request) -> Iterator[Corpus]:
    with fetching.as_folders(shelf.sources().get(request.name), request.local_copy, complain) as folder:
        corpus = shelf.open_corpus(request.name, folder, CORPORA)
        if request.cases:
            corpus = corpus.only(request.cases)
        if request.smoke:
            corpus = corpus.smoke()
        if request.within is not None:
            corpus = replace(corpus, rules=replace(corpus.rules, within=request.within))
        yield corpus
