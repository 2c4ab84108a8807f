"""`probata eval`: measures the pipeline, or another tool, on labelled code."""

import math
from pathlib import Path

import click

from probata.cli.eval_moves import moves_command
from probata.cli.eval_options import (
    check_output,
    emit,
    format_option,
    from_option,
    output_option,
    plain_disk_errors,
)
from probata.cli.eval_run import run, sweep_command
from probata.cli.self_check import self_check
from probata.cli.streams import complain, show
from probata.core.errors import UsageError
from probata.evaluation import comparing, fetching, gate, shelf, stored, text
from probata.evaluation.baseline import Baseline, fold
from probata.evaluation.mirrors import Mirror
from probata.evaluation.pinned.corpora import CORPORA


@click.group("eval", short_help="Measure findings against labelled code.")
def eval_group() -> None:
    """Measure Probata, or another tool's SARIF, against labelled code."""


for command in (run, sweep_command, moves_command, self_check):
    eval_group.add_command(command)


@eval_group.command("list")
def list_corpora() -> None:
    """List the corpora, and where they are."""
    for source in shelf.sources().values():
        show(f"{source.name:<13} {source.summary}\n")
        show(f"{'':<13} {source.home if source.home.is_dir() else 'not fetched'}\n")
    cache = Mirror.at(None)
    for corpus in CORPORA.values():
        repositories = {pin.repository for pin in corpus.pins(smoke=False)}
        held = sum(cache.objects_of(repository) is not None for repository in repositories)
        place = f"{cache.folder} ({held} of {len(repositories)} repositories)" if held else "not fetched"
        show(f"{corpus.name:<13} {corpus.summary}\n{'':<13} {place}\n")


@eval_group.command()
@click.argument("name", type=click.Choice([*shelf.sources(), *CORPORA]), metavar="NAME")
@from_option
@click.option("--smoke", is_flag=True, help="Of real applications, only what the smoke sample needs.")
def fetch(name: str, local_copy: Path | None, smoke: bool) -> None:
    """Download a pinned corpus into the cache, and print its folder."""
    with plain_disk_errors():
        if name in CORPORA:
            home = fetching.gather(CORPORA[name].pins(smoke=smoke), local_copy, complain)
        else:
            source = shelf.sources()[name]
            with fetching.as_folders(source, local_copy, complain) as folder:
                if folder:
                    fetching.adopt(source, folder, complain)
                else:
                    fetching.download(source, complain)
            home = source.home
    show(f"{home}\n")


@eval_group.command()
@click.argument("a", type=Path)
@click.argument("b", type=Path)
@format_option
def compare(a: Path, b: Path, form: str) -> None:
    """Show what changed from run A to run B."""
    change = comparing.compare(stored.read_run(a), stored.read_run(b))
    emit(change, lambda: text.comparison_text(change), form, None)


@eval_group.command()
@click.argument("runs", nargs=-1, required=True, type=Path, metavar="RUN...")
@format_option
@output_option
def baseline(runs: tuple[Path, ...], form: str, output: Path | None) -> None:
    """Fold runs into floors and ceilings."""
    check_output(output)
    folded = fold([stored.read_run(path) for path in runs])
    emit(folded, lambda: text.baseline_text(folded), form, output)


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
