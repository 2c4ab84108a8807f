"""Holds a claim on a contract to its own standard: it counts once a test has shown it."""

from msgspec.structs import replace

from probata.core.claims import Claim, Found
from probata.core.deadline import Deadline
from probata.core.events import Listener
from probata.core.messages import say, sentences
from probata.core.proof import Outcome, Proof
from probata.core.report import Category, Severity, Skip, SkipKind, Status
from probata.triage.cases import Case, Examination, cases_of
from probata.triage.rulings import rule_on

_UNPROVED = say("No test has shown it.")


def with_contracts_tried(examination: Examination, deadline: Deadline, listen: Listener) -> Examination:
    subject = examination.subject
    has_contracts = any(path.lower().endswith(".sol") for path in subject.target.documents)
    if not has_contracts or not subject.settings.wants(Category.CONTRACT):
        return examination
    if subject.settings.prove and subject.target.root is not None:
        examination = _tried(examination, deadline, listen)
    cases = [_settled(case) if _is_open(case, examination) else case for case in examination.cases]
    return replace(examination, cases=cases)


def _is_open(case: Case, examination: Examination) -> bool:
    return (
        case.stands
        and examination.subject.catalog.rules[case.ruling.claim.rule].category is Category.CONTRACT
    )


def _is_proved(proof: Proof | None) -> bool:
    return proof is not None and proof.outcome is Outcome.PROVED


def _settled(case: Case) -> Case:
    ruling = case.ruling
    if _is_proved(case.proof):
        return replace(case, ruling=replace(ruling, status=Status.CONFIRMED))
    # Its precondition still lowers its severity, as it would that of a PARTIAL claim.
    claim = (
        replace(ruling.claim, severity=Severity.MEDIUM) if ruling.status is Status.PARTIAL else ruling.claim
    )
    reason = sentences(ruling.reason, _UNPROVED)
    return replace(case, ruling=replace(ruling, claim=claim, status=Status.UNVERIFIABLE, reason=reason))


def _tried(examination: Examination, deadline: Deadline, listen: Listener) -> Examination:
    from probata.solidity.prove.files import try_target

    subject, target = examination.subject, examination.subject.target
    standing = [case for case in examination.cases if _is_open(case, examination)]
    chosen = [
        one for one in standing if one.in_scope and not one.ruling.claim.in_test and not _is_proved(one.proof)
    ]
    session = try_target(target, [case.ruling.claim for case in chosen], subject.settings, deadline, listen)

    def shown(proof: Proof) -> Proof:
        run = proof.experiment
        return replace(proof, experiment=run and replace(run, path=target.shown(run.path)))

    proofs = {id(case): shown(proof) for case, proof in zip(chosen, session.proofs, strict=True)}
    cases = [replace(case, proof=proofs.get(id(case), case.proof)) for case in examination.cases]
    # What a change did not bring in, or a baseline knows, is not found afresh.
    known = {(one.ruling.claim.path, one.ruling.claim.function) for one in standing if not one.in_scope}
    rules = subject.catalog.rules
    for claim, proof in dict(session.discoveries).items():
        if (claim.path, claim.function) not in known and subject.settings.reports(
            claim.rule, Category.CONTRACT, claim.path
        ):
            (found,) = cases_of([rule_on(claim, rules[claim.rule])], rules, target)
            cases = [case for case in cases if not _is_superseded(case.ruling.claim, claim)]
            cases.append(replace(found, proof=shown(proof)))

    return _with_record(replace(examination, cases=cases), session.skipped, session.searched, deadline)


def _with_record(
    examination: Examination, skips: list[Skip], searched: int, deadline: Deadline
) -> Examination:
    subject, target, found = examination.subject, examination.subject.target, examination.found
    if deadline.has_passed():
        skips = [*skips, Skip(target.base, say("the time limit passed during the proofs"), SkipKind.DEADLINE)]
    failed = {(skip.path, skip.reason) for skip in skips}
    found = replace(
        found, skipped=tuple(one for one in found.skipped if (one.path, one.reason) not in failed)
    )
    if searched:
        source = say(
            "Solidity: contracts that were deployed in a local EVM, and searched for an outsider's calls "
            "that take ether, tokens or a role: {count}.",
            count=searched,
        )
        found += Found(sources=(source,))
    # A diff has gathered the finders' skips by now. The target's own reach every report.
    subject = replace(subject, target=replace(target, skipped=(*target.skipped, *skips)))
    return replace(examination, subject=subject, found=found)


def _is_superseded(old: Claim, new: Claim) -> bool:
    return (old.rule, old.path, old.function) == (new.rule, new.path, new.function) and old.line == new.line
