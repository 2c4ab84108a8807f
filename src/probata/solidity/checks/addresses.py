"""The wrong address: `tx.origin` taken for the caller, and a zero that no one checks."""

from collections.abc import Iterator

from probata.core.messages import say
from probata.solidity.checks.suspicion import Defence, Suspicion
from probata.solidity.source.events import Event, Run
from probata.solidity.source.logic import compared
from probata.solidity.source.survey import Survey
from probata.solidity.source.terms import CALLER, ORIGIN, Term


def check(survey: Survey) -> Iterator[Suspicion]:
    for run in survey.runs:
        yield from _origin(survey, run)
        yield from _zero_addresses(survey, run, survey.trusted)


def _origin(survey: Survey, run: Run) -> Iterator[Suspicion]:
    tried = say("Nothing checks the direct caller as well.")
    for event in (one for one in run.of("write", "call", "destroy") if one.how != "view"):
        direct = next(
            (
                fact
                for fact in event.facts
                if survey.authority(fact.term, run, CALLER) is not None
                or any(
                    (one.key, other.key) == (CALLER.key, ORIGIN.key)
                    for one, other in compared(fact.term, "==")
                )
            ),
            None,
        )
        defence = Defence(direct.place, say("the direct caller is checked too")) if direct else None
        places = [
            fact.place
            for fact in event.facts
            if fact.term.uses("tx.origin") and survey.authority(fact.term, run, CALLER, ORIGIN) is not None
        ]
        is_debit = event.kind == "write" and event.subject.variable in survey.ledgers and event.how != "+="
        if not places and is_debit and any(key.key == ORIGIN.key for key in event.subject.keys):
            places = [event.place]
        yield from (Suspicion("tx-origin", place, tried, defence) for place in places)


def _zero_addresses(survey: Survey, run: Run, trusted: set[str]) -> Iterator[Suspicion]:
    for event in run.of("write", "call"):
        is_role = event.kind == "write" and event.subject.kind == "state" and event.subject.text in trusted
        is_payout = event.pays and any(
            one.subject.variable in survey.ledgers and one.how != "+=" for one in run.of("write")
        )
        address = event.value if is_role else event.subject
        # Where anyone may set it, that is the flaw. A nominee, unlike an owner, can be named again.
        if address.kind != "input" or not (is_payout or (is_role and _is_own_role(survey, run, event))):
            continue
        if is_payout and any(address.key == key.key for one in run.of("write") for key in one.subject.keys):
            continue
        tested = next((fact for fact in event.facts if _tests(fact.term, address)), None)
        defence = Defence(tested.place, say("the address is checked here")) if tested else None
        yield Suspicion("missing-zero-check", event.site, say("Nothing checks the address first."), defence)


def _is_own_role(survey: Survey, run: Run, write: Event) -> bool:
    return write.subject.text in survey.roles_in(run)


def _tests(fact: Term, address: Term) -> bool:
    return fact.holds(address) and not fact.uses("msg.value")
