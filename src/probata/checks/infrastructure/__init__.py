"""Finds flaws in the files that build and deploy a program."""

from importlib import import_module

from probata.checks.infrastructure.formats import formats_of
from probata.checks.infrastructure.ledger import Ledger
from probata.checks.subject import Subject
from probata.core.claims import Found


def find(subject: Subject) -> Found:
    target = subject.target
    paths: dict[str, list[str]] = {}
    for path, text in target.asked():
        for name in formats_of(path, text):
            paths.setdefault(name, []).append(path)

    ledger = Ledger()
    for name in sorted(paths):
        # A format's package, and its parser, are imported only for a tree that has such files.
        import_module(f"{__name__}.{name}").audit(paths[name], target, ledger)
    return ledger.found()
