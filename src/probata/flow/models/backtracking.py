"""How a regular expression's time can grow with its input, judged by its automaton's ambiguity."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import product
from operator import and_, or_
from re import _parser  # type: ignore[attr-defined]
from typing import Any, Literal, NamedTuple, TypeVar

from probata.core import limits

_SAMPLES = "".join(map(chr, range(128))) + "é٣\u2003€"
_CATEGORIES: dict[str, Callable[[str], bool]] = {
    "DIGIT": str.isdecimal,
    "SPACE": str.isspace,
    "WORD": lambda character: character.isalnum() or character == "_",
}
_UNROLLED = 8
"""A count with more choices than this is taken for a loop."""


class TooLargeError(Exception):
    """The pattern has more than `limits.PATTERN_STATES` states."""


class _Piece(NamedTuple):
    """The states in which a part of a pattern starts and ends, and the ways to each; and those past it."""

    first: Counter[int]
    last: Counter[int]
    empty: int


_NOTHING = _Piece(Counter(), Counter(), 1)


class Automaton:
    """A state is a place in the pattern that has just taken a character."""

    def __init__(self, items: Iterable[tuple[object, Any]], flags: int, alphabet: str) -> None:
        self._alphabet = alphabet
        self.everything = (1 << len(alphabet)) - 1
        self.takes: list[int] = []
        """For each state, its characters as bits."""
        self.follows: list[Counter[int]] = []
        """For each state, the number of ways to each next one."""
        self.at_end: set[int] = set()
        """The states that stand for the end of the text."""
        self.bounded: set[int] = set()
        """The states whose loop is really a count."""
        self.lookaheads: list[Automaton] = []
        self.final = set(self._sequence(items, flags).last)

    def _sequence(self, items: Iterable[tuple[object, Any]], flags: int) -> _Piece:
        return reduce(
            self._then, [self._item(str(code), argument, flags) for code, argument in items], _NOTHING
        )

    def _then(self, one: _Piece, other: _Piece) -> _Piece:
        self._link(one.last, other.first)
        return _Piece(
            one.first + _times(other.first, one.empty),
            other.last + _times(one.last, other.empty),
            min(2, one.empty * other.empty),
        )

    def _link(self, last: Counter[int], first: Counter[int]) -> None:
        for state, ways in last.items():
            self.follows[state] += _times(first, ways)

    def _item(self, code: str, argument: Any, flags: int) -> _Piece:
        if code == "SUBPATTERN":
            return self._sequence(argument[3], (flags | argument[1]) & ~argument[2])
        if code == "BRANCH":
            first, last, empty = zip(*[self._sequence(branch, flags) for branch in argument[1]], strict=True)
            return _Piece(sum(first, Counter()), sum(last, Counter()), sum(empty))
        if code in ("MAX_REPEAT", "MIN_REPEAT"):
            return self._repeat(argument[0], argument[1], argument[2], flags)
        if code in ("LITERAL", "NOT_LITERAL", "IN", "ANY"):
            return self._state(
                _taken(code, tuple(argument) if code == "IN" else argument, flags, self._alphabet)
            )
        if code in ("ASSERT", "ASSERT_NOT"):
            self.lookaheads.append(Automaton(argument[1], flags, self._alphabet))
        elif code == "AT" and str(argument).startswith("AT_END"):
            self.at_end.add(len(self.takes))
        # An assertion or an atomic group may well be what settles a choice, so it shares no character.
        return self._state(1 << (len(self._alphabet) + len(self.takes)))

    def _state(self, takes: int) -> _Piece:
        if len(self.takes) >= limits.PATTERN_STATES:
            raise TooLargeError
        only = Counter([len(self.takes)])
        self.takes.append(takes)
        self.follows.append(Counter())
        return _Piece(only, only, 0)

    def _repeat(self, least: int, most: int, body: Any, flags: int) -> _Piece:
        rest = _NOTHING
        if most - least > _UNROLLED:
            start = len(self.takes)
            rest = self._sequence(body, flags)
            self._link(rest.last, rest.first)
            if most < _parser.MAXREPEAT:
                self.bounded.update(range(start, len(self.takes)))
            rest = rest._replace(empty=int(not least or bool(rest.empty)))
            least -= 1
        else:
            for _ in range(most - least):
                rest = self._then(self._sequence(body, flags), rest)._replace(empty=1)
        for _ in range(min(least, limits.PATTERN_STATES) if body.getwidth()[1] else min(least, 1)):
            rest = self._then(self._sequence(body, flags), rest)
        return rest


def automaton_of(source: str) -> Automaton | None:
    """None for a pattern that is wrong, or too large."""
    # The flags are not seen. A pattern that is laid out over lines is all but surely a verbose one.
    flags = re.VERBOSE if re.search(r"\n[ \t]", source) else 0
    try:
        with warnings.catch_warnings(action="ignore"):
            parsed = _parser.parse(source, flags)
        return Automaton(parsed, parsed.state.flags, "".join(dict.fromkeys(_SAMPLES + source)))
    except (re.error, RecursionError, OverflowError, ValueError, TooLargeError):
        return None


def _times(states: Counter[int], factor: int) -> Counter[int]:
    return Counter({state: min(2, ways * factor) for state, ways in states.items() if factor})


@lru_cache(maxsize=4096)
def _taken(code: str, argument: Any, flags: int, alphabet: str) -> int:
    everything = (1 << len(alphabet)) - 1
    if code == "ANY":
        return everything if flags & re.DOTALL else everything & ~_taken("LITERAL", ord("\n"), 0, alphabet)
    members = [(str(kind), inner) for kind, inner in argument] if code == "IN" else [("LITERAL", argument)]
    forms = list(enumerate(alphabet))
    if flags & re.IGNORECASE:
        forms += [(at, sample.swapcase()[0]) for at, sample in forms]
    listed = sum({1 << at for kind, inner in members for at, form in forms if _is_member(kind, inner, form)})
    return everything & ~listed if code == "NOT_LITERAL" or members[0][0] == "NEGATE" else listed


def _is_member(kind: str, argument: Any, character: str) -> bool:
    if kind == "CATEGORY":
        return _CATEGORIES[str(argument).rpartition("_")[2]](character) != ("_NOT_" in str(argument))
    if kind == "RANGE":
        return bool(argument[0] <= ord(character) <= argument[1])
    return kind == "LITERAL" and ord(character) == argument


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
