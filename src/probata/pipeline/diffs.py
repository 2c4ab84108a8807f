"""Audits a change: the head as a whole, with only what the base lacks in scope."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core.deadline import Deadline
from probata.core.events import Listener
from probata.core.messages import say
from probata.core.report import Report, RouteChange, Skip, SkipKind, SkipReason
from probata.core.runtime import with_room_to_work
from probata.core.settings import Settings
from probata.core.target import Comparison, Target
from probata.languages.index import Indexer
from probata.pipeline.closing import failing_closed
from probata.pipeline.patches import examine_patch
from probata.pipeline.proving import proved
from probata.pipeline.routes import changed_routes
from probata.pipeline.secret_changes import with_history, without_renamed
from probata.pipeline.stages import examine, report_on
from probata.triage import scope
from probata.triage.cases import Examination
from probata.triage.changed_lines import with_changed_lines
from probata.triage.redaction import redacted
from probata.triage.suppressions import Comment, beside_the_base, comments_in, inherited
from probata.triage.triviality import skip_reason

if TYPE_CHECKING:
    from probata.review.roles import Review

_NOT_COMPARED = Skip(
    ".", say("the routes were not compared, since the analysis of one side did not finish"), SkipKind.UNSEEN
)


def diff(
    comparison: Comparison,
    settings: Settings,
    baselines: Mapping[str, str],
    deadline: Deadline,
    listen: Listener,
    review: "Review | None" = None,
) -> Report:
    reason = skip_reason(comparison)
    if reason is SkipReason.NO_CODE_CHANGES:
        base, head = (replace(side, files={}) for side in (comparison.base, comparison.head))
        comparison = replace(comparison, base=base, head=head)

    if comparison.fragments is None:
        examination, skips, routes = with_room_to_work(_compare)(comparison, settings, deadline, listen)
    else:
        # A patch shows too little of either side to tell what stands before a route.
        examination, skips = with_room_to_work(examine_patch)(comparison, settings, deadline, listen)
        routes = ()
    cases = without_renamed(examination.cases, comparison)
    cases = scope.against_baselines(cases, baselines, examination.subject, is_change=True)
    examination = replace(examination, cases=[case for case in cases if case.stands or case.in_scope])
    examination = proved(examination, deadline, listen)
    skips += (skip for skip in examination.found.skipped if skip.kind is SkipKind.DEADLINE)
    if review:
        examination = review.examined(examination, baselines)

    examination, marked = failing_closed(examination, skips, comparison)
    report = report_on(examination, _comments(comparison, examination, settings), marked, comparison)
    report = with_history(report, examination, comparison, deadline)
    if review:
        report = review.concluded(report, examination.subject)
    is_quiet = report.complete and not any(finding.in_scope for finding in report.findings)
    is_quiet &= not report.coverage.gaps
    report = replace(report, change=comparison.change, skip_reason=reason if is_quiet else None)
    if comparison.fragments is None:
        report = replace(
            report, findings=tuple(with_changed_lines(report.findings, comparison.base, comparison.head))
        )
    if routes is None:
        report = replace(report, skipped=tuple(sorted((*report.skipped, _NOT_COMPARED))))
    return redacted(replace(report, route_changes=routes or ()), comparison.head)


def _compare(
    comparison: Comparison, settings: Settings, deadline: Deadline, listen: Listener
) -> tuple[Examination, list[Skip], tuple[RouteChange, ...] | None]:
    """The routes are None if they cannot be compared."""
    indexer = Indexer(settings.jobs, deadline, listen, cached=settings.cache)
    indexed, earlier = indexer.index(comparison.head), indexer.index(comparison.base)
    head = Subject.of(comparison.head, indexed, settings, lists_guards=True)
    base = Subject.of(comparison.base, earlier, settings, is_base=True, lists_guards=True)

    examination, before = examine([head, base], deadline, listen)
    known = [case.identity for case in before.cases if case.stands]
    cases = scope.against_base(examination.cases, known, head)
    # A crash on code that the change replaces must not block the change that mends it.
    failures = [
        skip
        for skip in (before.found.skipped if any(case.stands for case in cases) else ())
        if skip.leaves_audit_unfinished and not base.target.asks_for(skip.path)
    ]
    if failures:
        # Nothing tells the old from the new, so the best guess is what the changed files touch.
        cases = [
            replace(case, in_scope=case.in_scope and any(map(head.target.asks_for, case.paths)))
            for case in cases
        ]
    skips = [*indexed.skipped, *examination.found.skipped]
    routes = changed_routes(before, examination)
    # What one side's analysis never reached would pass for an added route, or for a removed guard.
    is_partial = any(one.leaves_audit_unfinished for one in (*skips, *earlier.skipped, *before.found.skipped))
    return replace(examination, cases=cases), [*skips, *failures], None if routes and is_partial else routes


def _comments(comparison: Comparison, examination: Examination, settings: Settings) -> list[Comment]:
    def read(target: Target, paths: Iterable[str]) -> list[Comment]:
        return comments_in(target, paths, examination.subject.catalog.rules, settings)

    base, head = comparison.base, comparison.head
    unchanged = {path for case in examination.cases for path in case.paths} - (head.focus or set())
    before, after = (read(side, (path for path, _ in side.asked())) for side in (base, head))
    return inherited(read(head, unchanged)) + beside_the_base(after, before, settings)
