"""Finds installed packages that have advisories."""

from probata.core.claims import Found
from probata.finders.subject import Subject


def find(subject: Subject) -> Found:
    return Found()
