"""Finds the file of the project that holds a class, by the packages that the files declare."""

from collections.abc import Collection
from functools import cached_property

from probata.core import ir
from probata.core.linking import Link
from probata.core.starts import nearness, shared_start
from probata.core.target import Target
from probata.languages.java import properties
from probata.languages.java.files import is_test


class JavaLinker:
    """A namespace is a file's path, or a package's name."""

    builtins = "java.lang"

    def __init__(self, target: Target, modules: Collection[ir.Module]) -> None:
        self._documents = target.documents
        self._paths = {module.path for module in modules}
        self._packages = {module.wildcards[-1].name for module in modules}
        self._files: dict[str, list[str]] = {}
        for module in modules:
            for declared in module.classes:
                if "." not in declared.name:
                    qualified = f"{module.wildcards[-1].name}.{declared.name}"
                    self._files.setdefault(qualified, []).append(module.path)

    def link(self, importer: str, name: str) -> Link | None:
        if name in self._packages:
            return Link(name, ())
        members: tuple[str, ...] = ()
        while name:
            outer, _, last = name.rpartition(".")
            members = (last, *members)
            if paths := self._files.get(name):
                # Several modules of one build may each have a class of this name.
                return Link(max(paths, key=lambda path: nearness(path, importer)), members)
            name = outer
        return None

    def child(self, namespace: str, name: str) -> str | None:
        return None

    def file(self, namespace: str) -> str | None:
        return namespace if namespace in self._paths else None

    def public_name(self, namespace: str) -> str | None:
        return None

    def is_own(self, name: str) -> bool:
        return self._root.count(".") > 1 and name.startswith(self._root)

    @cached_property
    def _root(self) -> str:
        """The package that all the others are in, with a dot after it."""
        shared = shared_start([f"{package}." for package in self._packages if package])
        return shared[: shared.rfind(".") + 1]

    def setting(self, key: str) -> Collection[str]:
        return self._settings.get(key, ())

    @cached_property
    def _settings(self) -> dict[str, dict[str, None]]:
        found: dict[str, dict[str, None]] = {}
        for path, text in self._documents.items():
            if path.endswith(".properties") and not is_test(path):
                for key, value in properties.entries(text):
                    found.setdefault(key, {})[value] = None
        return found
