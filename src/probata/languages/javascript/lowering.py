"""The state of lowering one JavaScript or TypeScript file."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.blocks import Blocks, Variable
from probata.languages.javascript.nested_keys import NestedKeys
from probata.languages.javascript.nodes import FUNCTIONS, bare, child, kind_of
from probata.languages.scopes import Scope
from probata.languages.trees import TreeLowering, children, unknown

ExpressionTable = Mapping[str, Callable[["Lowering", Node], ir.Expr]]
StatementTable = Mapping[str, Callable[["Lowering", Node], Iterable[ir.Statement]]]
DefinitionTable = Mapping[str, Callable[["Lowering", Node, str, ir.Expr | None], ir.Expr]]
"""For functions, classes and objects, whose handlers also take a name and a `this`."""


class Handlers(NamedTuple):
    expressions: ExpressionTable
    statements: StatementTable
    definitions: DefinitionTable
    hoist: Callable[["Lowering", Sequence[Node]], list[ir.Statement]]
    """Declares a block's names before its statements are lowered, and gives its imports."""


@dataclass
class LateFacts:
    """What a pass learns too late. A file that has any is lowered again, knowing them."""

    clashes: set[str] = field(default_factory=set)
    """Names that it exports, and also uses for something else."""
    reassigned: set[str] = field(default_factory=set)
    """Names of inner functions that are later given another value."""
    overlooks_constructors: bool = False
    """It follows keys to any depth, and turns away `__proto__` alone."""


class Member(NamedTuple):
    """What a statement adds to a class that is written as a function."""

    name: str | None
    """With none, `value` is the base class."""
    value: Node
    is_static: bool
    statement: Node


class Lowering(TreeLowering):
    def __init__(self, path: str, file_lines: Sequence[int], known: LateFacts, handlers: Handlers) -> None:
        super().__init__(file_lines)
        self._expressions, self._statements, self._definitions, self._hoist = handlers
        self.path = path
        self.known, self.learnt = known, LateFacts()
        self.blocks = Blocks()
        self.function_level = 0
        """The block that a `var` belongs to."""
        self.this: ir.Expr | None = None
        """What `this` is in a function that takes no receiver."""
        self.inner_functions: dict[Variable, Scope] = {}
        """The inner functions that a name always stands for."""
        self.reserved_scopes: dict[int, Scope] = {}
        """The same, by their syntax."""
        self.refers_to: dict[Scope, dict[Scope, None]] = {}
        self.constructors: dict[int, list[Member]] = {}
        self.consumed: set[int] = set()
        """Statements that are lowered as a part of something else."""
        self.resolvers: dict[Variable, str] = {}
        """The variable that keeps what a promise's `resolve` is given."""
        self.key_variables: dict[tuple[Scope, str], str] = {}
        """For a variable that was read at a computed key, the variable that keeps the key."""
        self.temporary_values: dict[str, ir.Expr] = {}
        """The value that a chain of assignments keeps in a temporary variable."""
        self.nested_keys: NestedKeys | None = None
        self.exports: dict[str, list[ir.Expr]] = {}
        self.aliases: set[str] = set()
        """The exports that are not simply the variable of the same name."""
        self.top_level_values: dict[str, list[ir.Expr]] = {}
        """What the top-level code puts in each of its variables, or in their fields."""
        self.private_methods: set[int] = set()
        """The methods that are not for use outside their class."""
        self.directives: set[str] = set()
        self.free: set[str] = set()
        """The names that it uses at the top level, or takes from the language."""
        self.epilogue: list[ir.Statement] = []
        """What the top-level code does once everything is defined."""
        self.fresh_names = 0

    @property
    def at_top(self) -> bool:
        return self.scope.kind is FunctionKind.MODULE

    def lower_expression(self, node: Node) -> ir.Expr:
        node = bare(node)
        return self._expressions.get(node.type, unknown)(self, node)

    def named(self, node: Node, name: str, this: ir.Expr | None = None) -> ir.Expr:
        """An expression that, if it is a function or a class, takes this name."""
        node = bare(node)
        if node.type not in self._definitions or self.is_beyond_depth(node):
            return self.expr(node)
        self.depth += 1
        value = self._definitions[node.type](self, node, name, this)
        self.depth -= 1
        return value

    def statement(self, node: Node) -> Iterable[ir.Statement]:
        lower = self._statements.get(node.type)
        return lower(self, node) if lower else (self.expr(node),)

    def statements(self, nodes: Sequence[Node]) -> list[ir.Statement]:
        """Those of a block that is already open. Its imports and functions come first."""
        if not nodes or self.is_beyond_depth(nodes[0]):
            return []
        self.depth += 1
        first = self._hoist(self, nodes)
        rest: list[ir.Statement] = []
        for node in nodes:
            if node.id not in self.consumed:
                is_hoisted = node.type in FUNCTIONS or kind_of(child(node, "declaration")) in FUNCTIONS
                is_hoisted = is_hoisted and node.id not in self.reserved_scopes
                (first if is_hoisted else rest).extend(self.statement(node))
        self.depth -= 1
        return first + rest

    def block(self, node: Node | None) -> ir.Block:
        if node is None:
            return ()
        with self.blocks.block():
            return tuple(self.statements(children(node) if node.type == "statement_block" else [node]))

    @contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        outer = self.scope, self.function_level, self.this
        with self.blocks.block():
            self.scope, self.function_level = scope, self.blocks.level
            yield
        self.scope, self.function_level, self.this = outer
