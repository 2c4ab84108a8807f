"""A grammar's answer, and what all the grammars know of quotes."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from probata.core.marks import Mark
from probata.core.messages import Message, but

WHITE_SPACE = " \t\n\r"


class Judgement(NamedTuple):
    defence: Mark | None = None
    """What defeats the flow."""
    attempt: Mark | None = None
    """What looks like a defence, with the reason that it is none."""
    precondition: Message | None = None


def fails(attempt: Mark | None, flaw: Message, precondition: Message | None = None) -> Judgement:
    """The flow stands. If a defence was attempted, this is why it is none."""
    return Judgement(None, attempt and replace(attempt, note=but(attempt.note, flaw)), precondition)


def open_quote(prefix: str) -> str | None:
    """The quote that the text before a flow leaves open."""
    quote = None
    for character in re.sub(r"\\.", "", prefix):
        if character in "'\"" and quote in (None, character):
            quote = None if quote else character
    return quote
