"""Finds the file that declares a name, that holds a global variable, or that an `include` means."""

import posixpath
from collections.abc import Collection, Iterator

from probata.core import lazy
from probata.core.ir import Const, Container, Import, Module, Name
from probata.core.linking import Link
from probata.core.starts import nearness
from probata.core.traversal import walk
from probata.languages.php.names import (
    BUILTINS,
    CONTROLLER,
    HOLDER,
    INCLUDED,
    NAMESPACE,
    VARIABLE,
    declaration,
)

_POLYFILL = lazy.pattern(
    r"function (json_(en|de)code|mb_(str\w+|substr|convert_\w+)|ctype_\w+|iconv|filter_var|array_column"
    r"|str_(contains|starts_with|ends_with)|hash(_hmac|_equals|_pbkdf2)?|random_(bytes|int)"
    r"|password_(hash|verify)|htmlspecialchars_decode|file_(get|put)_contents|getallheaders)"
)


class PhpLinker:
    """A namespace, to the engine, is one file, by its path."""

    builtins = BUILTINS

    def __init__(self, modules: Collection[Module]) -> None:
        self._modules = {module.path: module for module in sorted(modules, key=lambda module: module.path)}
        self._by_name: dict[str, list[str]] = {}
        self._declarers: dict[str, list[str]] = {}
        self._writers: dict[str, list[str]] = {}
        for path, module in self._modules.items():
            self._by_name.setdefault(posixpath.basename(path), []).append(path)
            declared = (name for name, value in module.definitions.items() if not isinstance(value, Import))
            for name in (*declared, *module.functions[0].rebinds):
                self._declarers.setdefault(name, []).append(path)
            for name in module.variables:
                self._writers.setdefault(name, []).append(path)
        self._aliases = dict(pair for module in modules for pair in _aliases_in(module))
        self._links: dict[tuple[str, str], Link | None] = {}
        self._included = {path: list(self._includes(module)) for path, module in self._modules.items()}
        self._includers: dict[str, list[str]] = {}
        for path, included in self._included.items():
            for other in included:
                self._includers.setdefault(other, []).append(path)
        self._related: dict[str, dict[str, int]] = {}

    def link(self, importer: str, name: str) -> Link | None:
        if (importer, name) not in self._links:
            self._links[importer, name] = self._search(importer, name)
        return self._links[importer, name]

    def child(self, namespace: str, name: str) -> str | None:
        return None

    def file(self, namespace: str) -> str | None:
        return namespace

    def public_name(self, namespace: str) -> str | None:
        return None

    def _search(self, importer: str, name: str) -> Link | None:
        if name.startswith(INCLUDED):
            path = self._file_named(importer, name.removeprefix(INCLUDED))
            return Link(path, ()) if path else None
        if name.startswith((VARIABLE, HOLDER)):
            variable = name[len(VARIABLE) :]
            path = self._holder(importer, variable)
            return Link(path, (variable,) if name.startswith(VARIABLE) else ()) if path else None
        if name.startswith(CONTROLLER):
            return self._controller(importer, name.removeprefix(CONTROLLER))
        for key in (*self._declarations(importer, name), *self._aliases.get(name, ())):
            if paths := self._declarers.get(key):
                if near := self._nearest(importer, paths):
                    paths = [near]
                own = [path for path in paths if not _stands_in_for_a_library(path, key)]
                own.sort(key=lambda path: -nearness(path, importer))
                return Link(own[0], (key,), tuple(own[1:])) if own else None
        return None

    def _controller(self, importer: str, ending: str) -> Link | None:
        """Of the classes whose names end so, the outermost controller, and then the nearest."""
        keys = [
            key
            for key in self._declarers
            if key.startswith("class ") and f".{key[6:]}".endswith(f".{ending.lower()}")
        ]
        found = [(key, path) for key in keys for path in self._declarers[key]]
        found.sort(
            key=lambda one: ("controller" not in one[0], one[0].count("."), -nearness(one[1], importer))
        )
        return Link(found[0][1], (found[0][0],)) if found else None

    def _declarations(self, importer: str, name: str) -> Iterator[str]:
        """A function's name comes in lower case. A bare one is looked for in the file's namespace first."""
        bare = name.removeprefix(f"{BUILTINS}.")
        imports = self._modules[importer].imports if bare != name else ()
        spaces = [one.removeprefix(NAMESPACE) for one in imports if one.startswith(NAMESPACE)]
        for qualified in (*(f"{space}.{bare}" for space in spaces), bare):
            yield declaration("const", qualified)
            if qualified.rpartition(".")[2].islower() or not any(map(str.isalpha, bare)):
                yield declaration("function", qualified)
        # Were a function taken for the class of its name, `request()` would make a `Request`.
        is_class = not bare.rpartition(".")[2].islower()
        key = declaration("class", bare)
        if is_class or any(self._spells_it_so(path, key) for path in self._declarers.get(key, ())):
            yield key

    def _spells_it_so(self, path: str, key: str) -> bool:
        last = key.rpartition(" ")[2].rpartition(".")[2]
        return any(declared.name == last for declared in self._modules[path].classes)

    def _holder(self, importer: str, variable: str) -> str | None:
        """Scripts that never include one another share no variables, unless only one has the name."""
        for paths in (self._declarers.get(variable), self._writers.get(variable)):
            if paths and (found := self._nearest(importer, paths) or (paths[0] if len(paths) == 1 else None)):
                return found
        return None

    def _nearest(self, importer: str, paths: list[str]) -> str | None:
        """Among the file itself, what it includes, what includes it, and what those include."""
        if importer not in self._related:
            above = _reached([importer], self._includers)
            near = (*_reached([importer], self._included), *_reached(above, self._included))
            self._related[importer] = {path: rank for rank, path in enumerate(dict.fromkeys(near))}
        ranks = self._related[importer]
        found = [importer] if importer in paths else [path for path in paths if path in ranks]
        return min(found, key=ranks.__getitem__, default=None)

    def _includes(self, module: Module) -> Iterator[str]:
        for name in module.imports:
            if name.startswith(INCLUDED) and (link := self.link(module.path, name)):
                yield link.namespace

    def _file_named(self, importer: str, ending: str) -> str | None:
        """Only the end of the path is known. What stands before it is most often a folder around the file."""
        ending, folder = ending.replace("\\", "/").lstrip("/"), importer
        while folder:
            folder = posixpath.dirname(folder)
            if (
                path := posixpath.normpath(posixpath.join(folder, ending))
            ) in self._modules and path != importer:
                return path
        tail = "/" + posixpath.normpath(ending).replace("../", "")
        found = [
            path for path in self._by_name.get(posixpath.basename(tail), ()) if f"/{path}".endswith(tail)
        ]
        return found[0] if len(found) == 1 and found[0] != importer else None


