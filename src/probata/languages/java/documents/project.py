"""What a document may need to know of the classes that it names."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from probata.core import ir
from probata.core.starts import nearness
from probata.core.target import Target
from probata.languages.java.parsing import name_of, parse
from probata.languages.trees import children


class Declared(NamedTuple):
    """A class that is not inside another."""

    module: ir.Module
    code: ir.Class

    @property
    def package(self) -> str:
        return self.module.wildcards[-1].name

    @property
    def name(self) -> str:
        return f"{self.package}.{self.code.name}".lstrip(".")

    def methods(self) -> Iterator[tuple[str, ir.Function]]:
        return ((name, self.module.functions[index]) for name, index in self.code.methods.items())


class Project:
    def __init__(self, target: Target, modules: Collection[ir.Module]) -> None:
        self.files, self.documents, self.modules = target.files, target.documents, modules

    @cached_property
    def classes(self) -> dict[str, list[Declared]]:
        found: dict[str, list[Declared]] = {}
        for module in self.modules:
            for declared in (Declared(module, code) for code in module.classes if "." not in code.name):
                found.setdefault(declared.name, []).append(declared)
        return found

    def find(self, name: str, near: str) -> Declared | None:
        """Several modules of one build may each have a class of this name."""
        named = self.classes.get(name, ())
        return max(named, key=lambda one: nearness(one.module.path, near), default=None)

    def meant(self, name: str, module: ir.Module) -> Declared | None:
        """By a simple name in a file."""
        imported = module.definitions.get(name)
        names = [imported.name] if isinstance(imported, ir.Import) else []
        names = names or [f"{package.name}.{name}".lstrip(".") for package in reversed(module.wildcards)]
        return next(filter(None, (self.find(one, module.path) for one in names)), None)

    def lineage(self, declared: Declared) -> list[Declared]:
        found = [declared]
        for known in found:
            bases = (
                self.meant(one.name, known.module) for one in known.code.bases if isinstance(one, ir.Name)
            )
            found += [base for base in bases if base and all(base.code is not one.code for one in found)]
        return found

    def written_methods(self, declared: Declared) -> list[Node]:
        root, _ = parse(self.files[declared.module.path])
        bodies = (
            one.child_by_field_name("body") for one in children(root) if name_of(one) == declared.code.name
        )
        return [member for body in bodies for member in children(body) if member.type == "method_declaration"]
