"""MSBuild's project files, with the properties and central versions of the files that they import."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from probata.checks.dependencies.formats.placeholders import Value, expand
from probata.checks.dependencies.formats.specifiers import bracketed_versions
from probata.checks.dependencies.listing import Document, Listing, Pin, Use, Wanted
from probata.core import lazy, limits
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.xml_tree import Element, read_xml

_PROPERTY = lazy.pattern(r"\$\(([\w.-]+)\)")
_FILE_ABOVE = lazy.pattern(r"FileAbove\(.*?([\w.]+\.(?:props|targets))", re.IGNORECASE)
_IF_UNSET = lazy.pattern(r"==\s*''")
_TEST_SDK = "microsoft.net.test.sdk"


def read(document: Document) -> Listing:
    root = read_xml(document.path, document.text)
    if root.tag != "Project":
        raise UnparsableError(say("its root element is not <{tag}>", tag="Project"))
    model = _Model(root, document)
    entries: list[Pin] = []
    is_open = False
    for item in _members(root):
        if (use := model.use_of(item)) is not None:
            for name in _names(item, "include") or _names(item, "update"):
                found = list(model.pins(name, item, use))
                entries += found
                is_open |= not found and use is Use.RUNTIME
    return Listing.of(entries, is_open=is_open)


class _Model:
    """A project as MSBuild evaluates it, with every condition taken to hold."""

    def __init__(self, root: Element, document: Document) -> None:
        self._document = document
        self._seen = {document.path}
        self._properties: dict[str, list[Value]] = {}
        self._central: dict[str, list[Element]] = defaultdict(list)
        self._is_test = False
        for name in ("Directory.Build.props", "Directory.Packages.props"):
            self._import(self._above(document.path, name))
        self._evaluate(root)
        self._import(self._above(document.path, "Directory.Build.targets"))

    def use_of(self, item: Element) -> Use | None:
        match item.tag.lower():
            case "packagereference" if _names(item, "include"):
                # What NuGet writes for a package that calls itself a development dependency.
                private, included = (_text(item, key).lower() for key in ("privateassets", "includeassets"))
                is_tool = private == "all" and bool(included) and not re.search("compile|all", included)
                return Use.of(development=is_tool or self._is_test)
            case "globalpackagereference":
                return Use.DEVELOPMENT
            case "packageversion" | "packagereference":
                return Use.CONSTRAINT
        return None

    def pins(self, name: str, item: Element, use: Use) -> Iterator[Pin]:
        """Conditions may give a package one version for each target framework."""
        own = _metadata(item, "versionoverride") or _metadata(item, "version")
        central = (_metadata(each, "version") for each in self._central[name.lower()])
        for written in [own] if own else filter(None, central):
            for version in self._expansions(written):
                if wanted := _installed(version.text):
                    pin = replace(wanted.at(name, item.path, item.line, use), end_line=item.end_line)
                    yield pin.set_in(version.path, version.line)

    def _expansions(self, written: Value) -> list[Value]:
        whole = _PROPERTY.fullmatch(written.text)
        choices = self._properties.get(whole[1].lower(), []) if whole else [written]
        return [self._expand(each) for each in choices]

    def _expand(self, value: Value) -> Value:
        return expand(value, _PROPERTY, lambda name: next(iter(self._properties.get(name.lower(), ())), None))

    def _evaluate(self, holder: Element, *, is_conditional: bool = False) -> None:
        for each in holder.children:
            is_optional = (
                is_conditional or "Condition" in each.attributes or each.tag in ("When", "Otherwise")
            )
            if holder.tag == "PropertyGroup":
                self._set(each, is_conditional=is_optional)
            elif holder.tag == "ItemGroup":
                self._add(each, is_conditional=is_optional)
            elif each.tag == "Import":
                self._import(self._imported(each))
            elif each.tag != "Target":
                self._evaluate(each, is_conditional=is_optional)

    def _set(self, element: Element, *, is_conditional: bool) -> None:
        name = element.tag.lower()
        earlier = self._properties.get(name, [])
        if not (earlier and _IF_UNSET.search(element.attributes.get("Condition", ""))):
            value = Value(element.text, element.path, element.line)
            self._properties[name] = [value, *earlier] if is_conditional else [value]
        self._is_test |= name == "istestproject" and element.text.lower() == "true" and not is_conditional

    def _add(self, item: Element, *, is_conditional: bool) -> None:
        tag, updated = item.tag.lower(), _names(item, "update")
        if tag == "packagereference" and not updated:
            self._is_test |= _TEST_SDK in map(str.lower, _names(item, "include")) and not is_conditional
        elif tag in ("packageversion", "packagereference") and _metadata(item, "version"):
            for name in map(str.lower, updated or _names(item, "include")):
                self._central[name] = [*self._central[name], item] if is_conditional else [item]

    def _imported(self, element: Element) -> str | None:
        written, folder = element.attributes.get("Project", ""), posixpath.dirname(element.path)
        if above := _FILE_ABOVE.search(written):
            return self._above(folder, above[1]) if folder else None
        relative = written.replace("$(MSBuildThisFileDirectory)", "./").replace("\\", "/")
        return posixpath.normpath(posixpath.join(folder, relative))

    def _above(self, path: str, name: str) -> str | None:
        return next(self._document.above(name, start=path), None)

    def _import(self, path: str | None) -> None:
        if path and path not in self._seen and len(self._seen) < limits.SYNTAX_DEPTH:
            self._seen.add(path)
            # A file that does not parse is listed when it is read for its own sake.
            with suppress(KeyError, UnparsableError):
                self._evaluate(read_xml(path, self._document.neighbours[path]))


def _installed(text: str) -> Wanted | None:
    """NuGet takes the lowest version that a range admits, unless it floats."""
    wanted = bracketed_versions(text)
    lowest = re.match(r"\[\s*(\d[\w.+-]*)\s*,", text)
    return Wanted(lowest[1]) if wanted and lowest else wanted


def _members(holder: Element) -> Iterator[Element]:
    for each in holder.children:
        yield from each.children if each.tag == "ItemGroup" else _members(each)


def _metadata(item: Element, key: str) -> Value | None:
    """As an attribute or as a child, in any case."""
    values = [
        Value(text.strip(), item.path, item.line)
        for name, text in item.attributes.items()
        if name.lower() == key
    ]
    values += (Value(each.text, each.path, each.line) for each in item.children if each.tag.lower() == key)
    return next((value for value in values if value.text), None)


def _text(item: Element, key: str) -> str:
    return value.text if (value := _metadata(item, key)) else ""


def _names(item: Element, key: str) -> list[str]:
    return [name for part in _text(item, key).split(";") if re.fullmatch(r"[\w.-]+", name := part.strip())]
