"""Ether, tokens or credit that any caller can take, with nothing of theirs given up for it."""

from collections.abc import Iterator

from probata.core.messages import Message, say
from probata.solidity.checks.suspicion import NO_GUARD, Suspicion, guarded, is_chosen
from probata.solidity.source.events import Event, Run
from probata.solidity.source.logic import COMPARISONS, compared
from probata.solidity.source.survey import Survey
from probata.solidity.source.terms import Term

RULE = "contract-access-control"


def takings(survey: Survey, run: Run) -> Iterator[Suspicion]:
    entries = [one for one in run.of("write") if one.subject.variable in survey.ledgers]
    debits = [one for one in entries if one.how in ("-=", "=")]
    for event in (*run.of("call"), *entries):
        detail = (_booking if event.kind == "write" else _payment)(survey, run, event, debits)
        if detail:
            yield Suspicion(RULE, event.site, NO_GUARD, guarded(survey, run, event), detail)


def is_earned(run: Run, event: Event) -> bool:
    """The caller pays for it, or has to bring something that is theirs."""
    conditions = [fact.term for fact in event.facts]
    is_paid = any(
        one.uses("msg.value") for one in (*conditions, *(one.value for one in run.of("write", "call")))
    )
    is_pulled = any(
        call is not event
        and call.how in ("method", "call")
        and any(one.uses("this") for one in call.arguments[:2])
        for call in run.of("call")
    )
    is_held = any(
        one.uses("msg.sender") and (one.names("result") or one.text in ("<", "<=")) for one in conditions
    )
    return is_paid or is_pulled or is_held


def _booking(survey: Survey, run: Run, write: Event, debits: list[Event]) -> Message | None:
    amount, name, keys = write.value, write.subject.variable, write.subject.keys
    if len(keys) != 1 or not is_chosen(keys[0]):
        return None
    if write.how == "-=":
        is_theft = run.takes_address(keys[0]) and not _asks_caller(run, write) and not _is_paid(run, keys[0])
        return say("Anyone can spend another account's `{name}`.", name=name) if is_theft else None
    is_capped = any(
        low.holds(amount) and high.sources
        for fact in write.facts
        for low, high in compared(fact.term, "<", "<=", "==")
        if not high.holds(amount)
    )
    is_free = amount.kind == "input" and not is_earned(run, write) and debits in ([], [write])
    is_spent = any(one.how == "-=" or one.value.is_zero for _, one in survey.writes(name))
    return say("Anyone can add to `{name}`.", name=name) if is_free and is_spent and not is_capped else None


def _payment(survey: Survey, run: Run, call: Event, debits: list[Event]) -> Message | None:
    is_token = (
        call.name in ("transfer", "safeTransfer") and len(call.arguments) == 2 and call.subject.variable
    )
    payee, amount = call.arguments if is_token else (call.subject, call.value)
    if not (call.pays or is_token) or not is_chosen(payee) or amount.uses("msg.value"):
        return None
    if amount.variable in survey.ledgers and amount.uses("msg.sender") and not run.written:
        return say("It pays from `{name}`, and never reduces it.", name=amount.variable)
    if is_earned(run, call):
        return None
    for debit in debits:
        holder = next(iter(debit.subject.keys), payee)
        if run.takes_address(holder) and holder.key != payee.key and not _asks_caller(run, call):
            return say("Anyone can spend another account's `{name}`.", name=debit.subject.variable)
    is_open = amount.kind == "input" or (amount.kind in ("member", "result") and amount.uses("this"))
    # A prize for whoever meets some condition is the contract's own affair.
    is_prize = any(
        fact.term.names("state") and not fact.term.uses("msg.sender", "this") for fact in call.facts
    )
    is_loan = any(
        one.follows(call) and one.subject.uses("this") and one.subject.text in COMPARISONS
        for one in run.of("require")
    )
    return say("Anyone can have it pay out.") if is_open and not (debits or is_prize or is_loan) else None


def _asks_caller(run: Run, event: Event) -> bool:
    tests = (one.subject for one in run.of("write", "branch") if one.how != "+=")
    return any(one.uses("msg.sender") for one in (*(fact.term for fact in event.facts), *tests))


def _is_paid(run: Run, holder: Term) -> bool:
    return any(
        one.key == holder.key for call in run.of("call") for one in (call.subject, *call.arguments[:1])
    )
