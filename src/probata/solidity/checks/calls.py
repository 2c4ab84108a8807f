"""Calls and payments whose failure is ignored, or stops everyone."""

from collections.abc import Iterator

from probata.core.messages import say
from probata.solidity.checks.suspicion import Defence, Suspicion, own_place
from probata.solidity.source.events import Event, Run
from probata.solidity.source.survey import Survey
from probata.solidity.source.terms import CALLER

_TOKEN = say("the contract that is called must answer `false` where others revert")


def check(survey: Survey) -> Iterator[Suspicion]:
    for run in (*survey.founding, *survey.runs):
        for call in run.of("call"):
            yield from _unchecked(survey, run, call)
            if call.pays:
                yield from _payout(survey, run, call)


def _unchecked(survey: Survey, run: Run, call: Event) -> Iterator[Suspicion]:
    declared = survey.lineage.elsewhere(call.name, len(call.arguments), in_library=False)
    # ERC-20 lets these two say no by their result.
    moves_tokens = (call.name, len(call.arguments)) in (("transfer", 2), ("transferFrom", 3))
    answers = moves_tokens and any(
        [one.type for one in function.returns] == ["bool"] for function in declared
    )
    if (call.how in ("call", "send", "delegatecall") or answers) and not run.readers_of(call):
        tried = say("Nothing reads whether it succeeded.")
        yield Suspicion("unchecked-call", call.place, tried, precondition=_TOKEN if answers else None)


def _payout(survey: Survey, run: Run, call: Event) -> Iterator[Suspicion]:
    place, readers = own_place(survey, call), run.readers_of(call)
    must_succeed = call.how in ("transfer", "method") or any(one.kind == "require" for one in readers)
    if must_succeed and _is_a_stranger(survey, call):
        tried = say("A failure reverts the whole call, and anyone can become the recipient.")
        yield Suspicion("blocking-payout", place, tried)
    elif call.how in ("transfer", "send") and must_succeed and call.subject.key == CALLER.key:
        is_owed = any(
            one.subject.variable in survey.ledgers and one.subject.uses("msg.sender") and one.how != "+="
            for one in run.of("write")
        )
        if is_owed:
            tried = say("The caller cannot name another recipient.")
            yield Suspicion("fixed-gas-payout", place, tried, _other_way(survey, run))


def _is_a_stranger(survey: Survey, call: Event) -> bool:
    """An earlier caller, whose refusal is felt by whoever calls now."""
    name, keys = call.subject.variable, call.subject.keys
    if not name or (
        not call.in_loop
        and any(key.names("input") or key.uses("msg.sender") for key in keys)
        and not _is_displaced(survey, call)
    ):
        return False
    if any(
        fact.term.holds(call.subject) and fact.term.uses("msg.sender") and fact.term.text == "=="
        for fact in call.facts
    ):
        return False
    is_open = any(
        (write.value.uses("msg.sender") or write.value.names("input")) and not survey.guard(write, run)
        for run, write in survey.writes(name)
        if write.subject.kind != "member" or write.subject.text == call.subject.text
    )
    return is_open and (
        call.in_loop or _is_displaced(survey, call) or any(key.names("state") for key in keys)
    )


def _is_displaced(survey: Survey, call: Event) -> bool:
    """The call that pays the recipient also puts someone else in their place."""
    return any(
        write.subject.key == call.subject.key
        and write.site.function == call.site.function
        and write.value.uses("msg.sender")
        for _, write in survey.writes(call.subject.variable)
    )


def _other_way(survey: Survey, run: Run) -> Defence | None:
    for other in survey.runs:
        for call in other.of("call"):
            if (
                call.pays
                and (call.how == "call" or call.subject.kind == "input")
                and other.written & run.written
            ):
                return Defence(call.place, say("the funds can also leave by this call"))
    return None
