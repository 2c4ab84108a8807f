"""The stages of an audit, in order."""

from msgspec.structs import replace

from probata.catalog import Catalog
from probata.core.deadline import Deadline
from probata.core.events import Listener, Progress, Stage
from probata.core.report import Coverage, Report, Skip, Status
from probata.core.runtime import room_to_work
from probata.core.settings import Settings
from probata.core.target import Target
from probata.decide import findings_of, redacted, verdict_of
from probata.finders.program import find_flows
from probata.finders.standalone import find_standalone
from probata.finders.subject import Subject
from probata.languages.index import index
from probata.refute import rule_on


def run(target: Target, settings: Settings, catalog: Catalog, deadline: Deadline, listen: Listener) -> Report:
    rules = {
        id: rule
        for id, rule in catalog.rules.items()
        if settings.wants(rule.category) and id not in settings.disable
    }

    with room_to_work():
        indexed = index(target, settings.jobs, deadline, listen)
        found = find_flows(
            target, indexed.modules, catalog, library=settings.library, deadline=deadline, listen=listen
        )
        found += find_standalone(Subject(target, indexed.modules, settings))

    listen(Progress(Stage.REFUTE, 0, len(found.claims)))
    rulings = [rule_on(claim, rules[claim.rule]) for claim in found.claims if claim.rule in rules]

    listen(Progress(Stage.DECIDE, 0, len(rulings)))
    decided = findings_of(rulings, rules, target)
    findings = tuple(finding for finding in decided if finding.status is not Status.REFUTED)

    skipped = _skips(target, [*indexed.skipped, *found.skipped])
    complete = not any(skip.leaves_audit_unfinished for skip in skipped)
    read = {module.path for module in indexed.modules} | target.documents.keys()
    audited = [text for path, text in target.asked() if path in read]
    report = Report(
        verdict=verdict_of(findings, settings.fail_on, complete=complete),
        complete=complete,
        findings=findings,
        refuted=tuple(finding for finding in decided if finding.status is Status.REFUTED),
        duplicates=found.duplicates,
        skipped=skipped,
        coverage=Coverage(
            files=len(audited),
            lines=sum(map(_lines, audited)),
            categories=tuple(sorted({rule.category for rule in rules.values()})),
            not_analysed=target.not_analysed,
            widened=found.widened,
            sources=found.sources,
        ),
        repository_prefix=target.repository_prefix,
    )
    return redacted(report, target)


def _skips(target: Target, later: list[Skip]) -> tuple[Skip, ...]:
    """A file that is only context is listed only if its failure may have hidden something."""
    listed = [skip for skip in later if target.asks_for(skip.path) or skip.leaves_audit_unfinished]
    return tuple(sorted(replace(skip, path=target.shown(skip.path)) for skip in (*target.skipped, *listed)))


def _lines(text: str) -> int:
    return text.count("\n") + bool(text.rpartition("\n")[2])
