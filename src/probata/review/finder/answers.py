"""What the finder hands in, before any of it is checked."""

from typing import Annotated

from msgspec import Meta, Struct

from probata.core.report import Severity
from probata.core.review import Citation, Holding

Prose = Annotated[str, Meta(min_length=1)]


class Allegation(Struct, frozen=True, kw_only=True):
    rule: str
    path: str
    line: int
    code: Annotated[str, Meta(description="That line, copied exactly.")]
    explanation: Prose
    fix: Prose
    severity: Severity
    via: Annotated[
        tuple[Citation, ...], Meta(description="The lines from the input to the flaw, if any.")
    ] = ()
    introduced: Annotated[bool, Meta(description="In a change: whether it brings the flaw about.")] = True


class SubmitClaims(Struct, frozen=True):
    """Ends the review, with every flaw that was found, or with none."""

    claims: tuple[Allegation, ...]


class RuledAllegation(Allegation, frozen=True, kw_only=True):
    ruling: Holding


class NumberedHolding(Holding, frozen=True, kw_only=True):
    number: int


class SubmitReview(Struct, frozen=True):
    """Ends the review, with every flaw that was found, and a ruling on each numbered claim."""

    claims: tuple[RuledAllegation, ...]
    rulings: tuple[NumberedHolding, ...] = ()
