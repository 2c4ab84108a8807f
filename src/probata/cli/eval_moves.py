"""`probata eval moves`: shows what a change of Probata does to its findings in real applications."""

import tempfile
from pathlib import Path

import click

from probata.cli.eval_options import (
    cases_option,
    check_output,
    emit,
    format_option,
    from_option,
    output_option,
    plain_disk_errors,
    restart_option,
)
from probata.cli.streams import complain


@click.command("moves", short_help="List the findings that a change of Probata gains, loses or regrades.")
@click.argument("base")
@click.argument("head", required=False)
@click.option(
    "--repo",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=".",
    metavar="DIR",
    help="A checkout of Probata. Default: this one.",
)
@from_option
@cases_option
@restart_option
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Worker processes. Default: one for each core."
)
@format_option
@output_option
def moves_command(
    base: str,
    head: str | None,
    repo: Path,
    local_copy: Path | None,
    cases: tuple[str, ...],
    restart: bool,
    jobs: int | None,
    form: str,
    output: Path | None,
) -> None:
    """Scan the maintained applications with two commits of Probata, and list the findings that differ.

    Without HEAD, the second is the working tree. Both are run, so name only commits that you trust.
    """
    from probata.evaluation import selection
    from probata.evaluation.builds import build_of
    from probata.evaluation.moves import moves, moves_text
    from probata.evaluation.pinned.corpora import CORPORA, applications

    check_output(output)
    if head is None and ".." in base:
        base, _, head = base.partition("..")
        head = head or "HEAD"
    with plain_disk_errors(), tempfile.TemporaryDirectory() as scratch:
        builds = [build_of(repo, base, Path(scratch, "base")), build_of(repo, head, Path(scratch, "head"))]
        chosen = selection.chosen("maintained", applications(), cases, None)
        mirror = CORPORA["maintained"].mirror(local_copy)
        result = moves(builds, chosen, mirror, complain, jobs=jobs, restart=restart)
    emit(result, lambda: moves_text(result), form, output)
