"""`probata diff`: audits a change."""

import gc
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from probata.cli.hooks import staged_or_asked
from probata.cli.options import audit_options
from probata.cli.outputs import Delivery, deliver, report_options
from probata.cli.progress import progress_bar
from probata.core.errors import UsageError
from probata.targets import limits


@click.command(short_help="Audit a change, and block only what it introduces.")
@click.argument("revisions", required=False, metavar="[BASE[..HEAD]]")
@click.option("--staged", "--cached", is_flag=True, help="Audit what is staged for the next commit.")
@click.option("--patch", metavar="FILE", help="Audit a unified diff on its own. - is standard input.")
@click.option("--repo", "repository", default=".", metavar="DIR", help="The repository. Default: this one.")
@report_options
@audit_options
def diff(revisions: str | None, patch: str | None, staged: bool, delivery: Delivery, **settings: Any) -> None:
    """Audit a change from its merge base, with the whole program as context.

    \b
      probata diff                      the working tree, against HEAD
      probata diff origin/main          the working tree, against the branch
      probata diff origin/main..HEAD    commits only

    Settings, ignore files, baselines and suppressions count only as the base has them. Exits with 0 for
    pass or warn, 1 when findings block, 2 for wrong usage, and 3 when the audit did not finish, as it
    does not after 180 seconds unless --timeout says otherwise.
    """
    from probata.api import compared

    text = None if patch is None else _read(patch)
    gc.disable()
    with progress_bar() as listener:
        if staged and revisions is None and text is None:
            report = staged_or_asked(on_progress=listener, **settings)
        else:
            report = compared(revisions, staged=staged, patch=text, on_progress=listener, **settings)
    gc.freeze()
    deliver(report, delivery, [patch or settings.get("repository") or "."])


def _read(name: str) -> bytes:
    if name == "-" and (sys.stdin is None or sys.stdin.isatty()):
        raise UsageError(
            "--patch - reads standard input. Pipe a diff into it: git diff | probata diff --patch -"
        )
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as stream:
            return stream.read(limits.PATCH_BYTES + 1)  # One byte more is enough to refuse it.
    except OSError as error:
        raise UsageError(f"--patch: {name} cannot be read: {error.strerror}. Name a file.") from None
