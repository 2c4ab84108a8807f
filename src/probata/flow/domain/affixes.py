"""The constant text around a flow, kept short."""

from collections.abc import Callable
from functools import lru_cache

from probata.core import lazy, limits
from probata.core.claims import HOLE, INPUT_HOLE
from probata.core.starts import shared_start

_HALF = limits.CONTEXT_CHARACTERS // 2
_FIRST_PLACEHOLDER = 0xF0000
_PLACEHOLDER = lazy.pattern("[\U000f0000-\U0010fffd]")


def placeholder(number: int) -> str:
    """A private-use character that stands for one of a function's inputs, until a caller fills it in."""
    return chr(_FIRST_PLACEHOLDER + number) if _FIRST_PLACEHOLDER + number < 0x10FFFE else INPUT_HOLE


def fill(text: str, lookup: Callable[[int], str] = lambda _: INPUT_HOLE) -> str:
    if text.isascii():
        return text
    return clip(_PLACEHOLDER.sub(lambda found: lookup(ord(found[0]) - _FIRST_PLACEHOLDER), text))


def known_start(text: str) -> str:
    return fill(text).partition(HOLE)[0].partition(INPUT_HOLE)[0]


def known_end(text: str) -> str:
    return fill(text).rpartition(HOLE)[2].rpartition(INPUT_HOLE)[2]


def clip(text: str) -> str:
    """Cuts out the middle of a long text, keeping any quote that the middle leaves open."""
    if len(text) <= limits.CONTEXT_CHARACTERS + 3:
        return text
    middle = text[_HALF:-_HALF]
    left_open = "".join(quote for quote in "'\"" if middle.count(quote) % 2)
    return f"{text[:_HALF]}{HOLE}{left_open}{text[-_HALF:]}"


@lru_cache(maxsize=16_384)
def shared(one: str, other: str) -> str:
    """What two texts have in common at their ends, with a hole between."""
    if one == other:
        return one
    if HOLE in (one, other):
        return HOLE
    start = shared_start((one, other))
    end = shared_start((one[len(start) :][::-1], other[len(start) :][::-1]))[::-1]
    return f"{start.removesuffix(HOLE)}{HOLE}{end.removeprefix(HOLE)}"
