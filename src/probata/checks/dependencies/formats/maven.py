"""`pom.xml`, with the properties and managed versions of the parents and BOMs that lie in the same tree."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from probata.checks.dependencies.formats.placeholders import Value, expand
from probata.checks.dependencies.formats.specifiers import bracketed_versions
from probata.checks.dependencies.formats.structured import span
from probata.checks.dependencies.listing import Document, Listing, Pin, Use
from probata.core import lazy
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.xml_tree import Element, read_xml

_PROPERTY = lazy.pattern(r"\$\{([^${}]*)\}")
_DEPENDENCIES = ("dependencies", "dependency")
_MANAGED = ("dependencyManagement", *_DEPENDENCIES)
_NESTED_BOMS = 16

_Properties = dict[str, Element]


class _Managed(NamedTuple):
    entry: Element
    bom: "_Model | None" = None
    """An importer's properties do not reach into a BOM."""


def read(document: Document) -> Listing:
    project = read_xml(document.path, document.text)
    if project.tag != "project":
        raise UnparsableError(say("its root element is not <{tag}>", tag="project"))
    model = document.shared(_Reactor).model(project)
    pins: list[Pin | None] = []
    for holder in (project, *project.all("profiles", "profile")):
        pins += (model.pin(each, holder, managed=False) for each in holder.all(*_DEPENDENCIES))
        pins += (model.pin(each, holder, managed=True) for each in holder.all(*_MANAGED))
    is_open = any(pin is None or pin.admits for pin in pins)
    return Listing([*filter(None, pins), *model.overrides()], has_ranges=is_open, project=model.project())


class _Reactor:
    """The tree's projects. One that does not parse is listed when it is read for its own sake."""

    def __init__(self, document: Document) -> None:
        self._texts = document.neighbours
        self._models: dict[str, _Model] = {}
        self.open_imports = 0

    def model(self, project: Element) -> "_Model":
        if project.path not in self._models:
            lineage = [project]
            while (parent := self._parent(lineage[-1])) and all(parent.path != each.path for each in lineage):
                lineage.append(parent)
            self._models[project.path] = _Model(lineage, self)
        return self._models[project.path]

    def bom(self, name: str, version: str) -> "_Model | None":
        """Any other version of it comes from a repository."""
        models = map(self.model, self._by_artifact.get(name.partition(":")[2], ()))
        return next((model for model in models if model.project() == (name, version)), None)

    @cached_property
    def _by_artifact(self) -> dict[str, list[Element]]:
        projects = defaultdict(list)
        for path, text in sorted(self._texts.items()):
            if posixpath.basename(path) == "pom.xml" and "dependencyManagement" in text:
                with suppress(UnparsableError):
                    project = read_xml(path, text)
                    projects[project.value("artifactId")].append(project)
        return projects

    def _parent(self, project: Element) -> Element | None:
        if (named := project.first("parent")) is None:
            return None
        relative = named.value("relativePath") or ".."
        file = relative if relative.endswith(".xml") else f"{relative}/pom.xml"
        path = posixpath.normpath(posixpath.join(posixpath.dirname(project.path), file))
        with suppress(KeyError, UnparsableError):
            parent = read_xml(path, self._texts[path])
            if parent.value("artifactId") == named.value("artifactId"):
                return parent
        return None


class _Model:
    """A project with what it inherits and imports."""

    def __init__(self, lineage: list[Element], reactor: _Reactor) -> None:
        self._lineage, self._reactor = lineage, reactor
        self._project = lineage[0]
        self._properties: _Properties = {}
        for project in reversed(lineage):
            self._properties |= _properties(project)

    def project(self) -> tuple[str, str]:
        named = (self._properties.get(f"project.{tag}") for tag in ("groupId", "artifactId", "version"))
        group, artifact, version = (_expand(part, self._properties).text if part else "" for part in named)
        return f"{group}:{artifact}", version

    @cached_property
    def managed(self) -> dict[str, _Managed]:
        """The nearest entry counts, and then that of the first BOM."""
        self.__dict__["managed"] = {}  # Ends a cycle of imports.
        entries = self._inherited(_MANAGED)
        managed = {name: _Managed(entry) for name, entry in entries.items()}
        self._reactor.open_imports += 1
        for name, entry in entries.items() if self._reactor.open_imports <= _NESTED_BOMS else ():
            version = entry.first("version") if entry.value("scope") == "import" else None
            if version and (bom := self._reactor.bom(name, _expand(version, self._properties).text)):
                managed = {
                    name: _Managed(its.entry, its.bom or bom) for name, its in bom.managed.items()
                } | managed
        self._reactor.open_imports -= 1
        return managed

    def pin(self, dependency: Element, holder: Element, *, managed: bool) -> Pin | None:
        properties = self._properties if holder is self._project else self._properties | _properties(holder)
        name = _name(dependency, properties)
        default, bom = self.managed.get(name, _Managed(dependency))
        own = dependency.first("version")
        scope = dependency.value("scope") or default.value("scope")
        if (written := own or default.first("version")) is None or scope == "import" or "$" in name:
            return None
        version = _expand(written, bom._properties if bom and not own else properties)
        if not (wanted := bracketed_versions(version.text)):
            return None
        use = Use.CONSTRAINT if managed else Use.of(development=scope == "test")
        if use is Use.RUNTIME and holder is not self._project and not holder.first("activation"):
            use = Use.PROFILE
        path = self._project.path
        if dependency.path != path:
            first = last = version.line if version.path == path else self._project.all("parent")[0].line
        else:
            entry = default if written.path == path and not own else dependency
            first, last = span(
                *(each.line for each in entry.all("artifactId") + entry.all("version") or [entry])
            )
        return replace(wanted.at(name, path, first, use), end_line=last).set_in(version.path, version.line)

    def overrides(self) -> Iterator[Pin]:
        """What it inherits in another version than its parent has, by a property or a managed version."""
        if len(self._lineage) == 1:
            return
        parent = self._reactor.model(self._lineage[1])
        for tags in (_DEPENDENCIES, _MANAGED):
            for entry in self._inherited(tags).values():
                if entry.path != self._project.path:
                    own, theirs = (
                        one.pin(entry, one._project, managed=tags is _MANAGED) for one in (self, parent)
                    )
                    if own and (theirs is None or (theirs.name, theirs.version) != (own.name, own.version)):
                        yield own

    def _inherited(self, tags: tuple[str, ...]) -> dict[str, Element]:
        """Its own first."""
        entries: dict[str, Element] = {}
        for project in self._lineage:
            for name, entry in {_name(each, self._properties): each for each in project.all(*tags)}.items():
                entries.setdefault(name, entry)
        return entries


def _name(dependency: Element, properties: _Properties) -> str:
    parts = (dependency.first(tag) for tag in ("groupId", "artifactId"))
    return ":".join(_expand(part, properties).text if part else "" for part in parts)


def _properties(project: Element) -> _Properties:
    properties = {each.tag: each for table in project.all("properties") for each in table.children}
    for tag in ("groupId", "artifactId", "version"):
        inherited = project.first("parent", tag)
        if inherited:
            properties[f"project.parent.{tag}"] = inherited
        if own := project.first(tag) or inherited:
            properties[f"project.{tag}"] = properties[f"pom.{tag}"] = own
    return properties


def _expand(element: Element, properties: _Properties) -> Value:
    return expand(
        _value(element), _PROPERTY, lambda name: _value(properties[name]) if name in properties else None
    )


def _value(element: Element) -> Value:
    return Value(element.text, element.path, element.line)
