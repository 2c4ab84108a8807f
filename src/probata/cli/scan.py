"""`probata scan`: audits folders and files."""

import gc
from pathlib import Path
from typing import Any

import click

import probata
from probata.cli.options import audit_options
from probata.cli.outputs import FORMATS, check_outputs, render, save_outputs
from probata.cli.progress import progress_bar
from probata.cli.streams import show, wants_colour
from probata.core.errors import UsageError


@click.command(short_help="Audit folders or files.")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS, case_sensitive=False),
    default="text",
    help="What goes to standard output. Default: text.",
)
@click.option(
    "--output",
    "outputs",
    multiple=True,
    type=Path,
    metavar="FILE",
    help="Also write a .txt, .json or .sarif file. Repeatable.",
)
@audit_options
def scan(targets: tuple[str, ...], form: str, outputs: tuple[Path, ...], **settings: Any) -> None:
    """Audit folders or files; by default, the current folder.

    Exits with 0 for pass or warn, 1 when findings block, 2 for wrong usage, and 3 when the audit did not
    finish.
    """
    if "" in targets:
        # Usually a variable that was never set; as a path, it would quietly mean the current folder.
        raise UsageError("A target is empty. Name a folder or a file to audit.")
    check_outputs(outputs)
    # The process ends with the audit, and collecting its millions of objects first would only delay that.
    gc.disable()
    with progress_bar() as listener:
        report = probata.audit(
            [Path(target) for target in targets or ["."]], on_progress=listener, **settings
        )
    gc.freeze()
    try:
        show(render(report, form, colour=wants_colour()))
    finally:
        save_outputs(report, outputs)
    raise click.exceptions.Exit(report.exit_code)
