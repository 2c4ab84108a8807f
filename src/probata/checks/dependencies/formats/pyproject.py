"""`pyproject.toml`, in the standard's tables and in those of Poetry, PDM and uv."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from probata.advisories.ecosystems import Ecosystem
from probata.checks.dependencies.formats.requirements import names_development, parse_requirement
from probata.checks.dependencies.formats.specifiers import python_versions
from probata.checks.dependencies.formats.structured import Mentions, read_toml
from probata.checks.dependencies.listing import Document, Listing, Use, Wanted
from probata.core.errors import UnparsableError


class _Project(Struct, frozen=True, rename="kebab"):
    name: object = None
    version: object = None
    dependencies: list[str] = []
    optional_dependencies: dict[str, list[str]] = {}


class _Group(Struct):
    dependencies: dict[str, Any] = {}


class _Poetry(Struct, frozen=True, rename="kebab"):
    name: object = None
    version: object = None
    dependencies: dict[str, Any] = {}
    dev_dependencies: dict[str, Any] = {}
    group: dict[str, _Group] = {}


class _Uv(Struct, frozen=True, rename="kebab"):
    dev_dependencies: list[str] = []
    override_dependencies: list[Any] = []
    constraint_dependencies: list[str] = []
    sources: dict[str, Any] = {}


class _Pdm(Struct, frozen=True, rename="kebab"):
    dev_dependencies: dict[str, list[str]] = {}


class _Tools(Struct, frozen=True):
    poetry: _Poetry = _Poetry()
    uv: _Uv = _Uv()
    pdm: _Pdm = _Pdm()


class _Build(Struct, frozen=True):
    requires: list[str] = []


class _File(Struct, rename="kebab"):
    project: _Project = _Project()
    dependency_groups: dict[str, list[Any]] = {}
    build_system: _Build = _Build()
    tool: _Tools = _Tools()


def read(document: Document) -> Listing:
    file = read_toml(document.text, _File)
    wanted, problem = list(_poetry(file.tool.poetry)), None
    for requirements, use in _lists(file):
        # A table includes another group, and `-e` a folder.
        for text in (each for each in requirements if isinstance(each, str) and not each.startswith("-")):
            try:
                wanted.append((*parse_requirement(text), use))
            except UnparsableError as error:
                # Build tools fill in places such as `{root:uri}`, which only a direct reference has.
                problem = problem or (None if "@" in text else error.message)

    mentions, canonical = Mentions(document.text), Ecosystem.PYPI.canonical
    elsewhere = {canonical(name) for name, source in file.tool.uv.sources.items() if not _is_an_index(source)}
    entries = [
        versions.at(name, document.path, mentions.line(name, versions.text), use)
        for name, versions, use in wanted
        if versions and canonical(name) not in elsewhere
    ]
    runtime, development = (
        frozenset(name for name, _, use in wanted if use is side) for side in (Use.RUNTIME, Use.DEVELOPMENT)
    )
    has_ranges = bool(runtime - {each.name for each in entries if not each.admits})
    own = file.project if file.project.name else file.tool.poetry
    return Listing(
        entries,
        runtime,
        development,
        problem=problem,
        has_ranges=has_ranges,
        project=(str(own.name), str(own.version)),
    )


def group_use(name: str) -> Use:
    """A group is for development unless its name says otherwise, as that of a server's may."""
    return Use.of(development=not re.search(r"^(main|default)$|prod|deploy|server|runtime", name.lower()))


def _lists(file: _File) -> Iterator[tuple[list[Any], Use]]:
    yield file.project.dependencies, Use.RUNTIME
    for extra, requirements in file.project.optional_dependencies.items():
        yield requirements, Use.of(development=names_development(extra))
    for group, requirements in (*file.dependency_groups.items(), *file.tool.pdm.dev_dependencies.items()):
        yield requirements, group_use(group)
    yield file.build_system.requires + file.tool.uv.dev_dependencies, Use.DEVELOPMENT
    yield file.tool.uv.override_dependencies + file.tool.uv.constraint_dependencies, Use.CONSTRAINT


def _poetry(poetry: _Poetry) -> Iterator[tuple[str, Wanted | None, Use]]:
    tables = [(poetry.dependencies, Use.RUNTIME), (poetry.dev_dependencies, Use.DEVELOPMENT)]
    tables += ((group.dependencies, group_use(name)) for name, group in poetry.group.items())
    for table, use in tables:
        for name, value in table.items():
            for choice in value if isinstance(value, list) else [value]:
                details = choice if isinstance(choice, dict) else {"version": choice}
                if name != "python":
                    yield name, python_versions(str(details.get("version"))), use


def _is_an_index(source: object) -> bool:
    """uv's other sources are folders, repositories and addresses."""
    choices = source if isinstance(source, list) else [source]
    return any(isinstance(choice, dict) and "index" in choice for choice in choices)
