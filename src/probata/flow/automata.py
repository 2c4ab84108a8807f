"""A regular expression as an automaton that keeps every way in which a backtracking matcher could go."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from re import _parser  # type: ignore[attr-defined]
from typing import Any, NamedTuple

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
