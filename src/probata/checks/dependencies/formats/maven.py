"""`pom.xml`, with the properties and managed versions of the parents that lie in the same tree."""

import posixpath
from contextlib import suppress

from probata.checks.dependencies.formats.structured import span
from probata.checks.dependencies.listing import Document, Listing, Pin, Use
from probata.core import lazy
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.xml_tree import Element, read_xml

_PROPERTY = lazy.pattern(r"\$\{([^${}]*)\}")
_EXACT = lazy.pattern(r"\[([^,\s\[\]]+)\]|(?!LATEST$|RELEASE$)([^,\s\[\]()$]+)")
_DEPENDENCIES = ("dependencies", "dependency")
_MANAGED = ("dependencyManagement", *_DEPENDENCIES)
# Properties that name one another could otherwise grow without end.
_EXPANSIONS = 16
_LONGEST_VALUE = 500


def read(document: Document) -> Listing:
    project = read_xml(document.path, document.text)
    if project.tag != "project":
        raise UnparsableError(say("its root element is not <project>"))
    model = _Model(_lineage(project, document))
    pins: list[Pin | None] = []
    for holder in (project, *project.all("profiles", "profile")):
        pins += (model.pin(each, holder, managed=False) for each in holder.all(*_DEPENDENCIES))
        pins += (model.pin(each, holder, managed=True) for each in holder.all(*_MANAGED))
    return Listing([pin for pin in pins if pin], has_ranges=None in pins, project=model.project())


class _Model:
    """A project with what it inherits."""

    def __init__(self, lineage: list[Element]) -> None:
        self._project = lineage[0]
        self._properties: dict[str, Element] = {}
        for project in reversed(lineage):
            self._properties |= _properties(project)
        self._managed = {
            self._name(each, self._properties): each
            for project in reversed(lineage)
            for each in project.all(*_MANAGED)
        }

    def project(self) -> tuple[str, str]:
        named = (self._properties.get(f"project.{tag}") for tag in ("groupId", "artifactId", "version"))
        group, artifact, version = (_expand(part, self._properties)[0] if part else "" for part in named)
        return f"{group}:{artifact}", version

    def pin(self, dependency: Element, holder: Element, *, managed: bool) -> Pin | None:
        properties = self._properties if holder is self._project else self._properties | _properties(holder)
        name = self._name(dependency, properties)
        default = self._managed.get(name, dependency)
        written = dependency.first("version") or default.first("version")
        scope = dependency.value("scope") or default.value("scope")
        if written is None or scope == "import" or "$" in name:
            return None
        version, origin = _expand(written, properties)
        if not (exact := _EXACT.fullmatch(version)):
            return None
        use = Use.CONSTRAINT if managed else Use.of(development=scope == "test")
        if use is Use.RUNTIME and holder is not self._project and not holder.first("activation"):
            use = Use.PROFILE
        path = dependency.path
        entry = default if written.path == path and not dependency.first("version") else dependency
        lines = span(*(each.line for each in entry.all("artifactId") + entry.all("version") or [entry]))
        inherited = None if origin.path == path else (origin.path, origin.line)
        return Pin(name, exact[1] or exact[2], path, *lines, use, inherited_from=inherited)

    def _name(self, dependency: Element, properties: dict[str, Element]) -> str:
        parts = (dependency.first(tag) for tag in ("groupId", "artifactId"))
        return ":".join(_expand(part, properties)[0] if part else "" for part in parts)


def _properties(project: Element) -> dict[str, Element]:
    properties = {each.tag: each for table in project.all("properties") for each in table.children}
    for tag in ("groupId", "artifactId", "version"):
        inherited = project.first("parent", tag)
        if inherited:
            properties[f"project.parent.{tag}"] = inherited
        if own := project.first(tag) or inherited:
            properties[f"project.{tag}"] = properties[f"pom.{tag}"] = own
    return properties


def _expand(element: Element, properties: dict[str, Element]) -> tuple[str, Element]:
    """The text with its properties filled in, and the element that gave the last of it."""
    text = element.text
    for _ in range(_EXPANSIONS):
        mention = _PROPERTY.search(text)
        if not mention or mention[1] not in properties or len(text) > _LONGEST_VALUE:
            break
        element = properties[mention[1]]
        text = text[: mention.start()] + element.text + text[mention.end() :]
    return text, element


def _lineage(project: Element, document: Document) -> list[Element]:
    lineage = [project]
    while (parent := _parent(lineage[-1], document)) and all(parent.path != each.path for each in lineage):
        lineage.append(parent)
    return lineage


def _parent(project: Element, document: Document) -> Element | None:
    if (named := project.first("parent")) is None:
        return None
    relative = named.value("relativePath") or ".."
    file = relative if relative.endswith(".xml") else f"{relative}/pom.xml"
    path = posixpath.normpath(posixpath.join(posixpath.dirname(project.path), file))
    # A parent that does not parse is listed when it is read for its own sake.
    with suppress(KeyError, UnparsableError):
        parent = read_xml(path, document.neighbours[path])
        if parent.value("artifactId") == named.value("artifactId"):
            return parent
    return None
