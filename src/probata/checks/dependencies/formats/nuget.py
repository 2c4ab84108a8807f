"""NuGet's `packages.lock.json` and `packages.config`."""

from collections import defaultdict

from msgspec import Struct

from probata.checks.dependencies.formats.structured import json_lines, read_json, span
from probata.checks.dependencies.listing import Document, Listing, Pin, Use
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.xml_tree import read_xml


class _Locked(Struct):
    type: str = ""
    resolved: str = ""
    dependencies: dict[str, str] = {}


class _Lock(Struct):
    dependencies: dict[str, dict[str, _Locked]] = {}


def read_lock(document: Document) -> Listing:
    lock, lines = read_json(document.text, _Lock), json_lines(document.text)
    pins = []
    requires: dict[str, set[str]] = defaultdict(set)
    for framework, packages in lock.dependencies.items():
        for name, package in packages.items():
            requires[name].update(package.dependencies)
            if package.resolved and package.type.lower() != "project":
                keys = ("dependencies", framework, name)
                at = span(lines[keys], lines[*keys, "resolved"])
                pins.append(Pin(name, package.resolved, document.path, *at))
    return Listing(pins, requires=requires)


def read_config(document: Document) -> Listing:
    """Chocolatey's list has the same name, and may leave a version out."""
    root = read_xml(document.path, document.text)
    if root.tag != "packages":
        raise UnparsableError(say("its root element is not <{tag}>", tag="packages"))
    pins, is_open = [], False
    for package in root.all("package"):
        name, version = (package.attributes.get(key, "").strip() for key in ("id", "version"))
        use = Use.of(development=package.attributes.get("developmentDependency", "").lower() == "true")
        if name and version:
            pins.append(Pin(name, version, document.path, package.line, package.end_line, use))
        is_open |= not version
    return Listing(pins, has_ranges=is_open)
