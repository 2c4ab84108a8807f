"""`composer.lock`."""

from typing import Any

from msgspec import Struct

from probata.checks.dependencies.formats.structured import json_lines, read_json, span
from probata.checks.dependencies.listing import Document, Listing, Pin, Use


class _Package(Struct):
    name: str
    version: str
    dist: dict[str, Any] | None = None
    # PHP writes an empty mapping as an empty list.
    autoload: dict[str, Any] | tuple[()] = ()


class _Lock(Struct, rename="kebab"):
    packages: list[_Package] | None = None
    packages_dev: list[_Package] | None = None


def read(document: Document) -> Listing:
    lock, lines = read_json(document.text, _Lock), json_lines(document.text)
    sections = (
        ("packages", lock.packages, Use.RUNTIME),
        ("packages-dev", lock.packages_dev, Use.DEVELOPMENT),
    )
    pins = []
    for key, packages, use in sections:
        for index, package in enumerate(packages or ()):
            if (package.dist or {}).get("type") != "path":
                at = span(lines[key, index, "name"], lines[key, index, "version"])
                pins.append(Pin(package.name, package.version, document.path, *at, use, _namespaces(package)))
    return Listing(pins)


def _namespaces(package: _Package) -> tuple[str, ...]:
    tables = (dict(package.autoload).get(standard) for standard in ("psr-4", "psr-0"))
    return tuple(name.strip("\\_") for table in tables if isinstance(table, dict) for name in table if name)
