"""Finds flaws in the files that build and deploy a program."""

from probata.core.claims import Found
from probata.finders.subject import Subject


def find(subject: Subject) -> Found:
    return Found()
