"""Reads the names of a workspace's crates from their `Cargo.toml`."""

import posixpath
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple


class Crate(NamedTuple):
    name: str
    """As code spells it."""
    root: str
    """The file of its library."""


def crates_in(documents: Mapping[str, str]) -> Iterator[Crate]:
    """A crate is listed once more for each other name that a manifest gives it."""
    manifests = {
        posixpath.dirname(path): _parsed(text)
        for path, text in sorted(documents.items())
        if posixpath.basename(path) == "Cargo.toml"
    }
    roots = {
        folder: posixpath.normpath(posixpath.join(folder, _text(manifest, "lib", "path") or "src/lib.rs"))
        for folder, manifest in manifests.items()
    }
    for folder, manifest in manifests.items():
        if name := _text(manifest, "lib", "name") or _text(manifest, "package", "name"):
            yield Crate(name.replace("-", "_"), roots[folder])
        for table in (
            _table(manifest, "dependencies"),
            _table(_table(manifest, "workspace"), "dependencies"),
        ):
            for alias in (one for one in table if _text(table, one, "package")):
                home = posixpath.normpath(posixpath.join(folder, _text(table, alias, "path")))
                if _text(table, alias, "path") and home in roots:
                    yield Crate(alias.replace("-", "_"), roots[home])


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError):
        return {}  # Then Cargo cannot build it either.


def _table(holder: dict[str, Any], name: str) -> dict[str, Any]:
    return found if isinstance(found := holder.get(name), dict) else {}


def _text(holder: dict[str, Any], table: str, key: str) -> str:
    return found if isinstance(found := _table(holder, table).get(key), str) else ""
