"""What only a change shows of a secret: that the base had its value, or that only the history still does."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from probata.checks.secrets.claims import claims_in
from probata.checks.secrets.places import place_of
from probata.core.claims import Claim
from probata.core.deadline import Deadline
from probata.core.messages import say
from probata.core.report import Category, Finding, Report, Skip, SkipKind, Status, Verdict
from probata.core.secrets import Secret, Standing, detect
from probata.core.secrets.digests import digest_in, value_digest
from probata.core.secrets.notebooks import is_notebook, unwrapped
from probata.core.target import Comparison, Draft, Target
from probata.targets.history import with_commits_missing
from probata.triage.cases import Case, Examination, cases_of
from probata.triage.causes import folded
from probata.triage.findings import findings_of, worst_first
from probata.triage.identity import Way, ways_of
from probata.triage.identity import digest as digest_of
from probata.triage.rulings import rule_on
from probata.triage.scope import on_flows
from probata.triage.suppressions import beside_the_base, comments_in, suppress
from probata.triage.verdict import blocks

_SHORTEST_DISTINCTIVE = 8
_REMEDY = say("Removing it is not enough: revoke it, and rewrite or squash the commits that hold it.")
_LATE = Skip("", say("the time limit passed while the commits were searched for secrets"), SkipKind.DEADLINE)


class _Use(NamedTuple):
    value: str
    secret: Secret

    @property
    def is_distinctive(self) -> bool:
        """Wherever its text stands, it is this secret, unlike `admin`."""
        return self.secret.standing is not Standing.GUESSABLE and len(self.value) >= _SHORTEST_DISTINCTIVE


def _uses(path: str, source: str) -> dict[str, list[_Use]]:
    """By the value's digest."""
    text = unwrapped(source).text if is_notebook(path) else source
    uses: dict[str, list[_Use]] = {}
    for secret in detect(text, path):
        value = text[secret.start : secret.end]
        uses.setdefault(value_digest(value, secret.form), []).append(_Use(value, secret))
    return uses


def without_renamed(cases: list[Case], comparison: Comparison) -> list[Case]:
    """Takes out of scope each secret whose value the changed files had as often, under another name.

    The old name may have told less, or nothing. In a patch, whose base is not audited, it may be the same.
    """
    uses = cache(_uses)

    def is_old(path: str, digest: str) -> bool:
        own = uses(path, comparison.head.text(path)).get(digest)
        if not own or not comparison.head.asks_for(path):
            return False
        # Moving it from a test into production makes it worse.
        before, after = (
            [(other, text) for other, text in side.asked() if place_of(other) is place_of(path)]
            for side in (comparison.base, comparison.head)
        )
        earlier = [use.secret for file in before for use in uses(*file).get(digest, ())]
        namesakes = {one.standing for one in earlier if one.name == own[0].secret.name}
        if namesakes and (comparison.fragments is None or own[0].secret.standing not in namesakes):
            return False
        if own[0].is_distinctive and "\n" not in own[0].value:
            then, now = (sum(text.count(own[0].value) for _, text in side) for side in (before, after))
            return 0 < now <= then
        return sum(len(uses(*file).get(digest, ())) for file in after) <= len(earlier)

    def is_added(path: str, digest: str) -> bool:
        """A repeat is folded into the finding at the value's first line, which a patch may only pass by."""
        fragment = (comparison.fragments or {}).get(path)
        values = (
            [use.value for use in uses(path, comparison.head.text(path)).get(digest, ())] if fragment else []
        )
        return bool(fragment and values and any(values[0] in fragment.lines[at] for at in fragment.added))

    def judged(case: Case) -> Case:
        path = case.ruling.claim.path
        digests = list(filter(None, (digest_in(route.source) for route in case.identity.routes)))
        if not (digests and case.stands):
            return case
        brought = digests if case.in_scope else [one for one in digests if is_added(path, one)]
        return replace(case, in_scope=not all(is_old(path, one) for one in brought))

    return list(map(judged, cases))


