"""Audits what an event brings, and ends with a report and an exit code whatever goes wrong."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from probata import api
from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.report import Coverage, Report, Skip, SkipKind, Verdict
from probata.core.rewriting import rewritten
from probata.core.secrets import redact
from probata.github.event import Event, Push
from probata.github.heads import fetch_head
from probata.github.ranges import range_of
from probata.pipeline.stages import lost
from probata.targets.git import is_repository
from probata.targets.repository import Repository

_WRONG_USAGE = 2


class Outcome(Struct, frozen=True):
    report: Report
    exit_code: int


def audit_event(event: Event | None, checkout: Path, settings: Mapping[str, Any]) -> Outcome:
    """With no event, the whole checkout is scanned."""
    try:
        report = _audit(event, checkout, settings)
    except UsageError as error:
        return Outcome(_unfinished(Skip(".", error.message, SkipKind.UNREADABLE)), _WRONG_USAGE)
    except Exception as error:  # The summary and the comment must tell of a crash too.
        report = _unfinished(lost(".", error))
    return Outcome(report, report.exit_code)


def for_code_scanning(
    event: Event, report: Report, checkout: Path, settings: Mapping[str, Any]
) -> Report | None:
    """The report to upload, if it is complete. None where the run's ref is not the place for one.

    Code scanning closes each alert of a ref that an upload lacks, and a diff lacks all the older ones, as
    may a scan of another commit.
    """
    if event.ref.startswith("refs/pull/") or (report.change is None and not report.complete):
        return report
    if Repository(checkout, Deadline(None)).commit("HEAD") != event.sha:
        return None
    if report.change is None:
        return report
    return audit_event(None, checkout, settings).report if isinstance(event.cause, Push) else None


def _audit(event: Event | None, checkout: Path, settings: Mapping[str, Any]) -> Report:
    # A workspace that nothing was checked out into would pass a scan.
    if not is_repository(checkout):
        raise UsageError(
            f"{checkout} is not the root of a git checkout. Run actions/checkout first, and give its `path`."
        )
    if event:
        repository = Repository(checkout, Deadline(None))
        fetch_head(event, repository)
        if revisions := range_of(event, repository):
            return api.compared(revisions, repository=checkout, **settings)
    return api.scanned(checkout, **settings)


def _unfinished(skip: Skip) -> Report:
    skipped = (Skip(skip.path, rewritten(skip.reason, redact), skip.kind),)
    return Report(verdict=Verdict.BLOCK, complete=False, skipped=skipped, coverage=Coverage())
