"""Follows the imports that the lowering has written, each of which names a file and a class in it."""

from collections.abc import Collection

from probata.core import ir
from probata.core.linking import Link
from probata.core.target import Target

_BETWEEN = "::"


def import_of(path: str, name: str) -> str:
    return f"{_BETWEEN}{path}{_BETWEEN}{name}"


class CSharpLinker:
    """A namespace is a file's path. Any other name is a library's."""

    builtins = ""

    def __init__(self, target: Target, modules: Collection[ir.Module]) -> None:
        self._paths = {module.path for module in modules}

    def link(self, importer: str, name: str) -> Link | None:
        path, _, declared = name.removeprefix(_BETWEEN).rpartition(_BETWEEN)
        return Link(path, (declared,)) if path in self._paths else None

    def child(self, namespace: str, name: str) -> str | None:
        return None

    def file(self, namespace: str) -> str | None:
        return namespace if namespace in self._paths else None

    def public_name(self, namespace: str) -> str | None:
        return None
