"""Finds the file of the project that an import means, as Node and TypeScript would."""

import posixpath
from collections.abc import Collection, Iterator, Mapping

from probata.core import lazy
from probata.core.ir import Module
from probata.core.linking import Link
from probata.languages.javascript.specifiers import DEFAULT, WHOLE, package_of, wanted
from probata.languages.javascript.tsconfig import Aliases, joined, read_aliases, read_object

_SUFFIXES = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs")
_CONFIG = lazy.pattern(r"[jt]sconfig.*\.json")
_COMPILED = lazy.pattern(r"\.[cm]?jsx?$")
_BUILT = lazy.pattern(r"(^|/)(dist|build|lib)/")


class JavaScriptLinker:
    """A namespace is a file's path."""

    builtins = "builtins"

    def __init__(self, modules: Collection[Module], documents: Mapping[str, str]) -> None:
        self._modules = {module.path: module for module in modules}
        self._aliases: dict[str, list[Aliases]] = {}
        self._manifests: dict[str, dict[str, object]] = {}
        self._workspaces: dict[str, str] = {}
        for path in documents:
            folder, name = posixpath.split(path)
            if _CONFIG.fullmatch(name):
                self._aliases.setdefault(folder, []).append(read_aliases(documents, path, set()))
            elif name == "package.json":
                manifest = self._manifests[folder] = read_object(documents[path])
                if folder and isinstance(package := manifest.get("name"), str):
                    self._workspaces.setdefault(package, folder)
        self._files: dict[tuple[str, str], str | None] = {}

    def link(self, importer: str, name: str) -> Link | None:
        specifier, members, is_default = wanted(name)
        key = (posixpath.dirname(importer), specifier)
        if key not in self._files:
            self._files[key] = next(filter(None, map(self._resolved, self._candidates(*key))), None)
        if (path := self._files[key]) is None:
            return None
        module = self._modules[path]
        offered = () if members else (DEFAULT, WHOLE) if is_default else (WHOLE,)
        whole = [name for name in offered if name in module.definitions or name in module.variables]
        return Link(path, members or tuple(whole[:1]))

    def child(self, namespace: str, name: str) -> str | None:
        return None

    def file(self, namespace: str) -> str | None:
        return namespace

    def public_name(self, namespace: str) -> str | None:
        return None

    def _candidates(self, folder: str, specifier: str) -> Iterator[str]:
        if specifier.startswith("."):
            yield joined(folder, specifier)
            return
        while True:
            for aliases in self._aliases.get(folder, ()):
                yield from aliases.candidates(specifier)
            if specifier.startswith("#"):
                yield from self._subpath_imports(folder).candidates(specifier)
            if not folder:
                break
            folder = posixpath.dirname(folder)
        package = package_of(specifier)
        if (home := self._workspaces.get(package)) is not None:
            inside = specifier.removeprefix(package).lstrip("/")
            yield from (joined(home, inside), joined(f"{home}/src", inside))

    def _subpath_imports(self, folder: str) -> Aliases:
        listed = self._manifests.get(folder, {}).get("imports")
        pairs = listed.items() if isinstance(listed, dict) else ()
        return Aliases(None, tuple(pair for pair in pairs if isinstance(pair[1], str)), folder)

    def _resolved(self, path: str) -> str | None:
        main = self._manifests.get(path, {}).get("main")
        mains = (
            [joined(path, main), joined(path, _BUILT.sub(r"\1src/", main))] if isinstance(main, str) else []
        )
        for start in (path, *mains):
            # TypeScript is imported by the name that it will have once compiled.
            stems = (start, _COMPILED.sub("", start), posixpath.join(start, "index"))
            for candidate in (start, *(stem + suffix for stem in stems for suffix in _SUFFIXES)):
                if candidate in self._modules:
                    return candidate
        return None
