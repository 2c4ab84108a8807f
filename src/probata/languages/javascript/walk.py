"""The state of one file's lowering, and the meaning of its names. The other modules are its steps."""

from __future__ import annotations

import posixpath
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.blocks import Blocks, Variable
from probata.languages.javascript.specifiers import dotted, package_of
from probata.languages.scopes import Scope
from probata.languages.trees import TreeLowering, children, text

if TYPE_CHECKING:
    from probata.languages.javascript.descents import Descents

FUNCTIONS = frozenset(
    (
        *("arrow_function", "function_expression", "generator_function"),
        *("function_declaration", "generator_function_declaration", "method_definition"),
    )
)
_TRANSPARENT = frozenset(
    (
        *("parenthesized_expression", "await_expression", "non_null_expression"),
        *("as_expression", "satisfies_expression", "instantiation_expression"),
    )
)


@dataclass
class Surprises:
    """What a walk learns too late. A file that has any is walked again, knowing them."""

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


def bare(node: Node) -> Node:
    """Without what changes no value: parentheses, casts and `await`."""
    while inner := (node.type in _TRANSPARENT or node.type == "type_assertion") and children(node):
        node = inner[-1] if node.type == "type_assertion" else inner[0]
    return node


def child(node: Node, name: str) -> Node | None:
    found = node.child_by_field_name(name)
    return bare(found) if found else None


def kind_of(node: Node | None) -> str:
    return node.type if node else ""


def has_word(node: Node, word: str) -> bool:
    return any(part.type == word for part in node.children)


def call(callee: ir.Expr, arguments: Iterable[ir.Expr], line: int) -> ir.Call:
    return ir.Call(callee, tuple(map(ir.Argument, arguments)), line, line)


def in_turn(steps: Sequence[ir.Expr], line: int) -> ir.Expr:
    return steps[0] if len(steps) == 1 else ir.Op("last", tuple(steps), line)


def root_name(place: ir.Expr) -> str | None:
    while isinstance(place, ir.Field | ir.Index):
        place = place.base
    return place.name if isinstance(place, ir.Name | ir.Global) else None


