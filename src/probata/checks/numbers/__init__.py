"""Finds numbers from a request that are used with no bound."""

from collections.abc import Iterator

from probata.checks.numbers import amounts, sizes
from probata.checks.numbers.chosen import scopes_of
from probata.checks.reading.reader import Reader
from probata.core.claims import Claim

_CLUES = ("int", "float", "decimal", "number", "amount", "range(", "sleep(", ".limit(")


def number_claims(reader: Reader) -> Iterator[Claim]:
    handlers = (handler for handler in reader.handlers if reader.texts.says(handler, *_CLUES))
    found = (
        claim
        for handler in handlers
        for scope in scopes_of(reader, handler)
        for check in (sizes, amounts)
        for claim in check.claims(scope)
    )
    # A helper's flaw stands if any one caller leaves it open.
    by_place: dict[tuple[str, str, int], Claim] = {}
    for claim in sorted(found, key=lambda claim: claim.defence is not None):
        by_place.setdefault((claim.rule, claim.path, claim.line), claim)
    return iter(by_place.values())
