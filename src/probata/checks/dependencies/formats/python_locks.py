"""`pylock.toml`, and the lock files of Poetry, PDM, uv and Pipenv."""

import posixpath
import re
from collections import defaultdict
from typing import Any

from msgspec import Struct

from probata.checks.dependencies.formats.pyproject import group_use
from probata.checks.dependencies.formats.requirements import names_development
from probata.checks.dependencies.formats.structured import (
    json_lines,
    package_spans,
    read_json,
    read_toml,
    span,
)
from probata.checks.dependencies.listing import Document, Listing, Pin, Use


class _Locked(Struct):
    name: str
    version: str = ""
    category: str | None = None
    groups: list[str] = []
    dependencies: dict[str, Any] | list[str] = []
    source: dict[str, Any] = {}
    git: str | None = None
    path: str | None = None


class _Lock(Struct):
    package: list[_Locked] = []


def read_poetry(document: Document) -> Listing:
    """PDM's lock has the same outline."""
    pins = []
    requires: dict[str, set[str]] = defaultdict(set)
    for package, lines in zip(
        read_toml(document.text, _Lock).package, package_spans(document.text), strict=False
    ):
        groups = [package.category] if package.category else package.groups
        # Some versions of Poetry record neither, and leave it to `pyproject.toml`.
        if not groups and isinstance(package.dependencies, dict):
            requires[package.name].update(package.dependencies)
        is_published = package.source.get("type", "legacy") == "legacy" and not (package.git or package.path)
        if is_published and package.version:
            use = min(map(_locked_use, groups), default=Use.RUNTIME)
            pins.append(Pin(package.name, package.version, document.path, *lines, use))
    return Listing(pins, requires=requires)


def _locked_use(group: str) -> Use:
    """PDM lists a project's extras among the groups, so only the name can tell."""
    return Use.of(development=names_development(group))


class _Need(Struct):
    name: str


class _UvPackage(Struct, rename="kebab"):
    name: str
    version: str = ""
    source: dict[str, Any] = {}
    dependencies: list[_Need] = []
    optional_dependencies: dict[str, list[_Need]] = {}
    dev_dependencies: dict[str, list[_Need]] = {}


class _UvLock(Struct):
    package: list[_UvPackage] = []


def read_uv(document: Document) -> Listing:
    pins = []
    requires: dict[str, set[str]] = defaultdict(set)
    roots: dict[Use, set[str]] = defaultdict(set)
    for package, lines in zip(
        read_toml(document.text, _UvLock).package, package_spans(document.text), strict=False
    ):
        is_own = "editable" in package.source or "virtual" in package.source
        requires[package.name].update(need.name for need in package.dependencies)
        if is_own:
            roots[Use.RUNTIME].add(package.name)
        for extra, needs in package.optional_dependencies.items():
            holder = roots[Use.DEVELOPMENT] if is_own and names_development(extra) else requires[package.name]
            holder.update(need.name for need in needs)
        for group, needs in package.dev_dependencies.items():
            roots[group_use(group)].update(need.name for need in needs)
        if package.version and (not package.source or "registry" in package.source):
            pins.append(Pin(package.name, package.version, document.path, *lines))
    return Listing(pins, frozenset(roots[Use.RUNTIME]), frozenset(roots[Use.DEVELOPMENT]), requires)


class _StandardPackage(Struct):
    name: str
    version: str = ""
    marker: str = ""
    vcs: object = None
    directory: object = None
    archive: object = None


class _StandardLock(Struct):
    packages: list[_StandardPackage] = []


def read_standard(document: Document) -> Listing:
    packages = read_toml(document.text, _StandardLock).packages
    default = _locked_use(posixpath.basename(document.path))
    pins = []
    for package, lines in zip(packages, package_spans(document.text, "packages"), strict=False):
        if package.version and not (package.vcs or package.directory or package.archive):
            groups = re.findall(r"""["']([\w.-]+)["']\s+in\s+(?:dependency_groups|extras)""", package.marker)
            use = min(map(_locked_use, groups), default=default)
            pins.append(Pin(package.name, package.version, document.path, *lines, use))
    return Listing(pins)


def read_pipenv(document: Document) -> Listing:
    sections = read_json(document.text, dict[str, dict[str, Any]])
    lines = json_lines(document.text)
    pins = []
    for section, packages in sections.items():
        for name, package in packages.items() if section != "_meta" else ():
            version = package.get("version") if isinstance(package, dict) else None
            if isinstance(version, str) and version.startswith("==") and "*" not in version:
                # A long list of hashes lies between the name and the version.
                at = span(lines[section, name])
                pins.append(Pin(name, version.lstrip("="), document.path, *at, _locked_use(section)))
    return Listing(pins)
