"""Finds flaws in Solidity contracts from their source alone, with no compiler."""

from probata.core.claims import Found
from probata.finders.subject import Subject


def find(subject: Subject) -> Found:
    if not any(path.lower().endswith(".sol") for path in subject.target.documents):
        return Found()
    from probata.finders.contracts.audit import audit

    return audit(subject)
