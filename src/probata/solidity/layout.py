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
from probata.targets.scope import project_repository

_TEST_PATH = re.compile(
    r"(^|/)(tests?|mocks?|scripts?|harness(es)?)/|\.[ts]\.sol$|(^|/)Probata\.sol$", re.IGNORECASE
)
_PACKAGE_FOLDERS = ("node_modules", "lib", "dependencies")


class Unit(Struct, frozen=True):
    """A file and all that it imports. Paths start at the audited folder, and an import's may leave it."""

    path: str
    texts: dict[str, str]
    files: dict[str, File]
    remappings: tuple[str, ...]
    """For the compiler: one for each import that is not relative, so that it finds what was found here."""
    missing: tuple[str, ...]
    home: str
    """The audited folder, seen from the root of its repository."""

    @property
    def sources(self) -> dict[str, str]:
        """The texts by the names that tools are given, which start at that root and so never climb."""
        return {_source_name(self.home, path): text for path, text in self.texts.items()}

    def path_of(self, source_name: str) -> str:
        return _own_path(self.home, source_name)


def is_solidity(path: str) -> bool:
    return path.lower().endswith(".sol")


def is_test(path: str) -> bool:
    return _TEST_PATH.search(path) is not None


class Project:
    def __init__(self, root: Path | None, texts: Mapping[str, str] | None = None) -> None:
        """What `texts` lacks is read from `root` or the repository around it, and from nowhere else."""
        folder = root and Path(os.path.realpath(root))
        self._root = folder and (project_repository(folder) or folder)
        self._home = "/".join(folder.relative_to(self._root).parts) if folder and self._root else ""
        self._texts: dict[str, str | None] = {
            _source_name(self._home, path): text for path, text in (texts or {}).items()
        }
        self._remappings: dict[str, list[tuple[str, str, str]]] = {}

    def unit(self, path: str) -> Unit:
        """Raises `UnparsableError` if the file itself cannot be read."""
        texts: dict[str, str] = {}
        files: dict[str, File] = {}
        first = _source_name(self._home, path)
        remappings, missing, waiting = set(), set(), [first]
        while waiting:
            if (own := _own_path(self._home, current := waiting.pop())) in texts:
                continue
            if (source := self._text(current)) is None:
                raise UnparsableError(say("cannot be read: {error}", error=say("No such file or directory")))
            texts[own], files[own] = source, parse(own, source)
            for name in files[own].imports:
                found = next((one for one in self._candidates(current, name) if self._has(one)), None)
                if found is None:
                    missing.add(name)
                    continue
                waiting.append(found)
                if not name.startswith("."):
                    remappings.add(f"{current}:{name}={found}")
        return Unit(
            _own_path(self._home, first),
            texts,
            files,
            tuple(sorted(remappings)),
            tuple(sorted(missing)),
            self._home,
        )

    def package_of(self, path: str) -> str | None:
        """The folder of Foundry's installed libraries in which a file lies."""
        for folder in _above(path):
            parent, name = posixpath.split(folder)
            settings = _source_name(self._home, posixpath.join(parent, "foundry.toml"))
            if name in _PACKAGE_FOLDERS and self._has(settings):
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
            # A project that says nothing of a prefix takes its libraries' word, the nearest copy first.
            inherited = [
                ("", prefix, posixpath.join(library, place))
                for library in self._libraries_of(folder)
                for context, prefix, place in self._stated_in(posixpath.join(folder, library))
                if not context
            ]
            inherited.sort(key=lambda row: (-len(row[1]), row[2].count("/")))
            self._remappings[folder] = self._stated_in(folder) + inherited
        return self._remappings[folder]

    def _stated_in(self, folder: str) -> list[tuple[str, str, str]]:
        lines = (self._text(posixpath.join(folder, "remappings.txt")) or "").split()
        lines += _configured(self._text(posixpath.join(folder, "foundry.toml")) or "")
        pairs = (line.partition("=") for line in lines if "=" in line)
        rows = [(*left.rpartition(":")[::2], place) for left, _, place in pairs]
        return sorted(rows, key=lambda row: (-len(row[0]), -len(row[1])))

    def _libraries_of(self, folder: str) -> list[str]:
        """Those that are installed in a Foundry project, by their paths from it."""
        if self._root is None or not self._has(posixpath.join(folder, "foundry.toml")):
            return []
        try:
            return [f"lib/{name}" for name in sorted(os.listdir(self._root / folder / "lib"))]
        except OSError:
            return []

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


def _source_name(home: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(home, path))


def _own_path(home: str, source_name: str) -> str:
    return posixpath.relpath(f"/{source_name}", f"/{home}")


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
