"""Tells a file that is broken in any version of its language from one that may be newer than our grammar."""

import re
from collections.abc import Iterable

from probata.core import lazy
from probata.languages.braces import CLOSERS

_CONFLICT_MARKER = lazy.pattern(r"^(?:<{7}|>{7}) ", re.MULTILINE)


def is_damaged(text: str, tokens: Iterable[re.Match[str]]) -> bool:
    """New syntax adds words and forms. None leaves a bracket unpaired, or the marks of a merge."""
    expected: list[str] = []
    for token in tokens:
        if token[0] in CLOSERS:
            expected.append(CLOSERS[token[0]])
        elif token[0] in CLOSERS.values() and (not expected or expected.pop() != token[0]):
            return True
    return bool(expected) or _CONFLICT_MARKER.search(text) is not None
