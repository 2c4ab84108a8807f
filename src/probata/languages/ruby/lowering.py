"""The state of lowering one Ruby file.

Everything in Ruby has a value, and the IR's branches and loops have none. So a handler emits statements, and
hands the value of each way through them to a `Use`, which drops it, returns it or keeps it in a variable.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from tree_sitter import Node

from probata.core import ir
from probata.languages.blocks import Blocks
from probata.languages.scopes import Scope
from probata.languages.trees import NONE, TreeLowering, children, unknown

Use = Callable[["Lowering", ir.Expr, Node], None]
ExpressionTable = Mapping[str, Callable[["Lowering", Node], ir.Expr]]
StatementTable = Mapping[str, Callable[["Lowering", Node, Use], None]]


@dataclass
class Enclosing:
    """The class or the module that is being lowered."""

    scope: Scope
    itself: ir.Expr
    mixins: list[ir.Expr] = field(default_factory=list)
    """The one that is asked first comes first."""
    extensions: list[ir.Expr] = field(default_factory=list)
    is_public: bool = True
    is_class_side: bool = False


@dataclass
class Body:
    """A method, a class's body or the top level, with the blocks in it."""

    scope: Scope
    variables: Blocks = field(default_factory=Blocks)
    nexts: list[Use | None] = field(default_factory=list)
    """For each loop or block under way, what takes the value of `next`. None for one that is a function."""
    hashes: set[str] = field(default_factory=set)
    """The variables that have been given a hash that is written out."""
    keeps_blocks: bool = False
    """Its blocks declare things, as those of a file of routes do, and so stay functions."""


class Lowering(TreeLowering):
    def __init__(
        self, file_lines: Sequence[int], expressions: ExpressionTable, statements: StatementTable
    ) -> None:
        super().__init__(file_lines)
        self._expressions, self._statements = expressions, statements
        self._out: list[ir.Statement] = self.scope.body
        self._temporaries = 0
        self.body = Body(self.scope, keeps_blocks=True)
        self.enclosing: Enclosing | None = None
        self.nesting: list[str] = []
        self.constants: set[str] = set()
        """The qualified names that the file has defined so far."""
        self.own_methods: frozenset[str] = frozenset()
        self.functions: frozenset[str] = frozenset()
        """The methods among those that stand outside any class."""
        self.documents: dict[int, Node] = {}
        """By where it starts, the text of each here document."""
        self.outputs: Mapping[str, Callable[[Lowering, Node], None]] = {}
        """In a template, the variables whose assignment prints."""
        self.reads_matches = False
        self.is_partial = False
        self.lambdas: set[int] = set()
        self.views: set[int] = set()

    def emit(self, *statements: ir.Statement) -> None:
        self._out += statements

    @contextmanager
    def collecting(self, into: list[ir.Statement] | None = None) -> Iterator[list[ir.Statement]]:
        outer, self._out = self._out, [] if into is None else into
        yield self._out
        self._out = outer

    def temporary(self, line: int) -> ir.Name:
        self._temporaries += 1
        name = f"<{self._temporaries}>"
        self.scope.bound[name] += 1
        return ir.Name(name, line)

    def kept(self, value: ir.Expr, line: int) -> ir.Expr:
        """For a value that is needed twice."""
        if isinstance(value, ir.Name | ir.Const):
            return value
        self.emit(ir.Assign((name := self.temporary(line),), value, line))
        return name

    def lower_expression(self, node: Node) -> ir.Expr:
        if handler := self._expressions.get(node.type):
            return handler(self, node)
        return self.value_of(node) if node.type in self._statements else unknown(self, node)

    def handler_for(self, kind: str) -> Callable[["Lowering", Node], ir.Expr]:
        return self._expressions[kind]

    def value_of(self, node: Node) -> ir.Expr:
        """Of what is lowered to statements."""
        result = self.temporary(self.line(node))
        self._statements[node.type](self, node, into(result))
        match self._out[-1:]:
            case [ir.Assign(targets=(target,), value=value)] if target is result:
                self._out.pop()
                return value
        return result

    def run(self, node: Node, use: Use) -> None:
        if self.is_beyond_depth(node):
            return
        if handler := self._statements.get(node.type):
            self.depth += 1
            handler(self, node, use)
            self.depth -= 1
        else:
            use(self, self.expr(node), node)

    def run_all(self, nodes: Sequence[Node], use: Use, around: Node) -> None:
        for node in nodes[:-1]:
            self.run(node, drop)
        if nodes:
            self.run(nodes[-1], use)
        elif use is not give_back:
            use(self, NONE, around)

    def block(self, node: Node | None, use: Use, around: Node) -> ir.Block:
        with self.collecting() as lowered:
            self.run_all([node] if node else [], use, around)
        return tuple(lowered)


def drop(lowering: Lowering, value: ir.Expr, node: Node) -> None:
    if not isinstance(value, ir.Const | ir.Name):
        lowering.emit(value)


def give_back(lowering: Lowering, value: ir.Expr, node: Node) -> None:
    if isinstance(value, ir.Assign) and isinstance(value.targets[0], ir.Name | ir.Field):
        lowering.emit(value)
        value = value.targets[0]
    lowering.emit(ir.Return(value, lowering.line(node), lowering.end_line(node)))


def into(target: ir.Expr) -> Use:
    return lambda lowering, value, node: lowering.emit(ir.Assign((target,), value, lowering.line(node)))


def parts_of(node: Node | None) -> list[Node]:
    return [child for child in children(node) if child.type not in ("empty_statement", "uninterpreted")]
