"""The state of lowering one PHP file."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tree_sitter import Node

from probata.core import ir
from probata.languages.scopes import Scope
from probata.languages.trees import TreeLowering, unknown

Lowered = Iterator[ir.Statement]
Kind = Literal["class", "function", "const"]

ExpressionTable = Mapping[str, Callable[["Lowering", Node], ir.Expr]]
StatementTable = Mapping[str, Callable[["Lowering", Node], Iterable[ir.Statement]]]


@dataclass
class Locals:
    """What is known of one function's variables while it is being lowered."""

    free: dict[str, None] = field(default_factory=dict)
    """Those that it reads before it assigns them."""
    declared_global: set[str] = field(default_factory=set)
    literals: dict[str, str] = field(default_factory=dict)
    """Those that have only ever been given one text."""
    tables: dict[str, ir.Container] = field(default_factory=dict)
    """Those that have only ever been given one array of texts."""
    delimiters: dict[str, ir.Expr] = field(default_factory=dict)
    """Those that were last given a split text with its delimiters, each with their pattern."""
    objects: set[str] = field(default_factory=set)
    """Those that have been given what a `new` made."""
    not_text: str | None = None
    """The one that the arm being lowered has found to be no string."""
    printed: str = ""
    """What its output so far leaves open."""


@dataclass
class EnclosingClass:
    """The class that is being lowered."""

    itself: ir.Expr
    parent: ir.Expr
    methods: frozenset[str]
    literals: dict[str, str] = field(default_factory=dict)


class RouteGroup(NamedTuple):
    """What the groups around a route say of its handler."""

    namespace: str = ""
    controller: ir.Expr | None = None


class Lowering(TreeLowering):
    def __init__(
        self, file_lines: Sequence[int], code: str, expressions: ExpressionTable, statements: StatementTable
    ) -> None:
        super().__init__(file_lines)
        self._expressions, self._statements = expressions, statements
        self.variable_names = frozenset(re.findall(r"\$\{?(\w+)", code))
        self.definitions = self.scope.definitions
        self.mutated: set[str] = set()
        self.namespace = ""
        self.uses: dict[tuple[Kind, str], str] = {}
        """The qualified name for each alias that `use` has made in this namespace."""
        self.enclosing: EnclosingClass | None = None
        self.route_group = RouteGroup()
        self.by_reference: dict[Scope, list[str]] = {}
        """The parameters through which a function changes its caller's variables."""
        self.returns_a_number: set[Scope] = set()
        self._locals: dict[Scope, Locals] = {}

    @property
    def locals(self) -> Locals:
        return self._locals.get(self.scope) or self._locals.setdefault(self.scope, Locals())

    def lower_expression(self, node: Node) -> ir.Expr:
        return self._expressions.get(node.type, unknown)(self, node)

    def block(self, *nodes: Node | None) -> ir.Block:
        lowered: list[ir.Statement] = []
        self.depth += 1
        for node in filter(None, nodes):
            if self.is_beyond_depth(node):
                break
            lower = self._statements.get(node.type)
            lowered += lower(self, node) if lower else (self.expr(node),)
        self.depth -= 1
        return tuple(lowered)
