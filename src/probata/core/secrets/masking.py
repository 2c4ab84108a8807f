"""Replaces secrets by `<REDACTED:kind>`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator

from probata.core import lazy
from probata.core.secrets.detector import detect
from probata.core.secrets.notebooks import is_notebook, unwrapped
from probata.core.secrets.private_keys import KIND
from probata.core.secrets.secret import Secret, Standing
from probata.core.secrets.unnamed import random_spans

_MARKER = lazy.pattern(rf"<REDACTED:{KIND}>(?:\s+<REDACTED:{KIND}>)*|<REDACTED:[a-z0-9-]+>")
_AROUND_MARKERS = lazy.pattern(r"(<REDACTED:[a-z0-9-]+>)")
_LINE = lazy.pattern(r"\S.*")
_DISTINCTIVE = (Standing.REAL, Standing.UNSURE, Standing.LIMITED, Standing.LOCAL)
_SHORTEST_DISTINCTIVE = 8
_LONGEST_KNOWN = 1000


def redact(text: str, path: str = "") -> str:
    """The text with the same lines and no secrets. A path, if it has one, tells its syntax."""
    secrets = detect(text, path)
    if not secrets:
        return text
    pieces, at = [], 0
    for secret in secrets:
        pieces += [text[at : secret.start], _LINE.sub(marker(secret.kind), text[secret.start : secret.end])]
        at = secret.end
    return Known(_distinctive_values(text, secrets)).hidden_in("".join([*pieces, text[at:]]))


def without_random(text: str, spared: Container[str] = ()) -> str:
    """For code, after `redact`: whatever else looks random is hidden too, since it may be a secret."""
    parts = _AROUND_MARKERS.split(text)
    for index in range(0, len(parts), 2):
        part, pieces, at = parts[index], [], 0
        for start, end in random_spans(part):
            if part[start:end] not in spared:
                pieces += [part[at:start], marker("random")]
                at = end
        parts[index] = "".join([*pieces, part[at:]])
    return "".join(parts)


def random_parts(texts: Iterable[str]) -> set[str]:
    """What `without_random` must spare for these to stay whole, as the names of files must."""
    return {text[start:end] for text in texts for start, end in random_spans(text)}


def marker(kind: str) -> str:
    return f"<REDACTED:{kind}>"


def has_marker(text: str) -> bool:
    return "<REDACTED:" in text


def count_markers(text: str) -> int:
    """The lines of one private key count once."""
    return len(_MARKER.findall(text))


def known_values(source: str, path: str, *, quotes: Iterable[str]) -> Iterator[tuple[str, str]]:
    """A file's secrets, for `Known`. Between these quotes, even a plain word is taken for the secret."""
    text = unwrapped(source).text if is_notebook(path) else source
    secrets = detect(text, path)
    yield from _distinctive_values(text, secrets)
    for secret in secrets:
        value = text[secret.start : secret.end]
        is_doubtful = secret.standing is Standing.QUIET and len(value) < _SHORTEST_DISTINCTIVE
        if not is_doubtful and "\n" not in value:
            for spelling in (value, value.encode("unicode_escape").decode()):
                yield from ((f"{quote}{spelling}{quote}", secret.kind) for quote in quotes)


def _distinctive_values(text: str, secrets: Iterable[Secret]) -> Iterator[tuple[str, str]]:
    """Each value that is a secret wherever it is repeated, unlike `admin`, with its kind."""
    for secret in secrets:
        value = text[secret.start : secret.end]
        is_word = value.islower() and value.replace("_", "").replace("-", "").isalpha()
        if secret.standing is Standing.REAL or (secret.standing in _DISTINCTIVE and not is_word):
            lines = (line.strip() for line in value.split("\n"))
            yield from ((line, secret.kind) for line in lines if len(line) >= _SHORTEST_DISTINCTIVE)


class Known:
    """Values that were found to be secrets, to be hidden where nothing around them says so.

    The audited code decides how many there are, so they are looked up in order, and not made into a pattern.
    """

    def __init__(self, values: Iterable[tuple[str, str]]) -> None:
        self._kinds = {value: kind for value, kind in values if 0 < len(value) <= _LONGEST_KNOWN}
        self._values = sorted(self._kinds)
        self._initials = re.escape("".join(sorted({value[0] for value in self._values})))
        self._prefixes: list[list[str]] = []
        """For each value, those that it starts with, from the shortest to itself."""
        prefixes: list[str] = []
        for value in self._values:
            prefixes = [*filter(value.startswith, prefixes), value]
            self._prefixes.append(prefixes)

    def hidden_in(self, text: str) -> str:
        """Of two values that overlap, the first is hidden, and of two that start together, the longer."""
        if not self._values:
            return text
        pieces, at = [], 0
        for initial in re.finditer(f"[{self._initials}]", text):
            start = initial.start()
            if start >= at and (value := self._longest_opening(text[start : start + _LONGEST_KNOWN])):
                pieces += [text[at:start], marker(self._kinds[value])]
                at = start + len(value)
        return "".join([*pieces, text[at:]])

    def _longest_opening(self, text: str) -> str | None:
        """A value that a text starts with is also the start of the last value that sorts before that text."""
        before = bisect_right(self._values, text)
        if not before or not text.startswith((prefixes := self._prefixes[before - 1])[0]):
            return None
        return prefixes[bisect_left(prefixes, True, key=lambda value: not text.startswith(value)) - 1]
