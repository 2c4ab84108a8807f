"""Picks the functions that are worth comparing."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from probata.checks.by_file import by_file
from probata.checks.duplicates.shapes import Shingler, statements
from probata.checks.duplicates.work import is_substantial
from probata.checks.subject import Subject
from probata.core import ir, limits
from probata.core.traversal import walk

_NOT_FUNCTIONS = (ir.FunctionKind.MODULE, ir.FunctionKind.CLASS)


class Specimen(Struct, frozen=True):
    module: ir.Module
    index: int
    outer: int | None
    """The function that it is written in."""
    shingles: frozenset[int]
    is_small: bool
    """Only the names of its variables, numbers and booleans may differ in a copy."""

    @property
    def function(self) -> ir.Function:
        return self.module.functions[self.index]


class _Shape(Struct, frozen=True, array_like=True):
    """A specimen, less its module."""

    index: int
    outer: int | None
    shingles: frozenset[int]
    is_small: bool


def specimens_of(subject: Subject) -> list[Specimen]:
    modules, shingler = {module.path: module for module in subject.modules}, Shingler()
    paths = dict.fromkeys(modules, "")
    found = by_file(subject, "duplicates", paths, lambda path: list(_shapes(modules[path], shingler)), _Shape)
    return [Specimen(modules[path], *astuple(shape)) for path, shapes in found.items() for shape in shapes]


def _shapes(module: ir.Module, shingler: Shingler) -> Iterator[_Shape]:
    for index, function in enumerate(module.functions):
        if function.kind in _NOT_FUNCTIONS:
            continue
        own = list(statements(function.body, module))
        if len(own) >= limits.DUPLICATE_STATEMENTS and not _only_stores(own):
            found = shingler.shingles(own, function)
            if len(found) >= limits.DUPLICATE_SHINGLES:
                yield _Shape(index, _outer(module, function), found, is_small=False)
                continue
        if is_substantial(own):
            yield _Shape(index, _outer(module, function), _whole(function, module, shingler), is_small=True)


def _whole(function: ir.Function, module: ir.Module, shingler: Shingler) -> frozenset[int]:
    """With the shingles of its callbacks, which may be most of what a small function does."""
    inner = (module.functions[node.function] for node in walk(function.body) if isinstance(node, ir.Closure))
    own = shingler.shingles(list(statements(function.body, module)), function)
    return own.union(*(_whole(each, module, shingler) for each in inner))


def _only_stores(parts: list[object]) -> bool:
    """As a plain constructor does. Two of those are alike, and there is nothing in them to share."""
    return all(isinstance(part, ir.Assign) and isinstance(part.value, ir.Name | ir.Const) for part in parts)


def _outer(module: ir.Module, function: ir.Function) -> int | None:
    index = function.parent
    while index is not None and module.functions[index].kind in _NOT_FUNCTIONS:
        index = module.functions[index].parent
    return index