def _aliases_in(module: Module) -> Iterator[tuple[str, tuple[str]]]:
    """The global names that an application's settings give to classes, each with the class's declaration."""
    nodes = walk(module.functions[0].body) if f"/{module.path}".endswith("/config/app.php") else ()
    items = (item for node in nodes if isinstance(node, Container) for item in node.items)
    tables = (one for item in items if item.key == Const("aliases") for one in walk(item.value))
    for item in (item for table in tables if isinstance(table, Container) for item in table.items):
        meant = module.definitions.get(item.value.name) if isinstance(item.value, Name) else None
        if isinstance(item.key, Const) and isinstance(meant, Import):
            yield f"{BUILTINS}.{item.key.value}", (declaration("class", meant.name),)


def _reached(start: list[str], edges: dict[str, list[str]]) -> list[str]:
    found, seen = list(start), set(start)
    for path in found:
        fresh = [other for other in dict.fromkeys(edges.get(path, ())) if other not in seen]
        seen.update(fresh)
        found += fresh
    return found


def _stands_in_for_a_library(path: str, key: str) -> bool:
    """A polyfill, or a function of a site's copy of WordPress. The model says what either is for."""
    return bool(_POLYFILL.fullmatch(key)) or (key.startswith("function ") and "/wp-includes/" in f"/{path}")
