"""Runs the cases that stand and are in scope, where that was asked for."""

from msgspec.structs import replace

from probata.core.deadline import Deadline
from probata.core.events import Listener
from probata.core.messages import say
from probata.core.proof import Outcome, Proof
from probata.core.report import Skip, SkipKind, Status
from probata.core.target import Target
from probata.pipeline.contracts import with_contracts_tried
from probata.triage.cases import Case, Examination


def proved(examination: Examination, deadline: Deadline, listen: Listener) -> Examination:
    examination = with_contracts_tried(examination, deadline, listen)
    subject, cases = examination.subject, examination.cases
    if not subject.settings.prove or subject.target.root is None:
        return examination
    from probata.prove.prover import is_provable, proofs_of

    chosen = [case for case in cases if case.stands and case.in_scope and is_provable(case.ruling)]
    proofs = proofs_of([case.ruling for case in chosen], subject, deadline, listen) if chosen else []
    done = {id(case): _with(case, proof, subject.target) for case, proof in zip(chosen, proofs, strict=True)}
    found = examination.found
    if chosen and deadline.has_passed():
        late = Skip(subject.target.base, say("the time limit passed during the proofs"), SkipKind.DEADLINE)
        found = replace(found, skipped=(*found.skipped, late))
    return replace(examination, cases=[done.get(id(case), case) for case in cases], found=found)


def _with(case: Case, proof: Proof, target: Target) -> Case:
    if proof.outcome is not Outcome.PROVED or proof.experiment is None:
        return replace(case, proof=proof)
    experiment = replace(proof.experiment, path=target.shown(proof.experiment.path))
    ruling = case.ruling
    # A run is what such a finding was waiting for. A precondition, such as who calls a function, remains.
    if ruling.status is Status.UNVERIFIABLE and ruling.traces and not ruling.traces[0].preconditions:
        ruling = replace(
            ruling, status=Status.CONFIRMED, reason=say("A run has settled what could not be followed.")
        )
    return replace(case, ruling=ruling, proof=replace(proof, experiment=experiment))