class Walk(TreeLowering):
    def __init__(self, path: str, file_lines: Sequence[int], known: Surprises) -> None:
        super().__init__(file_lines)
        self.path = path
        self.known, self.learnt = known, Surprises()
        self.blocks = Blocks()
        self.function_level = 0
        """The block that a `var` belongs to."""
        self.this: ir.Expr | None = None
        """What `this` is in a function that takes no receiver."""
        self.fixed: dict[Variable, Scope] = {}
        """The inner functions that a name always stands for."""
        self.reserved: dict[int, Scope] = {}
        """The same, by their syntax."""
        self.refers_to: dict[Scope, dict[Scope, None]] = {}
        self.constructors: dict[int, list[Member]] = {}
        self.taken: set[int] = set()
        """Statements that are lowered as a part of something else."""
        self.resolvers: dict[Variable, str] = {}
        """The variable that keeps what a promise's `resolve` is given."""
        self.keys: dict[tuple[Scope, str], str] = {}
        """For a variable that was read at a computed key, the variable that keeps the key."""
        self.stands_for: dict[str, ir.Expr] = {}
        """The value that a chain of assignments keeps in a temporary variable."""
        self.descents: Descents | None = None
        self.exports: dict[str, list[ir.Expr]] = {}
        self.aliases: set[str] = set()
        """The exports that are not simply the variable of the same name."""
        self.held: dict[str, list[ir.Expr]] = {}
        """What the top-level code puts in each of its variables, or in their fields."""
        self.hidden: set[int] = set()
        """The methods that are not for use outside their class."""
        self.directives: set[str] = set()
        self.free: set[str] = set()
        """The names that it uses at the top level, or takes from the language."""
        self.last: list[ir.Statement] = []
        """What the top-level code does once everything is defined."""
        self._made = 0

    @abstractmethod
    def statements(self, nodes: Sequence[Node]) -> list[ir.Statement]:
        """Those of a block that is already open."""

    @abstractmethod
    def named(self, node: Node, name: str, this: ir.Expr | None = None) -> ir.Expr:
        """An expression that, if it is a function or a class, takes this name."""

    def block(self, node: Node | None) -> ir.Block:
        if node is None:
            return ()
        with self.blocks.block():
            return tuple(self.statements(children(node) if node.type == "statement_block" else [node]))

    @property
    def at_top(self) -> bool:
        return self.scope.kind is FunctionKind.MODULE

    def fresh(self, name: str) -> str:
        self._made += 1
        return f"{name}'{self._made}"

    def declare(self, name: str, *, level: int | None = None, is_parameter: bool = False) -> Variable:
        """Two variables of one name are never in sight of one function, so captures can be handed on."""
        level = self.blocks.level if level is None else level
        if own := self.blocks.declared_at(level, name):
            return own
        hidden = self.blocks.find(name)
        if self.at_top:
            self.free.add(name)
            is_taken = name in self.known.clashes or (level and (hidden or name in self.scope.bound))
        else:
            is_own = is_parameter or level == self.function_level
            is_taken = hidden is not None and not (is_own and hidden.owner.kind is FunctionKind.MODULE)
        variable = Variable(self.fresh(name) if is_taken else name, self.scope)
        self.blocks.put(level, name, variable)
        self.fixed.pop(variable, None)
        return variable

    def temporary(self, value: ir.Expr, line: int) -> tuple[ir.Name, ir.Assign]:
        name = ir.Name(self.fresh("<value>"), line)
        self.scope.bound[name.name] += 1
        return name, ir.Assign((name,), value, line)

    def read(self, name: str, line: int) -> ir.Expr:
        variable = self.blocks.find(name)
        if variable is None:
            self.free.add(name)
            if name in self.known.clashes:
                return ir.Import(f"builtins.{name}", line)
        elif function := self.fixed.get(variable):
            self.refers_to.setdefault(self.scope, {})[function] = None
            return ir.Op("inner function", (ir.Const(function.index),), line)
        return self.blocks.read(name, line, self.scope)

    def written(self, name: str, line: int) -> ir.Name | ir.Global:
        if self.blocks.find(name) in self.fixed:
            self.learnt.reassigned.add(name)
        return self.blocks.written(name, line, self.scope)

    def intrinsic(self, name: str, arguments: Iterable[ir.Expr], line: int) -> ir.Call:
        """Syntax that the catalog models as a call of `builtins.<name>`."""
        self.scope.used.add(f"<{name}>")
        return call(ir.Name(f"<{name}>", line), arguments, line)

    def member(self, base: ir.Expr, name: str, line: int) -> ir.Field:
        self.scope.members.add(name)
        return ir.Field(base, name, line)

    def imported(self, specifier: str, member: str | None, line: int) -> ir.Import:
        whole = dotted(specifier)
        self.imports[whole] = None
        if not specifier.startswith("."):
            self.imports[dotted(package_of(specifier))] = None
            # A large program is read selectively by what its files' definitions import.
            self.scopes[0].definitions[f"<{whole}>"] = ir.Import(whole, line)
        return ir.Import(dotted(specifier, member), line)

    def itself(self, line: int) -> ir.Import:
        return ir.Import(dotted(f"./{posixpath.basename(self.path)}"), line)

    def assigned(
        self, target: ir.Expr, value: ir.Expr, line: int, declared: ir.Expr | None = None
    ) -> ir.Assign:
        if self.at_top and (name := root_name(target)):
            self.held.setdefault(name, []).append(value)
            if not isinstance(target, ir.Name):
                self.scope.decorated.add(name)
            elif isinstance(value, ir.Import | ir.Closure | ir.ClassValue):
                self.scope.definitions.setdefault(name, value)
        return ir.Assign((target,), value, line, declared)

    def reserve(self, name: str, kind: FunctionKind, node: Node) -> Scope:
        """A function's scope, which others may refer to before it is entered."""
        with self.opened(name, kind, node) as scope:
            scope.public = False
        return scope

    @contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        outer = self.scope, self.function_level, self.this
        with self.blocks.block():
            self.scope, self.function_level = scope, self.blocks.level
            yield
        self.scope, self.function_level, self.this = outer

    def is_global(self, node: Node | None, name: str) -> bool:
        return kind_of(node) == "identifier" and text(node) == name and self.blocks.find(name) is None
