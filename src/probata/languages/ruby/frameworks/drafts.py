"""A module while a framework's part is being written into it."""

from collections.abc import Callable, Collection
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from probata.core import ir
from probata.core.traversal import walk
from probata.languages.ruby.names import FUNCTION, SELF

Rewrite = Callable[[ir.Call], ir.Expr]


class Draft:
    def __init__(self, module: ir.Module) -> None:
        self.path, self._module = module.path, module
        self.functions, self.classes = list(module.functions), list(module.classes)
        self._definitions, self._imports = dict(module.definitions), dict.fromkeys(module.imports)
        self.is_changed = False

    def set_body(self, index: int, body: ir.Block) -> None:
        function, nodes = self.functions[index], list(walk(body))
        members = {one.name for one in nodes if isinstance(one, ir.Field)}
        constants = {one.name for one in nodes if isinstance(one, ir.Name) and one.name in self._definitions}
        self.functions[index] = replace(
            function,
            packed_body=ir.packed(body),
            mentions=tuple(sorted({*function.mentions, *members, *constants})),
            methods=tuple(sorted({*function.methods, *(one for one in members if one[:1] != "@")})),
        )
        self.is_changed = True

    def rewrite_calls(self, index: int, names: Collection[str], rewrite: Rewrite) -> None:
        """Of the methods with these names, in one function."""
        function = self.functions[index]
        if any(name in names for name in function.methods):
            body = _rewritten(function.body, names, rewrite)
            if body != function.body:
                self.set_body(index, body)

    def add_method(self, owner: int, key: str, method: ir.Function) -> int:
        declared, index = self.classes[owner], len(self.functions)
        self.functions.append(replace(method, parent=declared.body, public=False))
        self.classes[owner] = replace(declared, methods=declared.methods | {key: index})
        self.is_changed = True
        return index

    def add_base(self, owner: int, name: str, *, is_first: bool = False) -> None:
        declared = self.classes[owner]
        base = self.constant(name, self.functions[declared.body].line)
        self.classes[owner] = replace(
            declared, bases=(base, *declared.bases) if is_first else (*declared.bases, base)
        )

    def constant(self, name: str, line: int) -> ir.Name:
        """By its whole name."""
        dotted = name.replace("::", ".")
        self._definitions.setdefault(f"::{name}", ir.Import(f".{dotted}", line))
        self._imports[dotted], self.is_changed = None, True
        return ir.Name(f"::{name}", line)

    def exported(self, index: int, line: int) -> ir.Import:
        """One of its functions, as any other file may name it."""
        self._definitions[f"<{index}>"], self.is_changed = ir.Closure(index), True
        return ir.Import(f"{FUNCTION}{self.path} <{index}>", line)

    def within(self, index: int) -> list[int]:
        """A function, and those that are written in it."""
        found = [index]
        for at, function in enumerate(self.functions):
            found += [at] * (at > index and function.parent in found)
        return found

    def finished(self) -> ir.Module:
        return replace(
            self._module,
            functions=tuple(self.functions),
            classes=tuple(self.classes),
            definitions=self._definitions,
            imports=tuple(self._imports),
        )


def _rewritten(part: Any, names: Collection[str], rewrite: Rewrite) -> Any:
    if isinstance(part, tuple):
        return tuple([_rewritten(one, names, rewrite) for one in part])
    if not isinstance(part, Struct) or isinstance(part, ir.Const | ir.Name):
        return part
    node = type(part)(*_rewritten(astuple(part), names, rewrite))
    is_wanted = isinstance(node, ir.Call) and isinstance(node.callee, ir.Field) and node.callee.name in names
    return rewrite(node) if isinstance(node, ir.Call) and is_wanted else node


def own(name: str, line: int) -> ir.Field:
    return ir.Field(ir.Name(SELF, line), name, line)


def own_call(name: str, line: int) -> ir.Call:
    return ir.Call(own(name, line), (), line, line)


def called_on_self(node: ir.Node) -> str | None:
    """The method's name, if it is such a call."""
    match node:
        case ir.Call(callee=ir.Field(base=ir.Name(name=receiver), name=name)) if receiver == SELF:
            return name
    return None
