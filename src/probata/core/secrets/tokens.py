"""Finds the tokens that have a vendor's format."""

import base64
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from probata.core import lazy, linear
from probata.core.secrets.randomness import has_filler, is_drawn, is_patterned, is_random
from probata.core.secrets.secret import Form, Secret, Standing
from probata.core.secrets.vendors import FORMATS, PAIRS, SIGNATURES

ANCHORS = {prefix.lower(): (prefix, form) for form in FORMATS for prefix in form.prefixes.split()}
MARKS = {mark.lower(): (mark, form) for form in SIGNATURES for mark in form.marks.split()}

_INSIDE_A_WORD = lazy.pattern(r"(?<=[A-Za-z0-9])(?<!\\[nrt])(?<!%[0-9][0-9A-F])")
_RUN = lazy.pattern(r"[A-Za-z0-9_.:+/=-]{16,8192}+")
_LONG_RUN = 256
"""A prefix that fails in a longer run is tried again only near its end."""
_SIGNED_LINK = ("Credential=", "AWSAccessKeyId=")
"""A signed link shows its key's identifier on purpose."""
_COUNTING = lazy.pattern(r"(?i)123456789|abcdefghi|MTIzNDU2Nzg5|MjM0NTY3ODkw")
"""The last two are digits in order, as a sample JWT's claims encode them."""
_STARTS = r"(?:(?<![A-Za-z0-9+/])|(?<=\\[nrt]))"
_LONGEST_HEAD = 80
_PAIR_DISTANCE = 400
"""A few lines, or a long row of a table."""


def vendor_tokens(text: str, anchors: Iterable[tuple[int, str]]) -> Iterator[Secret]:
    done = 0
    tried: dict[str, int] = {}
    for start, anchor in anchors:
        prefix, form = ANCHORS[anchor]
        if start < done or not text.startswith(prefix, start) or _INSIDE_A_WORD.match(text, start):
            continue
        if start < tried.get(prefix, 0):
            continue
        run = _RUN.match(text, start + len(prefix))
        found = _body(form.body).match(run[0]) if run else None
        if not found:
            if run and len(run[0]) > _LONG_RUN:
                tried[prefix] = run.end() - _LONG_RUN
            continue
        body = found[1]
        done = start + len(prefix) + len(body)
        standing = Standing.LIMITED if form.limited and not _is_service_role(body) else Standing.REAL
        if _is_made_up(body):
            standing = Standing.EXAMPLE
        elif text.endswith(_SIGNED_LINK, 0, start):
            standing = Standing.QUIET
        yield Secret(start, done, form.kind, Form.VENDOR_TOKEN, standing)


def signed_tokens(text: str, anchors: Iterable[tuple[int, str]]) -> Iterator[Secret]:
    for at, anchor in anchors:
        mark, form = MARKS[anchor]
        tail = re.compile(f"{re.escape(mark)}{form.after}(?![A-Za-z0-9])").match(text, at)
        head = tail and re.compile(f"{_STARTS}{form.before}$").search(text, max(0, at - _LONGEST_HEAD), at)
        if tail and head:
            standing = Standing.EXAMPLE if _is_made_up(text[head.start() : tail.end()]) else Standing.REAL
            yield Secret(head.start(), tail.end(), form.kind, Form.VENDOR_TOKEN, standing)


def secret_halves(text: str, found: Sequence[Secret]) -> Iterator[Secret]:
    """The nearest run of the right length to each identifier, unless a name has shown it to be a secret."""
    named = {secret.start for secret in found if secret.standing is Standing.REAL}
    for identifier in found:
        pair = PAIRS.get(identifier.kind)
        if pair is None or identifier.standing not in (Standing.REAL, Standing.LIMITED):
            continue
        pattern = re.compile(f"{_STARTS}{pair.pattern}(?![A-Za-z0-9+/=])")
        end = identifier.end + _PAIR_DISTANCE
        runs = [
            run
            for run in pattern.finditer(text, max(0, identifier.start - _PAIR_DISTANCE), end)
            if run.end() < end and is_drawn(run[0].replace("/", "")) and not run[0].islower()
        ]
        # On the identifier's own line if there is one, as in a table of several pairs.
        half = min(runs, key=lambda run: _distance(text, identifier, run), default=None)
        if half and half.start() not in named:
            standing = Standing.EXAMPLE if has_filler(half[0]) else identifier.standing
            yield Secret(*half.span(), pair.kind, Form.VENDOR_TOKEN, standing)


def _distance(text: str, identifier: Secret, run: re.Match[str]) -> tuple[int, bool, int]:
    start, end = min(identifier.end, run.end()), max(identifier.start, run.start())
    return text.count("\n", start, end), run.start() < identifier.start, end - start


def _is_service_role(body: str) -> bool:
    """A Supabase JWT with this role is neither public nor short-lived, and passes every row's policy."""
    claims = body.partition(".eyJ")[2].partition(".")[0]
    return b'"service_role"' in base64.urlsafe_b64decode(f"eyJ{claims}AAAA"[: (len(claims) + 7) // 4 * 4])


def _is_made_up(body: str) -> bool:
    if has_filler(body) or is_patterned(body[-24:]):
        return True
    if "." in body and _COUNTING.search(body):
        return True
    # Sixteen random capitals can be pronounced too often to ask this of a short token.
    return len(body) > 24 and not any(map(str.isdigit, body)) and not is_random(body)


@cache
def _body(source: str) -> re.Pattern[str]:
    return linear.pattern(f"({source})(?:[^A-Za-z0-9]|$)")
