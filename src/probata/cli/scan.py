"""`probata scan`: audits folders, files and links."""

import gc
from pathlib import Path
from typing import Any

import click

from probata.cli.options import audit_options, history_option
from probata.cli.outputs import Delivery, deliver, report_options
from probata.cli.progress import progress_bar
from probata.core.errors import UsageError
from probata.core.events import Listener
from probata.core.report import Report

_REPORTS = "probata-reports"


@click.command(short_help="Audit folders, files or a GitHub link.")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@report_options
@audit_options
@history_option
@click.option("--targets", "roster", metavar="FILE", help="Audit each folder or link that FILE lists.")
@click.option("--reports", metavar="DIR", help=f"With --targets: where the reports go. Default: {_REPORTS}.")
@click.option(
    "--report-format",
    "forms",
    multiple=True,
    type=click.Choice(("json", "sarif", "markdown", "html", "text"), case_sensitive=False),
    help="With --targets: the format of each target's report. Repeatable. Default: json.",
)
@click.option("--scheduler", metavar="ADDRESS", help="With --targets: run on this Dask cluster.")
@click.option("--restart", is_flag=True, help="With --targets: do not go on from an interrupted run.")
def scan(
    targets: tuple[str, ...],
    delivery: Delivery,
    roster: str | None,
    reports: str | None,
    forms: tuple[str, ...],
    scheduler: str | None,
    restart: bool,
    **settings: Any,
) -> None:
    """Audit folders or files; by default, the current folder.

    A target may also be a GitHub link to a repository, a folder, a file or a pull request. It is audited as
    --untrusted, with GITHUB_TOKEN if that is set.

    Exits with 0 for pass or warn, 1 when findings block, 2 for wrong usage, and 3 when the audit did not
    finish.
    """
    if "" in (*targets, roster):
        # Usually a variable that was never set; as a path, it would quietly mean the current folder.
        raise UsageError("A target is empty. Name a folder or a file to audit.")
    if roster:
        from probata.cli.fleet import audit_fleet
        from probata.fleet.run import Plan

        if targets:
            raise UsageError(f"--targets lists all that is audited. Move {targets[0]} into {roster}.")
        plan = Plan(
            targets=Path(roster),
            reports=Path(reports or _REPORTS),
            forms=tuple(dict.fromkeys(forms or ["json"])),
            scheduler=scheduler,
            restart=restart,
        )
        audit_fleet(plan, delivery, settings)
    if reports or forms or scheduler or restart:
        raise UsageError("--reports, --report-format, --scheduler and --restart need --targets FILE. Add it.")
    # The process ends with the audit, and collecting its millions of objects first would only delay that.
    gc.disable()
    with progress_bar() as listener:
        report = _audit(targets, listener, settings)
    gc.freeze()
    deliver(report, delivery, targets)


def _audit(targets: tuple[str, ...], listener: Listener | None, settings: dict[str, Any]) -> Report:
    from probata.api import compared, scanned
    from probata.targets import Choices
    from probata.targets.links.address import link_among

    if (link := link_among(targets)) is None:
        return scanned([Path(target) for target in targets or ["."]], on_progress=listener, **settings)
    from probata.targets.links.fetching import fetched

    chosen = Choices({name: settings[name] for name in ("exclude", "timeout")})
    with fetched(link, chosen.settings, listener) as copy:
        return copy.audited(scanned, compared, on_progress=listener, **settings)
