"""The state of lowering one Go file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import ClassKind
from probata.languages.blocks import Blocks
from probata.languages.scopes import Scope
from probata.languages.trees import TreeLowering, unknown

Lowered = list[ir.Statement]
ExpressionTable = Mapping[str, Callable[["Lowering", Node], ir.Expr]]
StatementTable = Mapping[str, Callable[["Lowering", Node], Lowered]]


@dataclass
class TypeDeclaration:
    """A type, to which methods may be added until the file ends."""

    body: Scope
    kind: ClassKind
    bases: list[ir.Expr] = field(default_factory=list)


class ParameterDecl(NamedTuple):
    """A parameter or a result."""

    name: str
    kind: Node | None
    gathers: bool = False


class Lowering(TreeLowering):
    def __init__(
        self, file_lines: Sequence[int], expressions: ExpressionTable, statements: StatementTable
    ) -> None:
        super().__init__(file_lines)
        self._expressions, self._statements = expressions, statements
        self.top = self.scope
        self.blocks = Blocks()
        self.packages: dict[str, str] = {}
        """The path of each import, by its name in this file."""
        self.types: list[TypeDeclaration] = []
        self.types_by_name: dict[str, TypeDeclaration] = {}
        self.temporaries = 0

        # Of the function that is being lowered.
        self.receiver: tuple[str, Scope] | None = None
        self.results: tuple[tuple[ParameterDecl, ir.Expr | None], ...] = ()
        """Each with its lowered type."""
        self.local_types: dict[str, ir.Expr] = {}
        self.escaping: frozenset[str] = frozenset()
        """The variables that a pointer or a closure may change."""
        self.not_nil: list[ir.Expr] = []
        """What the conditions around this point have shown not to be nil."""
        self.breaks = 0
        """Counts each `break` without a label, so that a switch can tell whether it holds one."""

    def lower_expression(self, node: Node) -> ir.Expr:
        return self._expressions.get(node.type, unknown)(self, node)

    def statements(self, nodes: Iterable[Node | None]) -> Lowered:
        lowered: Lowered = []
        for node in nodes:
            if node and not self.is_beyond_depth(node):
                self.depth += 1
                lower = self._statements.get(node.type)
                lowered += lower(self, node) if lower else [self.expr(node)]
                self.depth -= 1
        return lowered
