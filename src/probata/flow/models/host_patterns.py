"""Whether every URL that a regular expression admits names a host under a domain that it spells out."""

import re
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any

from probata.core import lazy

_LABELS = "\0"
"""Stands for text that can hold only what a host's name does."""
_ANYTHING = "\1"
_END = "\2"
_MOST_OUTLINES = 64
"""Each optional part doubles them. A pattern with more is not judged."""

_IN_A_NAME = lazy.pattern(r"[\w.-]+", re.ASCII)
_NAME = r"[a-z0-9_-]+"
_FIXED = lazy.pattern(
    rf"https?://(?:{_NAME}(?:\.{_NAME})*|[\w.{_LABELS}-]*(?:\.{_NAME}){{2,}})(?::[\d{_LABELS}]+)?[/?#{_END}]",
    re.IGNORECASE,
)
_PAST_THE_HOST = lazy.pattern(rf"://.*[/?#]|[{_ANYTHING}{_END}]")
_REPEATS = ("MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT")


@lru_cache(maxsize=1024)
def fixes_the_host(source: str, *, whole: bool) -> bool:
    """For a match from the start of the text; with `whole`, one that must also reach its end."""
    if "http" not in source.lower():
        return False
    try:
        with warnings.catch_warnings(action="ignore"):
            parsed = _parser.parse(re.sub(r"\\.", lambda found: found[0].replace("z", "Z"), source))
        if parsed.state.flags & re.MULTILINE:
            return False
        outlines = _continued({""}, parsed)
    except (re.error, RecursionError, OverflowError):
        return False
    return all(_FIXED.match(outline + _END * whole) for outline in outlines)


def _continued(outlines: set[str], items: Iterable[tuple[object, Any]]) -> set[str]:
    """The forms that a match can start with, each as far as the end of its host."""
    for code, argument in items:
        done = set(filter(_PAST_THE_HOST.search, outlines))
        if done == outlines:
            break
        outlines = done.union(*_ways(outlines - done, str(code), argument))
        if len(outlines) > _MOST_OUTLINES:
            return {_ANYTHING}
    return outlines


def _ways(outlines: set[str], code: str, argument: Any) -> Iterator[set[str]]:
    if code == "BRANCH":
        yield from (_continued(outlines, branch) for branch in argument[1])
    elif code == "SUBPATTERN":
        yield _continued(outlines, argument[-1])
    elif code in _REPEATS:
        least, most, inner = argument
        if not least:
            yield outlines
        if most <= 1:
            yield _continued(outlines, inner)
            return
        # Only the last turn is spelled out.
        turns = _continued({""}, inner)
        is_a_name = all(_IN_A_NAME.fullmatch(turn.replace(_LABELS, "a")) for turn in turns)
        yield {
            outline + (_LABELS + turn if is_a_name else _ANYTHING) for outline in outlines for turn in turns
        }
    else:
        yield {outline + form for outline in outlines for form in _forms(code, argument)}


def _forms(code: str, argument: Any) -> set[str]:
    if code == "LITERAL":
        return {chr(argument) if argument > ord(_END) else _ANYTHING}
    if code == "AT":
        return {_END if str(argument).startswith("AT_END") else ""}
    if code == "IN":
        return {form for member, value in argument for form in _forms(str(member), value)}
    if code == "RANGE":
        low, high = argument
        is_plain = high < 128 and _IN_A_NAME.fullmatch("".join(map(chr, range(low, high + 1))))
        return {_LABELS if is_plain else _ANYTHING}
    if code == "CATEGORY" and str(argument) in ("CATEGORY_WORD", "CATEGORY_DIGIT"):
        return {_LABELS}
    return {"" if code in ("ASSERT", "ASSERT_NOT") else _ANYTHING}
