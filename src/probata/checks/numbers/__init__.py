"""Finds numbers from a request that are used with no bound."""

from collections.abc import Iterator

from probata.catalog.names import lexicon
from probata.checks.numbers import amounts, sizes
from probata.checks.numbers.labels import ClientsNumbers
from probata.checks.reading.reader import Reader
from probata.core.claims import Claim


def number_claims(reader: Reader) -> Iterator[Claim]:
    labeller, found = ClientsNumbers(reader), list[Claim]()
    for handler in dict.fromkeys(
        (*reader.handlers, *reader.texts.functions_with(*lexicon().numbers.globals))
    ):
        first = reader.observed(handler, labeller)
        for observation in (first, *(called for called, _ in first.onward())):
            found += (*sizes.claims(reader, observation), *amounts.claims(reader, observation))
    # A helper's flaw stands if any one caller leaves it open.
    by_place: dict[tuple[str, str, int], Claim] = {}
    for claim in sorted(found, key=lambda claim: claim.defence is not None):
        by_place.setdefault((claim.rule, claim.path, claim.line), claim)
    return iter(by_place.values())
