"""Compares values, flows and summaries by what they hold. Their own equality is identity."""

from itertools import compress
from operator import is_not
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from probata.flow.domain.summary import Summary
from probata.flow.domain.values import NOTHING, UNKNOWN, Value

_SINGLES = (UNKNOWN, NOTHING)


def alike(one: object, other: object) -> bool:
    """Whether no frame could tell them apart. Order counts, and 1 is not True."""
    pending: list[tuple[Any, Any]] = [] if one is other else [(one, other)]
    seen: set[tuple[int, int]] = set()
    while pending:
        one, other = pending.pop()
        if type(one) is not type(other) or (type(one) is Value and (one in _SINGLES or other in _SINGLES)):
            return False
        if isinstance(one, Struct | tuple | list | dict):
            # A trail may take one stretch a great many times.
            if (pair := (id(one), id(other))) not in seen:
                seen.add(pair)
                mine, theirs = _parts(one), _parts(other)
                if len(mine) != len(theirs):
                    return False
                pending += compress(zip(mine, theirs, strict=True), map(is_not, mine, theirs))
        elif one != other:
            return False
    return True


def _parts(whole: Struct | tuple[object, ...] | list[object] | dict[object, object]) -> tuple[object, ...]:
    if isinstance(whole, Summary):
        return tuple([part for part in astuple(whole) if part is not whole.callees])  # No caller reads those.
    if isinstance(whole, Struct):
        return astuple(whole)
    return (*whole, *whole.values()) if isinstance(whole, dict) else tuple(whole)
