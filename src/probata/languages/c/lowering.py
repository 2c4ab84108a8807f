"""The state of lowering one C file."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from tree_sitter import Node

from probata.core import ir
from probata.languages.blocks import Blocks
from probata.languages.c.declarators import Shape
from probata.languages.c.pointers import Pointers
from probata.languages.scopes import Scope
from probata.languages.trees import TreeLowering, unknown

Lowered = list[ir.Statement]
ExpressionTable = Mapping[str, Callable[["Lowering", Node], ir.Expr]]
StatementTable = Mapping[str, Callable[["Lowering", Node], Lowered]]


class Lowering(TreeLowering):
    def __init__(
        self, file_lines: Sequence[int], expressions: ExpressionTable, statements: StatementTable
    ) -> None:
        super().__init__(file_lines)
        self._expressions, self._statements = expressions, statements
        self.top = self.scope
        self.blocks = Blocks()
        self.shapes: dict[tuple[int, str], Shape] = {}
        """By the index of a variable's function, and its name in the IR."""
        self.meanings: dict[str, list[ir.Expr]] = {}
        """Of each function and macro. Branches of the preprocessor may give one name several."""
        self.macros: dict[str, list[Node]] = {}
        """The expressions that each macro with no parameters stands for."""
        self.expansions = 0
        """How many more macros the one in hand may expand."""
        self.members: dict[str, list[str]] = {}
        """Of each struct, in order."""
        self.unions: set[str] = set()
        self.outputs: dict[Scope, tuple[str, ...]] = {}
        """The parameters through which each function may leave something for its caller."""

        # Of the function that is being lowered.
        self.pointers = Pointers()
        self.walked: tuple[str, ...] = ()
        """The texts whose characters the loops around this point go through, as they are written."""
        self.rewritten: list[ir.Expr] = []
        """Those of them in which the innermost loop replaces characters."""
        self.addressed: frozenset[str] = frozenset()
        """The variables whose address it takes, so that their constants decide nothing."""
        self.breaks = 0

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

    @contextmanager
    def on_lines(self, file_lines: Sequence[int]) -> Iterator[None]:
        """For the body of a macro, which is parsed apart."""
        around, self.file_lines = self.file_lines, file_lines
        yield
        self.file_lines = around
