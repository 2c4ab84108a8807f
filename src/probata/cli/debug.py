"""`probata debug`: shows what the engine sees."""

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
