"""What is known at the point that a reading has reached, and the events so far."""

from dataclasses import dataclass, field
from typing import Any

from probata.solidity.source.events import Event, Fact, Place
from probata.solidity.source.logic import conjuncts, joined
from probata.solidity.source.model import Function, Variable
from probata.solidity.source.terms import Term, mixed


@dataclass(frozen=True)
class Point:
    facts: tuple[Fact, ...]
    before: int
    values: dict[str, Term]


@dataclass
class Frame:
    """One function or modifier that is being read."""

    function: Function
    values: dict[str, Term]
    declared: dict[str, Variable]
    exits: list[tuple[Point, Term]] = field(default_factory=list)
    """Where it returns, and what."""
    is_unchecked: bool = False


class Course:
    def __init__(self, entry: Function) -> None:
        self.events: list[Event] = []
        self.facts: tuple[Fact, ...] = ()
        self.before = 0
        self.place = self.site = Place(entry.path, entry.line, entry.line, entry.title)
        self.loops = 0

    def note(self, kind: Any, **fields: Any) -> Event:
        event = Event(
            kind=kind,
            number=len(self.events),
            before=self.before,
            facts=self.facts,
            place=self.place,
            site=self.site,
            in_loop=self.loops > 0,
            **fields,
        )
        self.events.append(event)
        self.before |= 1 << event.number
        return event

    def assume(self, condition: Term, truth: bool = True) -> None:
        self.facts += tuple(Fact(one, self.place) for one in conjuncts(condition, truth))

    def point(self, frame: Frame) -> Point:
        return Point(self.facts, self.before, dict(frame.values))

    def resume(self, frame: Frame, *points: Point) -> None:
        """Goes on from any one of these."""
        first, *others = points
        self.facts, self.before, frame.values = first.facts, first.before, dict(first.values)
        for other in others:
            shared = {fact.term.key for fact in other.facts}
            own = self.facts
            self.facts = tuple(fact for fact in own if fact.term.key in shared)
            self.facts += _either(own, other.facts, {fact.term.key for fact in self.facts})
            self.before |= other.before
            for name, value in other.values.items():
                frame.values[name] = mixed(frame.values.get(name, value), value)


def _either(first: tuple[Fact, ...], second: tuple[Fact, ...], shared: set[str]) -> tuple[Fact, ...]:
    """What is left of a check on the caller that only one of two ways makes."""
    ways = [[fact for fact in facts if fact.term.key not in shared] for facts in (first, second)]
    check = next((fact for way in ways for fact in way if fact.term.uses("msg.sender")), None)
    if not check or not all(ways):
        return ()
    return (Fact(joined("||", (joined("&&", (fact.term for fact in way)) for way in ways)), check.place),)
