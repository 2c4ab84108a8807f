"""Find, refute, decide and report: what every audit does with the code that it has indexed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from probata.checks.dropped_escapes import dropped_escapes
from probata.checks.protection.comparison import removed_checks
from probata.checks.settable.comparison import added_fields
from probata.checks.subject import Subject
from probata.core.claims import Found
from probata.core.deadline import Deadline
from probata.core.events import Listener, Progress, Stage
from probata.core.losses import lost
from probata.core.report import Coverage, Finding, GapKind, Report, Skip, Status
from probata.core.target import Comparison
from probata.pipeline.coverage import shortfall_of
from probata.pipeline.finding import find
from probata.triage.cases import Examination, cases_of
from probata.triage.causes import folded
from probata.triage.dismissals import dismissed
from probata.triage.findings import findings_of, worst_first
from probata.triage.rulings import rule_on
from probata.triage.scope import on_flows
from probata.triage.splices import at_their_splices
from probata.triage.suppressions import Comment, suppress
from probata.triage.verdict import verdict_of

__all__ = ["examine", "lost", "report_on"]


def examine(subjects: Sequence[Subject], deadline: Deadline, listen: Listener) -> list[Examination]:
    """Of a whole target, or of the head and the base of a change. Progress is that of the first."""
    head, *earlier = find(subjects, deadline, listen)
    if earlier and not any(skip.leaves_audit_unfinished for skip in head.skipped):
        sides = (subjects[1].target, subjects[0].target)
        head += Found(tuple(removed_checks(earlier[0].protection, head.protection, *sides)))
        head += Found(tuple(added_fields(earlier[0].settable, head.settable, subjects[1], subjects[0])))
        head += Found(tuple(dropped_escapes(subjects[1], subjects[0], earlier[0].claims, head.claims)))
    return [
        _judged(subject, found, listen if subject is subjects[0] else lambda _: None)
        for subject, found in zip(subjects, (head, *earlier), strict=True)
    ]


def _judged(subject: Subject, found: Found, listen: Listener) -> Examination:
    listen(Progress(Stage.REFUTE, 0, len(found.claims)))
    rules = subject.catalog.rules
    rulings = [
        rule_on(claim, rules[claim.rule])
        for claim in found.claims
        if subject.settings.reports(claim.rule, rules[claim.rule].category, claim.path)
    ]
    listen(Progress(Stage.DECIDE, 0, len(rulings)))
    return Examination(subject, cases_of(folded(rulings, rules), rules, subject.target), found)


def report_on(
    examination: Examination,
    comments: list[Comment],
    skips: Iterable[Skip],
    comparison: Comparison | None = None,
    past: Sequence[Finding] = (),
) -> Report:
    """Not yet redacted. `skips` are those of every stage after reading, and `past` is of earlier commits."""
    target, settings, found = examination.subject.target, examination.subject.settings, examination.found
    rules = examination.subject.catalog.rules
    cases, ignored = suppress(
        examination.cases, comments, target, partial(on_flows, subject=examination.subject)
    )
    cases = at_their_splices(cases, examination.subject)
    identities = [case.identity for case in cases]
    every = sorted((*findings_of(cases, rules, target, settings), *past), key=worst_first)
    decided, idle = dismissed(every, identities, examination.subject)
    findings = tuple(one for one in decided if one.status is not Status.REFUTED and not one.suppression)

    # A file that is only context is listed only if its failure may have hidden something.
    listed = [skip for skip in skips if target.asks_for(skip.path) or skip.leaves_audit_unfinished]
    gaps, warns = shortfall_of(examination.subject, (*target.skipped, *listed), comparison)
    skipped = sorted({replace(skip, path=target.shown(skip.path)) for skip in (*target.skipped, *listed)})
    complete = not any(skip.leaves_audit_unfinished for skip in skipped)
    read = {module.path for module in examination.subject.modules} | target.documents.keys()
    audited = [text for path, text in target.asked() if path in read]
    asked = (one for one in found.widenings if target.asks_for(one.path))
    widenings = tuple(sorted(replace(one, path=target.shown(one.path)) for one in asked))
    categories = {
        rule.category
        for rule in rules.values()
        if settings.wants(rule.category) and rule.id not in settings.disable
    }
    return Report(
        verdict=verdict_of(
            findings,
            lambda shown: settings.at(target.own(shown)).fail_on,
            complete=complete,
            is_covered=not warns,
        ),
        complete=complete,
        findings=findings,
        refuted=tuple(finding for finding in decided if finding.status is Status.REFUTED),
        suppressed=tuple(finding for finding in decided if finding.suppression),
        ignored_suppressions=(*ignored, *idle),
        duplicates=found.duplicates,
        skipped=tuple(skipped),
        coverage=Coverage(
            files=len(audited),
            lines=sum(map(_lines, audited)),
            categories=tuple(sorted(categories)),
            not_analysed={str(gap.name): len(gap.paths) for gap in gaps if gap.kind is GapKind.FORMAT},
            widened=dict(sorted(Counter(bound for one in widenings for bound in one.bounds).items())),
            widenings=widenings,
            sources=found.sources,
            gaps=gaps,
        ),
        repository_prefix=target.repository_prefix,
    )


def _lines(text: str) -> int:
    return text.count("\n") + bool(text.rpartition("\n")[2])
