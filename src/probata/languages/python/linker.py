"""Finds the file of the project that an import means, as Python's own search path would."""

import posixpath
import sys
from collections.abc import Collection, Iterator, Mapping

from probata.core.linking import Link
from probata.core.starts import nearness


class PythonLinker:
    """A namespace is a path without its suffix, such as `src/shop/db`. The root's is empty."""

    builtins = "builtins"

    def __init__(self, root_name: str, imports: Mapping[str, Collection[str]]) -> None:
        """`imports` has every file, with the names that it imports."""
        self._imports = imports
        self._root_name = root_name
        self._files: dict[str, str] = {}
        self._packages: set[str] = set()
        self._folders = {""}
        for path in imports:
            folder, name = posixpath.split(path)
            self._folders.update(_ancestors(folder))
            if name == "__init__.py":
                self._files[folder] = path
                self._packages.add(folder)
            elif name.endswith((".py", ".pyw")):
                self._files.setdefault(posixpath.splitext(path)[0], path)

        self._installable: dict[str, list[str]] = {}
        """By name, the top packages, which may be on the path wherever they stand."""
        for package in sorted(self._packages):
            if not package or posixpath.dirname(package) not in self._packages:
                self._installable.setdefault(posixpath.basename(package) or root_name, []).append(package)
        self._links: dict[tuple[str, str], Link | None] = {}

    def link(self, importer: str, name: str) -> Link | None:
        key = (importer.rpartition("/")[0], name)
        if key not in self._links:
            self._links[key] = self._search(*key)
        link = self._links[key]
        if link and name.isidentifier() and link.namespace not in self._files:
            # A plain folder hides a library of its name only from a file that imports something in it.
            inside = (other for other in self._imports.get(importer, ()) if other.startswith(f"{name}."))
            return link if any(self.link(importer, other) for other in inside) else None
        return link

    def child(self, namespace: str, name: str) -> str | None:
        inner = f"{namespace}/{name}" if namespace else name
        return inner if inner in self._files or inner in self._folders else None

    def file(self, namespace: str) -> str | None:
        return self._files.get(namespace)

    def public_name(self, namespace: str) -> str | None:
        for name, packages in self._installable.items():
            for package in packages:
                inside = namespace.removeprefix(package) if package else f"/{namespace}".rstrip("/")
                if namespace.startswith(package) and inside[:1] in ("", "/"):
                    return name + inside.replace("/", ".")
        return None

    def _search(self, folder: str, name: str) -> Link | None:
        parts = name.lstrip(".").split(".") if name.strip(".") else []
        if dots := len(name) - len(name.lstrip(".")):
            above = list(_ancestors(folder))
            return self._descend(above[dots - 1], parts) if dots <= len(above) else None

        top, *rest = parts
        if top in sys.stdlib_module_names and top not in self._installable:
            return None
        for start in self._starts(folder, top):
            # A plain folder that only shares a library's name holds none of the library's modules.
            if start in self._files or not rest or self.child(start, rest[0]):
                return self._descend(start, rest)
        return None

    def _starts(self, folder: str, top: str) -> Iterator[str]:
        """The namespaces that a top-level name could mean, likeliest first."""
        for root in (*_ancestors(folder), "src"):
            if root not in self._packages and (found := self.child(root, top)) is not None:
                yield found
        installable = self._installable.get(top, [])
        yield from sorted(installable, key=lambda package: -nearness(package, folder))
        if top == self._root_name and "" not in self._packages:
            yield ""
        # A script inside a package, or Python 2, imports its neighbours by their bare names.
        for root in _ancestors(folder):
            if root in self._packages and (found := self.child(root, top)) is not None:
                yield found

    def _descend(self, namespace: str, parts: list[str]) -> Link:
        """The last part is left as a member: a package may bind its submodule's name to something else."""
        while len(parts) > 1 and (inner := self.child(namespace, parts[0])) is not None:
            namespace, parts = inner, parts[1:]
        return Link(namespace, tuple(parts))


def _ancestors(folder: str) -> Iterator[str]:
    while folder:
        yield folder
        folder = folder.rpartition("/")[0]
    yield ""
