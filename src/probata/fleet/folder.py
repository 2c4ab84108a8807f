"""The folder of a fleet's reports, with the receipts from which an interrupted run goes on."""

import hashlib
import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from probata.core.errors import UsageError
from probata.fleet.jobs import Job
from probata.fleet.roster import Member
from probata.fleet.states import state_of
from probata.fleet.summary import Row

SUFFIXES = {"json": ".json", "sarif": ".sarif", "markdown": ".md", "html": ".html", "text": ".txt"}
SUMMARY = "summary.json"
_MARK = ".probata-fleet"
_LAYOUT = b"1\n"
_PROGRESS = ".progress"


class _Receipt(Struct, frozen=True):
    """Written after a target's reports."""

    version: Literal[1]
    terms: str
    location: bytes
    digests: dict[str, str]
    """Of each report, so that one which a crash or a hand has damaged is made again."""
    row: Row[str]
    state: str | None = None


class ReportFolder:
    def __init__(self, path: Path, terms: str) -> None:
        self._path, self._progress, self._terms = path, path / _PROGRESS, terms

    def begin(self, *, afresh: bool) -> None:
        """An earlier summary goes now, so that it cannot be taken for this run's."""
        (self._path / SUMMARY).unlink(missing_ok=True)
        if self._progress.is_symlink():
            self._progress.unlink()
        if afresh:
            self.forget()
        self._progress.mkdir(exist_ok=True)

    def recalled(self, job: Job) -> Row | None:
        """What an interrupted run found, if it finished this target as it is now, on the same terms."""
        member = job.member
        try:
            receipt = msgspec.json.decode(self._receipt(member).read_bytes(), type=_Receipt)
            digests = {name: _digest((self._path / name).read_bytes()) for name in receipt.row.reports}
        except (OSError, ValueError, msgspec.MsgspecError):
            return None
        is_same = (receipt.terms, receipt.location, receipt.digests) == (
            self._terms,
            member.location,
            digests,
        )
        is_current = is_same and receipt.row.complete and receipt.state and receipt.state == state_of(job)
        # A finished target has no problem, so there is no text to turn back into a message.
        return Row(**asdict(receipt.row)) if is_current else None

    def keep(self, member: Member, row: Row, reports: Mapping[str, bytes], state: str | None) -> None:
        for name in (member.name + suffix for suffix in SUFFIXES.values()):
            if name in reports:
                self._write(self._path / name, reports[name])
            else:
                (self._path / name).unlink(missing_ok=True)
        digests = {name: _digest(data) for name, data in reports.items()}
        receipt = _Receipt(1, self._terms, member.location, digests, row.in_english(), state)
        self._write(self._receipt(member), msgspec.json.encode(receipt))

    def keep_summary(self, data: bytes) -> None:
        self._write(self._path / SUMMARY, data)

    def forget(self) -> None:
        """The next run then audits every target."""
        if self._progress.exists():
            shutil.rmtree(self._progress)

    def _receipt(self, member: Member) -> Path:
        return self._progress / f"{member.name}.json"

    def _write(self, file: Path, data: bytes) -> None:
        """Whole or not at all, and never through a link."""
        draft = self._progress / "draft"
        try:
            draft.unlink(missing_ok=True)
            draft.write_bytes(data)
            os.replace(draft, file)
        finally:
            draft.unlink(missing_ok=True)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@contextmanager
def report_folder(path: Path, terms: str) -> Iterator[ReportFolder]:
    """No other run can have it meanwhile."""
    mark = path / _MARK
    try:
        if path.is_symlink() or mark.is_symlink() or (path.exists() and not path.is_dir()):
            raise UsageError(f"--reports: {path} is a link or a file. Name a folder.")
        path.mkdir(parents=True, exist_ok=True)
        if not mark.is_file() and any(path.iterdir()):
            raise UsageError(f"--reports: {path} holds other files. Name an empty or a new folder.")
        with mark.open("a+b", buffering=0) as stream:
            _lock(stream.fileno(), path)
            if not (layout := mark.read_bytes()):
                stream.write(_LAYOUT)
            elif layout.strip() != _LAYOUT.strip():
                raise UsageError(f"--reports: another release wrote {path}. Name another folder.")
            yield ReportFolder(path, terms)
    except OSError as error:
        raise UsageError(
            f"--reports: {path} cannot be written: {error.strerror}. Mend that, and run this again to go on."
        ) from None


def _lock(descriptor: int, path: Path) -> None:
    """The system lifts it when the process ends, however that does."""
    if sys.platform == "win32":
        return
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise UsageError(
            f"--reports: another run is writing to {path}. Wait, or name another folder."
        ) from None
