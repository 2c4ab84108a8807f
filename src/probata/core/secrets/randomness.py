"""Tells text that a machine drew from text that a person typed."""

from itertools import pairwise

from probata.core import lazy

_PIECE = lazy.pattern(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_HEX = lazy.pattern(r"(?=.*[0-9])(?=.*[a-fA-F])[0-9a-fA-F-]{16,}")
_CONSONANTS = lazy.pattern(r"[^aeiouy]{5}|q[^ul]|[jvz][^aeiouy]")
_FILLER = lazy.pattern(
    r"(?i)example|placeholder|redacted|changeme|dummy|x{5}|\*{3}|\.\.\.|your[-_]|(\w)(?!\1)(\w)(?:\1\2){5}"
)
_SAMPLE = 200
_SHORTEST = 10
_WORD_SHARE = 0.6
"""Of the letters in a name or a phrase, more than this share stand in pieces that can be pronounced."""
_PIECE_LENGTH = 2.6
"""In random text, case and digits alternate so often that the average piece is shorter."""
_WORD_LENGTH = 4
_SPOKEN_SHARE = 0.7
"""In a name in camel case, the average piece is longer or more of the letters can be pronounced."""
_VOWEL_SHARE = 0.3
"""Random letters have a fifth, and English two fifths."""
_RARE_SHARE = 0.08
"""Of j, q, v, x and z, random letters have a fifth, and English a fiftieth."""
_LONG_RUN = 16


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


def is_drawn(text: str) -> bool:
    """Random with no name to say that it may be, and so by a test that a name in code seldom passes."""
    text = text[:_SAMPLE]
    if is_patterned(text):
        return False
    if _HEX.fullmatch(text):
        return True
    pieces = _PIECE.findall(text)
    words = [piece.lower() for piece in pieces if not piece.isdigit()]
    letters, size = sum(map(len, words)), sum(map(len, pieces))
    if letters < size / 4 or not size:
        return False
    if size < _PIECE_LENGTH * len(pieces):
        return True
    spoken = sum(len(word) for word in words if _can_be_said(word))
    numbers = len(pieces) - len(words)
    if len(pieces) == 1:
        vowels, rare = (sum(map(words[0].count, some)) for some in ("aeiou", "jqvxz"))
        return vowels < size * _VOWEL_SHARE and rare > size * _RARE_SHARE
    if text.islower() or text.isupper():
        return numbers > 2 or (size >= _LONG_RUN and (numbers > 1 or spoken < _WORD_SHARE * letters))
    return size < _WORD_LENGTH * len(pieces) and spoken < letters * _SPOKEN_SHARE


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
