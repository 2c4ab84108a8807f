"""Tells text that a machine drew from text that a person typed."""

from itertools import pairwise

from probata.core import lazy

_PIECE = lazy.pattern(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_HEX = lazy.pattern(r"(?=.*[0-9])(?=.*[a-fA-F])[0-9a-fA-F-]{16,}")
_CONSONANTS = lazy.pattern(r"[^aeiouy]{5}|q[^ul]|[jvz][^aeiouy]")
_FILLER = lazy.pattern(r"(?i)example|placeholder|redacted|changeme|dummy|x{5}|\*{3}|\.\.\.|your[-_]")
_SAMPLE = 200
_SHORTEST = 10
_WORD_SHARE = 0.6
"""Of the letters in a name or a phrase, more than this share stand in pieces that can be pronounced."""
_PIECE_LENGTH = 2.6
"""In random text, case and digits alternate so often that the average piece is shorter."""


def is_random(text: str) -> bool:
    text = text[:_SAMPLE]
    if len(text) < _SHORTEST or is_patterned(text):
        return False
    if _HEX.fullmatch(text):
        return True
    pieces = _PIECE.findall(text)
    words = [piece.lower() for piece in pieces if not piece.isdigit()]
    letters = sum(map(len, words))
    if letters < _SHORTEST / 2:
        return False
    spoken = sum(len(word) for word in words if _can_be_said(word))
    return spoken < _WORD_SHARE * letters or sum(map(len, pieces)) < _PIECE_LENGTH * len(pieces)


def is_patterned(text: str) -> bool:
    """Mostly repeats and runs, such as `aaaa`, `abab` and `1234`."""
    steps = sum(0 <= ord(second) - ord(first) <= 1 for first, second in pairwise(text))
    stretches = {text[start : start + 4] for start in range(len(text))}
    return steps > len(text) * 0.6 or len(stretches) < len(text) / 2


def has_filler(text: str) -> bool:
    """Holds what people write in place of a secret, and chance does not."""
    return bool(_FILLER.search(text))


def _can_be_said(word: str) -> bool:
    vowels = sum(map(word.count, "aeiouy"))
    if len(word) >= 5 and vowels * 3 >= len(word):
        return True
    return len(word) >= 3 and vowels * 6 >= len(word) and not _CONSONANTS.search(word)