def with_history(
    report: Report, examination: Examination, comparison: Comparison, deadline: Deadline
) -> Report:
    """Adds the secrets that a commit of the range brought and the head no longer has."""
    settings = examination.subject.settings
    if not settings.wants(Category.SECRET_LEAK):
        return report
    search, found, late = _Search(examination, comparison), list[Finding](), list[Skip]()
    try:
        for draft in comparison.drafts:
            if deadline.has_passed():
                raise TimeoutError
            found += search.findings_in(draft)
    except TimeoutError:
        late.append(_LATE)
    if not comparison.has_every_commit:
        report = with_commits_missing(report, comparison.change.paths)
    verdict = report.verdict
    if late or any(blocks(one.severity, one.status, settings.at(one.path).fail_on) for one in found):
        verdict = Verdict.BLOCK
    elif verdict is Verdict.PASS and any(one.severity.rank for one in found):
        verdict = Verdict.WARN
    findings = sorted((*report.findings, *found), key=worst_first)
    return replace(
        report,
        verdict=verdict,
        complete=report.complete and not late,
        findings=tuple(findings),
        skipped=(*report.skipped, *late),
    )


class _Search:
    def __init__(self, examination: Examination, comparison: Comparison) -> None:
        self._subject, self._comparison = examination.subject, comparison
        self._uses = lru_cache(maxsize=16)(_uses)
        self._reported: dict[str, list[Way]] = {}
        for case in examination.cases:
            self._note(case.identity.routes if case.stands and case.in_scope else ())

    def findings_in(self, draft: Draft) -> list[Finding]:
        if not (claims := list(self._claims(draft))):
            return []
        rules, settings = self._subject.catalog.rules, self._subject.settings
        target = Target(name=self._subject.target.name, files={}, documents={draft.path: draft.text})
        rulings = [
            ruling
            for ruling in (rule_on(claim, rules[claim.rule]) for claim in claims)
            if ruling.status is not Status.REFUTED
            and not all(map(self._is_reported, ways_of(ruling, rules[ruling.claim.rule], target)))
        ]
        comments = beside_the_base(comments_in(target, [draft.path], rules, settings), [], settings)
        cases, _ = suppress(
            cases_of(folded(rulings, rules), rules, target),
            comments,
            target,
            partial(on_flows, subject=self._subject),
        )
        for case in cases:
            self._note(case.identity.routes)
        return [
            # The head may have another value under the same name.
            replace(one, commit=draft.commit, fingerprint=digest_of(one.fingerprint, draft.commit))
            for one in findings_of([case for case in cases if not case.suppression], rules, target, settings)
        ]

    def _claims(self, draft: Draft) -> Iterator[Claim]:
        claims = [
            claim
            for claim in claims_in(draft.path, draft.text, None, is_imported=False)
            if self._subject.settings.reports(claim.rule, Category.SECRET_LEAK, claim.path)
        ]
        if not claims:
            return
        head, uses = self._comparison.head, _uses(draft.path, draft.text)
        kept = head.files.get(draft.path) or head.documents.get(draft.path, "")
        detail = say(
            "Commit {commit} holds it, and a later one removes it, so it stays in the history.",
            commit=draft.commit,
        )
        for claim in claims:
            (digest,) = claim.aspects
            use = uses[digest][0]
            # A value that the file still has is judged as the head has it.
            if not (_has(draft.path, kept, digest, use) or self._is_inherited(draft, digest, use)):
                yield replace(claim, detail=detail, remedy=_REMEDY)

    def _is_inherited(self, draft: Draft, digest: str, use: _Use) -> bool:
        """From the base, or from an older state of it that the branch started from."""
        base = self._comparison.base
        return digest not in self._reported and (
            any(
                _has(path, text, digest, use) and digest in self._uses(path, text)
                for path, text in draft.before
            )
            or any(
                _has(*file, digest, use) for texts in (base.files, base.documents) for file in texts.items()
            )
        )

    def _note(self, routes: Iterable[Way]) -> None:
        for route in routes:
            self._reported.setdefault(digest_in(route.source) or "", []).append(route)

    def _is_reported(self, route: Way) -> bool:
        return any(not route.outweighs(known) for known in self._reported.get(route.source, ()))


def _has(path: str, text: str, digest: str, use: _Use) -> bool:
    if "\n" in use.value:
        return max(use.value.split(), key=len) in text and digest in _uses(path, text)
    return use.value in text and (use.is_distinctive or digest in _uses(path, text))
