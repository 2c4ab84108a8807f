"""Finds the secrets in all of a repository's commits, each once, at the commit that brought it."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from probata.checks.secrets.claims import claims_in
from probata.checks.subject import Subject
from probata.core.claims import Claim
from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.events import Listener, Progress, Stage
from probata.core.messages import say, sentences
from probata.core.report import Category, Finding, Severity, Skip, SkipKind, Status
from probata.core.secrets.digests import digest_in
from probata.core.target import Draft, Target
from probata.targets.history import every_draft
from probata.targets.repository import Repository
from probata.triage.cases import Case, Examination, cases_of
from probata.triage.confidence import severity_of
from probata.triage.findings import findings_of
from probata.triage.identity import digest
from probata.triage.rulings import rule_on
from probata.triage.scope import on_flows
from probata.triage.suppressions import comments_in, suppress

_REMEDY = say("Revoke it, since every clone has it. Then record that with `probata triage --history`.")
_LATE = Skip("", say("the time limit passed while the commits were searched for secrets"), SkipKind.DEADLINE)
_SHALLOW = Skip(
    "", say("the clone is shallow, so its earlier commits were not searched"), SkipKind.UNREADABLE
)


class Past(NamedTuple):
    examination: Examination
    """With each secret that is still there told when it came."""
    findings: list[Finding]
    """The secrets that only the history has."""


class _Sighting(NamedTuple):
    draft: Draft
    claim: Claim
    severity: Severity


def with_past(examination: Examination, deadline: Deadline, listen: Listener) -> Past:
    subject = examination.subject
    if not subject.settings.history:
        return Past(examination, [])
    if subject.target.root is None or not subject.settings.wants(Category.SECRET_LEAK):
        raise UsageError(
            "--history searches a repository's commits for secrets. Drop it, or scan one for them."
        )
    repository = Repository(Path(os.fsdecode(subject.target.root)), deadline)
    first: dict[str, _Sighting] = {}
    skips = [_SHALLOW] * repository.is_shallow
    try:
        for done, total, draft in every_draft(repository, subject.target, subject.settings):
            if deadline.has_passed():
                raise TimeoutError
            listen(Progress(Stage.HISTORY, done, total))
            for one in _sightings(draft, subject):
                # A value that was first in a test counts from where it became graver.
                known = first.setdefault(one.claim.aspects[0], one)
                first[one.claim.aspects[0]] = one if one.severity.rank > known.severity.rank else known
    except TimeoutError:
        skips.append(_LATE)
    present = {value for case in examination.cases if case.stands for value in _values_of(case)}
    gone = [it for value, one in first.items() if value not in present for it in _findings(one, subject)]
    found = replace(examination.found, skipped=(*examination.found.skipped, *skips))
    return Past(
        replace(examination, cases=[_dated(one, first) for one in examination.cases], found=found), gone
    )


def _sightings(draft: Draft, subject: Subject) -> Iterator[_Sighting]:
    for claim in claims_in(draft.path, draft.text, None, is_imported=False):
        rule = subject.catalog.rules[claim.rule]
        status = rule_on(claim, rule).status
        if status is not Status.REFUTED and subject.settings.reports(rule.id, rule.category, claim.path):
            yield _Sighting(draft, claim, severity_of(rule, claim, status, None))


def _values_of(case: Case) -> Sequence[str]:
    return list(filter(None, (digest_in(route.source) for route in case.identity.routes)))


def _dated(case: Case, first: dict[str, _Sighting]) -> Case:
    commits = [first[value].draft.commit for value in _values_of(case) if value in first]
    if not commits:
        return case
    claim = case.ruling.claim
    detail = sentences(
        claim.detail, say("Commit {commit} brought it, and it is still there.", commit=commits[0])
    )
    return replace(case, ruling=replace(case.ruling, claim=replace(claim, detail=detail)))


def _findings(sighting: _Sighting, subject: Subject) -> Iterator[Finding]:
    draft, claim = sighting.draft, sighting.claim
    rules, settings = subject.catalog.rules, subject.settings
    target: Target = replace(subject.target, files={}, documents={draft.path: draft.text})
    detail = say("Commit {commit} brought it, and only the history still has it.", commit=draft.commit)
    cases = cases_of(
        [rule_on(replace(claim, detail=detail, remedy=_REMEDY), rules[claim.rule])], rules, target
    )
    comments = comments_in(target, [draft.path], rules, settings)
    cases, _ = suppress(cases, comments, target, partial(on_flows, subject=subject))
    for one in findings_of(cases, rules, target, settings):
        yield replace(
            one, commit=draft.commit, fingerprint=digest(one.fingerprint, draft.commit, str(one.line))
        )
