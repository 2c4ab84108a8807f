"""Reads the records in a folder, an archive or a file. Nothing is unpacked to disk."""

import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from probata.advisories.records import SUFFIXES, Record, decode_records
from probata.core import limits
from probata.core.errors import UnparsableError

_ARCHIVE_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


class SourceError(Exception):
    """Records cannot be read. The message is the cause, with no remedy."""


def check_source(path: Path) -> None:
    if not path.exists():
        raise SourceError("it does not exist")
    if not (path.is_dir() or (path.is_file() and (_is_record(path.name) or zipfile.is_zipfile(path)))):
        raise SourceError("it is not a folder or a whole zip archive")


def collections_in(path: Path) -> Iterator[Iterator[Record]]:
    """The records of each archive, and those of the loose files."""
    check_source(path)
    if not path.is_dir():
        yield _loose([path], path.parent) if _is_record(path.name) else _archived(path, "")
        return
    files = sorted(_files(path))
    for archive in (file for file in files if file.suffix.lower() == ".zip"):
        yield _archived(archive, f"{archive.relative_to(path).as_posix()}: ")
    yield _loose((file for file in files if _is_record(file.name)), path)


def _files(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise SourceError(f"{error.filename} cannot be read: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from filter(Path.is_file, (Path(parent, name) for name in names if not name.startswith(".")))


def _loose(files: Iterable[Path], root: Path) -> Iterator[Record]:
    for file in files:
        name = file.relative_to(root).as_posix()
        try:
            _check_size(name, file.stat().st_size)
            content = file.read_bytes()
        except OSError as error:
            raise SourceError(f"{name} cannot be read: {error.strerror}") from None
        yield from _decoded(name, content)


def _archived(file: Path, prefix: str) -> Iterator[Record]:
    try:
        with zipfile.ZipFile(file) as archive:
            members = [member for member in archive.infolist() if _is_record(member.filename)]
            room = limits.ADVISORY_BYTES + limits.ADVISORY_INFLATION * file.stat().st_size
            if sum(member.file_size for member in members) > room:
                raise SourceError(f"{prefix}the archive unpacks to far more than records would")
            for member in members:
                name = prefix + member.filename
                _check_size(name, member.file_size)
                # Only these two are unpacked in bounded steps, whatever size the header declares.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise SourceError(f"{name} is compressed by a method other than deflate")
                with archive.open(member) as stream:
                    yield from _decoded(name, stream.read(member.file_size + 1))
    except (*_ARCHIVE_ERRORS, OSError) as error:
        raise SourceError(f"{prefix}the archive is damaged ({error})") from None


def _is_record(name: str) -> bool:
    """Not the `._` twins that macOS adds to an archive."""
    return name.lower().endswith(SUFFIXES) and not name.rpartition("/")[2].startswith("._")


def _check_size(name: str, size: int) -> None:
    if size > limits.ADVISORY_BYTES:
        raise SourceError(f"{name} is larger than {limits.ADVISORY_BYTES // 1_000_000} MB")


def _decoded(name: str, content: bytes) -> list[Record]:
    try:
        return decode_records(name, content)
    except UnparsableError as error:
        raise SourceError(f"{name} is not an OSV record ({error})") from None
