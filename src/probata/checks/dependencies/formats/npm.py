"""npm's `package.json` and `package-lock.json`."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from probata.checks.dependencies.formats.specifiers import npm_range
from probata.checks.dependencies.formats.structured import Keys, json_lines, read_json, span
from probata.checks.dependencies.listing import Document, Listing, Pin, Use, Wanted
from probata.core import lazy

VERSION = r"\d+\.\d+\.\d+(?:-[0-9A-Za-z.-]+)?(?:\+[0-9A-Za-z.-]+)?"

_EXACT = lazy.pattern(rf"\s*(?:=\s*)?v?({VERSION})\s*")
_UNPUBLISHED = lazy.pattern(
    r"(file|link|portal|workspace|git|git\+\w+|github|ssh):|https://codeload\.|.*\.git(#|$)"
)


class _Manifest(Struct, rename="camel"):
    name: object = None
    version: object = None
    dependencies: dict[str, str] | tuple[()] | None = None
    optional_dependencies: dict[str, str] | tuple[()] | None = None
    dev_dependencies: dict[str, str] | tuple[()] | None = None


class _Installed(Struct):
    name: str | None = None
    version: str = ""
    resolved: str | bool | None = None
    dev: bool = False


class _Nested(_Installed):
    dependencies: dict[str, "_Nested"] = {}


class _Lock(Struct):
    packages: dict[str, _Installed] | None = None
    dependencies: dict[str, _Nested] = {}


def split_name(text: str) -> tuple[str, str]:
    """`@scope/name@rest` as its name and the rest."""
    name, _, rest = text[1:].partition("@")
    return text[:1] + name, rest


def unaliased(name: str, wanted: str) -> tuple[str, str]:
    """`"a": "npm:b@1"` installs b under the name a. Yarn also writes `npm:1` for a itself."""
    if not wanted.startswith("npm:"):
        return name, wanted
    real, rest = split_name(wanted := wanted.removeprefix("npm:"))
    return (real, rest) if rest or re.match(r"[@a-z](?!\d)", real) else (name, wanted)


def is_published(source: str) -> bool:
    """A folder or a repository may have the name of a package in the registry, and other code."""
    return not _UNPUBLISHED.match(source)


def read_manifest(document: Document) -> Listing:
    manifest, lines = read_json(document.text, _Manifest), json_lines(document.text)
    pins = []
    names: dict[Use, set[str]] = {Use.RUNTIME: set(), Use.DEVELOPMENT: set()}
    for key, table, use in (
        ("dependencies", manifest.dependencies, Use.RUNTIME),
        ("optionalDependencies", manifest.optional_dependencies, Use.RUNTIME),
        ("devDependencies", manifest.dev_dependencies, Use.DEVELOPMENT),
    ):
        for alias, wanted in dict(table or {}).items():
            name, versions = unaliased(alias, wanted)
            names[use].add(name)
            exact = _EXACT.fullmatch(versions)
            if asked := Wanted(exact[1]) if exact else npm_range(versions):
                pins.append(
                    replace(asked.at(name, document.path, lines[key, alias], use), namespaces=(alias,))
                )
    runtime, development = frozenset(names[Use.RUNTIME]), frozenset(names[Use.DEVELOPMENT])
    has_ranges = bool(runtime - {pin.name for pin in pins if not pin.admits})
    return Listing(
        pins, runtime, development, has_ranges=has_ranges, project=(str(manifest.name), str(manifest.version))
    )


def read_lock(document: Document) -> Listing:
    lock, lines = read_json(document.text, _Lock), json_lines(document.text)
    pins = []
    for keys, alias, package in (
        _nested(lock.dependencies, ()) if lock.packages is None else _flat(lock.packages)
    ):
        name, version = unaliased(package.name or alias, package.version)
        if (exact := _EXACT.fullmatch(version)) and is_published(str(package.resolved)):
            at = span(lines[keys], lines[*keys, "version"])
            pins.append(Pin(name, exact[1], document.path, *at, Use.of(development=package.dev), (alias,)))
    return Listing(pins)


def _flat(packages: dict[str, _Installed]) -> Iterator[tuple[Keys, str, _Installed]]:
    for place, package in packages.items():
        _, installed, alias = place.rpartition("node_modules/")
        if installed:
            yield ("packages", place), alias, package


def _nested(packages: dict[str, _Nested], parent: Keys) -> Iterator[tuple[Keys, str, _Installed]]:
    for alias, package in packages.items():
        keys = (*parent, "dependencies", alias)
        yield keys, alias, package
        yield from _nested(package.dependencies, keys)
