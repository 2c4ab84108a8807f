"""Signatures that can be used twice, and the zero address that an invalid one recovers to."""

from collections.abc import Iterator

from probata.core.messages import say
from probata.solidity.checks.suspicion import Defence, Suspicion, own_place
from probata.solidity.source.events import RECOVER, Event, Fact, Run
from probata.solidity.source.logic import compared, conjuncts
from probata.solidity.source.survey import Survey, is_recovery
from probata.solidity.source.terms import Term

_SPENT = say("Nothing that is signed is marked as spent, and no nonce is signed.")
_MALLEABLE = say("The signature itself is marked as spent, but every signature has a second form.")


def check(survey: Survey) -> Iterator[Suspicion]:
    for run in survey.runs:
        acts = [one for one in run.of("write", "call", "destroy") if one.how not in ("view", "staticcall")]
        for recovery in run.of("recover"):
            if len(recovery.subject.parts) > 1 and (later := [one for one in acts if one.follows(recovery)]):
                facts = tuple({fact.term.key: fact for one in later for fact in one.facts}.values())
                # A library that returns an error, where it might revert, leaves no fact behind.
                tests = run.of("require", "branch")
                facts += tuple(
                    Fact(conjuncts(one.subject, False)[0], one.place)
                    for one in tests
                    if one.place.function != run.entry.title
                )
                yield from _replay(survey, run, recovery, facts)
                yield from _zero_signer(survey, recovery, facts)


def _replay(survey: Survey, run: Run, recovery: Event, facts: tuple[Fact, ...]) -> Iterator[Suspicion]:
    digest, *signature = recovery.subject.parts[1:]
    unsigned = {name for one in signature for name in one.names("input")} - digest.names("input")
    is_canonical = recovery.subject.called != RECOVER or any(
        low.key == signature[-1].key for fact in facts for low, _ in compared(fact.term, "<", "<=")
    )
    defence, detail = None, None
    for write in run.of("write"):
        name = write.subject.variable
        tests = [
            fact
            for fact in facts
            if name in fact.term.names("state") and not _is_balance(survey, fact, write)
        ]
        if name not in digest.names("state") and not tests:
            continue
        keys = [key for key in write.subject.keys if not is_recovery(key)]
        if not is_canonical and any(key.names("input") & unsigned for key in keys):
            detail = _MALLEABLE
        else:
            defence = defence or Defence(write.place, say("this write spends the signature"))
    yield Suspicion(
        "signature-replay", own_place(survey, recovery), _SPENT, defence, None if defence else detail
    )


def _is_balance(survey: Survey, fact: Fact, write: Event) -> bool:
    """That there is enough left to pay does not stop a second payment; nor does a lock."""
    if write.how in ("+=", "-=") and write.value.kind != "number":
        return fact.term.text != "=="
    again = (
        one for run, one in survey.writes(write.subject.variable) if one.site.function == write.site.function
    )
    return write.how == "=" and not write.subject.keys and len({one.value.key for one in again}) > 1


def _zero_signer(survey: Survey, recovery: Event, facts: tuple[Fact, ...]) -> Iterator[Suspicion]:
    if recovery.subject.called != RECOVER:
        return
    expected = [
        other
        for fact in facts
        for part in fact.term.walk()
        for one, other in compared(part, "==")
        if is_recovery(one)
    ]
    doubtful = [one for one in expected if _may_be_zero(survey, one)]
    if not doubtful:
        return
    defence = None
    for fact in (*recovery.facts, *facts):
        for one, other in (pair for part in fact.term.walk() for pair in compared(part, "!=", "==")):
            is_signer = is_recovery(one) or any(one.key == each.key for each in doubtful)
            if is_signer and other.is_zero:
                defence = Defence(fact.place, say("the zero address is refused here"))
    yield Suspicion(
        "zero-signer", own_place(survey, recovery), say("Nothing refuses the zero address."), defence
    )


def _may_be_zero(survey: Survey, signer: Term) -> bool:
    if signer.kind == "state":
        return not survey.is_set_at_birth(signer.text)
    return signer.kind == "input" or bool(signer.variable and signer.keys)
