"""Runs the finders, or recalls what they found in the same input before."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property

from msgspec import msgpack
from msgspec.structs import replace
from platformdirs import user_cache_path

from probata.core import cache
from probata.core.claims import Found
from probata.core.deadline import Deadline
from probata.core.events import Listener, Progress, Stage
from probata.core.processes import WorkerDiedError, meanwhile
from probata.core.report import Skip, SkipKind
from probata.finders.standalone import find_standalone
from probata.finders.subject import Subject

LOST = (TimeoutError, WorkerDiedError)
"""How the result of work that ran meanwhile may fail to come."""


def find(subject: Subject, deadline: Deadline, listen: Listener, *, apart: bool) -> Found:
    """With `apart`, the finders that need no flow analysis run beside it, in a process of their own."""
    memory = _Memory(subject)
    known = memory.recall(memory.standalone)
    with ExitStack() as stack:
        if known is None:
            standalone = stack.enter_context(meanwhile(find_standalone, subject, deadline, apart=apart))
        found = _flows(subject, memory, deadline, listen)
        try:
            return found + (known or memory.kept(memory.standalone, standalone()))
        except LOST as error:
            return found + Found(skipped=(lost(subject.target.base, error),))


def _flows(subject: Subject, memory: "_Memory", deadline: Deadline, listen: Listener) -> Found:
    done, total, found, widened = 0, len(subject.modules), Found(), Counter[str]()

    def advance(files: int = 1) -> None:
        nonlocal done
        done += files
        listen(Progress(Stage.FIND, done, total))

    advance(0)
    for language in sorted({module.language for module in subject.modules}):
        key = memory.flows(language)
        if known := memory.recall(key):
            advance(sum(module.language == language for module in subject.modules))
        one = known or memory.kept(key, _analysed(subject, language, deadline, advance))
        widened.update(one.widened)
        found += one
    return replace(found, widened=dict(sorted(widened.items())))


def _analysed(subject: Subject, language: str, deadline: Deadline, on_file: Callable[[], None]) -> Found:
    from probata.finders.program import find_flows

    return find_flows(subject, language, deadline, on_file)


def lost(path: str, error: Exception) -> Skip:
    if isinstance(error, TimeoutError):
        return Skip(path, "the time limit passed during the analysis", SkipKind.DEADLINE)
    return Skip(path, f"the analysis failed with {type(error).__name__}", SkipKind.CRASHED)


class _Memory:
    """A key covers all that its finders can see. It is None where nothing is to be cached."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject

    def recall(self, key: bytes | None) -> Found | None:
        encoded = cache.recall([key]).get(key) if key else None
        return None if encoded is None else msgpack.decode(encoded, type=Found)

    def kept(self, key: bytes | None, found: Found) -> Found:
        if key and not any(skip.leaves_audit_unfinished for skip in found.skipped):
            cache.keep({key: msgpack.encode(found)})
        return found

    def flows(self, language: str) -> bytes | None:
        if not self._subject.settings.cache:
            return None
        return cache.key_of("flows", self._surroundings, self._code[language], language)

    @cached_property
    def standalone(self) -> bytes | None:
        subject, target = self._subject, self._subject.target
        # A user's own advisories, and a compiler, may change unseen.
        if (
            not subject.settings.cache
            or subject.settings.osv
            or any(p.endswith(".sol") for p in target.documents)
        ):
            return None
        asked = msgpack.encode(
            (target.focus and sorted(target.focus), subject.is_base, target.repository_prefix)
        )
        return cache.key_of("standalone", self._surroundings, *self._code.values(), asked, _advisories())

    @cached_property
    def _code(self) -> dict[str, bytes]:
        """By language, a digest of the files that could be lowered."""
        texts: dict[str, list[str]] = {}
        for module in self._subject.modules:
            texts.setdefault(module.language, []).extend(
                (module.path, self._subject.target.files[module.path])
            )
        return {language: cache.key_of(*parts) for language, parts in texts.items()}

    @cached_property
    def _surroundings(self) -> bytes:
        """Templates and settings bear on any language, and a file that has no IR is still text."""
        target, lowered = self._subject.target, {module.path for module in self._subject.modules}
        texts = (
            *target.documents.items(),
            *(file for file in target.files.items() if file[0] not in lowered),
        )
        settings = replace(self._subject.settings, jobs=None, timeout=None)
        return cache.key_of(
            repr((target.name, target.base, settings)), *(part for file in texts for part in file)
        )


def _advisories() -> str:
    """Changes with the installed snapshot, and as the age that a report gives for it does."""
    try:
        files = sorted((user_cache_path("probata") / "osv").glob("*.sqlite"))
        return repr([(file.name, file.stat().st_mtime_ns, time.gmtime()[:3]) for file in files])
    except OSError:
        return str(time.time())
