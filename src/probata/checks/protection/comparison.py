"""Claims each check of access that a change removes or weakens. One that moves, or is renamed, is quiet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from probata.checks.protection.weakening import line_at, weakenings
from probata.core.claims import Breach, Claim
from probata.core.messages import Message, say, sentences
from probata.core.protection import Endpoint, Guard, Guarded, ListedGuard, Protection, Strength
from probata.core.report import Evidence
from probata.core.steps import Step
from probata.core.target import Target

RULE = "access-check-removed"
_NAMED_ROUTES = 4
_MARKED = say("the route must not be meant for everyone, as it is now marked")
_TRIED = say("No check as strong was added on the way to the same routes.")
_REMOVED = {
    Strength.LOGIN: say("The change removes a check that the user is signed in."),
    Strength.ROLE: say("The change removes a check of the user's role or permissions."),
    Strength.ADMINISTRATOR: say("The change removes a check that the user is an administrator."),
    Strength.OWNER: say("The change removes a check that the record is the user's own."),
}


class _Loss(NamedTuple):
    guard: Guard
    before: Guarded
    after: Guarded


def removed_checks(
    base: Sequence[Protection], head: Sequence[Protection], earlier: Target, later: Target
) -> Iterator[Claim]:
    """`earlier` has the files of the base, and `later` those of the head."""
    before, after = (
        {(it.path, it.function): it for one in side for it in one.functions} for side in (base, head)
    )
    endpoints = {name: it for one in head for it in one.endpoints for name in it.names}
    gained = [guard for key, now in after.items() for guard in _gained(now, before.get(key))]
    kept = [guard for now in after.values() for guard in now.guards if not guard.is_partial]
    told = set[Endpoint]()
    for key, then in before.items():
        now = after.get(key)
        if now is None or now.digest == then.digest or now.namesakes < then.namesakes:
            continue
        for guard in (one for one in _only_in(then, now) if _leaves_something_open(one, then, now)):
            still = (endpoints[name] for it in guard.endpoints for name in it.names if name in endpoints)
            exposed = list(dict.fromkeys(still))
            if guard.endpoints and not exposed:
                continue  # Its routes went with it.
            if found := _claim(_Loss(guard, then, now), exposed, gained, kept, earlier):
                told.update(exposed)
                yield found
    if not all(one.endpoints for one in gained if one.name):
        return  # A new guard may stand before any route.
    by_guard: dict[ListedGuard, list[Endpoint]] = {}
    for lost, route in weakenings(base, head, earlier, later):
        if route not in told:
            by_guard.setdefault(lost, []).append(route)
    yield from (_of_routes(lost, routes, earlier) for lost, routes in by_guard.items())


def _of_routes(lost: ListedGuard, exposed: list[Endpoint], earlier: Target) -> Claim:
    first = exposed[0]
    return Claim(
        rule=RULE,
        evidence=Evidence.MATCHED,
        path=first.path,
        line=first.line,
        end_line=first.line,
        function=first.handler,
        precondition=_MARKED
        if all(one.is_public for one in exposed)
        else _lack_of_stakes(lost.strength, exposed),
        detail=sentences(
            _REMOVED[lost.strength],
            say(
                "It was `{code}`, at {path}:{line}.",
                code=line_at(earlier, lost),
                path=earlier.shown(lost.path),
                line=lost.line,
            ),
            _stood_before(exposed),
        ),
        tried=_TRIED,
        identity=f"{lost.strength} {first.title}",
        breach=_breach(lost.strength, exposed),
    )


def _breach(lacks: Strength, exposed: list[Endpoint]) -> Breach:
    return Breach(lacks, tuple(Step(one.path, one.line) for one in exposed))


def _stood_before(exposed: list[Endpoint]) -> Message:
    titles, more = (
        ", ".join(f"`{one.title}`" for one in exposed[:_NAMED_ROUTES]),
        len(exposed) - _NAMED_ROUTES,
    )
    if more > 0:
        return say("It stood before {routes} and {n} more.", routes=titles, n=more)
    return say("It stood before {routes}.", routes=titles)


def _lack_of_stakes(strength: Strength, exposed: list[Endpoint]) -> Message | None:
    """To keep a route to a role says that what it does is private, whatever that is."""
    is_private = strength is not Strength.LOGIN and not all(one.shows_a_fixed_page for one in exposed)
    if is_private or any(one.effects for one in exposed):
        return None
    return say("the route must change data, or return some that is private")


def _key(guard: Guard) -> object:
    return guard.strength, guard.terms, guard.constants, guard.subject


def _only_in(one: Guarded, other: Guarded | None) -> Iterator[Guard]:
    theirs = Counter(map(_key, other.guards if other else ()))
    for guard in one.guards:
        theirs[_key(guard)] -= 1
        if theirs[_key(guard)] < 0:
            yield guard


def _gained(now: Guarded, then: Guarded | None) -> Iterator[Guard]:
    """A mention that was there before is no new guard, though the code behind it has changed."""
    known = {(one.name, one.subject, one.constants) for one in (then.guards if then else ()) if one.name}
    return (one for one in _only_in(now, then) if (one.name, one.subject, one.constants) not in known)


def _leaves_something_open(guard: Guard, then: Guarded, now: Guarded) -> bool:
    """What it was put on is still there, and it is not merely the code behind its name that changed."""
    if guard.name and now.mentions.get(guard.name, 0) >= then.mentions.get(guard.name, 0):
        same = [one for one in now.guards if (one.name, one.subject) == (guard.name, guard.subject)]
        is_elsewhere = any(one.name == guard.name for one in now.guards) and not same
        if not is_elsewhere and (not same or any(one.constants == guard.constants for one in same)):
            return False
    if not guard.subject:
        return True
    counts = [len(side.subjects.get(guard.subject, ())) for side in (then, now)]
    if guard.terms:
        return counts[1] >= counts[0]
    if now.mentions.get(guard.subject, 0) >= then.mentions.get(guard.subject, 0):
        return False  # No condition went, so the user is only no longer recognised in it.
    confined = [sum(_key(one) == _key(guard) for one in side.guards) for side in (then, now)]
    return counts[1] - confined[1] > counts[0] - confined[0]


def _stands_before(guard: Guard, endpoint: Endpoint | None) -> bool:
    """Where that is not known, it may."""
    return endpoint is None or not guard.endpoints or endpoint in guard.endpoints


def _replaces(new: Guard, old: Guard) -> bool:
    """It is the same check in another place or under another name, or another that demands as much."""
    if (new.terms, new.constants) == (old.terms, old.constants) and new.terms:
        return True
    if new.is_partial and not old.is_partial:
        return False
    is_narrower = bool(old.constants) and (new.name, new.terms) == (old.name, old.terms)
    has_lost_a_term = not new.name and not old.name and set(new.terms) < set(old.terms) and bool(new.terms)
    return new.strength.is_as_strong_as(old.strength) and not (is_narrower or has_lost_a_term)


def _claim(
    loss: _Loss, endpoints: list[Endpoint], gained: list[Guard], kept: list[Guard], earlier: Target
) -> Claim | None:
    guard, then, now = loss
    successors = [new for new in gained if _replaces(new, guard)]
    exposed = [one for one in endpoints if not any(_stands_before(new, one) for new in successors)]
    if not exposed and (endpoints or successors):
        return None
    lines = earlier.files[then.path].split("\n")
    code = lines[guard.line - 1].strip() if 0 < guard.line <= len(lines) else guard.name
    line = _place(guard, now, exposed)
    return Claim(
        rule=RULE,
        evidence=Evidence.MATCHED,
        path=now.path,
        line=line,
        end_line=line,
        function=None if now.function == "<module>" else now.function,
        precondition=_doubt(loss, exposed, gained, kept),
        detail=sentences(
            _REMOVED[guard.strength],
            say("Line {line} was `{code}`.", line=guard.line, code=code),
            *[_stood_before(exposed)] * bool(exposed),
        ),
        tried=_TRIED,
        identity=" ".join((guard.strength, guard.subject, *guard.terms, *guard.constants)),
        breach=_breach(guard.strength, exposed),
    )


def _place(guard: Guard, now: Guarded, exposed: list[Endpoint]) -> int:
    """What it was put on. At a file's top level, a route that is left open says more than line 1."""
    if lines := now.subjects.get(guard.subject):
        return min(lines, key=lambda line: abs(line - guard.line))
    here = (one.line for one in exposed if one.path == now.path and now.function == "<module>")
    return next(here, now.line)


def _doubt(loss: _Loss, exposed: list[Endpoint], gained: list[Guard], kept: list[Guard]) -> Message | None:
    guard, then, now = loss
    if len(now.opened) > len(then.opened):
        return _MARKED
    if not exposed:
        return say("a route must depend on the check, and none was found")
    if not guard.is_sure:
        return say("the check must have been about the user, and the code that it guarded must remain")
    if lack := _lack_of_stakes(guard.strength, exposed):
        return lack
    rivals = (new for new in gained if new.strength is not Strength.LOGIN or guard.strength is Strength.LOGIN)
    if any(_covers(new, exposed) for new in rivals):
        return say("the check that takes its place must let more users through")
    if guard.strength is Strength.LOGIN and any(one.is_sure and _covers(one, exposed) for one in kept):
        return say("the route's other checks must let a stranger through")
    return None


def _covers(guard: Guard, exposed: list[Endpoint]) -> bool:
    return all(one in guard.endpoints for one in exposed)
