"""The state of lowering one Rust file.

Blocks, branches and loops are expressions in Rust, and statements in the IR. So lowering an expression may
add statements before the one that it stands in, and a handler of control flow is told what to do with its
value.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import ClassKind
from probata.languages.blocks import Blocks
from probata.languages.scopes import Scope
from probata.languages.trees import TreeLowering, unknown

Path = tuple[str, ...]
Use = Callable[["Lowering", ir.Expr, Node], None]
"""What becomes of an expression's value: it is dropped, assigned or returned."""
ExpressionTable = Mapping[str, Callable[["Lowering", Node], ir.Expr]]
ControlTable = Mapping[str, Callable[["Lowering", Node, Use], None]]


@dataclass(eq=False)
class Items:
    """What a module or a block declares and imports."""

    around: Items | None = None
    module: Path = ()
    """The inline modules that it is in."""
    own: dict[str, str] = field(default_factory=dict)
    """Each item's name among the file's definitions."""
    uses: dict[str, Path] = field(default_factory=dict)
    modules: dict[str, Items | None] = field(default_factory=dict)
    """None stands for one in a file of its own."""


@dataclass
class TypeDeclaration:
    """A type, to which methods and traits may be added until the file ends."""

    body: Scope
    kind: ClassKind
    bases: list[ir.Expr] = field(default_factory=list)


class Exit(NamedTuple):
    """A loop or a labelled block, which `break` can give a value."""

    label: str
    use: Use


class Lowering(TreeLowering):
    def __init__(
        self,
        file_lines: Sequence[int],
        expressions: ExpressionTable,
        control: ControlTable,
        add_items: Callable[[Lowering, list[Node]], None],
    ) -> None:
        super().__init__(file_lines)
        self._expressions, self._control, self.add_items = expressions, control, add_items
        self.top = self.scope
        self.items = Items()
        self.modules: dict[Path, Items] = {(): self.items}
        self.keys: set[str] = set()
        """The names that the file's items have taken."""
        self.types: list[TypeDeclaration] = []
        self.types_by_name: dict[str, TypeDeclaration] = {}
        self.generics: dict[str, ir.Expr | None] = {}
        """What `Self` and each type parameter in sight are known to be."""
        self.first_row = 0
        """Of the text that is being lowered, where that is a macro's and was parsed apart."""
        self._temporaries = 0

        # Of the function that is being lowered.
        self.blocks = Blocks()
        self.out = self.top.body
        self.exits: list[Exit] = []
        self.is_a_macro = False

    def line(self, node: Node) -> int:
        return self._line_of(node.start_point[0])

    def end_line(self, node: Node) -> int:
        return self._line_of(node.end_point[0])

    def _line_of(self, row: int) -> int:
        return self.file_lines[min(self.first_row + row, len(self.file_lines) - 1)]

    def lower_expression(self, node: Node) -> ir.Expr:
        if node.type in self._expressions or node.type not in self._control:
            return self._expressions.get(node.type, unknown)(self, node)
        held = self.temporary(self.line(node))
        self.run(node, lambda _, value, at: self.emit(ir.Assign((held,), value, self.line(at))))
        return held

    def run(self, node: Node | None, use: Use) -> None:
        """Adds the statements that work out the node's value, and hand it to `use` on each path."""
        if node is None or self.is_beyond_depth(node):
            return
        if control := self._control.get(node.type):
            self.depth += 1
            control(self, node, use)
            self.depth -= 1
        else:
            use(self, self.expr(node), node)

    def emit(self, statement: ir.Statement) -> None:
        self.out.append(statement)

    @contextmanager
    def apart(self) -> Iterator[list[ir.Statement]]:
        """Gathers the statements of a branch."""
        outer, self.out = self.out, []
        yield self.out
        self.out = outer

    def perhaps(self, node: Node | None) -> ir.Expr:
        """An expression that may never be evaluated, so that what leaves inside it ends nothing."""
        with self.apart() as before:
            value = self.expr(node)
        if node and before:
            self.emit(ir.If((ir.Arm(ir.Unknown(), tuple(before), self.line(node)),)))
        return value

    def temporary(self, line: int) -> ir.Name:
        """Its name has no letters, since the checks read the words in names."""
        self._temporaries += 1
        return ir.Name(f"'{self._temporaries}", line)

    def held(self, value: ir.Expr, line: int) -> ir.Expr:
        """The value in a form that can be read again without being worked out again."""
        if isinstance(value, ir.Container) and value.form is ir.Form.TUPLE:
            items = tuple([ir.Item(self.held(item.value, line)) for item in value.items])
            return ir.Container(value.form, items, line)
        if is_place(value):
            return value
        self.emit(ir.Assign((held := self.temporary(line),), value, line))
        return held


def is_place(expr: ir.Expr) -> bool:
    while isinstance(expr, ir.Field):
        expr = expr.base
    return isinstance(expr, ir.Name)


def dropped(lowering: Lowering, value: ir.Expr, _: Node) -> None:
    if not isinstance(value, ir.Const | ir.Name):
        lowering.emit(value)


def returned(lowering: Lowering, value: ir.Expr, node: Node) -> None:
    lowering.emit(ir.Return(value, lowering.line(node), lowering.end_line(node)))


def leave(lowering: Lowering, value: ir.Expr, node: Node) -> None:
    """As `return` does. In a macro, that leaves the caller too."""
    if lowering.is_a_macro:
        lowering.emit(ir.Throw(value))
    else:
        returned(lowering, value, node)
