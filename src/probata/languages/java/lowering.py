"""The state of lowering one Java file, and of the classes and functions that are open in it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.java.types import JavaType
from probata.languages.scopes import Scope
from probata.languages.trees import TreeLowering, unknown

THIS = "this"
OUTER = "<outer>"
"""The field in which an inner class's instance has the one around it."""

ExpressionTable = Mapping[str, Callable[["Lowering", Node], ir.Expr]]
StatementTable = Mapping[str, Callable[["Lowering", Node], None]]


class Member(NamedTuple):
    """A field. Fields and methods may share a name, which the engine's objects do not allow."""

    key: str
    type: JavaType
    is_static: bool


@dataclass(eq=False)
class ClassScope:
    name: str
    outer: ClassScope | None
    bases: tuple[str, ...]
    has_superclass: bool = False
    fields: dict[str, Member] = field(default_factory=dict)
    is_static: dict[str, bool] = field(default_factory=dict)
    """By a method's name, whether every method of that name is."""
    types: dict[str, str] = field(default_factory=dict)
    """The qualified names of the classes inside it."""
    methods: dict[str, int] = field(default_factory=dict)
    variables: set[str] = field(default_factory=set)
    declared: dict[str, ir.Expr] = field(default_factory=dict)
    writers: dict[str, dict[int, None]] = field(default_factory=dict)
    reconfigured: set[str] = field(default_factory=set)
    """The fields on whose objects a method calls a setter."""

    def lowered(self, bases: tuple[ir.Expr, ...], body: int) -> ir.Class:
        writers = {name: tuple(indexes) for name, indexes in self.writers.items()}
        return ir.Class(
            self.name, bases, body, self.methods, frozenset(self.variables), self.declared, writers
        )


@dataclass(eq=False)
class JavaScope(Scope):
    """Java declares its variables before their use, so what a lambda captures is known at once."""

    parent: JavaScope | None
    owner: ClassScope | None = None
    is_lambda: bool = False
    is_a_statement: bool = False
    signature: tuple[str, ...] | None = None
    public: bool = False
    blocks: list[dict[str, JavaType]] = field(default_factory=lambda: [{}])
    """The variables in scope, the innermost block last."""
    verdicts: dict[str, ir.Expr] = field(default_factory=dict)
    """For each parameter that is told how a validation went, the test that it stands for."""

    def variable(self, name: str) -> JavaType | None:
        """A local variable's type. Every lambda between its owner and here then carries the variable."""
        for block in self.blocks:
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
            super().function(),
            mentions=tuple(sorted(self.members | self.methods)),
            public=self.public,
            signature=self.signature,
            is_object=self.is_lambda,
            is_a_statement=self.is_a_statement,
        )


class Lowering(TreeLowering):
    scope: JavaScope

    def __init__(
        self, file_lines: Sequence[int], expressions: ExpressionTable, statements: StatementTable
    ) -> None:
        super().__init__(file_lines)
        self._expressions, self._statements = expressions, statements
        self.scopes[0] = self.scope = JavaScope(0, "<module>", FunctionKind.MODULE, None, 1, file_lines[-1])
        self.package = ""
        self.wildcards.append(ir.Import("java.lang", 1))
        self.definitions: dict[str, ir.Import | ir.Closure | ir.ClassValue] = {}
        self.static_imports: dict[str, str] = {}
        """By a member's name, its class's."""
        self.has_static_wildcards = False
        self.handed: dict[int, JavaType] = {}
        """By the id of a lambda's node, the type of the elements that it is called with."""
        self.mutated: set[str] = set()
        self.out: list[ir.Statement] = []
        """The block being written. An expression that needs statements puts them here, ahead of its own."""
        self.switch_results: list[ir.Name] = []
        """The variable that `yield` assigns, for each open switch expression."""

    def lower_expression(self, node: Node) -> ir.Expr:
        return self._expressions.get(node.type, unknown)(self, node)

    def statement(self, node: Node | None) -> None:
        if node is None or self.is_beyond_depth(node):
            return
        self.depth += 1
        if lower := self._statements.get(node.type):
            lower(self, node)
        else:
            self.emit(self.expr(node))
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

    @contextmanager
    def function(self, name: str, kind: FunctionKind, line: int, end_line: int) -> Iterator[JavaScope]:
        outer = self.scope
        self.scope = JavaScope(
            len(self.scopes), outer.qualify(name), kind, outer, line, end_line, owner=outer.owner
        )
        self.scopes.append(self.scope)
        yield self.scope
        self.scope = outer
