"""Follows what a script prints, so that each `echo` knows where in the page it stands."""

import re

from probata.core import lazy
from probata.core.claims import HOLE

_ATTRIBUTES = r"""(?:=\s*"[^"]*+"|=\s*'[^']*+'|=(?!\s*["'])|[^>=])*+"""
_CLOSED = lazy.pattern(
    rf"""(?:[^<]++|<(?![a-z/!{HOLE}]|\Z)|<!--.*?-->|<script\b.*?</script\s*>"""
    r"""|<style\b.*?</style\s*>"""
    rf"""|<(?!script\b|style\b|!--){_ATTRIBUTES}>)*+""",
    re.IGNORECASE | re.DOTALL,
)
_RAW_ELEMENT = lazy.pattern(rf"<(script|style)\b{_ATTRIBUTES}>", re.IGNORECASE)
_TAG = lazy.pattern(r"""(<[^\s<>]*+)(?:[^"']*+(?:"[^"]*+"|'[^']*+'))*+""")
_TAIL = 50
_LONGEST = 400


def still_open(printed: str) -> str:
    """A short text that leaves a browser in the same state as all that was printed."""
    closed = _CLOSED.match(printed)
    rest = printed[closed.end() :] if closed else printed
    if not rest:
        return printed.rpartition(">")[2].replace("<", " ")[-_TAIL:] or printed[-1:]
    if rest.startswith("<!--"):
        return "<!--"
    if element := _RAW_ELEMENT.match(rest):
        # A string in a script seldom spans lines, while a comment above may hold any quote.
        return f"<{element[1]}>{rest[element.end() :].rpartition(chr(10))[2][-_LONGEST:]}"
    tag = _TAG.match(rest)
    assert tag
    attribute = re.sub("[<>]", " ", rest[tag.end() :])
    if len(attribute) > _LONGEST:
        attribute = f"{attribute[:_TAIL]}{HOLE}{attribute[-_TAIL:]}"
    return tag[1] + " " * (tag.end() > tag.end(1)) + attribute
