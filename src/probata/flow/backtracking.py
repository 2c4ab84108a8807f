"""How the time that a regular expression takes can grow with its input, judged by its ambiguity alone.

It is exponential if one text leads from a state back to it in two ways. It gains a power for each pair of
loops that one text can go round, lead between, and go round again. Either matters only where the match can
still fail, since a matcher stops at its first success.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import product
from operator import and_, or_
from typing import Literal, TypeVar

from probata.core import limits
from probata.flow.automata import Automaton, TooLargeError, automaton_of

Growth = Literal["exponential", "polynomial"]

_BAD_DEGREE = 3
"""Nearly every pattern with two loops in a row is quadratic, and few of them do harm."""

_Node = TypeVar("_Node", bound=Hashable)


@lru_cache(maxsize=1024)
def growth(source: str, *, whole: bool) -> Growth | None:
    """With `whole`, the match must reach the end of the text."""
    automaton = automaton_of(source)
    if automaton is None:
        return None
    try:
        parts = [
            _Loops(automaton, whole=whole),
            *(_Loops(inner, whole=False) for inner in automaton.lookaheads),
        ]
        if any(part.is_exponential() for part in parts):
            return "exponential"
        return "polynomial" if any(part.degree() >= _BAD_DEGREE for part in parts) else None
    except TooLargeError:
        return None


class _Loops:
    """The loops that an automaton can go round while it may yet fail."""

    def __init__(self, automaton: Automaton, *, whole: bool) -> None:
        self._automaton = automaton
        self._steps = 0
        sure = _sure_to_match(automaton, whole=whole)
        self._next = {
            state: [later for later in follows if later not in sure]
            for state, follows in enumerate(automaton.follows)
            if state not in sure
        }
        self._after = {state: _reached(state, self._next.__getitem__) for state in self._next}
        self._loop_of = {
            state: frozenset(other for other in after if state in self._after[other])
            for state, after in self._after.items()
            if state in after
        }

    def is_exponential(self) -> bool:
        for state, loop in self._loop_of.items():
            if any(self._automaton.follows[state][later] > 1 for later in loop):
                return True
            # Two ways part at this state. They must meet again, without leaving the loop.
            parted = [pair for pair in self._together((state, state), loop, loop) if pair[0] < pair[1]]
            for pair in parted:
                if any(one == other for one, other in self._onward(pair, loop, loop)):
                    return True
        return False

    def degree(self) -> int:
        loops = {loop for loop in self._loop_of.values() if not loop <= self._automaton.bounded}

        @cache
        def from_here(loop: frozenset[int]) -> int:
            later = (other for other in loops if other != loop and other <= self._after[min(loop)])
            return 1 + max((from_here(other) for other in later if self._share(loop, other)), default=0)

        return max(map(from_here, sorted(loops, key=min))) if len(loops) >= _BAD_DEGREE else 0

    def _share(self, one: frozenset[int], other: frozenset[int]) -> bool:
        anywhere = frozenset(self._next)
        return any(
            (start, end, end) in self._onward((start, start, end), one, anywhere, other)
            for start, end in product(sorted(one), sorted(other))
        )

    def _onward(self, states: tuple[int, ...], *within: frozenset[int]) -> set[tuple[int, ...]]:
        return _reached(states, lambda now: self._together(now, *within))

    def _together(self, states: tuple[int, ...], *within: frozenset[int]) -> Iterator[tuple[int, ...]]:
        """Where one character can lead all of these states at once."""
        choices = [
            [later for later in self._next[state] if later in allowed]
            for state, allowed in zip(states, within, strict=True)
        ]
        for later in product(*choices):
            self._steps += 1
            if self._steps > limits.PATTERN_STEPS:
                raise TooLargeError
            if reduce(and_, [self._automaton.takes[state] for state in later]):
                yield later


def _sure_to_match(automaton: Automaton, *, whole: bool) -> set[int]:
    """The states from which no further text can make the match fail."""
    done = set() if whole else automaton.final
    ends = automaton.at_end & automaton.final
    sure = automaton.final | {state for state, later in enumerate(automaton.follows) if ends & later.keys()}

    def takes_anything(state: int) -> bool:
        taken = reduce(
            or_, [automaton.takes[later] for later in automaton.follows[state] if later in sure], 0
        )
        return taken & automaton.everything == automaton.everything

    while unsure := {state for state in sure - done if not takes_anything(state)}:
        sure -= unsure
    return sure


def _reached(start: _Node, onward: Callable[[_Node], Iterable[_Node]]) -> set[_Node]:
    """In one step or more."""
    seen: set[_Node] = set()
    pending = [start]
    while pending:
        fresh = set(onward(pending.pop())) - seen
        seen |= fresh
        pending += fresh
    return seen
