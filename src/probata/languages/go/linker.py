"""Finds the folder of the project that an import path means, and the file in it that declares a name."""

import posixpath
import re
from collections.abc import Collection

from probata.core import ir, lazy
from probata.core.linking import Link
from probata.core.target import Target
from probata.languages.go.files import is_test
from probata.languages.go.names import OWN_PACKAGE

_MODULE = lazy.pattern(r'^[ \t]*module[ \t]+"?([^\s"]+)', re.MULTILINE)
_STANDARD = lazy.pattern(
    r"(archive|compress|container|crypto|database|debug|encoding|go|hash|html|image|io|log|math|mime|net|os|path"
    r"|regexp|runtime|sync|testing|text|time|unicode)/"
)


class GoLinker:
    """A namespace is a folder, with a closing slash."""

    builtins = "builtin"

    def __init__(self, target: Target, modules: Collection[ir.Module]) -> None:
        self._holders: dict[str, dict[str, str]] = {}
        for module in sorted(modules, key=lambda module: (is_test(module.path), module.path)):
            holders = self._holders.setdefault(_package_of(module.path), {})
            own = (name for name, meaning in module.definitions.items() if not isinstance(meaning, ir.Import))
            for name in (*own, *module.variables):
                holders.setdefault(name, module.path)
        self._roots = [
            (declared[1], posixpath.dirname(path))
            for path, text in sorted(target.documents.items())
            if posixpath.basename(path) == "go.mod" and (declared := _MODULE.search(text))
        ]
        self._roots.sort(key=lambda root: -len(root[0]))
        self._found: dict[tuple[str, str], str | None] = {}

    def link(self, importer: str, name: str) -> Link | None:
        """`name` is an import path, perhaps with a dot and one of the package's names."""
        own = _package_of(importer)
        if name.startswith(OWN_PACKAGE) and "/" not in name:
            return Link(own, (name[1:],) if name[1:] else ())
        if package := self._package(own, name):
            return Link(package, ())
        path, _, member = name.rpartition(".")
        package = self._package(own, path) if member.isidentifier() else None
        return Link(package, (member,)) if package else None

    def holder(self, namespace: str, name: str) -> str | None:
        return self._holders.get(namespace, {}).get(name)

    def child(self, namespace: str, name: str) -> str | None:
        return None

    def file(self, namespace: str) -> str | None:
        return None

    def public_name(self, namespace: str) -> str | None:
        return None

    def _package(self, importer: str, path: str) -> str | None:
        if (importer, path) not in self._found:
            folders = (f"{posixpath.normpath(folder)}/" for folder in self._folders(importer, path))
            self._found[importer, path] = next((one for one in folders if one in self._holders), None)
        return self._found[importer, path]

    def _folders(self, importer: str, path: str) -> list[str]:
        """Likeliest first. Several modules may have one path, as examples do."""
        around = {root for _, root in self._roots if not root or importer.startswith(f"{root}/")}
        found = [
            posixpath.join(root, path.removeprefix(module).lstrip("/"))
            for module, root in sorted(self._roots, key=lambda pair: pair[1] not in around)
            if f"{path}/".startswith(f"{module}/")
        ]
        if found or around or _STANDARD.match(path):
            return found
        # With no `go.mod` in sight, the path must end in the folder's.
        parts = path.split("/")
        return ["/".join(parts[start:]) for start in range(1, len(parts))]


def _package_of(path: str) -> str:
    return f"{posixpath.dirname(path) or '.'}/"
