"""Which documents list packages, and what they list."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib import import_module

from msgspec import Struct

from probata.advisories.ecosystems import Ecosystem
from probata.checks.dependencies.listing import Document, Listing
from probata.core import lazy
from probata.core.errors import UnparsableError
from probata.languages.javascript.releases import release_in


class Format(Struct, frozen=True):
    ecosystem: Ecosystem
    module: str
    """In `formats`. It is imported only for a tree that has such a file."""
    reader: str = "read"
    is_lock: bool = True


_REQUIREMENTS = Format(Ecosystem.PYPI, "requirements", is_lock=False)
_CONDA = Format(Ecosystem.PYPI, "conda", is_lock=False)
_MSBUILD = Format(Ecosystem.NUGET, "msbuild", is_lock=False)
_COPY = Format(Ecosystem.NPM, "bundled", is_lock=False)
_FORMATS = {
    "pyproject.toml": Format(Ecosystem.PYPI, "pyproject", is_lock=False),
    "pipfile": Format(Ecosystem.PYPI, "python_manifests", "read_pipfile", is_lock=False),
    "setup.cfg": Format(Ecosystem.PYPI, "python_manifests", "read_setup", is_lock=False),
    "poetry.lock": Format(Ecosystem.PYPI, "python_locks", "read_poetry"),
    "pdm.lock": Format(Ecosystem.PYPI, "python_locks", "read_poetry"),
    "uv.lock": Format(Ecosystem.PYPI, "python_locks", "read_uv"),
    "pipfile.lock": Format(Ecosystem.PYPI, "python_locks", "read_pipenv"),
    "package.json": Format(Ecosystem.NPM, "npm", "read_manifest", is_lock=False),
    "package-lock.json": Format(Ecosystem.NPM, "npm", "read_lock"),
    "npm-shrinkwrap.json": Format(Ecosystem.NPM, "npm", "read_lock"),
    "yarn.lock": Format(Ecosystem.NPM, "yarn"),
    "pnpm-lock.yaml": Format(Ecosystem.NPM, "pnpm"),
    "bun.lock": Format(Ecosystem.NPM, "bun"),
    "go.sum": Format(Ecosystem.GO, "go", "read_sums", is_lock=False),
    "go.mod": Format(Ecosystem.GO, "go", is_lock=False),
    "pom.xml": Format(Ecosystem.MAVEN, "maven", is_lock=False),
    "composer.lock": Format(Ecosystem.PACKAGIST, "composer"),
    "cargo.lock": Format(Ecosystem.CRATES, "cargo"),
    "gradle.properties": Format(Ecosystem.MAVEN, "gradle.scripts", "read_properties", is_lock=False),
    "packages.config": Format(Ecosystem.NUGET, "nuget", "read_config", is_lock=False),
}
_PATTERNS = {
    r"pylock(?:\.[^./]+)?\.toml": Format(Ecosystem.PYPI, "python_locks", "read_standard"),
    r"[^/]+\.gradle(?:\.kts)?": Format(Ecosystem.MAVEN, "gradle.scripts", is_lock=False),
    r"[^/]+\.versions\.toml": Format(Ecosystem.MAVEN, "gradle.catalogs", is_lock=False),
    r"(?:[^/]+-)?gradle\.lockfile|dependency-locks/[^/]+\.lockfile": Format(Ecosystem.MAVEN, "gradle.locks"),
    r"(?:[^/]+\.)?gemfile(?:\.[^./]+)?\.lock|gems\.locked": Format(Ecosystem.RUBYGEMS, "bundler"),
    r"packages(?:\.[^/]+)?\.lock\.json": Format(Ecosystem.NUGET, "nuget", "read_lock"),
    r"[^/]+\.(?:cs|fs|vb)proj": _MSBUILD,
}
_PATTERN = lazy.pattern(f"(?:^|/)(?:{'|'.join(f'({each})' for each in _PATTERNS)})$")
_CONDA_NAME = lazy.pattern(r"(?<![a-z])(conda|env|environment)(?![a-z])")
_CONDA_LIST = lazy.pattern(r"^dependencies *:", re.MULTILINE)
_CONDA_SIGN = lazy.pattern(r"^channels *:|^dependencies:\s++- [\w.:-]+ ?=", re.MULTILINE)
_INHERITING = (Ecosystem.MAVEN, Ecosystem.NUGET)
_REQUIREMENTS_SUFFIXES = (".txt", ".in", ".pip", ".lock")
_REQUIREMENTS_WORDS = frozenset(("requirements", "constraints"))


def format_of(path: str, text: str) -> Format | None:
    folder, name = posixpath.split(path.lower())
    if found := _PATTERN.search(path.lower()):
        return list(_PATTERNS.values())[(found.lastindex or 1) - 1]
    if name.endswith((".props", ".targets")):
        return _MSBUILD if "<Project" in text else None
    if name.endswith((".yml", ".yaml")) and name not in _FORMATS and _CONDA_LIST.search(text):
        return _CONDA if _CONDA_NAME.search(name) or _CONDA_SIGN.search(text) else None
    if name in _FORMATS or not name.endswith(_REQUIREMENTS_SUFFIXES):
        return _FORMATS.get(name)
    is_in_their_folder = posixpath.basename(folder) == "requirements" and not name.startswith("readme")
    is_named = not _REQUIREMENTS_WORDS.isdisjoint(re.split(r"[^a-z]+", name))
    return _REQUIREMENTS if is_named or is_in_their_folder else None


class Manifest:
    """A manifest or a lock file, which is parsed when it is first needed."""

    def __init__(self, document: Document, format: Format) -> None:
        self.document = document
        self.format = format
        self.path = document.path
        self.folder = posixpath.dirname(document.path)
        self.ecosystem = format.ecosystem
        self.inherits = format.ecosystem in _INHERITING and not format.is_lock
        """Another file may set its versions."""

    @cached_property
    def listing(self) -> Listing:
        module = import_module(f"{__package__}.formats.{self.format.module}")
        try:
            listing: Listing = getattr(module, self.format.reader)(self.document)
        except UnparsableError as error:
            return Listing([], problem=error.message)
        return listing


def manifests_in(documents: Mapping[str, str]) -> list[Manifest]:
    formats = {path: format for path, text in documents.items() if (format := format_of(path, text))}
    waiting = [path for path, format in formats.items() if format in (_REQUIREMENTS, _CONDA)]
    while waiting:
        from probata.checks.dependencies.formats.requirements import included

        path = waiting.pop()
        for other in included(Document(path, documents[path])):
            if other in documents and other not in formats:
                formats[other] = _REQUIREMENTS
                waiting.append(other)
    memo: dict[object, object] = {}
    return [
        Manifest(Document(path, documents[path], documents, memo), formats[path]) for path in sorted(formats)
    ]


def copied_libraries(files: Mapping[str, str]) -> list[Manifest]:
    """Each is a manifest of itself."""
    scripts = (path for path in sorted(files) if path.lower().endswith((".js", ".mjs", ".cjs")))
    return [Manifest(Document(path, files[path]), _COPY) for path in scripts if release_in(files[path])]


def unlocked(manifests: Sequence[Manifest], is_asked: Callable[[str], bool]) -> Iterator[str]:
    """The paths of those that leave a version open, with no file of pins in their folder or above it."""
    pinning = {(one.ecosystem, one.folder) for one in manifests if one.format.is_lock}
    for manifest in manifests:
        if is_asked(manifest.path) and not manifest.format.is_lock and manifest.listing.has_ranges:
            beside = (
                one for one in manifests if (one.format, one.folder) == (_REQUIREMENTS, manifest.folder)
            )
            is_compiled = manifest.ecosystem is Ecosystem.PYPI and any(
                one.listing.pins and not one.listing.has_ranges for one in beside
            )
            if not is_compiled and not any(
                ecosystem is manifest.ecosystem and lies_in(manifest.path, folder)
                for ecosystem, folder in pinning
            ):
                yield manifest.path


def lies_in(path: str, folder: str) -> bool:
    return not folder or f"{path}/".startswith(f"{folder}/")
