"""Finds the tokens that have a vendor's format."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from probata.core import lazy
from probata.core.secrets.randomness import has_filler, is_patterned, is_random
from probata.core.secrets.secret import Form, Secret, Standing
from probata.core.secrets.vendors import FORMATS

ANCHORS = {prefix.lower(): (prefix, form) for form in FORMATS for prefix in form.prefixes.split()}

_INSIDE_A_WORD = lazy.pattern(r"(?<=[A-Za-z0-9])(?<!\\[nrt])(?<!%[0-9][0-9A-F])")
_RUN = lazy.pattern(r"[A-Za-z0-9_.:+/=-]{16,8192}+")
_LONG_RUN = 256
"""A prefix that fails in a longer run is tried again only near its end."""
_SIGNED_LINK = ("Credential=", "AWSAccessKeyId=")
"""A signed link shows its key's identifier on purpose."""
_COUNTING = lazy.pattern(r"(?i)123456789|abcdefghi|MTIzNDU2Nzg5|MjM0NTY3ODkw")
"""The last two are digits in order, as a sample JWT's claims encode them."""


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
        found = _matcher(form.body)(run[0].encode()) if run else None
        if not found:
            if run and len(run[0]) > _LONG_RUN:
                tried[prefix] = run.end() - _LONG_RUN
            continue
        body = found[1].decode()
        done = start + len(prefix) + len(body)
        standing = Standing.LIMITED if form.limited else Standing.REAL
        if _is_made_up(body):
            standing = Standing.EXAMPLE
        elif text.endswith(_SIGNED_LINK, 0, start):
            standing = Standing.QUIET
        yield Secret(start, done, form.kind, Form.VENDOR_TOKEN, standing)


def _is_made_up(body: str) -> bool:
    if has_filler(body) or is_patterned(body[-24:]):
        return True
    if "." in body and _COUNTING.search(body):
        return True
    # Sixteen random capitals can be pronounced too often to ask this of a short token.
    return len(body) > 24 and not any(map(str.isdigit, body)) and not is_random(body)


@cache
def _matcher(body: str) -> Callable[[bytes], Any]:
    import re2  # Few trees hold a vendor's prefix at all.

    match: Callable[[bytes], Any] = re2.compile(f"({body})(?:[^A-Za-z0-9]|$)".encode()).match
    return match
