"""What only a trusted account should be able to do, and anyone can."""

from collections.abc import Iterator

from probata.finders.contracts.suspicion import NO_GUARD, Defence, Suspicion, guarded
from probata.solidity.events import Event, Run
from probata.solidity.logic import compared
from probata.solidity.survey import Survey
from probata.solidity.terms import CALLER, ORIGIN, Term

_RULE = "contract-access-control"
_FIRST = "it must be left uninitialised, as the code behind a proxy often is"


def check(survey: Survey) -> Iterator[Suspicion]:
    trusted = survey.trusted
    for run in survey.runs:
        found = [*_appointments(survey, run, trusted), *_destruction(survey, run), *_takings(survey, run)]
        # One missing modifier is one flaw, however much lies behind it.
        yield from [one for one in found if not one.defence][:1] or found[:1]
        yield from _origin(survey, run)
        yield from _zero_addresses(survey, run, trusted)


def _is_everything(amount: Term) -> bool:
    return amount.uses("this")


def _is_chosen(value: Term) -> bool:
    return not value.variable and bool(value.names("input") or value.uses("msg.sender", "tx.origin"))


def _is_earned(run: Run, event: Event) -> bool:
    """The caller pays for it, or has to bring something that is theirs."""
    conditions = [fact.term for fact in event.facts]
    is_paid = any(one.uses("msg.value") for one in conditions) or any(
        one.value.uses("msg.value") for one in run.of("write", "call")
    )
    is_pulled = any(
        call.how in ("method", "call") and any(one.uses("this") for one in call.arguments)
        for call in run.of("call")
    )
    is_held = any(
        one.uses("msg.sender") and (one.names("result") or one.text in ("<", "<=")) for one in conditions
    )
    return is_paid or is_pulled or is_held


def _appointments(survey: Survey, run: Run, trusted: set[str]) -> Iterator[Suspicion]:
    for write in run.of("write"):
        name = write.subject.variable
        if not name or name not in trusted or not _appoints(survey, write):
            continue
        defence = guarded(survey, run, write)
        if not defence and _is_earned(run, write):
            continue
        once = _once(run, write)
        is_initialiser = bool(once) or not survey.is_set_at_birth(name)
        rule = (
            "open-initializer"
            if is_initialiser and not defence and _is_first_writer(survey, run, name)
            else _RULE
        )
        detail, precondition = f"Anyone can set `{name}`.", None
        if once and not defence and _is_exposed_library(survey, name):
            precondition = _FIRST
        yield Suspicion(
            rule, write.site, NO_GUARD, defence or (None if precondition else once), detail, precondition
        )


def _is_first_writer(survey: Survey, run: Run, name: str) -> bool:
    return not survey.is_set_at_birth(name) or len(run.written) > 1


def _appoints(survey: Survey, write: Event) -> bool:
    keys = write.subject.keys
    if write.value.is_zero or write.value.text == "false":
        return False
    if not keys:
        return _is_chosen(write.value)
    if _is_chosen(write.value) and write.value.kind in ("global", "call") and keys[-1].key != CALLER.key:
        # An item's holder, as in `holder[id] = msg.sender`.
        return False
    if len(keys) > 1 and any(key.key == CALLER.key for key in keys[:-1]):
        return False
    name = write.subject.variable or ""
    is_sole = all(other.site == write.site or survey.guard(other, run) for run, other in survey.writes(name))
    is_for_another = keys[-1].key != CALLER.key and not write.value.names("input")
    return _is_chosen(keys[-1]) and (survey.is_granted(name) or (is_sole and is_for_another))


def _once(run: Run, write: Event) -> Defence | None:
    """A check on state that the call itself goes on to change, or on the time."""
    for fact in write.facts:
        state, is_about_input = fact.term.names("state"), bool(fact.term.names("input"))
        if (
            is_about_input
            and any(one.variable and one.keys for one in fact.term.walk())
            and state & run.written
        ):
            is_about_input = not write.subject.keys or write.subject.variable in state
        is_inverted = any(one.key == CALLER.key for one, _ in compared(fact.term, "!="))
        is_own = fact.term.uses("msg.sender") and bool(write.subject.keys)
        is_timed = bool(state) and fact.term.uses("block.timestamp", "block.number")
        if not (is_about_input or is_inverted or is_own) and (is_timed or _changes(run, fact.term)):
            return Defence(fact.place, "this check lets it happen only once, or only when it is due")
    return None


def _changes(run: Run, fact: Term) -> bool:
    """For good: a lock is put back as it was."""
    for name in fact.names("state") & run.written:
        writes = [one for one in run.of("write") if one.subject.variable == name]
        if (
            len({one.subject.key for one in writes}) > 1
            or len({one.value.key for one in writes}) == 1
            or writes[-1].how != "="
        ):
            return True
    return False


def _is_exposed_library(survey: Survey, name: str) -> bool:
    """Others run its code as their own, no constructor closes it, and its owner can destroy it."""
    texts = survey.lineage.unit.texts.values()
    is_destructible = any(name in survey.roles_in(run) and any(run.of("destroy")) for run in survey.runs)
    return is_destructible and not survey.founding and any("delegatecall" in text for text in texts)


