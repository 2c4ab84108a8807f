"""An address that the client states in a header, and that decides whether it is let in."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.reading.bodies import Body, comparisons
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.words import Vocabulary, constant_text, name_of, wording
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.messages import say

_CLUES = tuple(
    name.replace("-", gap) for name in ("x-forwarded-for", "x-real-ip", "client-ip") for gap in "-_"
)
_HEADER = lazy.pattern("|".join(_CLUES), re.IGNORECASE)
_ADDRESS = lazy.pattern(r"\blocalhost\b|::1\b|\b(?!0\.)\d{1,3}\.\d{1,3}\.")
_ALLOWED = Vocabulary(r"(allow\w*|white ?list\w*|trusted|internal|admin)( \w+)*")


def claims(reader: Reader) -> Iterator[Claim]:
    for body in map(reader.body, reader.texts.functions_with(*_CLUES)):
        for test in body.decisions:
            pairs = comparisons(test.condition, "==", "in")
            if any(_is_stated(body, value) and _is_trusted(body, other) for value, other in pairs):
                yield replace(
                    claim("spoofable-address", body.function, test.line),
                    precondition=say("no proxy in front of the application may replace the header"),
                )


def _is_stated(body: Body, value: ir.Expr) -> bool:
    """The last item of such a list is a proxy's own word."""
    parts = list(body.parts(value))
    return not any(map(_is_a_later_item, parts)) and any(
        _HEADER.search(constant_text(part)) for part in parts
    )


def _is_a_later_item(part: ir.Node) -> bool:
    return isinstance(part, ir.Index) and name_of(part.base) == "split" and part.key != ir.Const(0)


def _is_trusted(body: Body, other: ir.Expr) -> bool:
    return bool(_ADDRESS.search(constant_text(body.resolved(other)))) or _ALLOWED.occurs_in(wording(other))
