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
from probata.checks.privacy.labels import Labels
from probata.checks.privacy.outlets import OUTLET_CLUES
from probata.checks.reading.reader import Reader
from probata.core.claims import Claim
from probata.program.entities import FunctionInfo


def privacy_claims(reader: Reader) -> Iterator[Claim]:
    telling = dict.fromkeys(reader.texts.functions_with(*CLUES, accept=is_telling))
    labels = Labels(reader)
    for function in telling:
        for check in (leaks, passwords, transport):
            yield from check.claims(labels, function)
    for function in dict.fromkeys((*reader.handlers, *reader.texts.functions_with(*OUTLET_CLUES))):
        if function not in telling and (
            _takes_a_model(reader, function) or leaks.may_be_handed(labels, function)
        ):
            yield from leaks.claims(labels, function)
    yield from disclosures.claims(labels, list(telling))
    yield from columns.claims(labels)
    yield from schemas.claims(reader)
    yield from failures.claims(reader)
    yield from statements.claims(reader)
    yield from passwords.weak_hashers(reader)


def _takes_a_model(reader: Reader, handler: FunctionInfo) -> bool:
    """Whose fields may be sensitive, though the handler names none."""
    return any(reader.declared_model(handler, parameter.name) for parameter in handler.code.parameters)
