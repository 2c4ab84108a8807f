"""Unpacks the regular files of a wheel or an npm tarball, and nothing outside the folder given."""

import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import IO

from probata.core.errors import UsageError

UNPACKED_BYTES = 500_000_000
"""Over ten times the largest release in any corpus."""

_Member = tuple[str, int, IO[bytes]]


def unpack(archive: Path, into: Path) -> None:
    room = UNPACKED_BYTES
    try:
        for name, size, content in _wheel(archive) if archive.suffix == ".whl" else _tarball(archive):
            # Windows' reading of a name is the stricter one: it also knows drives and backslashes.
            path = PureWindowsPath(name)
            if path.anchor or ".." in path.parts or any(":" in part for part in path.parts):
                raise UsageError(f"{archive.name} would write {name!r} outside its folder. Do not use it.")
            if (room := room - size) < 0:
                raise UsageError(f"{archive.name} unpacks to over {UNPACKED_BYTES:,} bytes. Do not use it.")
            target = into.joinpath(*path.parts)
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("wb") as file:
                shutil.copyfileobj(content, file)
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise UsageError(f"{archive.name} is damaged. Fetch it again.") from error


def _wheel(archive: Path) -> Iterator[_Member]:
    with zipfile.ZipFile(archive) as wheel:
        for member in wheel.infolist():
            if not member.is_dir():
                with wheel.open(member) as content:
                    yield member.filename, member.file_size, content


def _tarball(archive: Path) -> Iterator[_Member]:
    """npm wraps a package in one folder, which is taken off."""
    with tarfile.open(archive) as tarball:
        for member in tarball:
            if member.isfile() and (content := tarball.extractfile(member)):
                yield member.name.split("/", 1)[-1], member.size, content