def _destruction(survey: Survey, run: Run) -> Iterator[Suspicion]:
    for event in run.of("destroy"):
        defence = guarded(survey, run, event)
        due = next((fact for fact in event.facts if fact.term.names("state")), None)
        if due and not defence and not _is_chosen(event.subject) and not due.term.uses("msg.sender"):
            defence = Defence(due.place, "this check lets it happen only once, or only when it is due")
        yield Suspicion("open-selfdestruct", event.place, NO_GUARD, defence)


def _takings(survey: Survey, run: Run) -> Iterator[Suspicion]:
    """Ether or credit that the caller takes, with nothing of theirs given up for it."""
    writes = [one for one in run.of("write") if one.subject.variable in survey.ledgers]
    debits = [one for one in writes if one.how in ("-=", "=")]
    for event in (*run.of("call"), *writes):
        detail = _taking(survey, run, event, debits)
        if detail and not (defence := guarded(survey, run, event)):
            yield Suspicion(_RULE, event.site, NO_GUARD, defence, detail)


def _taking(survey: Survey, run: Run, event: Event, debits: list[Event]) -> str | None:
    amount, name = event.value, event.subject.variable
    conditions = [fact.term for fact in event.facts]
    if event.kind == "write":
        holder = event.subject.keys[0] if len(event.subject.keys) == 1 else None
        if holder is None or not _is_chosen(holder):
            return None
        is_free = amount.kind == "input" and not _is_earned(run, event)
        is_capped = any(
            one.holds(amount) and one.text in ("<", "<=", "==") and one.parts[1].key != amount.key
            for one in conditions
        )
        if (
            event.how in ("+=", "=")
            and is_free
            and not is_capped
            and debits in ([], [event])
            and _is_spent(survey, name)
        ):
            return f"Anyone can add to `{name}`."
        is_asked = any(one.uses("msg.sender") for one in conditions) or any(
            one.subject.uses("msg.sender") for one in debits
        )
        if event.how == "-=" and holder.kind == "input" and not is_asked and not _is_returned(run, holder):
            return f"Anyone can spend another account's `{name}`."
        return None
    is_any_call = (
        event.how == "call"
        and event.subject.kind == "input"
        and any(one.kind == "input" for one in event.arguments)
    )
    is_token = event.name in ("transfer", "safeTransfer") and len(event.arguments) == 2
    payee, amount = event.arguments if is_token else (event.subject, amount)
    if (
        not (event.pays or (is_token and event.subject.variable))
        or not _is_chosen(payee)
        or (_is_earned(run, event) and not _is_unspent(run, amount, survey))
    ):
        return None
    if amount.uses("msg.value"):
        return None
    if _is_unspent(run, amount, survey):
        return f"It pays from `{amount.variable}`, and never reduces it."
    is_open = amount.kind == "input" or (amount.kind in ("member", "result") and _is_everything(amount))
    is_conditional = any(one.names("state") and not one.uses("msg.sender", "this") for one in conditions)
    if (
        debits
        and all(
            one.subject.keys[:1] != (payee,) and one.subject.keys[0].kind == "input"
            for one in debits
            if one.subject.keys
        )
        and not any(one.uses("msg.sender") for one in conditions)
    ):
        holder = debits[0].subject.keys[0] if debits[0].subject.keys else payee
        is_account = "address" in next(
            (one.type for one in run.entry.parameters if one.name == holder.text), ""
        )
        if is_account and holder.key != payee.key:
            return f"Anyone can spend another account's `{debits[0].subject.variable}`."
    if (is_open or is_any_call) and not debits and not is_conditional and not _is_repaid(run, event):
        return "Anyone can have it pay out."
    return None


def _is_unspent(run: Run, amount: Term, survey: Survey) -> bool:
    return amount.variable in survey.ledgers and amount.uses("msg.sender") and not run.written


def _is_spent(survey: Survey, name: str | None) -> bool:
    return any(write.how == "-=" or write.value.is_zero for _, write in survey.writes(name))


def _is_returned(run: Run, holder: Term) -> bool:
    return any(
        one.key == holder.key for call in run.of("call") for one in (call.subject, *call.arguments[:1])
    )


def _is_repaid(run: Run, payment: Event) -> bool:
    """As a loan is, within the call."""
    return any(
        one.follows(payment)
        and one.subject.uses("this")
        and one.subject.kind == "binary"
        and one.subject.text in ("<", "<=", ">", ">=", "==")
        for one in run.of("require")
    )


def _origin(survey: Survey, run: Run) -> Iterator[Suspicion]:
    tried = "Nothing checks the direct caller as well."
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
        defence = Defence(direct.place, "the direct caller is checked too") if direct else None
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
        is_payout = event.pays and any(one.how == "-=" or one.value.is_zero for one in run.of("write"))
        address = event.value if is_role else event.subject
        # Where anyone may set it, that is the flaw. A nominee, unlike an owner, can be named again.
        if address.kind != "input" or not (is_payout or (is_role and _is_own_role(survey, run, event))):
            continue
        if is_payout and any(address.key == key.key for one in run.of("write") for key in one.subject.keys):
            continue
        tested = next((fact for fact in event.facts if _tests(fact.term, address)), None)
        defence = Defence(tested.place, "the address is checked here") if tested else None
        yield Suspicion("missing-zero-check", event.site, "Nothing checks the address first.", defence)


def _is_own_role(survey: Survey, run: Run, write: Event) -> bool:
    return write.subject.text in survey.roles_in(run)


def _tests(fact: Term, address: Term) -> bool:
    return fact.holds(address) and not fact.uses("msg.value")
