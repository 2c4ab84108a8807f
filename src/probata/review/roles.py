"""Find, verify and report with a model. Whatever goes wrong in it, the engine's findings remain."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache, cached_property, partial

from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core.claims import Found, Ruling
from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.events import Listener, Progress, Stage
from probata.core.messages import Message, say
from probata.core.report import Report, Role, Skip, SkipKind, Status, Usage, Verdict
from probata.core.runtime import with_room_to_work
from probata.core.secrets.masking import Known, known_values, random_parts
from probata.core.settings import Settings
from probata.core.target import Comparison, Target
from probata.review.finder.contracts import Contracts
from probata.review.finder.conversation import Materials
from probata.review.finder.edits import Edits, edits_of
from probata.review.finder.finding import Allegations, allegations_of
from probata.review.finder.pieces import by_risk, pieces_of
from probata.review.finder.policy_search import PolicySearch, Similarities, policy_rules
from probata.review.finder.surveying import survey_of
from probata.review.finder.twins import Twins
from probata.review.llm.reading.codebase import Codebase, Passage, functions_of
from probata.review.llm.reading.routes import route_rows
from probata.review.llm.session import DRY_RUN, Session
from probata.review.reporter import reported
from probata.review.verifier.weighing import UNRULED
from probata.review.verifying import Verification
from probata.triage.cases import Case, Examination, cases_of
from probata.triage.quoting import Quoter
from probata.triage.redaction import redacted
from probata.triage.scope import against_baselines

_ROLES = {Role.FINDER: say("finder"), Role.VERIFIER: say("verifier"), Role.REPORTER: say("reporter")}


@contextmanager
def review_for(
    settings: Settings,
    deadline: Deadline,
    listen: Listener,
    api_key: str | None,
    comparison: Comparison | None,
) -> Iterator["Review"]:
    """Finds out now, and not after the analysis, that a key or a model is wrong."""
    similarities = _similarities(settings)
    changed = comparison.change.paths if comparison else None
    with closing(Session(settings, deadline, api_key, changed)) as session:
        yield Review(session, similarities, comparison, deadline, listen)


class Review:
    def __init__(
        self,
        session: Session,
        similarities: Similarities | None,
        comparison: Comparison | None,
        deadline: Deadline,
        listen: Listener,
    ) -> None:
        self._session, self._similarities, self._comparison = session, similarities, comparison
        self._deadline, self._listen = deadline, listen
        self._skipped = [
            Skip(".", say("the model could not be reached: {phrase}", phrase=why), SkipKind.MODEL_FAILED)
            for why in session.outages
        ]
        """With their paths as a report gives them."""

    @with_room_to_work
    def examined(self, examination: Examination, baselines: Mapping[str, str]) -> Examination:
        """With the finder's claims, the verifier's rulings and the duplicates that were confirmed."""
        settings = examination.subject.settings
        settings = replace(settings, extensions=(*settings.extensions, policy_rules()))
        subject = replace(examination.subject, settings=settings)
        examination = replace(examination, subject=subject)
        with self._failing_closed():
            cases, found = self._reviewed(examination, baselines)
            self._skipped += (replace(skip, path=subject.target.shown(skip.path)) for skip in found.skipped)
            return replace(examination, cases=cases, found=examination.found + replace(found, skipped=()))
        return examination

    def concluded(self, report: Report, subject: Subject) -> Report:
        """`report` is not yet redacted, and neither is the result."""
        with self._failing_closed():
            summed, skipped = reported(redacted(report, subject.target), self._session, subject.settings.lang)
            self._skipped += skipped
            findings = zip(report.findings, summed.findings, strict=True)
            merged = tuple(replace(own, same_cause_as=other.same_cause_as) for own, other in findings)
            report = replace(report, findings=merged, summary=summed.summary)
        if subject.settings.dry_run:
            # One line says it for all. What a bound would leave out is still listed.
            self._skipped.append(
                Skip(".", say("not reviewed by the model: {phrase}", phrase=DRY_RUN.reason), DRY_RUN.kind)
            )
        usage = self._session.ledger.usage
        complete = report.complete and not any(skip.leaves_audit_unfinished for skip in self._skipped)
        return replace(
            report,
            verdict=report.verdict if complete else Verdict.BLOCK,
            complete=complete,
            skipped=tuple(sorted({*report.skipped, *self._skipped})),
            usage=usage,
            coverage=replace(report.coverage, sources=(*report.coverage.sources, *map(_sentence, usage))),
        )

    def _reviewed(self, examination: Examination, baselines: Mapping[str, str]) -> tuple[list[Case], Found]:
        subject, known = examination.subject, examination.cases
        self._session.secrets = Known(_secrets(subject.target, self._comparison))
        contracts = Contracts(subject.target)
        codebase = Codebase(
            subject.target,
            functions_of(subject.modules) | contracts.functions,
            self._lines_of(subject.target),
            lambda: survey_of(subject, self._deadline).plus(contracts.survey()),
            route_rows(examination.found.protection, self._session.scrub),
        )
        self._session.names = random_parts((*codebase.paths, *codebase.named))
        verification = Verification(subject, codebase, self._deadline, is_change=self._comparison is not None)

        alleged = self._found(subject, codebase, contracts, known, verification.due(known))
        rulings = [
            Ruling(claim=one.claim, status=Status.UNVERIFIABLE, reason=UNRULED) for one in alleged.claims
        ]
        new = {one.claim: one for one in alleged.claims}
        own = against_baselines(cases_of(rulings, subject.catalog.rules, subject.target), baselines, subject)
        own = [replace(case, in_scope=case.in_scope and new[case.ruling.claim].is_new) for case in own]
        if self._comparison is None:
            own = [case for case in own if subject.target.asks_for(case.ruling.claim.path)]

        cases, skipped = verification.ruled([*known, *own], alleged, self._session, self._listen)
        twins = Twins(subject, codebase, partial(self._is_asked, subject.target))
        found = twins.confirmed(examination.found.duplicates, self._session, self._similarities)
        cases.sort(key=lambda case: (case.ruling.claim.path, case.ruling.claim.line))
        return cases, found + Found(skipped=(*alleged.skipped, *skipped))

    def _found(
        self, subject: Subject, codebase: Codebase, contracts: Contracts, known: list[Case], due: list[int]
    ) -> Allegations:
        settings, rulings = subject.settings, [case.ruling for case in known]
        policy_search = PolicySearch(settings, self._similarities)
        pieces = pieces_of(codebase, subject.modules, self._edits)
        pieces = [piece for piece in pieces if piece.passage.path not in contracts.vendored]
        if not any(settings.wants(policy.rule.category) for policy in policy_search.policies) or not pieces:
            return Allegations()
        materials = Materials(
            settings=settings,
            codebase=codebase,
            policy_search=policy_search,
            known=rulings,
            to_rule_on=frozenset(due if settings.single_agent else ()),
            edits=self._edits,
            leads=contracts.leads(cache=settings.cache),
        )
        self._listen(Progress(Stage.FIND, 0, len(pieces)))
        return allegations_of(
            by_risk(pieces, codebase, rulings, policy_search),
            materials,
            self._session,
            lambda done: self._listen(Progress(Stage.FIND, done, len(pieces))) if done else None,
        )

    def _lines_of(self, target: Target) -> Callable[[str], Sequence[str]]:
        """Scrubbed before they are searched or cut short, either of which could give a secret away."""
        quoter = Quoter(target)
        return cache(lambda path: list(map(self._session.scrub, quoter.whole(path))))

    @cached_property
    def _edits(self) -> dict[str, Edits] | None:
        comparison = self._comparison
        return edits_of(comparison, self._lines_of(comparison.base)) if comparison else None

    def _is_asked(self, target: Target, passage: Passage) -> bool:
        if self._edits is None:
            return target.asks_for(passage.path)
        return passage.path in self._edits and self._edits[passage.path].touch(passage.numbers)

    @contextmanager
    def _failing_closed(self) -> Iterator[None]:
        try:
            yield
        except UsageError:
            raise
        except Exception as error:
            reason = say("the model's review failed with {error}", error=type(error).__name__)
            self._skipped.append(Skip(".", reason, SkipKind.CRASHED))


def _secrets(target: Target, comparison: Comparison | None) -> Iterator[tuple[str, str]]:
    texts = [
        *target.files.items(),
        *target.documents.items(),
        *(comparison.base.asked() if comparison else ()),
    ]
    for path, text in texts:
        yield from known_values(text, path, quotes="")


def _similarities(settings: Settings) -> Similarities | None:
    if not settings.embeddings:
        return None
    try:
        from probata.review.llm.embeddings import Embedder
    except ImportError:
        raise UsageError(
            "--embeddings needs its extra. In Probata's folder, run: pip install '.[embeddings]'"
        ) from None
    try:
        return Embedder(settings.embeddings, offline=settings.replay or not settings.cache).similarities
    except Exception as error:  # Three libraries, each with errors of its own.
        raise UsageError(
            f"--embeddings: {settings.embeddings} cannot be loaded ({type(error).__name__}). "
            "Name a folder or a repository that has tokenizer.json and onnx/model.onnx."
        ) from None


def _sentence(usage: Usage) -> Message:
    cost = say("at an unknown cost") if usage.cost is None else say("for ${cost}", cost=f"{usage.cost:.4f}")
    role, model, tokens = _ROLES[usage.role], usage.model, f"{usage.input_tokens + usage.output_tokens:,}"
    if usage.estimated:
        return say(
            "The {role}, {model}, would use about {tokens} tokens, {cost}.",
            role=role,
            model=model,
            tokens=tokens,
            cost=cost,
        )
    return say(
        "The {role}, {model}, used {tokens} tokens, {cost}.", role=role, model=model, tokens=tokens, cost=cost
    )
