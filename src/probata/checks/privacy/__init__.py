"""Finds passwords, tokens and personal data where they do not belong."""

from collections.abc import Iterator

from probata.checks.privacy import (
    columns,
    disclosures,
    failures,
    leaks,
    passwords,
    schemas,
    statements,
    transport,
)
from probata.checks.privacy.kinds import CLUES, is_telling
from probata.checks.reading.reader import Reader
from probata.core.claims import Claim
from probata.program.entities import FunctionInfo


def privacy_claims(reader: Reader) -> Iterator[Claim]:
    telling = dict.fromkeys(reader.texts.functions_with(*CLUES, accept=is_telling))
    for function in telling:
        for check in (leaks, passwords, transport):
            yield from check.claims(reader, function)
    for function in (one for one in reader.handlers if one not in telling and _takes_a_model(reader, one)):
        yield from leaks.claims(reader, function)
    yield from disclosures.claims(reader, list(telling))
    yield from columns.claims(reader)
    yield from schemas.claims(reader)
    yield from failures.claims(reader)
    yield from statements.claims(reader)
    yield from passwords.weak_hashers(reader)


def _takes_a_model(reader: Reader, handler: FunctionInfo) -> bool:
    """Whose fields may be sensitive, though the handler names none."""
    return any(reader.declared_model(handler, parameter.name) for parameter in handler.code.parameters)
