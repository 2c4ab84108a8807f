"""Finds passwords, tokens and personal data where they do not belong."""

from collections.abc import Iterator

from probata.core.claims import Claim
from probata.finders.privacy import failures, leaks, passwords, transport
from probata.finders.privacy.kinds import CLUES, is_telling
from probata.finders.reading.reader import Reader


def privacy_claims(reader: Reader) -> Iterator[Claim]:
    for body in reader.bodies_with(*CLUES, accept=is_telling):
        for check in (leaks, passwords, transport):
            yield from check.claims(reader, body)
    yield from failures.claims(reader)
