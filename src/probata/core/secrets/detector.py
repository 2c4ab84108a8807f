"""Finds every secret in a text.

One pass finds the words at which a secret can start. Each reader then looks only at a bounded stretch
around its own words, so the cost is linear in the text, however long its lines are.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from probata.core import linear
from probata.core.secrets import accounts, calls, connections, names, phrases, private_keys, rows, tokens
from probata.core.secrets.named import named_secrets
from probata.core.secrets.secret import Form, Secret, Standing
from probata.core.secrets.syntax import syntax_of

_READERS = (
    private_keys.ANCHORS,
    tokens.ANCHORS,
    tokens.MARKS,
    (connections.ANCHOR,),
    phrases.ANCHORS,
    calls.ANCHORS,
    rows.ANCHORS,
    accounts.ANCHORS,
    names.ANCHORS,
)
_ANCHORS = [(reader, word) for reader, words in enumerate(_READERS) for word in words]


def detect(text: str, path: str = "") -> list[Secret]:
    """In order, and with none overlapping. The path tells how the text writes its values."""
    anchors = sorted(_anchors_in(text))
    if not anchors:
        return []
    hits: list[list[tuple[int, str]]] = [[] for _ in _READERS]
    for _, start, reader, word in anchors:
        hits[reader].append((start, word))
    keys, prefixes, marks, urls, words, callees, inserts, seeds, mentions = hits
    found = _merged(
        [
            *private_keys.private_keys(text, (start for start, _ in keys)),
            *tokens.vendor_tokens(text, prefixes),
            *tokens.signed_tokens(text, marks),
            *connections.connection_secrets(text, (start for start, _ in urls)),
            *phrases.phrased_secrets(text, words),
            *calls.passed_secrets(text, callees),
            *rows.inserted_secrets(text, (start for start, _ in inserts)),
            *named_secrets(text, (start for start, _ in mentions), syntax_of(path, text)),
            *accounts.seeded_secrets(text, seeds),
        ]
    )
    return _merged([*found, *tokens.secret_halves(text, found)])


def _anchors_in(text: str) -> Iterator[tuple[int, int, int, str]]:
    """The end, start, reader and word of each, even of one that overlaps another."""
    # One byte for each character, so that offsets hold for the text itself.
    data, search, start = text.encode("ascii", "replace").lower(), _longest_anchor().search, -1
    while found := search(data, start + 1):
        start = found.start()
        for reader, word in _anchors_that_begin(found[0]):
            yield start + len(word), start, reader, word


@cache
def _longest_anchor() -> re.Pattern[bytes]:
    return linear.any_of(sorted((word.encode() for _, word in _ANCHORS), key=len, reverse=True))


@cache
def _anchors_that_begin(longest: bytes) -> list[tuple[int, str]]:
    return [(reader, word) for reader, word in _ANCHORS if longest.startswith(word.encode())]


def _merged(secrets: Iterable[Secret]) -> list[Secret]:
    merged: list[Secret] = []
    for secret in sorted(secrets, key=lambda secret: secret.start):
        if merged and secret.start < merged[-1].end:
            last = merged.pop()
            best = min(last, secret, key=_precedence)
            secret = replace(best, start=last.start, end=max(last.end, secret.end))
        merged.append(secret)
    return merged


def _precedence(secret: Secret) -> tuple[bool, bool, int, int]:
    """What a literal's own name says of it counts for more than where it goes."""
    return (
        secret.form is Form.INDIRECT,
        secret.standing is Standing.QUIET,
        secret.form.value,
        secret.standing.value,
    )
