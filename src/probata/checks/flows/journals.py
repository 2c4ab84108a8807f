"""Keeps the flow engine's journal in the cache, from one audit of a program to the next."""

from collections.abc import Iterator
from contextlib import contextmanager

from probata.checks.subject import Subject
from probata.core import cache, limits
from probata.core.deadline import Deadline
from probata.flow.solve.journal.records import Journal
from probata.program.linking import Program


@contextmanager
def journal_for(
    subject: Subject, language: str, program: Program, deadline: Deadline
) -> Iterator[Journal | None]:
    """None, where there is no cache or the program is too small to be worth one."""
    if (key := _key(subject, language, program)) is None:
        yield None
        return
    from probata.flow.solve.journal import changes, storage

    stamps, data = changes.stamps_of(program, subject.digests), cache.recall([key]).get(key)
    journal = storage.decoded(data, program, stamps) if data else Journal()
    yield journal
    # An older journal serves as well as a new one, but for what must be redone each time.
    if journal.redone > len(journal.records) * limits.JOURNAL_DRIFT and not deadline.has_passed():
        data = storage.encoded(journal, program, stamps)
        if data and len(data) < limits.CACHE_BYTES // 2:
            cache.keep({key: data})


def _key(subject: Subject, language: str, program: Program) -> bytes | None:
    """It covers what a frame knows without asking. The rest only keeps different programs apart."""
    functions = sum(len(module.functions) for module in program.modules.values())
    if not subject.is_cached or functions < limits.JOURNAL_FUNCTIONS:
        return None
    is_selective = functions > limits.FUNCTIONS_READ_IN_FULL
    target = subject.target
    return cache.private_key_of(
        "journal", repr((language, subject.settings.extensions, is_selective, target.name, target.base))
    )
