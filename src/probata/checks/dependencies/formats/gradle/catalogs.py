"""Version catalogs, such as `gradle/libs.versions.toml`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct

from probata.checks.dependencies.formats.specifiers import bracketed_versions
from probata.checks.dependencies.formats.structured import read_toml
from probata.checks.dependencies.listing import Document, Listing, Pin, Use, Wanted
from probata.core import lazy

_KEY = lazy.pattern(r"""\s*(?:\[\s*(\w+)\s*(?:\.\s*["']?([\w-]+))?|["']?([\w-]+)["']?\s*[.=])""")


class _Library(Struct):
    module: str = ""
    group: str = ""
    name: str = ""
    version: str | dict[str, Any] = ""


class _File(Struct):
    versions: dict[str, str | dict[str, Any]] = {}
    libraries: dict[str, str | _Library] = {}
    bundles: dict[str, list[str]] = {}


def read(document: Document) -> Listing:
    """An entry only chooses a version, until a script uses it."""
    accessors = accessors_of(document.path, document.text)
    return Listing(list(dict.fromkeys(pin for pins in accessors.values() for pin in pins if pin)))


def accessor(alias: str) -> str:
    return re.sub(r"[-_]", ".", alias)


def rich_version(parts: Mapping[str, Any]) -> Wanted | None:
    """A preference chooses within a range, and yields to an exact version."""
    required, preferred = (
        wanted_version(str(text or ""))
        for text in (parts.get("strictly") or parts.get("require"), parts.get("prefer"))
    )
    return required if required and not required.admits else preferred or required


def wanted_version(text: str) -> Wanted | None:
    """`1.2!!` is strictly 1.2, and `[1,2)!!1.2` prefers it."""
    strict, _, preferred = text.partition("!!")
    return bracketed_versions(preferred or strict)


@lru_cache(maxsize=4)
def accessors_of(path: str, text: str) -> dict[str, list[Pin | None]]:
    """The libraries behind each accessor, such as `groovy.core` or `bundles.groovy`. None has no version."""
    file, lines = read_toml(text, _File), _lines(text)
    accessors: dict[str, list[Pin | None]] = {}
    for alias, library in file.libraries.items():
        if isinstance(library, str):
            group, name, written, *_ = (*library.split(":"), "", "")
            library = _Library(group=group, name=name, version=written)
        version, line = library.version, lines.get(("libraries", alias), 1)
        if isinstance(version, dict) and (reference := str(version.get("ref", ""))):
            version = file.versions.get(reference, "")
        wanted = rich_version(version) if isinstance(version, dict) else wanted_version(version)
        module = library.module or f"{library.group}:{library.name}"
        accessors[accessor(alias)] = [wanted.at(module, path, line, Use.CONSTRAINT) if wanted else None]
    for bundle, aliases in file.bundles.items():
        members = [pin for alias in aliases for pin in accessors.get(accessor(alias), ())[:1]]
        accessors[f"bundles.{accessor(bundle)}"] = members
    return accessors


def _lines(text: str) -> dict[tuple[str, str], int]:
    lines: dict[tuple[str, str], int] = {}
    table = ""
    for number, line in enumerate(text.split("\n"), 1):
        if key := _KEY.match(line):
            table = key[1] or table
            lines.setdefault((table, key[2] or key[3]), number)
    return lines
