"""`probata baseline`: records today's findings as known."""

import os
from pathlib import Path
from typing import Any

import click

from probata.cli.files import replace_file
from probata.cli.options import audit_options
from probata.cli.progress import progress_bar
from probata.cli.streams import complain, show
from probata.core.errors import UsageError
from probata.reports.printable import printable

_DEFAULT = "probata-baseline.jsonl"


@click.command(short_help="Record today's findings, so that only new ones block.")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@click.option("--output", type=Path, metavar="FILE", help=f"The file to write. Default: {_DEFAULT}.")
@audit_options
def baseline(targets: tuple[str, ...], output: Path | None, **settings: Any) -> None:
    """Audit folders or files, and write what is found to a baseline for --baseline.

    An existing baseline is replaced, so what has been mended drops out of it.
    """
    from probata.api import survey
    from probata.triage.baselines import write_baseline

    file = output or Path(settings["baseline"] or _DEFAULT)
    _check(file)
    with progress_bar() as listener:
        report, identities = survey(targets, settings, listener, with_baselines=False)
    if not report.complete:
        cause = next(skip for skip in report.skipped if skip.leaves_audit_unfinished)
        complain(f"The audit did not finish, so {file} was not written. {cause.path}: {cause.reason}.")
        raise click.exceptions.Exit(report.exit_code)
    replace_file(file, write_baseline(identities))
    show(f"Known findings in {printable(str(file))}: {len(identities)}.\n")


def _check(file: Path) -> None:
    if not os.path.isdir(file.parent):
        raise UsageError(f"--output: the folder {file.parent} does not exist. Create it first.")
    if os.path.lexists(file) and not _may_replace(file):
        raise UsageError(f"--output: {file} exists and is not a baseline. Name another file.")


def _may_replace(file: Path) -> bool:
    """One with a merge conflict counts, since writing it again is the remedy."""
    from probata.targets.attachments import read_attachment

    if file.is_symlink() or not file.is_file():
        return False
    text = read_attachment(str(file))
    return not text.strip() or '"probata_baseline"' in text[:200]
