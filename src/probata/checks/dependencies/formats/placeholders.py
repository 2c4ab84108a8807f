"""Fills in a build file's properties, and remembers where a value was set."""

import re
from collections.abc import Callable
from typing import NamedTuple

# Properties that name one another could otherwise grow without end.
_EXPANSIONS = 16
_LONGEST_VALUE = 500


class Value(NamedTuple):
    text: str
    path: str
    line: int


def expand(value: Value, placeholder: re.Pattern[str], look_up: Callable[[str], Value | None]) -> Value:
    """The result has the place of the last property that went into it. An unknown one stays as written."""
    for _ in range(_EXPANSIONS):
        text = value.text
        mention = placeholder.search(text) if len(text) <= _LONGEST_VALUE else None
        if not mention or not (found := look_up(mention[mention.lastindex or 0])):
            break
        value = found._replace(text=text[: mention.start()] + found.text + text[mention.end() :])
    return value
