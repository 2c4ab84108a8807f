"""Finds the file that a path means, through modules, re-exports, globs and a workspace's crates."""

import posixpath
from collections.abc import Collection, Iterator

from probata.core import ir
from probata.core.linking import Link
from probata.core.starts import nearness
from probata.core.target import Target
from probata.languages.rust.manifests import crates_in
from probata.languages.rust.names import MODULE

_OWN_FOLDER = ("mod.rs", "lib.rs", "main.rs")
"""The modules that these declare stand beside them."""
_INLINE = "#"
_STARTS = ("self", "super", "crate")


class RustLinker:
    """A namespace is a file's path. For an inline module, `#` and its own path follow."""

    builtins = ""

    def __init__(self, target: Target, modules: Collection[ir.Module]) -> None:
        self._modules = {module.path: module for module in modules}
        self._crates: dict[str, list[str]] = {}
        for crate in crates_in(target.documents):
            self._crates.setdefault(crate.name, []).extend([crate.root] * (crate.root in self._modules))
        self._children: dict[tuple[str, str], str] = {}
        self._parents: dict[str, str] = {}
        self._macros: dict[str, list[str]] = {}
        for module in sorted(modules, key=lambda one: one.path):
            for name, meaning in module.definitions.items():
                if name.startswith(MODULE) and isinstance(meaning, ir.Import):
                    self._add_module(module.path, name.removeprefix(MODULE), meaning.name)
                elif name.endswith("!") and isinstance(meaning, ir.Closure):
                    self._macros.setdefault(name, []).append(module.path)
        self._members: dict[tuple[str, str], str | None] = {}
        self._links: dict[tuple[str, str], Link | None] = {}

    def _add_module(self, path: str, declared: str, file: str) -> None:
        around, _, name = declared.rpartition("::")
        parent = f"{path}{_INLINE}{around}" if around else path
        if file == "self":
            child: str | None = f"{path}{_INLINE}{declared}"
        else:
            child = next((one for one in _files_for(path, declared, file) if one in self._modules), None)
        if child and child != path:
            self._children[parent, name] = child
            self._parents.setdefault(child, parent)

    def link(self, importer: str, name: str) -> Link | None:
        """`name` is a path as the top of the file would write it, with dots."""
        if (importer, name) not in self._links:
            self._links[importer, name] = None  # Ends a cycle of re-exports.
            find = self._macro if name.endswith("!") else self._path
            self._links[importer, name] = find(importer, name.split("."))
        return self._links[importer, name]

    def child(self, namespace: str, name: str) -> str | None:
        return self._module_in(namespace, name)

    def file(self, namespace: str) -> str | None:
        return namespace if namespace in self._modules else namespace.rpartition(_INLINE)[0]

    def public_name(self, namespace: str) -> str | None:
        return None

    def _path(self, importer: str, path: list[str]) -> Link | None:
        namespace = self._start(importer, path[0])
        if namespace is None:
            return self._through_a_glob(importer, path)
        is_a_prefix = "::".join((*path, "")) in self._module_of(importer).definitions
        for position, name in enumerate(path[1:], 1):
            # A function may have the name of the module that it is re-exported from.
            is_a_value = not (is_a_prefix or path[position + 1 :]) and self._is_a_function(namespace, name)
            inner = None if is_a_value else self._module_in(namespace, name)
            if inner is None:
                return Link(namespace, (self._key(namespace, name), *path[position + 1 :]))
            namespace = inner
        return Link(namespace, ())

    def _start(self, importer: str, name: str) -> str | None:
        if name == "self":
            return importer
        if name == "crate":
            return [importer, *self._ancestors(importer)][-1]
        return self._module_in(importer, name) or _nearest(importer, self._crates.get(name, []))

    def _ancestors(self, namespace: str) -> Iterator[str]:
        seen = {namespace}
        while (parent := self._parent(namespace)) and parent not in seen:
            seen.add(namespace := parent)
            yield parent

    def _parent(self, namespace: str) -> str | None:
        """One that nothing is seen to declare, as where a macro does, is placed by its folder."""
        if namespace in self._parents:
            return self._parents[namespace]
        folder, name = posixpath.split(namespace)
        if name in _OWN_FOLDER[1:] or posixpath.basename(folder) in ("bin", "examples", "tests"):
            return None
        folder = posixpath.dirname(folder) if name == "mod.rs" else folder
        around = (f"{folder}.rs", *(posixpath.join(folder, one) for one in _OWN_FOLDER))
        return next((one for one in around if one in self._modules and one != namespace), None)

    def _module_in(self, namespace: str, name: str) -> str | None:
        if name == "super":
            return self._parent(namespace)
        if (namespace, name) not in self._members:
            self._members[namespace, name] = None  # Ends a cycle of globs.
            self._members[namespace, name] = self._find_module(namespace, name)
        return self._members[namespace, name]

    def _find_module(self, namespace: str, name: str) -> str | None:
        if child := self._children.get((namespace, name)):
            return child
        module = self._module_of(namespace)
        if isinstance(used := module.definitions.get(name), ir.Import):
            link = self.link(module.path, used.name)
            return link.namespace if link and not link.members else None
        found = (self._module_in(other, name) for other in self._globbed(module))
        return next(filter(None, found), None) or self._undeclared(namespace, name)

    def _undeclared(self, namespace: str, name: str) -> str | None:
        files = _files_for(namespace, name, "") if namespace in self._modules else ()
        return next((one for one in files if one in self._modules and self._parent(one) == namespace), None)

    def _globbed(self, module: ir.Module) -> Iterator[str]:
        links = (self._path(module.path, one.name.split(".")) for one in self._own_globs(module))
        return (link.namespace for link in links if link and not link.members)

    def _own_globs(self, module: ir.Module) -> list[ir.Import]:
        """Those that start where no other glob is needed to find the start."""
        return [
            one
            for one in module.wildcards
            if ((first := one.name.partition(".")[0]) in _STARTS or self._crates.get(first))
            and self._start(module.path, first)
        ]

    def _through_a_glob(self, importer: str, path: list[str]) -> Link | None:
        """A library's module, which a module of the project re-exports under this name."""
        pending = [importer]
        for namespace in pending:
            module = self._module_of(namespace)
            used = module.definitions.get(path[0])
            if namespace != importer and isinstance(used, ir.Import) and not used.name.startswith(path[0]):
                return Link(namespace, tuple(path))
            pending += [one for one in dict.fromkeys(self._globbed(module)) if one not in pending]
        return None

    def _is_a_function(self, namespace: str, name: str) -> bool:
        meaning = self._module_of(namespace).definitions.get(name)
        is_re_exported = isinstance(meaning, ir.Import) and meaning.name.endswith(f"{name}.{name}")
        return is_re_exported or isinstance(meaning, ir.Closure)

    def _key(self, namespace: str, name: str) -> str:
        qualified = f"{namespace.rpartition(_INLINE)[2]}::{name}"
        return qualified if qualified in self._module_of(namespace).definitions else name

    def _macro(self, importer: str, path: list[str]) -> Link | None:
        """A macro is in sight wherever it has been exported to, so the nearest of its name is taken."""
        if path[1:] and self._start(importer, path[0]) is None:
            return None
        definer = _nearest(importer, self._macros.get(path[-1], []))
        return Link(definer, (path[-1],)) if definer else None

    def _module_of(self, namespace: str) -> ir.Module:
        return self._modules[self.file(namespace) or namespace]


def _files_for(declarer: str, module: str, named: str) -> Iterator[str]:
    """Where the file of `mod module;` may be, likeliest first. The root of a binary may have any name."""
    folder, inner = posixpath.dirname(declarer), module.replace("::", "/")
    if named:
        yield posixpath.normpath(posixpath.join(folder, posixpath.dirname(inner), named))
        return
    is_beside = posixpath.basename(declarer) in _OWN_FOLDER
    for start in (folder,) if is_beside else (declarer.removesuffix(".rs"), folder):
        yield from (posixpath.join(start, inner + ending) for ending in (".rs", "/mod.rs"))


def _nearest(importer: str, paths: list[str]) -> str | None:
    return max(paths, key=lambda path: nearness(path, importer), default=None)
