"""Finds what a file imports, in a folder or a Foundry or Hardhat project, and runs none of its settings."""

import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import tomli
from msgspec import Struct

from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.solidity import limits
from probata.solidity.source.model import File
from probata.solidity.source.syntax import parse
from probata.targets.decoding import decode

_TEST_PATH = re.compile(
    r"(^|/)(tests?|mocks?|scripts?|harness(es)?)/|\.[ts]\.sol$|(^|/)Probata\.sol$", re.IGNORECASE
)
_PACKAGE_FOLDERS = ("node_modules", "lib", "dependencies")


class Unit(Struct, frozen=True):
    """A file and all that it imports. Every path starts at the project's root."""

    path: str
    texts: dict[str, str]
    files: dict[str, File]
    remappings: tuple[str, ...]
    """For the compiler: one for each import that is not relative, so that it finds what was found here."""
    missing: tuple[str, ...]


def is_solidity(path: str) -> bool:
    return path.lower().endswith(".sol")


def is_test(path: str) -> bool:
    return _TEST_PATH.search(path) is not None


class Project:
    def __init__(self, root: Path | None, texts: Mapping[str, str] | None = None) -> None:
        """What `texts` lacks is read from `root`, and never from outside it."""
        self._root = root and Path(os.path.realpath(root))
        self._texts: dict[str, str | None] = dict(texts or {})
        self._remappings: dict[str, list[tuple[str, str, str]]] = {}

    def unit(self, path: str) -> Unit:
        """Raises `UnparsableError` if the file itself cannot be read."""
        texts: dict[str, str] = {}
        files: dict[str, File] = {}
        remappings, missing, waiting = set(), set(), [path]
        while waiting:
            if (current := waiting.pop()) in texts:
                continue
            if (source := self._text(current)) is None:
                raise UnparsableError(say("cannot be read: {error}", error=say("No such file or directory")))
            texts[current], files[current] = source, parse(current, source)
            for name in files[current].imports:
                found = next((one for one in self._candidates(current, name) if self._has(one)), None)
                if found is None:
                    missing.add(name)
                    continue
                waiting.append(found)
                if not name.startswith("."):
                    remappings.add(f"{current}:{name}={found}")
        return Unit(path, texts, files, tuple(sorted(remappings)), tuple(sorted(missing)))

    def package_of(self, path: str) -> str | None:
        """The folder of Foundry's installed libraries in which a file lies."""
        for folder in _above(path):
            parent, name = posixpath.split(folder)
            if name in _PACKAGE_FOLDERS and self._has(posixpath.join(parent, "foundry.toml")):
                return folder
        return None

    def _candidates(self, importer: str, name: str) -> Iterator[str]:
        if name.startswith("."):
            yield posixpath.normpath(posixpath.join(posixpath.dirname(importer), name))
            return
        # As in Foundry, the outermost project has the last word on what its libraries import.
        for folder in reversed(list(_above(importer))):
            within = importer.removeprefix(folder).lstrip("/")
            for context, prefix, place in self._remappings_of(folder):
                if name.startswith(prefix) and within.startswith(context):
                    glue = "/" if prefix.endswith("/") else ""
                    yield posixpath.normpath(posixpath.join(folder, place + glue + name[len(prefix) :]))
        package, _, rest = name.partition("/")
        for folder in _above(importer):
            places = [name, *(f"{store}/{name}" for store in _PACKAGE_FOLDERS)]
            places += [f"lib/{package}/{inner}/{rest}" for inner in ("src", "contracts")]
            if package.startswith("@"):
                places.append(f"lib/{package[1:]}-{rest.partition('/')[0]}/{rest}")
            yield from (posixpath.normpath(posixpath.join(folder, place)) for place in places)

    def _remappings_of(self, folder: str) -> list[tuple[str, str, str]]:
        if folder not in self._remappings:
            lines = (self._text(posixpath.join(folder, "remappings.txt")) or "").split()
            lines += _configured(self._text(posixpath.join(folder, "foundry.toml")) or "")
            pairs = (line.partition("=") for line in lines if "=" in line)
            rows = [(*left.rpartition(":")[::2], place) for left, _, place in pairs]
            self._remappings[folder] = sorted(rows, key=lambda row: (-len(row[0]), -len(row[1])))
        return self._remappings[folder]

    def _has(self, path: str) -> bool:
        return self._text(path) is not None

    def _text(self, path: str) -> str | None:
        if path not in self._texts:
            self._texts[path] = self._read(path)
        return self._texts[path]

    def _read(self, path: str) -> str | None:
        if self._root is None or path.startswith(("/", "../")):
            return None
        try:
            file = Path(os.path.realpath(self._root / path))
            is_inside = file.is_relative_to(self._root) and file.is_file()
            # An import of `.env` would have the compiler quote it in an error.
            is_wanted = is_solidity(file.name) or file.name in ("remappings.txt", "foundry.toml")
            fits = is_inside and is_wanted and file.stat().st_size <= limits.IMPORT_BYTES
            return decode(file.read_bytes()) if fits else None
        except (OSError, ValueError):
            return None


def _above(path: str) -> Iterator[str]:
    while path:
        path = path.rpartition("/")[0]
        yield path


def _configured(settings: str) -> list[str]:
    try:
        listed = tomli.loads(settings)["profile"]["default"]["remappings"]
    except (tomli.TOMLDecodeError, RecursionError, KeyError, TypeError):
        return []
    return [line for line in listed if isinstance(line, str)] if isinstance(listed, list) else []
