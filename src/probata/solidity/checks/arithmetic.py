"""Arithmetic on a caller's number that can wrap round: anywhere before 0.8, and in `unchecked` since."""

from collections.abc import Iterator

from probata.core.messages import say
from probata.solidity.checks.suspicion import Defence, Suspicion, guarded, own_place
from probata.solidity.source.events import Event, Fact, Place, Run
from probata.solidity.source.logic import compared, conjuncts
from probata.solidity.source.survey import Survey
from probata.solidity.source.terms import CALLER, Term

_TRIED = say("Nothing bounds its operands before it, or checks its result after it.")


def check(survey: Survey) -> Iterator[Suspicion]:
    for run in survey.runs:
        blamed: set[str] = set()
        for event in run.of("sum") if not run.entry.only_reads else ():
            free = [one for one in event.arguments if _free_inputs(one)]
            inputs = {name for one in free for name in _free_inputs(one)}
            # What goes wrong further on with the same number is mended by the same check.
            if not free or inputs <= blamed or _is_deliberate(survey, run, event):
                continue
            defence = _bounded(survey, run, event, free) or guarded(survey, run, event)
            blamed |= set() if defence else inputs
            place = own_place(survey, event) if _in_library(survey, event) else event.place
            if not defence or place == event.place:
                yield Suspicion("integer-overflow", place, _TRIED, defence)


def _in_library(survey: Survey, event: Event) -> bool:
    return event.place.function.partition(".")[0] not in (one.name for one in survey.lineage.order)


def _is_deliberate(survey: Survey, run: Run, event: Event) -> bool:
    """Whoever writes `unchecked` has a reason. It is doubted only if the result is kept, paid or tested."""
    if survey.lineage.wraps:
        return False
    later = run.events[event.number + 1 :]
    is_stored = bool(later) and later[0].kind == "write" and later[0].subject.key == event.arguments[0].key
    uses = (one.subject if one.kind == "require" else one.value for one in later)
    # The lesser of the two, say, taken from the greater.
    is_clamped = (
        event.how == "-"
        and event.arguments[1].kind != "input"
        and event.arguments[1].holds(event.arguments[0])
    )
    is_used = is_stored or any(one.holds(event.subject) for one in uses)
    return _in_library(survey, event) or is_clamped or not is_used


def _moved(run: Run, event: Event, free: list[Term]) -> Fact | None:
    """An amount that a total has room for, or that has come out of an account, on one way here at least."""
    keys = {one.key for one in free}
    for other in run.events[: event.number]:
        is_same = other.kind in ("checked", "sum") and keys <= {one.key for one in other.arguments[1:]}
        is_total = other.kind == "checked" and other.arguments[0].variable and other.how in ("+", "-")
        is_covered = other.how == "-" and is_same and _at_most(other.facts, *other.arguments[::-1])
        if is_same and event.follows(other) and (is_total or is_covered):
            return Fact(other.subject, other.place)
    return None


def _free_inputs(value: Term) -> set[str]:
    """The inputs that can make it as large as the caller likes, as opposed to those that only pick it."""
    if value.kind == "input":
        return {value.text}
    if value.kind == "index":
        return _free_inputs(value.parts[0])
    if value.kind == "member":
        return set() if value.text in ("length", "balance") else _free_inputs(value.parts[0])
    if value.kind in ("mix", "choice") or (
        value.kind == "binary" and value.text in ("+", "-", "*", "<<", "**")
    ):
        return {name for part in value.parts[value.kind == "choice" :] for name in _free_inputs(part)}
    return set()


def _bounded(survey: Survey, run: Run, event: Event, free: list[Term]) -> Defence | None:
    if place := _checked_after(run, event):
        return Defence(place, say("the result is checked here"))
    left, right = event.arguments
    if event.how == "-":
        found = _at_most(event.facts, right, left)
        # A total is no less than any one of the accounts that it sums.
        if not found and not (left.variable in survey.ledgers and left.keys) and not _free_inputs(left):
            found = _ceiling(event.facts, right) or _moved(run, event, free)
        is_account = any(key.key == CALLER.key or run.takes_address(key) for key in left.keys)
        if not found and left.keys and not is_account:
            found = _moved(run, event, free)
        if not found and not right.sources:
            found = next((fact for fact in event.facts if fact.term.holds(left)), None)
    else:
        ceilings = [_ceiling(event.facts, one) for one in free]
        found = ceilings[0] if all(ceilings) else _backed(run, event, free)
        found = found or (_moved(run, event, free) if event.how == "+" else None)
    return Defence(found.place, say("this check bounds the operand")) if found else None


def _at_most(facts: tuple[Fact, ...], low: Term, high: Term) -> Fact | None:
    for fact in facts:
        for one, other in compared(fact.term, "<", "<=", "=="):
            is_part = one.key == low.key or (one.text in ("+", "*") and one.holds(low))
            if is_part and other.key == high.key:
                return fact
    return None


def _ceiling(facts: tuple[Fact, ...], value: Term) -> Fact | None:
    """A fact that holds it below something that the caller cannot raise at will."""
    for fact in facts:
        for low, high in compared(fact.term, "<", "<=", "=="):
            if low.key == value.key and not _free_inputs(high):
                return fact
    inner = [_ceiling(facts, part) for part in value.parts if _free_inputs(part)]
    return inner[0] if value.kind in ("binary", "mix") and inner and all(inner) else None


def _backed(run: Run, event: Event, free: list[Term]) -> Fact | None:
    """An amount that another contract must really move, or that a check further on bounds."""
    for other in run.of("call"):
        passed = {one.key for one in other.arguments}
        if other.how == "method" and other.subject.variable and all(one.key in passed for one in free):
            return Fact(other.subject, other.place)
    last = run.events[-1]
    ceilings = [_ceiling(last.facts, one) for one in free] if last.follows(event) else [None]
    return ceilings[0] if all(ceilings) else None


def _checked_after(run: Run, event: Event) -> Place | None:
    """`c >= a` for a sum, `c <= a` for a difference, and `c / a == b` for a product."""
    result, operands = event.subject, {one.key for one in event.arguments}
    stored = {result.key} | {
        one.subject.key for one in run.of("write") if one.number == event.number + 1 and one.how != "push"
    }
    for test in run.of("require", "branch"):
        names = stored if test.follows(event) else {result.key}
        for part in test.subject.walk():
            if event.how == "*" and part.text == "/" and part.parts[0].key in names:
                if part.parts[1].key in operands:
                    return test.place
            elif (
                part.text == "/" and event.how == "*" and part.parts[1].key in operands and "max" in part.key
            ):
                return test.place
            elif event.how != "*" and part.kind == "binary":
                for sides in compared(conjuncts(part)[0], "<", "<="):
                    for one, other in (sides, sides[::-1]):
                        is_operand = (
                            other.key in operands if event.how == "+" else other.key == event.arguments[0].key
                        )
                        if one.key in names and is_operand and one.key != other.key:
                            return test.place
    return None
