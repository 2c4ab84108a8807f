"""Reads a folder of the catalog from the compiled form that a build leaves in it, if that is current.

Parsing the YAML takes longer than auditing a small file does.
"""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from probata.catalog.files import File, read

_T = TypeVar("_T")
_COMPILED = "compiled.msgpack"


def read_folder(folder: Path, kind: type[_T]) -> dict[File, _T]:
    files = _files_in(folder)
    with suppress(OSError, msgspec.DecodeError):
        known, digest = (folder / _COMPILED).read_bytes(), _digest(files)
        if known.startswith(digest):
            contents = msgspec.msgpack.decode(known[len(digest) :], type=list[kind])  # type: ignore[valid-type]
            return dict(zip(files, contents, strict=True))
    return {file: read(file, kind) for file in files}


def compile_catalog(root: Path = Path(__file__).parent) -> None:
    for folder in {path.parent for path in root.glob("*/*.yaml")}:
        files = _files_in(folder)
        contents = msgspec.msgpack.encode([read(file, dict) for file in files])
        (folder / _COMPILED).write_bytes(_digest(files) + contents)


def _files_in(folder: Path) -> list[File]:
    paths = sorted(folder.glob("*.yaml"))
    return [File(str(path), path.read_bytes().decode(errors="replace")) for path in paths]


def _digest(files: list[File]) -> bytes:
    return hashlib.sha256("\0".join(file.text for file in files).encode()).digest()
