"""What every lowering of a tree-sitter tree needs: lines, a bound on depth, scopes, and the module.

Every language's folder has the same shape:

- `lowering.py` has one subclass, `Lowering`. It holds the state of one file, and sends each node to its
  handler.
- `names.py`, `expressions.py`, `statements.py` and the like are plain functions that take a `Lowering`. One
  that handles nodes ends in a table from their types to its handlers, `EXPRESSIONS` or `STATEMENTS`.
- `files.py` joins the tables, gives them to a `Lowering`, and builds the module. A handler reaches nested
  syntax through the `Lowering`, so the modules need not import one another in a cycle.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct
from tree_sitter import Node

from probata.core import ir, limits
from probata.core.ir import FunctionKind
from probata.languages.scopes import Scope

NONE = ir.Const(None)


def children(node: Node | None) -> list[Node]:
    """The named ones, without comments."""
    if node is None:
        return []
    return [child for child in node.named_children if not child.is_extra or child.is_error]


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def compact(node: Node | None) -> str:
    """Its text, without spaces or comments."""
    if node is None or "comment" in node.type:
        return ""
    return "".join(map(compact, node.children)) if node.children else text(node)


def user_of(node: Node) -> str:
    """The type of the node that takes this one's value."""
    user = node.parent
    while user and user.type == "parenthesized_expression":
        user = user.parent
    return user.type if user else ""


def first_error(node: Node) -> Node:
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node


def last_name(expr: ir.Expr) -> str:
    """`c`, of `a.b.c` or `a.b.c(...)`."""
    if isinstance(expr, ir.Call):
        expr = expr.callee
    return expr.name if isinstance(expr, ir.Name | ir.Field) else ""


def own_lines(source: str) -> Sequence[int]:
    """The `file_lines` of a text that is parsed as it stands."""
    return range(1, source.count("\n") + 3)


class TreeLowering(ABC):
    def __init__(self, file_lines: Sequence[int]) -> None:
        self.file_lines = file_lines
        """The line of the file for each row of what was parsed."""
        self.scope = Scope(0, "<module>", FunctionKind.MODULE, None, 1, file_lines[-1])
        self.scopes = [self.scope]
        self.classes: list[ir.Class] = []
        self.imports: dict[str, None] = {}
        self.wildcards: list[ir.Import] = []
        self.depth = 0
        self.error_line: int | None = None
        self.is_too_deep = False

    @abstractmethod
    def lower_expression(self, node: Node) -> ir.Expr:
        """Called by `expr`, which bounds the depth."""

    def line(self, node: Node) -> int:
        return self.file_lines[node.start_point[0]]

    def end_line(self, node: Node) -> int:
        return self.file_lines[node.end_point[0]]

    def note_error(self, line: int, *, too_deep: bool = False) -> None:
        if self.error_line is None or line < self.error_line:
            self.error_line, self.is_too_deep = line, too_deep

    def is_beyond_depth(self, node: Node) -> bool:
        """Whoever goes on into the node adds one to `depth` meanwhile."""
        if self.depth > limits.SYNTAX_DEPTH:
            self.note_error(self.line(node), too_deep=True)
        return self.depth > limits.SYNTAX_DEPTH

    def expr(self, node: Node | None) -> ir.Expr:
        if node is None:
            return NONE
        if self.depth > limits.SYNTAX_DEPTH:
            self.note_error(self.line(node), too_deep=True)
            return ir.Unknown()
        self.depth += 1
        lowered = self.lower_expression(node)
        self.depth -= 1
        return lowered

    def part(self, node: Node, name: str) -> ir.Expr:
        return self.expr(node.child_by_field_name(name))

    def inner(self, node: Node) -> ir.Expr:
        """Its first child, as in `(a)` or `return a`."""
        return self.expr(next(iter(children(node)), None))

    def opened(
        self, name: str, kind: FunctionKind, node: Node, parameters: tuple[ir.Parameter, ...] = ()
    ) -> "Opened":
        """Enters the scope of a function or of a class's body, until the end of a `with`."""
        outer, line, end_line = self.scope, self.line(node), self.end_line(node)
        self.scope = Scope(len(self.scopes), outer.qualify(name), kind, outer, line, end_line, parameters)
        self.scopes.append(self.scope)
        bound = self.scope.bound
        for parameter in parameters:
            bound[parameter.name] = bound.get(parameter.name, 0) + 1
        return Opened(self, outer)

    def add_class(self, body: Scope, bases: tuple[ir.Expr, ...]) -> ir.ClassValue:
        """Its methods are the closures among the body's definitions."""
        definitions = body.definitions.items()
        methods = {name: value.function for name, value in definitions if isinstance(value, ir.Closure)}
        writers = {name: tuple(indexes) for name, indexes in body.writers.items()}
        variables = frozenset(body.variables() | body.definitions.keys() - methods.keys())
        self.classes.append(
            ir.Class(body.name, bases, body.index, methods, variables, body.declared, writers)
        )
        return ir.ClassValue(len(self.classes) - 1)

    def module_variables(self) -> frozenset[str]:
        return self.scopes[0].variables() | {name for scope in self.scopes for name in scope.globals}

    def finished(self, path: str, language: str, variables: frozenset[str]) -> ir.Module:
        top = self.scopes[0]
        for scope in self.scopes:
            scope.capture_free_names()
        top.body = [statement for statement in top.body if not _is_plain_import(statement, variables)]
        return ir.Module(
            path,
            language,
            tuple(scope.function() for scope in self.scopes),
            tuple(self.classes),
            definitions=top.definitions,
            variables=variables,
            wildcards=tuple(self.wildcards),
            imports=tuple(self.imports),
            mutated=frozenset(name for scope in self.scopes for name in scope.mutated_names()),
            error_line=self.error_line,
            is_too_deep=self.is_too_deep,
        )


class Opened(Struct):
    lowering: TreeLowering
    outer: Scope

    def __enter__(self) -> Scope:
        return self.lowering.scope

    def __exit__(self, *error: object) -> None:
        self.lowering.scope = self.outer


def unknown(lowering: TreeLowering, node: Node) -> ir.Expr:
    """The handler of an expression that is in no table. What is inside it is still lowered."""
    return ir.Unknown(tuple([lowering.expr(child) for child in children(node)]))


def _is_plain_import(statement: ir.Statement, variables: frozenset[str]) -> bool:
    match statement:
        case ir.Assign(targets=(ir.Name(name=name),), value=ir.Import()):
            return name not in variables
    return False
