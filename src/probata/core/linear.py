"""Searches that cannot backtrack, for where a hostile text or pattern could keep `re` busy for ever."""

import re
from collections.abc import Iterable
from typing import AnyStr, cast

import real


def pattern(source: AnyStr) -> re.Pattern[AnyStr]:
    """In the syntax of `re`, with ASCII classes and no backreferences. Raises `re.error`."""
    return cast("re.Pattern[AnyStr]", real.compile(source, real.ASCII, fallback=False))


def any_of(words: Iterable[bytes]) -> re.Pattern[bytes]:
    """Finds some hundreds of words in one pass. Of those that start at one place, the first listed wins."""
    return pattern(b"|".join(map(re.escape, words)) or rb"[^\s\S]")
