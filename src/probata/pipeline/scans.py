"""Audits a whole target."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from probata.checks.idle_models import idle_models
from probata.checks.subject import Subject
from probata.core.claims import Claim
from probata.core.deadline import Deadline
from probata.core.events import Listener
from probata.core.report import Report, Skip
from probata.core.runtime import with_room_to_work
from probata.core.settings import Settings
from probata.core.target import Target
from probata.languages.index import Indexer
from probata.pipeline.proving import proved
from probata.pipeline.routes import listed_routes
from probata.pipeline.secret_history import with_past
from probata.pipeline.stages import examine, report_on
from probata.triage.cases import Case, Examination
from probata.triage.identity import Identity
from probata.triage.redaction import redacted
from probata.triage.scope import against_baselines
from probata.triage.suppressions import comments_in

if TYPE_CHECKING:
    from probata.review.roles import Review


def scan(
    target: Target,
    settings: Settings,
    baselines: Mapping[str, str],
    deadline: Deadline,
    listen: Listener,
    review: "Review | None" = None,
) -> tuple[Report, list[Identity]]:
    """The report, and the identity of each of its findings, as a baseline would hold it."""
    examination, skips = _examined(target, settings, deadline, listen)
    subject = examination.subject
    cases = against_baselines(examination.cases, baselines, subject)
    cases = [case for case in cases if any(map(target.asks_for, case.paths))]
    examination = proved(replace(examination, cases=cases), deadline, listen)
    if review:
        examination = review.examined(examination, baselines)
    examination, past = with_past(examination, deadline, listen)
    cases = examination.cases
    commented = {*(path for path, _ in target.asked()), *(path for case in cases for path in case.paths)}
    comments = comments_in(target, commented, examination.subject.catalog.rules, settings)
    report = report_on(
        examination, comments, (*skips, *examination.found.skipped, *idle_models(subject)), past=past
    )
    if review:
        report = review.concluded(report, subject)
    identities = _identities(report, cases, target)
    report = replace(report, routes=listed_routes(examination.found, target))
    return redacted(report, target), identities


def _identities(report: Report, cases: list[Case], target: Target) -> list[Identity]:
    """A finding that has moved to its splice has another fingerprint, and is known by its sink."""
    standing = {finding.fingerprint for finding in report.findings}
    sinks = {(one.rule, one.trace[-1].path, one.trace[-1].line) for one in report.findings if one.trace}

    def has_moved(claim: Claim) -> bool:
        return claim.is_in_a_shared_helper and (claim.rule, target.shown(claim.path), claim.line) in sinks

    return [
        one.identity
        for one in cases
        if one.identity.fingerprint in standing or (one.stands and has_moved(one.ruling.claim))
    ]


@with_room_to_work
def _examined(
    target: Target, settings: Settings, deadline: Deadline, listen: Listener
) -> tuple[Examination, tuple[Skip, ...]]:
    indexed = Indexer(settings.jobs, deadline, listen, cached=settings.cache).index(target)
    (examination,) = examine([Subject.of(target, indexed, settings)], deadline, listen)
    return examination, indexed.skipped
