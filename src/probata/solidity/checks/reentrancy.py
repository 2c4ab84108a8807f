"""A call that hands over control while what it rests on is still to be updated."""

from collections.abc import Iterator

from probata.core.messages import say, sentences
from probata.solidity.checks.suspicion import Defence, Suspicion, is_chosen, own_place
from probata.solidity.source.events import Event, Run
from probata.solidity.source.survey import UNSEEN_LOCK, Survey
from probata.solidity.source.terms import CALLER, Term

_TRIED = say("No lock covers it, and the state is not written before the call.")
_HOOK = say("the contract that is called must pass control on, as a token with hooks does")


def check(survey: Survey) -> Iterator[Suspicion]:
    for run in survey.runs:
        found = [one for call in run.of("call") if (one := _suspicion(survey, run, call))]
        standing = [one for one in found if not one.defence]
        yield from sorted(standing, key=lambda one: bool(one.precondition))[:1] or found


def _suspicion(survey: Survey, run: Run, call: Event) -> Suspicion | None:
    is_callers = is_chosen(call.subject)
    if call.how not in ("call", "method") or call.subject.text == "this":
        return None
    if not (is_callers or call.pays or any(one.key == CALLER.key for one in call.arguments[:1])):
        return None
    locks = _locks(run, call)
    relied_on = _relied_on(call) - locks.keys()
    writes = [one for one in run.of("write") if _slot(one.subject) in relied_on]
    late = [one for one in writes if one.follows(call) and not _is_settled(one, writes, call)]
    late = late or _late_debits(survey, run, call)
    place = own_place(survey, call)
    if not late:
        early = next((one for one in writes if call.follows(one)), None)
        defence = early and Defence(early.place, say("the state is written here, before the call"))
        return Suspicion("reentrancy", place, _TRIED, defence) if defence and call.pays else None

    names = {name for one in late if (name := one.subject.variable)}
    detail, defence = say("`{name}` is written only after the call.", name=late[0].subject.variable), None
    if locks and (door := _unlocked(survey, run, names, set(locks))):
        gap = say("The lock does not cover `{name}`, which uses it too.", name=door.entry.name)
        detail = sentences(detail, gap)
    elif locks:
        defence = next(iter(locks.values()))
    if fact := _privilege(survey, run, call):
        defence = fact
    is_direct = is_callers or (call.pays and call.how == "call")
    return Suspicion("reentrancy", place, _TRIED, defence, detail, None if is_direct else _HOOK)


def _slot(place: Term) -> str:
    """A variable, and the field of it if it has any."""
    return (
        f"{place.variable}.{place.text}"
        if place.kind == "member" and place.text != "length"
        else place.variable or ""
    )


def _slots(value: Term) -> Iterator[str]:
    if value.variable:
        yield from (_slot(value), value.variable)
    for part in value.keys if value.variable else value.parts:
        yield from _slots(part)


def _relied_on(call: Event) -> set[str]:
    return {
        slot
        for one in (*(fact.term for fact in call.facts), call.value, *call.arguments)
        for slot in _slots(one)
    }


def _is_settled(write: Event, writes: list[Event], call: Event) -> bool:
    """It only undoes an earlier write, or adds to a total that nothing was paid from."""
    is_undoing = any(call.follows(one) and one.subject.key == write.subject.key for one in writes)
    has_failed = any(
        fact.term.text == "!" and str(call.number) in fact.term.names("result") for fact in write.facts
    )
    return has_failed or (is_undoing and write.how != "-=")


def _late_debits(survey: Survey, run: Run, call: Event) -> list[Event]:
    """A debit of the caller's account that follows a payment, though nothing before the call has read it."""
    return [
        one
        for one in (run.of("write") if call.pays else ())
        if one.follows(call)
        and one.subject.variable in survey.ledgers
        and (one.how == "-=" or one.value.is_zero)
        and any(key.key == call.subject.key for key in one.subject.keys)
    ]


def _locks(run: Run, call: Event) -> dict[str, Defence]:
    """Each flag that is tested, then set before the call and set again after it."""
    locks, note = {}, say("this lock turns away a call that comes back in")
    flags = [one for one in run.of("write") if one.how == "=" and not one.value.names("input")]
    for fact in call.facts:
        if (
            UNSEEN_LOCK.match(fact.term.called)
            or "yul:tload" in fact.term.key
            or "yul:sload" in fact.term.key
        ):
            locks[fact.term.key] = Defence(fact.place, note)
        for name in fact.term.names("state"):
            own = [one for one in flags if one.subject.variable == name]
            first = next((one for one in own if call.follows(one)), None)
            if first and any(one.follows(call) and one.value.key != first.value.key for one in own):
                locks[name] = Defence(fact.place, note)
    # Some locks count the calls that have begun, and check the count at the end.
    for end in (
        one for one in run.of("require") if one.follows(call) and one.place.function != run.entry.title
    ):
        for write in run.of("write"):
            if call.follows(write) and write.how == "+=" and end.subject.holds(write.subject):
                locks[write.subject.variable or ""] = Defence(end.place, note)
    return locks


def _unlocked(survey: Survey, run: Run, names: set[str], locks: set[str]) -> Run | None:
    """Another way in that spends from the same variable."""
    for other, write in survey.writes():
        spends = write.subject.variable in names & survey.ledgers and (
            write.how == "-=" or write.value.is_zero
        )
        tested = {name for fact in write.facts for name in (fact.term.key, *fact.term.names("state"))}
        if other is not run and spends and not tested & locks and not survey.guard(write, other):
            return other
    return None


def _privilege(survey: Survey, run: Run, call: Event) -> Defence | None:
    """Only one fixed account's: a member, or the holder of an item, may well be the attacker."""
    for fact in call.facts:
        roles = survey.authority(fact.term, run, CALLER)
        is_unseen = fact.term.kind == "call" and survey.authority(fact.term, run) is not None
        is_single = roles is not None and not any(one.keys for one in fact.term.walk())
        is_granted = bool(roles) and all(
            survey.guard(write, other) for name in roles or () for other, write in survey.writes(name)
        )
        if is_unseen or is_single or (is_granted and not is_chosen(call.subject)):
            return Defence(fact.place, say("only a trusted caller gets past this check"))
    return None
