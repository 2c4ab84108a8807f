"""Finds the file that defines a name. With no build to ask, it is the nearest that does."""

import posixpath
from collections.abc import Collection, Iterable

from probata.core import ir
from probata.core.linking import Link
from probata.core.target import Target
from probata.languages.c.files import is_test
from probata.languages.c.names import LIBRARY, PROGRAM


class CLinker:
    """A namespace is the program as one file sees it, and has that file's path."""

    builtins = LIBRARY

    def __init__(self, target: Target, modules: Collection[ir.Module]) -> None:
        self._modules = {module.path: module for module in modules}
        self._by_name: dict[str, list[str]] = {}
        self._definers: dict[str, list[str]] = {}
        for module in modules:
            self._by_name.setdefault(posixpath.basename(module.path), []).append(module.path)
            for name in {*module.definitions, *module.variables}:
                self._definers.setdefault(name, []).append(module.path)
        self._included: dict[str, set[str]] = {}

    def link(self, importer: str, name: str) -> Link | None:
        """`name` is the program, perhaps with one of its names, or a header as it is included."""
        if name == PROGRAM or (name.startswith(PROGRAM) and name[1:].isidentifier()):
            return Link(importer, (name[1:],) if name[1:] else ())
        return None

    def holder(self, namespace: str, name: str) -> str | None:
        """What a file includes comes before what the program's other files export."""
        if not (definers := self._definers.get(name)):
            return None
        included = self._includes(namespace)
        exported = (path for path in definers if _exports(self._modules[path], name))
        # A test may stand in for any function, even the C library's.
        linked = (path for path in exported if is_test(namespace) or not is_test(path))
        return _nearest(namespace, (path for path in definers if path in included)) or _nearest(
            namespace, linked
        )

    def child(self, namespace: str, name: str) -> str | None:
        return None

    def file(self, namespace: str) -> str | None:
        return None

    def public_name(self, namespace: str) -> str | None:
        return None

    def _includes(self, path: str) -> set[str]:
        """At any depth."""
        if path not in self._included:
            found = self._included[path] = {path}
            for includer in (pending := [path]):
                for name in self._modules[includer].imports:
                    header = (
                        None if name.startswith(PROGRAM) and "/" not in name else self._header(includer, name)
                    )
                    if header and header not in found:
                        found.add(header)
                        pending.append(header)
        return self._included[path]

    def _header(self, includer: str, name: str) -> str | None:
        candidates = self._by_name.get(posixpath.basename(name), ())
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(includer), name))
        ending = "/" + name.rpartition("./")[2]
        return (
            beside
            if beside in candidates
            else _nearest(includer, (one for one in candidates if f"/{one}".endswith(ending)))
        )


def _exports(module: ir.Module, name: str) -> bool:
    meaning = module.definitions.get(name)
    is_private = isinstance(meaning, ir.Closure) and not module.functions[meaning.function].public
    return module.path.lower().endswith(".c") and not is_private


def _nearest(path: str, others: Iterable[str]) -> str | None:
    return max(others, key=lambda other: len(posixpath.commonpath([path, other])), default=None)
