"""Keeps the report of each finished audit, so that an interrupted measurement goes on where it stopped."""

import hashlib
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace
from platformdirs import user_cache_path

from probata.advisories import snapshot
from probata.core.cache import key_of
from probata.core.report import Report, SkipKind
from probata.core.settings import Settings
from probata.targets import Choices

_PASSING_FAILURES = (SkipKind.CRASHED, SkipKind.DEADLINE, SkipKind.MODEL_FAILED, SkipKind.UNREADABLE)
"""The next attempt may fare better, so a report with one of these is not kept."""


def remembered(
    subject: str, content: str, options: Mapping[str, Any], audit: Callable[[], Report[str]], *, restart: bool
) -> Report[str]:
    """The report of `audit`, or the one that it gave before for the same source, options and `content`.

    `content` is a digest of the audited code. Each `subject` keeps only its latest report for each choice of
    options. What a model says or a proof does depends on more than these, so such audits always run.
    """
    settings = replace(Choices(options).settings, jobs=None, timeout=None)
    if not settings.cache or settings.model or settings.prove:
        return audit()
    chosen = repr((settings, options.get("library")))
    # Like every key of the analysis cache, it changes with Probata's own files.
    slot, key = Slot(subject, chosen), key_of(content, chosen, *_stamps(settings))
    if not restart and (kept := slot.read(key)):
        return msgspec.json.decode(kept, type=Report[str])
    report = audit()
    if not any(skip.kind in _PASSING_FAILURES for skip in report.skipped):
        slot.write(key, msgspec.json.encode(report))
    return report


class Slot:
    """A file in the user's cache that holds one result, under the key of all that it was made from."""

    def __init__(self, *name: str) -> None:
        self._file = user_cache_path("probata") / "results" / hashlib.sha256(repr(name).encode()).hexdigest()

    def read(self, key: bytes) -> bytes | None:
        """None for a result that is missing, damaged, or made from something else."""
        data = self._file.read_bytes() if self._file.exists() else b""
        return data[32:] if data[:32] == hashlib.sha256(key + data[32:]).digest() else None

    def write(self, key: bytes, result: bytes) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_bytes(hashlib.sha256(key + result).digest() + result)


def _stamps(settings: Settings) -> Iterator[str]:
    """They change with the files that the settings name, and with the installed advisories."""
    for name in filter(None, (*settings.rules, settings.baseline, settings.osv or snapshot.home())):
        for file in filter(Path.is_file, (Path(name), *sorted(Path(name).rglob("*")))):
            yield repr((os.path.abspath(file), file.stat().st_size, file.stat().st_mtime_ns))
