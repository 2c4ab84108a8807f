"""The state of lowering one C# file, and of the class and the functions that are open in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.csharp.declarations import Declaration
from probata.languages.csharp.project import Class, Project
from probata.languages.csharp.types import UNTYPED, Type, written_type
from probata.languages.methods import BlockLowering, MethodScope
from probata.languages.trees import NONE, unknown

if TYPE_CHECKING:
    from probata.languages.csharp.aspnet.application import Application


class Typed(NamedTuple):
    """An expression, with what the compiler knows of it."""

    value: ir.Expr
    type: Type = UNTYPED
    is_class: bool = False
    """It names the project's class that is its type."""
    path: str = ""
    """The dotted name that it is, if no declaration of the project explains that."""
    is_untold: bool = False
    """It comes out of a collection or a library, so the engine does not know its type."""


class Site(NamedTuple):
    """A call, of which only the receiver has been lowered."""

    node: Node
    receiver: Typed | None
    name: str
    types: tuple[Type, ...]
    arguments: list[Node]
    line: int
    end_line: int


ExpressionTable = Mapping[str, Callable[["Lowering", Node], Typed]]
StatementTable = Mapping[str, Callable[["Lowering", Node], None]]
CallTable = Mapping[str, Callable[["Lowering", Site], Typed | None]]
"""By a library's method: what it stands for, or None if this call is an ordinary one."""


class Tables(NamedTuple):
    expressions: ExpressionTable
    statements: StatementTable
    calls: CallTable


@dataclass(eq=False)
class ClassScope:
    declaration: Declaration
    methods: dict[str, int] = field(default_factory=dict)
    variables: set[str] = field(default_factory=set)
    declared: dict[str, ir.Expr] = field(default_factory=dict)
    writers: dict[str, dict[int, None]] = field(default_factory=dict)


@dataclass(eq=False)
class FunctionScope(MethodScope[Type]):
    result: Type = UNTYPED
    variables_of_types: dict[str, Type] = field(default_factory=dict)
    given_back: set[str] = field(default_factory=set)
    """Its `out` and `ref` parameters."""
    validity: list[ir.Expr] = field(default_factory=list)
    """The tests that the framework has made of its parameters, and only recorded."""
    action: str = ""
    """In a controller, the name of the view that it shows unless it names another."""
    backing: str = ""
    """In a property's accessor, the member that `field` stands for."""

    def function(self) -> ir.Function:
        made = super().function()
        return replace(made, rebinds=(*made.rebinds, *sorted(self.given_back)))


class Lowering(BlockLowering[Type]):
    scope: FunctionScope
    application: Application
    project: Project
    owner: ClassScope

    def __init__(self, file_lines: Sequence[int], tables: Tables) -> None:
        super().__init__(file_lines)
        self.tables = tables
        self.scopes[0] = self.scope = FunctionScope(
            0, "<module>", FunctionKind.MODULE, None, 1, file_lines[-1]
        )
        self.expected: dict[int, Type] = {}
        """By a node's id, the type that its place demands."""
        self.tested: list[Typed] = []
        """What stands before each `?.` that is open."""
        self.alphabets: dict[str, ir.Expr] = {}
        """The variables that hold an array of characters, which the engine would not carry into a lambda."""
        self.aliases: dict[str, str] = {}
        """For each import, the name that it has here."""
        self.opened_bases: dict[str, None] = {}
        """The names that a library's class may have, from which one of the file's inherits."""
        self._last, self._temporaries = Typed(NONE), 0

    @property
    def place(self) -> Declaration:
        return self.owner.declaration

    @property
    def whole(self) -> Class:
        return self.project.class_of[self.place]

    def lower_expression(self, node: Node) -> ir.Expr:
        lower = self.tables.expressions.get(node.type)
        self._last = lower(self, node) if lower else Typed(unknown(self, node))
        return self._last.value

    def lower_statement(self, node: Node) -> None:
        if lower := self.tables.statements.get(node.type):
            lower(self, node)
        elif not node.type.startswith("preproc_"):
            self.emit(self.expr(node))

    def typed(self, node: Node | None, expected: Type = UNTYPED) -> Typed:
        if node and expected.name:
            self.expected[node.id] = expected
        value = self.expr(node)
        return self._last if node and self._last.value is value else Typed(value)

    def expected_of(self, node: Node) -> Type:
        return self.expected.get(node.id, UNTYPED).known

    def type_at(self, node: Node | None) -> Type:
        return self.resolved(written_type(node))

    def resolved(self, written: Type) -> Type:
        return self.project.resolve(written.given(self.scope.variables_of_types), self.place)

    def temporary(self, line: int) -> ir.Name:
        self._temporaries += 1
        return ir.Name(f"<{self._temporaries}>", line)

    @contextmanager
    def function(self, name: str, kind: FunctionKind, line: int, end_line: int) -> Iterator[FunctionScope]:
        """What is emitted meanwhile is its body."""
        outer, block = self.scope, self.out
        if not outer.is_function:
            self.alphabets.clear()
        self.scope = FunctionScope(len(self.scopes), outer.qualify(name), kind, outer, line, end_line)
        self.scope.variables_of_types, self.scope.backing = outer.variables_of_types, outer.backing
        self.scope.action = outer.action
        self.scopes.append(self.scope)
        self.out = self.scope.body
        yield self.scope
        self.scope, self.out = outer, block
