"""`probata db`: keeps the offline snapshot of OSV's advisories."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from probata.advisories import snapshot
from probata.advisories.download import OSV_URL, download
from probata.advisories.ecosystems import Ecosystem
from probata.advisories.index import DamagedIndexError, Edition
from probata.advisories.sources import SourceError
from probata.cli.streams import complain, is_terminal, show
from probata.core.errors import UsageError

_MEGABYTE = 1_000_000
_RECORDS_PER_REDRAW = 1_000

_ecosystems = click.option(
    "--ecosystem",
    "ecosystems",
    multiple=True,
    type=click.Choice([ecosystem.value for ecosystem in Ecosystem], case_sensitive=False),
    callback=lambda _, __, names: [each for each in Ecosystem if each in names or not names],
    metavar="NAME",
    help=f"Only this one of {', '.join(Ecosystem)}. Repeatable.",
)


@click.group(short_help="Keep the offline snapshot of advisories.")
def db() -> None:
    """Keep the offline snapshot of OSV's advisories."""


@db.command(short_help="Download the latest advisories.")
@_ecosystems
@click.option(
    "--url",
    default=OSV_URL,
    envvar="PROBATA_OSV_URL",
    metavar="URL",
    help="A mirror that serves URL/ECOSYSTEM/all.zip. Default: PROBATA_OSV_URL, then OSV's own bucket.",
)
def update(ecosystems: list[Ecosystem], url: str) -> None:
    """Download the latest advisories. An ecosystem that fails keeps its snapshot, and the exit code is 2."""
    if not url.lower().startswith(("http://", "https://")):
        raise UsageError("--url must start with https:// or http://. For files, use `probata db import`.")
    failed = False
    for ecosystem in ecosystems:
        try:
            show(_row(ecosystem, _updated(ecosystem, url)))
        except SourceError as error:
            failed = True
            complain(
                f"{ecosystem}: {error}. Its snapshot is unchanged; try again, or use `probata db import`."
            )
    raise click.exceptions.Exit(2 if failed else 0)


@db.command("import", short_help="Install advisories from files.")
@click.argument("paths", nargs=-1, required=True, type=Path, metavar="PATH...")
@_ecosystems
@click.option("--replace", is_flag=True, help="Drop what is installed for the ecosystems that PATH covers.")
def import_(paths: tuple[Path, ...], ecosystems: list[Ecosystem], replace: bool) -> None:
    """Add OSV's all.zip archives, or files or folders of records, to the snapshot."""
    try:
        with _progress("Indexing") as draw:
            editions = snapshot.install(
                paths, ecosystems, _counter(draw), is_download=False, keeps=not replace
            )
    except SourceError as error:
        raise UsageError(
            f"{error}. The snapshot is unchanged; give a folder or zip of OSV records."
        ) from None
    for ecosystem, edition in editions.items():
        show(_row(ecosystem, edition))


@db.command(short_help="Show what is installed, and its age.")
def status() -> None:
    """Show where the snapshot is, and each ecosystem's size and age."""
    show(f"{snapshot.home()}\n")
    whole = True
    for ecosystem in Ecosystem:
        try:
            edition, lack = snapshot.edition_of(ecosystem), "not installed"
        except (DamagedIndexError, OSError):
            edition, lack = None, "damaged, or written by another version"
        show(_row(ecosystem, edition) if edition else f"{ecosystem:<10} {lack}\n")
        whole &= edition is not None
    if not whole:
        show("Run `probata db update`, or with no network, `probata db import PATH`.\n")


def _updated(ecosystem: Ecosystem, url: str) -> Edition:
    if not is_terminal(sys.stderr):
        complain(f"fetching {ecosystem}")
    with snapshot.draft_folder() as folder, _progress(ecosystem) as draw:

        def on_bytes(done: int, total: int | None) -> None:
            draw(f"{done // _MEGABYTE} MB", done / total if total else None)

        archive = download(url, ecosystem, folder, on_bytes)
        return snapshot.install([archive], [ecosystem], _counter(draw), is_download=True)[ecosystem]


def _row(ecosystem: Ecosystem, edition: Edition) -> str:
    records = f"{edition.records:,} record{'s' * (edition.records != 1)}"
    return f"{ecosystem:<10} {records}, dated {edition.day}, {edition.age_text()}\n"


_Draw = Callable[[str, float | None], None]
"""Takes a note, and the share that is done if that is known."""


def _counter(draw: _Draw) -> Callable[[int], None]:
    return lambda count: None if count % _RECORDS_PER_REDRAW else draw(f"{count:,} records", None)


@contextmanager
def _progress(title: str) -> Iterator[_Draw]:
    if not is_terminal(sys.stderr):
        yield lambda _, __: None
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = (f"{title:<10}", BarColumn(), "{task.description}", TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)

        def draw(note: str, share: float | None) -> None:
            bar.tasks[task].total = None if share is None else 1
            bar.update(task, description=note, completed=share or 0)

        yield draw
