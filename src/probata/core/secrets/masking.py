"""Replaces secrets by `<REDACTED:kind>`."""

from collections.abc import Container, Iterable, Iterator

from ahocorasick_rs import BytesAhoCorasick, MatchKind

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
    """Values that were found to be secrets, to be hidden where nothing around them says so."""

    def __init__(self, values: Iterable[tuple[str, str]]) -> None:
        kinds = {value: kind for value, kind in values if len(value) <= _LONGEST_KNOWN}
        self._markers = [_bytes(marker(kind)) for kind in kinds.values()]
        self._automaton = BytesAhoCorasick([*map(_bytes, kinds)], matchkind=MatchKind.LeftmostLongest)

    def hidden_in(self, text: str) -> str:
        data = _bytes(text)
        pieces, at = [], 0
        for index, start, end in self._automaton.find_matches_as_indexes(data):
            pieces += [data[at:start], self._markers[index]]
            at = end
        return b"".join([*pieces, data[at:]]).decode(errors="surrogatepass") if pieces else text


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
