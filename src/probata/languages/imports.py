"""Which of a program's files import which."""

from collections.abc import Collection, Iterable, Iterator

from probata.core.ir import Module
from probata.core.linking import Packages
from probata.core.target import Target
from probata.languages.registry import language_named


def imports_any(module: Module, libraries: Iterable[str]) -> bool:
    """One of them, or something inside one."""
    starts = tuple(library + mark for library in libraries for mark in "./")
    return any(f"{name}.".startswith(starts) for name in module.imports)


class ImportGraph:
    """Of one language's modules."""

    def __init__(self, language: str, target: Target, modules: Collection[Module]) -> None:
        self._modules = {module.path: module for module in modules}
        self._linker = language_named(language).linker(target, modules)

    def reached_from(self, paths: Iterable[str]) -> set[str]:
        """These files, and all that they import through any number of others."""
        reached = set(paths)
        pending = list(reached)
        while pending:
            fresh = set(self._imported_by(pending.pop())) - reached
            reached |= fresh
            pending += fresh
        return reached

    def _imported_by(self, path: str) -> Iterator[str]:
        linker = self._linker
        for link in filter(None, (linker.link(path, name) for name in self._modules[path].imports)):
            if link.members and isinstance(linker, Packages):
                file = linker.holder(link.namespace, link.members[0])
            else:
                file = linker.file(link.namespace)
            if file and file in self._modules:
                yield file
