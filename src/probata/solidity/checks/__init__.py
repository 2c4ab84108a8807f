"""Finds flaws in Solidity contracts from their source alone, with no compiler."""

from probata.checks.subject import Subject
from probata.core.claims import Found


def find(subject: Subject) -> Found:
    if not any(path.lower().endswith(".sol") for path in subject.target.documents):
        return Found()
    from probata.solidity.checks.audit import audit

    return audit(subject)
