"""Chooses the cases that go to the verifier, and says which of them it may not lower."""

from collections.abc import Sequence
from contextlib import closing

from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core.deadline import Deadline
from probata.core.events import Listener, Progress, Stage
from probata.core.messages import say
from probata.core.proof import Outcome, Proof
from probata.core.report import Category, Evidence, Role, SetAside, Severity, Skip, SkipKind, Status
from probata.core.review import Holding
from probata.review.finder.finding import Allegations
from probata.review.llm import limits
from probata.review.llm.conversation import Task, Unanswered
from probata.review.llm.reading.codebase import Codebase
from probata.review.llm.session import DRY_RUN, Session
from probata.review.provers import Provers
from probata.review.verifier.briefs import brief_on
from probata.review.verifier.conversation import SubmitRuling, VerifierConversation
from probata.review.verifier.weighing import addresses_a_model, weighed
from probata.triage.cases import Case
from probata.triage.confidence import severity_of
from probata.triage.verdict import blocks

_UNSEEN = (Category.SECRET_LEAK, Category.CVE_DEPENDENCY)
"""A secret is redacted, and an advisory is no part of the code."""
_UNASKED = Unanswered(say("the single agent gave no ruling"), SkipKind.NOT_REVIEWED)
_SETTLED = say("An attempt of the verifier's has shown it.")


class Verification:
    def __init__(self, subject: Subject, codebase: Codebase, deadline: Deadline, *, is_change: bool) -> None:
        self._subject, self._codebase, self._is_change = subject, codebase, is_change
        self._rules, self._deadline = subject.catalog.rules, deadline

    def due(self, cases: Sequence[Case]) -> list[int]:
        """The positions of the engine's high claims and of all the finder's, those first that it can move."""

        def is_due(case: Case) -> bool:
            is_high = self._severity(case, Status.CONFIRMED) is Severity.HIGH
            return case.stands and case.in_scope and (is_high or _is_reasoned(case))

        def order(at: int) -> tuple[object, ...]:
            case = cases[at]
            return -self._severity(case, case.ruling.status).rank, self._barred(case, ()) is not None

        return sorted((at for at, case in enumerate(cases) if is_due(case)), key=order)

    def ruled(
        self, cases: list[Case], alleged: Allegations, session: Session, listen: Listener
    ) -> tuple[list[Case], list[Skip]]:
        due, conversations = self.due(cases), dict[int, VerifierConversation]()
        by_claim = {id(one.claim): one for one in alleged.claims}
        answers: Sequence[Holding | Unanswered]

        with closing(Provers(self._subject, self._codebase, self._deadline)) as provers:

            def hear(at: int) -> VerifierConversation:
                case, own = cases[at], by_claim.get(id(cases[at].ruling.claim))
                brief = brief_on(
                    case.ruling, self._rules[case.identity.rule], own.hypothesis if own else None
                )
                prover = None if _is_proved(case.proof) else provers.of(case.ruling)
                conversations[at] = VerifierConversation(
                    brief, self._codebase, prover, is_engines=own is None
                )
                return conversations[at]

            def task_for(at: int) -> Task[SubmitRuling]:
                return hear(at).task(self._subject.settings.lang)

            if self._subject.settings.single_agent:
                own = (by_claim.get(id(cases[at].ruling.claim)) for at in due)
                answers = [
                    (one.holding if one else alleged.holdings.get(at)) or _UNASKED
                    for at, one in zip(due, own, strict=True)
                ]
                for at in due:
                    hear(at).desk.shown += alleged.read.get(at, ())
            else:
                listen(Progress(Stage.REFUTE, 0, len(due)))
                answers = session.run(
                    Role.VERIFIER,
                    due,
                    task_for,
                    share=limits.VERIFIER_SHARE,
                    on_done=lambda done: listen(Progress(Stage.REFUTE, done, len(due))) if done else None,
                )

        decided, skipped = list(cases), []
        for at, answer in zip(due, answers, strict=True):
            case = self._with_proof(cases[at], conversations[at].proof) if at in conversations else cases[at]
            if not isinstance(answer, Unanswered):
                case = self._with_holding(case, answer, conversations[at])
            elif answer is not DRY_RUN:
                claim = case.ruling.claim
                reason = say(
                    "the claim at line {line} was not verified: {phrase}",
                    line=claim.line,
                    phrase=answer.reason,
                )
                skipped.append(Skip(claim.path, reason, answer.kind))
            decided[at] = case
        return decided, skipped

    def _with_holding(self, case: Case, holding: Holding, conversation: VerifierConversation) -> Case:
        # As with the engine's own, a claim on a contract counts only once a test has shown it.
        needs_a_run = self._rules[case.identity.rule].category is Category.CONTRACT and not _is_proved(
            case.proof
        )
        barred = self._barred(case, conversation.desk.shown)
        ruling, opinion = weighed(
            case.ruling, holding, conversation.defence(holding), barred, needs_a_run=needs_a_run
        )
        return replace(case, ruling=ruling, opinion=opinion)

    def _barred(self, case: Case, read: Sequence[str]) -> SetAside | None:
        """`read` is the code that the model was shown."""
        if _is_proved(case.proof):
            return SetAside.PROVED
        if _is_reasoned(case):
            return None
        settings, status = self._subject.settings, case.ruling.status
        here, severity = settings.at(case.ruling.claim.path), self._severity(case, status)
        is_a_gate = blocks(severity, status, here.fail_on) or blocks(severity, status, "high")
        if self._rules[case.identity.rule].category in _UNSEEN:
            return SetAside.UNSEEN
        if is_a_gate and (self._is_change or settings.untrusted) and not here.allow_model_refutations:
            return SetAside.UNTRUSTED
        return SetAside.ADDRESSED if addresses_a_model(read) else None

    def _with_proof(self, case: Case, proof: Proof | None) -> Case:
        if proof is None or proof.outcome is not Outcome.PROVED:
            return replace(case, proof=case.proof or proof)
        ruling, experiment = case.ruling, proof.experiment
        if experiment:
            proof = replace(
                proof, experiment=replace(experiment, path=self._subject.target.shown(experiment.path))
            )
        if ruling.status is Status.UNVERIFIABLE and not any(
            trace.preconditions for trace in ruling.traces[:1]
        ):
            # Calling a function shows what it does, and not that anyone outside can call it.
            is_called = (
                _is_reasoned(case) and experiment is not None and not (experiment.route or experiment.test)
            )
            ruling = replace(
                ruling, status=Status.PARTIAL if is_called else Status.CONFIRMED, reason=_SETTLED
            )
        return replace(case, ruling=ruling, proof=proof)

    def _severity(self, case: Case, status: Status) -> Severity:
        ruling = case.ruling
        return severity_of(
            self._rules[case.identity.rule], ruling.claim, status, next(iter(ruling.traces), None)
        )


def _is_reasoned(case: Case) -> bool:
    return case.ruling.claim.evidence is Evidence.REASONED


def _is_proved(proof: Proof | None) -> bool:
    return proof is not None and proof.outcome is Outcome.PROVED
