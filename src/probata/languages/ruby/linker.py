"""Finds the file that defines a constant. All files are loaded into one space, whatever each requires."""

from collections.abc import Collection, Iterator

from probata.core import ir
from probata.core.linking import Link
from probata.core.starts import nearness
from probata.languages.ruby.files import is_test
from probata.languages.ruby.names import FUNCTION, KERNEL, class_key

_OF_LIBRARIES = frozenset((
    "ActionController", "ActionDispatch", "ActionView", "ActiveRecord", "ActiveSupport", "Arel", "Array",
    "Base64", "CGI", "Digest", "Dir", "ERB", "File", "FileUtils", "Hash", "IO", "Integer", "JSON", "Kernel",
    "Marshal", "Net", "Nokogiri", "Object", "Open3", "OpenSSL", "Pathname", "Psych", "Rack", "Rails",
    "Regexp", "Sinatra", "String", "URI", "YAML",
))  # fmt: skip
"""A program that opens one of these only adds to it, and the model still says what it does."""


class RubyLinker:
    """A namespace, to the engine, is one file, by its path."""

    builtins = KERNEL

    def __init__(self, modules: Collection[ir.Module]) -> None:
        self._modules = {module.path: module for module in sorted(modules, key=lambda module: module.path)}
        self._definers: dict[str, list[str]] = {}
        for path, module in self._modules.items():
            for key in _defined_in(module):
                self._definers.setdefault(key, []).append(path)
        self._links: dict[tuple[str, str], Link | None] = {}
        self._scopes: dict[str, list[str]] = {}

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
        if name.startswith(FUNCTION):
            path, _, key = name.removeprefix(FUNCTION).rpartition(" ")
            return Link(path, (key,))
        if name.startswith(f"{KERNEL}."):
            return self._declared(importer, name.removeprefix(f"{KERNEL}."))
        written = name.replace(".", "::")
        if written.startswith("::"):
            return self._constant(importer, written[2:], [""])
        found = self._constant(importer, written, _nesting(self._modules[importer]))
        return found or self._constant(importer, written, self._inherited(importer))

    def _constant(self, importer: str, written: str, scopes: list[str]) -> Link | None:
        names = (f"{scope}::{written}".removeprefix("::") for scope in scopes)
        links = (self._declared(importer, key) for name in names for key in (class_key(name), name))
        return next(filter(None, links), None)

    def _declared(self, importer: str, key: str) -> Link | None:
        paths = [one for one in self._definers.get(key, ()) if is_test(importer) or not is_test(one)]
        if not paths:
            return None
        paths.sort(key=lambda path: self._rank(importer, path, key))
        # Classes of one name that each state a base are those of different programs. The rest are its parts.
        parts = [one for one in paths[1:] if key.startswith("class ") and not self._class(one, key).bases]
        return Link(paths[0], (key,), tuple(one for one in parts if self._class(one, key).methods))

    def _rank(self, importer: str, path: str, key: str) -> tuple[bool, int]:
        has_bases = key.startswith("class ") and bool(self._class(path, key).bases)
        return not has_bases, -nearness(importer, path)

    def _class(self, path: str, key: str) -> ir.Class:
        module = self._modules[path]
        made = module.definitions[key]
        assert isinstance(made, ir.ClassValue)
        return module.classes[made.index]

    def _inherited(self, path: str) -> list[str]:
        """The ancestors of the file's classes, whose constants those see."""
        if path not in self._scopes:
            found: dict[str, None] = {}
            pending = [(path, one) for one in self._modules[path].classes]
            for home, owner in pending:
                module = self._modules[home]
                for base in (one.name for one in owner.bases if isinstance(one, ir.Name)):
                    scopes = [""] if base.startswith("::") else _nesting(module)
                    link = self._constant(home, base.removeprefix("::"), scopes)
                    if link and (key := link.members[0]).startswith("class ") and key[6:] not in found:
                        found[key[6:]] = None
                        pending.append((link.namespace, self._class(link.namespace, key)))
            self._scopes[path] = list(found)
        return self._scopes[path]


def _nesting(module: ir.Module) -> list[str]:
    """The classes and modules that the file opens, the innermost first, and then the top level."""
    return [*sorted({one.name for one in module.classes}, key=lambda name: (-name.count("::"), name)), ""]


def _defined_in(module: ir.Module) -> Iterator[str]:
    yield from (name for name in module.variables if name[:1].isupper() and "@" not in name)
    for key, value in module.definitions.items():
        if isinstance(value, ir.Closure) and not key.startswith("<"):
            yield key
        elif isinstance(value, ir.ClassValue):
            name, owner = key.removeprefix(class_key("")), module.classes[value.index]
            is_a_patch = name.partition("::")[0] in _OF_LIBRARIES and name.count("::") < 2 and not owner.bases
            yield from [] if is_a_patch else [key]
