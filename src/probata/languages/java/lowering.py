"""The state of lowering one Java file, and of the classes and functions that are open in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.java.types import JavaType
from probata.languages.methods import BlockLowering, MethodScope
from probata.languages.trees import unknown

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
class JavaScope(MethodScope[JavaType]):
    owner: ClassScope | None = None
    is_a_statement: bool = False
    verdicts: dict[str, ir.Expr] = field(default_factory=dict)
    """For each parameter that is told how a validation went, the test that it stands for."""

    def function(self) -> ir.Function:
        return replace(super().function(), is_object=self.is_lambda, is_a_statement=self.is_a_statement)


class Lowering(BlockLowering[JavaType]):
    scope: JavaScope

    def __init__(
        self, file_lines: Sequence[int], expressions: ExpressionTable, statements: StatementTable
    ) -> None:
        super().__init__(file_lines)
        self._expressions, self._statements = expressions, statements
        self.scopes[0] = self.scope = JavaScope(0, "<module>", FunctionKind.MODULE, None, 1, file_lines[-1])
        self.package = ""
        self.wildcards.append(ir.Import("java.lang", 1))
        self.static_imports: dict[str, str] = {}
        """By a member's name, its class's."""
        self.has_static_wildcards = False
        self.handed: dict[int, JavaType] = {}
        """By the id of a lambda's node, the type of the elements that it is called with."""
        self.switch_results: list[ir.Name] = []
        """The variable that `yield` assigns, for each open switch expression."""

    def lower_expression(self, node: Node) -> ir.Expr:
        return self._expressions.get(node.type, unknown)(self, node)

    def lower_statement(self, node: Node) -> None:
        if lower := self._statements.get(node.type):
            lower(self, node)
        else:
            self.emit(self.expr(node))

    @contextmanager
    def function(self, name: str, kind: FunctionKind, line: int, end_line: int) -> Iterator[JavaScope]:
        outer = self.scope
        self.scope = JavaScope(
            len(self.scopes), outer.qualify(name), kind, outer, line, end_line, owner=outer.owner
        )
        self.scopes.append(self.scope)
        yield self.scope
        self.scope = outer
