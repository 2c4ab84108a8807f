"""Keeps each response under the hash of its request, so that a run can be repeated or replayed."""

import hashlib
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from platformdirs import user_cache_path

from probata.core.errors import UsageError
from probata.core.messages import Message, say, verbatim
from probata.core.settings import Settings
from probata.review.llm.messages import ProviderError, Reply, Request
from probata.review.llm.providers import Endpoint

_MISSING, _LATE = "no response is recorded for the request", "no reply came in time"
_TRUNCATED = "the server cut the prompt short, and needs a larger context window"
_FIXED_ERRORS = {
    _TRUNCATED: say("the server cut the prompt short, and needs a larger context window"),
    _MISSING: say("no response is recorded for the request"),
    _LATE: say("no reply came in time"),
}
_PROVIDERS_ERROR = re.compile(r"the provider failed: `(.*)`", re.DOTALL)


class Record(Struct, frozen=True, kw_only=True):
    """A reply, or the error in its place. The request, which holds code, is not kept."""

    version: Literal[1] = 1
    reply: Reply | None = None
    error: str = ""
    cost: float | None = None
    failed: bool = False
    """Its conversation failed. A replay repeats that, and a live run asks again."""

    @property
    def failure(self) -> Message:
        """Version 1 of the file keeps an error as English text, in one of these forms."""
        if quoted := _PROVIDERS_ERROR.fullmatch(self.error):
            return say("the provider failed: `{error}`", error=quoted[1])
        return _FIXED_ERRORS.get(self.error) or verbatim(self.error)


MISSING = Record(error=_MISSING)
LATE = Record(error=_LATE, failed=True)
TRUNCATED = Record(error=_TRUNCATED, failed=True)


def failed_with(error: ProviderError) -> Record:
    return Record(error=f"the provider failed: `{error}`", failed=True)


def key_of(endpoint: Endpoint, request: Request) -> str:
    whole = (Record().version, endpoint.adapter, endpoint.address, endpoint.model, request.keyed)
    return hashlib.sha256(msgspec.json.encode(whole, order="sorted")).hexdigest()


class Records:
    def __init__(self, settings: Settings) -> None:
        self._folder = Path(settings.responses or user_cache_path("probata") / "responses")
        self._is_replay = settings.replay
        self._is_read = settings.cache or settings.replay
        self._is_written = settings.cache and not (settings.replay or settings.dry_run)
        if settings.replay and not (settings.cache or settings.responses):
            raise UsageError("--replay reads the cache. Drop --no-cache, or name a folder with --responses.")
        if settings.responses and self._is_written:
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=self._folder).close()
            except OSError as error:
                problem = f"{self._folder} cannot be written: {error.strerror}"
                raise UsageError(f"--responses: {problem}. Name another folder.") from None
        elif settings.responses and settings.replay and not self._folder.is_dir():
            raise UsageError(f"--responses: {self._folder} is not a folder. Name the one that was recorded.")

    def get(self, key: str) -> Record | None:
        """One that is damaged, or of another version, is not there."""
        with suppress(OSError, ValueError, RecursionError):
            if self._is_read:
                record = msgspec.json.decode(self._file(key).read_bytes(), type=Record)
                is_whole = record.reply or record.error
                return record if is_whole and (self._is_replay or not record.failed) else None
        return None

    def put(self, key: str, record: Record) -> None:
        """A full disk costs the next run its savings, and this one nothing."""
        if not self._is_written:
            return
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            # Readable by its owner alone, and never seen half written.
            handle, draft = tempfile.mkstemp(dir=self._folder, prefix=".")
            try:
                with os.fdopen(handle, "wb") as stream:
                    stream.write(msgspec.json.encode(record) + b"\n")
                os.replace(draft, self._file(key))
            finally:
                Path(draft).unlink(missing_ok=True)

    def _file(self, key: str) -> Path:
        return self._folder / f"{key}.json"
