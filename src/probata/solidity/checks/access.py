"""What only a trusted account should be able to do, and anyone can."""

from collections.abc import Iterator

from probata.core.messages import say
from probata.solidity.checks.suspicion import NO_GUARD, Defence, Suspicion, guarded, is_chosen
from probata.solidity.checks.takings import RULE, is_earned, takings
from probata.solidity.source.events import Event, Run
from probata.solidity.source.logic import compared
from probata.solidity.source.survey import Survey
from probata.solidity.source.terms import CALLER, Term

_FIRST = say("it must be left uninitialised, as the code behind a proxy often is")


def check(survey: Survey) -> Iterator[Suspicion]:
    trusted = survey.trusted
    for run in survey.runs:
        found = [*_appointments(survey, run, trusted), *_destruction(survey, run), *takings(survey, run)]
        # One missing modifier is one flaw, however much lies behind it.
        yield from [one for one in found if not one.defence][:1] or found[:1]


def _appointments(survey: Survey, run: Run, trusted: set[str]) -> Iterator[Suspicion]:
    for write in run.of("write"):
        name = write.subject.variable
        if not name or name not in trusted or not _appoints(survey, write):
            continue
        defence = guarded(survey, run, write)
        if not defence and is_earned(run, write):
            continue
        once = _once(run, write)
        rule = "open-initializer" if not defence and _is_first_writer(survey, run, name) else RULE
        detail, precondition = say("Anyone can set `{name}`.", name=name), None
        if once and not defence and _is_exposed_library(survey, name):
            precondition = _FIRST
        yield Suspicion(
            rule, write.site, NO_GUARD, defence or (None if precondition else once), detail, precondition
        )


def _is_first_writer(survey: Survey, run: Run, name: str) -> bool:
    """Nothing else gives the role its first holder: no constructor, and no one in another role."""
    granting = (survey.roles_in(other) - {name} for other, _ in survey.writes(name) if other is not run)
    return not survey.is_set_at_birth(name) and not any(granting)


def _appoints(survey: Survey, write: Event) -> bool:
    keys = write.subject.keys
    if write.value.is_zero or write.value.text == "false":
        return False
    if not keys:
        return is_chosen(write.value)
    if is_chosen(write.value) and write.value.kind in ("global", "call") and keys[-1].key != CALLER.key:
        # An item's holder, as in `holder[id] = msg.sender`.
        return False
    if len(keys) > 1 and any(key.key == CALLER.key for key in keys[:-1]):
        return False
    name = write.subject.variable or ""
    is_sole = all(other.site == write.site or survey.guard(other, run) for run, other in survey.writes(name))
    is_for_another = keys[-1].key != CALLER.key and not write.value.names("input")
    return is_chosen(keys[-1]) and (survey.is_granted(name) or (is_sole and is_for_another))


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
            return Defence(fact.place, say("this check lets it happen only once, or only when it is due"))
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
        if due and not defence and not is_chosen(event.subject) and not due.term.uses("msg.sender"):
            defence = Defence(due.place, say("this check lets it happen only once, or only when it is due"))
        yield Suspicion("open-selfdestruct", event.place, NO_GUARD, defence)
