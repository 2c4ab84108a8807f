"""The state of lowering one Python file."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from io import BytesIO
from itertools import accumulate

from tree_sitter import Node

from probata.core import ir, limits
from probata.languages.python.parsing import kinds_named
from probata.languages.trees import NONE, TreeLowering

ExpressionHandler = Callable[["Lowering", Node], ir.Expr]
StatementHandler = Callable[["Lowering", Node], Iterable[ir.Statement]]
ExpressionTable = Mapping[str, ExpressionHandler]
StatementTable = Mapping[str, StatementHandler]

IDENTIFIER = kinds_named("identifier")[0]


class Lowering(TreeLowering):
    source: bytes
    breaks: list[int]
    lines: Sequence[int]

    def __init__(
        self,
        file_lines: Sequence[int],
        expressions: Mapping[int, ExpressionHandler],
        statements: Mapping[int, StatementHandler],
    ) -> None:
        """The tables are keyed by `kind_id`. That of expressions has a handler for every kind."""
        super().__init__(file_lines)
        self._expressions, self._statements = expressions, statements
        self.inner_imports: dict[str, ir.Import] = {}

    def begin(self, root: Node) -> None:
        """A node's own `text` and `start_point` cost several times as much as looking its bytes up here."""
        own = root.text or b""
        self.source = bytes(root.start_byte) + own
        self.breaks = list(accumulate(map(len, BytesIO(own + b"\n")), initial=root.start_byte - 1))[1:]
        self.lines = self.file_lines[root.start_point[0] :]

    def line(self, node: Node) -> int:
        return self.lines[bisect_left(self.breaks, node.start_byte)]

    def end_line(self, node: Node) -> int:
        return self.lines[bisect_left(self.breaks, node.end_byte)]

    def text(self, node: Node | None) -> str:
        return "" if node is None else self.source[node.start_byte : node.end_byte].decode(errors="replace")

    def lower_expression(self, node: Node) -> ir.Expr:
        return self._expressions[node.kind_id](self, node)

    def expr(self, node: Node | None) -> ir.Expr:
        """Most are plain names, which need no bound on their depth."""
        if node is None:
            return NONE
        if (kind := node.kind_id) == IDENTIFIER:
            start = node.start_byte
            name = self.source[start : node.end_byte].decode()
            self.scope.used.add(name)
            return ir.Name(name, self.lines[bisect_left(self.breaks, start)])
        if self.depth > limits.SYNTAX_DEPTH:
            return super().expr(node)
        self.depth += 1
        lowered = self._expressions[kind](self, node)
        self.depth -= 1
        return lowered

    def block(self, node: Node | None) -> ir.Block:
        if node is None:
            return ()
        if self.depth > limits.SYNTAX_DEPTH:
            self.note_error(self.line(node), too_deep=True)
            return ()
        self.depth += 1
        statements: list[ir.Statement] = []
        for child in node.named_children:
            if lower := self._statements.get(child.kind_id):
                statements += lower(self, child)
            else:
                statements.append(self.expr(child))
        self.depth -= 1
        return tuple(statements)
