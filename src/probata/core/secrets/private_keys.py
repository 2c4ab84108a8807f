"""Finds private keys, however their lines are quoted, escaped or joined."""

import base64
from collections.abc import Iterable, Iterator

from probata.core import lazy
from probata.core.secrets.randomness import has_filler, is_random
from probata.core.secrets.secret import Form, Secret, Standing

KIND = "private-key"

_ENCODED_HEADER = base64.b64encode(b"-----BEGIN")[:12].decode()
ANCHORS = ("-----begin ", "---- begin ", "private-lines:", _ENCODED_HEADER.lower())

_HEADER = lazy.pattern(r"-{4,5} ?BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|Private-Lines: [0-9]+")
_NEXT = lazy.pattern(
    r"(?P<footer>-{4,5} ?END [A-Z0-9 ]{0,40}-{4,5})|(?P<header>-----BEGIN)|[A-Za-z0-9+/=]{24}"
)
_RUN = lazy.pattern(r"[A-Za-z0-9+/=]*")
_LAST_LINE = lazy.pattern(r"(?:\s|\\n){1,80}+[A-Za-z0-9+/]{1,23}+=*+(?=\n|\\n|[\"']|$)")
_GAP = 200
"""Between two lines of a key: indentation, quotes and a call, or the headers of an encrypted one."""
_SHORTEST_BODY = 60
"""An Ed25519 key, which is the smallest, takes 64 characters."""


def private_keys(text: str, anchors: Iterable[int]) -> Iterator[Secret]:
    done = 0
    for start in anchors:
        if start < done:
            continue
        if header := _HEADER.match(text, start):
            end, body = _body(text, header.end())
            if body:
                done = end
                yield Secret(start, end, KIND, Form.PRIVATE_KEY, _standing(text[start:end], body))
        elif text.startswith(_ENCODED_HEADER, start):
            done = _run_end(text, start)
            encoded = text[start:done].partition("=")[0]
            decoded = base64.b64decode(encoded[: len(encoded) // 4 * 4]).decode("latin-1")
            for key in private_keys(decoded, [0]):
                yield Secret(start, done, KIND, Form.PRIVATE_KEY, key.standing)


def _body(text: str, at: int) -> tuple[int, str]:
    lines: list[str] = []
    while (found := _NEXT.search(text, at, at + _GAP)) and not found["header"]:
        if found["footer"]:
            return found.end(), "".join(lines)
        at = _run_end(text, found.start())
        lines.append(text[found.start() : at])
    last = _LAST_LINE.match(text, at)
    return last.end() if last else at, "".join(lines)


def _run_end(text: str, at: int) -> int:
    run = _RUN.match(text, at)
    return run.end() if run else at


def _standing(whole: str, body: str) -> Standing:
    if not is_random(body[-_SHORTEST_BODY * 3 :]) and not is_random(body[len(body) // 2 :]):
        return Standing.EXAMPLE if has_filler(body) or len(set(body)) < 8 else Standing.QUIET
    if len(body) < _SHORTEST_BODY or "..." in whole or "…" in whole:
        return Standing.EXAMPLE
    return Standing.ENCRYPTED if "ENCRYPTED" in whole[:_GAP] else Standing.REAL
