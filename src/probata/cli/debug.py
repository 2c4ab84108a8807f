"""`probata debug`: shows what the engine sees."""

from collections import defaultdict
from pathlib import Path

import click

from probata.cli.streams import show
from probata.core.errors import UsageError
from probata.core.listing import listing
from probata.core.report import Skip
from probata.core.runtime import with_room_to_work
from probata.core.settings import Settings
from probata.reports.printable import printable


@click.group()
def debug() -> None:
    """Show what the engine sees. The output may change in any release."""


@debug.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@with_room_to_work
def ir(file: Path) -> None:
    """Print a file as the flow engine reads it."""
    # Imported here, because `--help` loads every command.
    from probata.core.secrets import redact
    from probata.core.secrets.masking import Known, known_values, without_random
    from probata.languages import SUFFIXES
    from probata.languages.worker import lower_file
    from probata.targets import read_target

    target = read_target([file], Settings(), SUFFIXES)
    path = next(filter(target.asks_for, target.files), None)
    module = lower_file(path, target.files[path]) if path else None
    if module is None or isinstance(module, Skip):
        raise UsageError(f"{file} cannot be read as code. Name a source file.")
    # The listing has a syntax of its own, so what the source shows to be a secret is hidden by its value.
    known = Known(known_values(target.files[module.path], module.path, quotes="'\""))
    text = without_random(redact(known.hidden_in(listing(module)), file.name))
    show("".join(f"{printable(line)}\n" for line in text.split("\n")))


@debug.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--top", default=10, type=click.IntRange(1), metavar="N", help="Rows in each table. Default: 10."
)
@click.option("--timeout", type=float, metavar="SECONDS", help="Stop then, and show the work so far.")
def profile(paths: tuple[Path, ...], top: int, timeout: float | None) -> None:
    """Name the stages, files and functions that a scan spends its time on. It shows no code."""
    from probata.api import profiled

    measured = profiled(paths, **({} if timeout is None else {"timeout": timeout}))
    stages, files, functions = (defaultdict[str, float](float) for _ in range(3))
    for work, seconds in measured.seconds.items():
        stages[work.stage] += seconds
        if work.path:
            files[work.path] += seconds
        if work.function:
            functions[f"{work.path}:{work.line} {work.function}  (read {measured.times[work]}x)"] += seconds
    lines = []
    for title, table in (("Stages", stages), ("Files", files), ("Functions", functions)):
        costliest = sorted(table, key=lambda name: -table[name])[:top]
        lines += [title, *(f"{table[name]:9.2f} s  {name}" for name in costliest), ""]
    ending = ", when the time limit passed" if measured.was_cut_short else ""
    lines.append(f"{sum(stages.values()):.2f} CPU seconds{ending}.")
    show("".join(f"{printable(line)}\n" for line in lines))
