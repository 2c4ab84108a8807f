"""`probata scan`: audits folders and files."""

import gc
from pathlib import Path
from typing import Any

import click

import probata
from probata.cli.options import audit_options
from probata.cli.outputs import Delivery, deliver, report_options
from probata.cli.progress import progress_bar
from probata.core.errors import UsageError


@click.command(short_help="Audit folders or files.")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@report_options
@audit_options
def scan(targets: tuple[str, ...], delivery: Delivery, **settings: Any) -> None:
    """Audit folders or files; by default, the current folder.

    Exits with 0 for pass or warn, 1 when findings block, 2 for wrong usage, and 3 when the audit did not
    finish.
    """
    if "" in targets:
        # Usually a variable that was never set; as a path, it would quietly mean the current folder.
        raise UsageError("A target is empty. Name a folder or a file to audit.")
    # The process ends with the audit, and collecting its millions of objects first would only delay that.
    gc.disable()
    with progress_bar() as listener:
        report = probata.audit(
            [Path(target) for target in targets or ["."]], on_progress=listener, **settings
        )
    gc.freeze()
    deliver(report, delivery)
