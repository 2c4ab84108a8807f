"""Digests of what a report rests on, by which a resumed run tells that it still holds."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from probata.advisories import snapshot
from probata.core.errors import UsageError
from probata.fleet.jobs import Job
from probata.languages import SUFFIXES
from probata.targets import Choices, open_target
from probata.targets.attachments import attachment_names, read_attachment


def state_of(job: Job) -> str | None:
    """Of a target as it stands now. None if that cannot be told."""
    location, choices = os.fsdecode(job.member.location), Choices(job.options)
    with suppress(UsageError):
        if job.member.is_link:
            from probata.targets.links.address import read_link
            from probata.targets.links.fetching import current_commits

            return current_commits(read_link(location))
        target = open_target([Path(location)], choices, SUFFIXES)
        attachments = list(map(read_attachment, attachment_names(choices.settings)))
        digest = hashlib.sha256(msgspec.msgpack.encode((target.files, target.documents, attachments)))
        digest.update(ascii((target.skipped, choices.listed)).encode())
        return digest.hexdigest()
    return None


def state_of_advisories(osv: str | None) -> str:
    """Of the records that `--osv` names, or else of the installed snapshot."""
    start = Path(osv) if osv else snapshot.home()
    files = sorted(filter(Path.is_file, [start, *start.rglob("*" if osv else "*.sqlite")]))
    stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(ascii(stamps).encode()).hexdigest()
