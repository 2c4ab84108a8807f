"""Remembers what the finders found, under a digest of what they looked at."""

import time
from functools import cached_property

from msgspec import msgpack
from msgspec.structs import replace
from platformdirs import user_cache_path

from probata.checks.subject import Subject
from probata.core import cache
from probata.core.claims import Found
from probata.targets.attachments import TRIAGE


def recall(key: bytes | None) -> Found | None:
    encoded = cache.recall([key]).get(key) if key else None
    return None if encoded is None else msgpack.decode(encoded, type=Found)


def keep(key: bytes | None, found: Found) -> None:
    if key and not any(skip.leaves_audit_unfinished for skip in found.skipped):
        cache.keep({key: msgpack.encode(found)})


class Keys:
    """A key covers all that its finders can see. It is None where nothing is to be cached."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject

    def flows(self, language: str) -> bytes | None:
        if not self._subject.is_cached:
            return None
        guarded = self._subject.wants_guards_of(language)
        return cache.key_of("flows", self._surroundings, self._code[language], language, *guarded)

    @cached_property
    def standalone(self) -> bytes | None:
        subject, target = self._subject, self._subject.target
        # A user's own advisories, and a compiler, may change unseen.
        if not subject.is_cached or subject.settings.osv or any(p.endswith(".sol") for p in target.documents):
            return None
        asked = msgpack.encode(
            (target.focus and sorted(target.focus), subject.is_base, target.repository_prefix)
        )
        return cache.key_of("standalone", self._surroundings, *self._code.values(), asked, _advisories())

    @cached_property
    def _code(self) -> dict[str, bytes]:
        """By language, a digest of the files that could be lowered."""
        digests: dict[str, list[bytes]] = {}
        for module in self._subject.modules:
            digests.setdefault(module.language, []).append(self._subject.digests[module.path])
        return {language: cache.key_of(*parts) for language, parts in digests.items()}

    @cached_property
    def _surroundings(self) -> bytes:
        """Templates and settings bear on any language, and a file that has no IR is still text."""
        target, lowered = self._subject.target, {module.path for module in self._subject.modules}
        texts = (
            *(file for file in target.documents.items() if file[0] != TRIAGE),
            *(file for file in target.files.items() if file[0] not in lowered),
        )
        settings = replace(
            self._subject.settings, jobs=None, timeout=None, history=False, triage=None, decisions=""
        )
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
