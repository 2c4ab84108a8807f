"""What Java and C# share in lowering: methods, whose variables are declared with a type before their use."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form, FunctionKind
from probata.languages.scopes import Scope
from probata.languages.trees import TreeLowering

THIS = "this"
NO_TARGETS = (ir.Container(Form.TUPLE, (), 0),)
"""The targets of an assignment that is made only for its value."""

_Type = TypeVar("_Type")


@dataclass(eq=False)
class MethodScope(Scope, Generic[_Type]):
    """What a lambda captures is known at once, since no variable is used before it is declared."""

    parent: MethodScope[_Type] | None
    is_lambda: bool = False
    signature: tuple[str, ...] | None = None
    public: bool = False
    blocks: list[dict[str, _Type]] = field(default_factory=lambda: [{}])
    """The variables in scope, the innermost block last."""

    def variable(self, name: str) -> _Type | None:
        """A local variable's type. Every lambda between its owner and here then carries the variable."""
        for block in reversed(self.blocks):
            if name in block:
                return block[name]
        if self.parent is None or (name == THIS and not self.is_lambda):
            return None
        found = self.parent.variable(name)
        if found is not None and self.is_lambda:
            self.captures.add(name)
        return found

    def function(self) -> ir.Function:
        return replace(
            super().function(), mentions=tuple(sorted(self.members | self.methods)), signature=self.signature
        )


class BlockLowering(TreeLowering, Generic[_Type]):
    scope: MethodScope[_Type]

    def __init__(self, file_lines: Sequence[int]) -> None:
        super().__init__(file_lines)
        self.definitions: dict[str, ir.Import | ir.Closure | ir.ClassValue] = {}
        self.mutated: set[str] = set()
        self.out: list[ir.Statement] = []
        """The block being written. An expression that needs statements puts them here, ahead of its own."""

    @abstractmethod
    def lower_statement(self, node: Node) -> None:
        """Called by `statement`, which bounds the depth."""

    def statement(self, node: Node | None) -> None:
        if node is None or self.is_beyond_depth(node):
            return
        self.depth += 1
        self.lower_statement(node)
        self.depth -= 1

    def block(self, nodes: Iterable[Node | None]) -> ir.Block:
        outer, self.out = self.out, []
        self.scope.blocks.append({})
        for node in nodes:
            self.statement(node)
        self.scope.blocks.pop()
        lowered, self.out = tuple(self.out), outer
        return lowered

    def emit(self, *statements: ir.Statement) -> None:
        self.out += statements

    def add_method(self, methods: dict[str, int], key: str, scope: Scope) -> None:
        """One of a name's overloads stands for them all. It must have a body and an instance, if any has."""
        if _rank(scope) > _rank(self.scopes[methods.setdefault(key, scope.index)]):
            methods[key] = scope.index

    def module(
        self, path: str, language: str, wildcards: Iterable[ir.Import], imports: Iterable[str]
    ) -> ir.Module:
        return ir.Module(
            path,
            language,
            tuple([scope.function() for scope in self.scopes]),
            tuple(self.classes),
            self.definitions,
            frozenset(),
            tuple(wildcards),
            tuple(dict.fromkeys(imports)),
            frozenset(self.mutated),
            self.error_line,
            self.is_too_deep,
        )


def without_receiver(member: ir.Expr, line: int) -> ir.Expr:
    """A static method. As a plain field it could be taken for a method of some unknown object."""
    return ir.Assign(NO_TARGETS, member, line)


def _rank(method: Scope) -> tuple[bool, bool]:
    return not method.abstract, method.kind is FunctionKind.METHOD
