"""What a regular expression in the audited code lets through. It is parsed, and never run."""

import re
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any, NamedTuple

from probata.core import lazy
from probata.core.marks import LETTERS, SPECIAL

_ALL = SPECIAL | {LETTERS}
_SPACE = frozenset("\t\n\r ")
_CATEGORIES = {
    "CATEGORY_DIGIT": frozenset[str](),
    "CATEGORY_WORD": frozenset(LETTERS),
    "CATEGORY_SPACE": _SPACE,
    "CATEGORY_NOT_SPACE": _ALL - _SPACE,
    "CATEGORY_NOT_WORD": SPECIAL,
}
_REPEATS = ("MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT")
_OTHER_DIALECTS = lazy.pattern(
    r"\\p\{(?:(?P<w>Alnum|Alpha|Lower|Upper|XDigit|IsAlphabetic|L[lu]?)|(?P<d>Digit|Nd?)|(?P<s>Space))\}"
    r"|(?P<Z>\\z)|\(\?<\w+>|\\."
)

_Items = list[tuple[str, Any]]


class Pattern(NamedTuple):
    excludes: tuple[str, ...]
    """The special characters that no match holds."""
    anchored_at_start: bool
    anchored_at_end: bool
    literal_start: str
    follows_the_start: frozenset[str]
    """The special characters that may come next."""
    finds: frozenset[str]
    """Strings in which a search is sure to find a match, wherever they stand."""
    groups: tuple[tuple[int | str, tuple[str, ...]], ...]
    """Each group's number or name, with the special characters that it never holds."""


@lru_cache(maxsize=1024)
def analyse(source: str) -> Pattern | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            parsed = _parser.parse(_OTHER_DIALECTS.sub(_respelled, source))
        items = _items(parsed)
        by_line = bool(parsed.state.flags & re.MULTILINE)
        groups = {number: tuple(sorted(_ALL - _admits(inner))) for number, inner in _groups(items)}
        named = {name: groups[number] for name, number in parsed.state.groupdict.items() if number in groups}
        return Pattern(
            tuple(sorted(_ALL - _admits(items))),
            not by_line and _is_anchored(items, 0, "AT_BEGINNING"),
            not by_line and _is_anchored(items, -1, "AT_END"),
            _literal_start(items),
            _after_the_literals(items),
            _finds(items) - {LETTERS},
            (*groups.items(), *named.items()),
        )
    except (re.error, RecursionError, OverflowError):
        return None


def _respelled(found: re.Match[str]) -> str:
    """What other languages write, in a form that admits the same special characters."""
    if found.lastgroup:
        return f"\\{found.lastgroup}"
    return "(" if found[0].startswith("(") else found[0]


def _items(parsed: Iterable[tuple[object, Any]]) -> _Items:
    return [(str(code), argument) for code, argument in parsed]


def _inner(code: str, argument: Any) -> list[_Items]:
    """The alternatives inside a group or a repetition."""
    if code == "BRANCH":
        return [_items(branch) for branch in argument[1]]
    if code == "SUBPATTERN" or code in _REPEATS:
        return [_items(argument[-1])]
    return [_items(argument)] if code == "ATOMIC_GROUP" else []


def _groups(items: _Items) -> Iterator[tuple[int, _Items]]:
    for code, argument in items:
        for inner in [_items(argument[1])] if code == "ASSERT" else _inner(code, argument):
            if code == "SUBPATTERN" and argument[0]:
                yield argument[0], inner
            yield from _groups(inner)


def _admits(items: _Items) -> frozenset[str]:
    admitted = frozenset[str]()
    for code, argument in items:
        if inner := _inner(code, argument):
            admitted = admitted.union(*map(_admits, inner))
        elif code not in ("AT", "ASSERT", "ASSERT_NOT"):
            admitted |= _characters(code, argument)
    return admitted


def _characters(code: str, argument: Any) -> frozenset[str]:
    if code == "LITERAL":
        return frozenset(LETTERS) if chr(argument).isalpha() else SPECIAL & {chr(argument)}
    if code == "NOT_LITERAL":
        return SPECIAL - {chr(argument)} | {LETTERS}
    if code == "RANGE":
        within = frozenset(special for special in SPECIAL if argument[0] <= ord(special) <= argument[1])
        return within | {LETTERS} if argument[1] >= ord("A") else within
    if code == "CATEGORY":
        return _CATEGORIES.get(str(argument), _ALL)
    if code != "IN":
        return _ALL
    members = _items(argument)
    listed = frozenset[str]().union(*(_characters(*member) for member in members if member[0] != "NEGATE"))
    return SPECIAL - listed | {LETTERS} if members[0][0] == "NEGATE" else listed


def _is_anchored(items: _Items, end: int, anchor: str) -> bool:
    if not items:
        return False
    code, argument = items[end]
    if code in ("BRANCH", "SUBPATTERN"):
        return all(_is_anchored(inner, end, anchor) for inner in _inner(code, argument))
    return code == "AT" and str(argument).startswith(anchor)


def _literal_start(items: _Items) -> str:
    text = ""
    for code, argument in items:
        if code == "LITERAL":
            text += chr(argument)
        elif code in _REPEATS and argument[:2] == (0, 1) and text == "http":
            continue  # `https?`
        elif code != "AT":
            break
    return text


def _after_the_literals(items: _Items) -> frozenset[str]:
    rest = [item for item in items if item[0] not in ("AT", "LITERAL")]
    for code, argument in rest[:1]:
        if code == "IN" or (code in _REPEATS and argument[0] > 0 and argument[2].getwidth()[0] > 0):
            return _admits([(code, argument)])
    return _ALL


def _finds(items: _Items) -> frozenset[str]:
    if len(items) != 1:
        literal = all(code == "LITERAL" for code, _ in items)
        return frozenset([_literal_start(items)] if literal and items else [])
    code, argument = items[0]
    if code in _REPEATS and argument[0] > 1:
        return frozenset()
    if inner := _inner(code, argument):
        return frozenset[str]().union(*map(_finds, inner))
    return _characters(code, argument) if code in ("LITERAL", "NOT_LITERAL", "IN") else frozenset()
