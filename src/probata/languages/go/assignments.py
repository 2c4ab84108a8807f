"""Lowers Go's assignments and declarations, and takes apart a call's several results."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import Form
from probata.languages.go.expressions import ExpressionLowering, operation
from probata.languages.go.names import OWN_PACKAGE
from probata.languages.go.types import element
from probata.languages.spelling import without_comments
from probata.languages.trees import children, text

_AN_ERROR = lazy.pattern(r"err\d*|\w+Err")
_ADDRESSED = lazy.pattern(r"(?<!&)&(\w+)")
_CHANGED = lazy.pattern(r"\b(\w++)(?:,\s*+\w++){0,5}\s*+(?:[-+|]?=(?!=)|\+\+|--)|,\s*+(\w++)\s*+=(?!=)")


def specs(declaration: Node) -> Iterator[Node]:
    for child in children(declaration):
        yield from children(child) if child.type.endswith("_list") else [child]


def changed_unseen(body: Node | None) -> frozenset[str]:
    """Names that a pointer or a closure may change at any time, so that their constants decide nothing."""
    code = without_comments(text(body))
    in_closures = (name for found in _CHANGED.findall(code.partition("func(")[2]) for name in found)
    return frozenset((*_ADDRESSED.findall(code), *in_closures))


class AssignmentLowering(ExpressionLowering):
    unsettled: frozenset[str] = frozenset()

    def assignment(self, node: Node) -> list[ir.Statement]:
        """Also a short declaration, and what a `select` receives."""
        left, right = children(node.child_by_field_name("left")), node.child_by_field_name("right")
        sign, line = text(node.child_by_field_name("operator")), self.line(node)
        values = [
            self.expr(one)
            for one in (children(right) if right and right.type == "expression_list" else [right])
        ]
        if len(sign) > 1 and left:
            values = [operation(sign[:-1], (self.expr(left[0]), *values), line)]
        declares = any(child.type == ":=" for child in node.children)
        return self._bind(left, values, line, declares=declares)

    def step(self, node: Node) -> list[ir.Statement]:
        """`i++` and `i--`."""
        operand, line = children(node)[0], self.line(node)
        return [ir.Assign((self.target(operand),), ir.Op("number", (self.expr(operand),), line), line)]

    def send(self, node: Node) -> list[ir.Statement]:
        channel, line = self.part(node, "channel"), self.line(node)
        if not isinstance(channel, ir.Name):  # A server's queue would soon put every input in the server.
            return [channel, self.part(node, "value")]
        self.scope.note_change(channel)
        return [ir.Assign((ir.Index(channel, ir.Unknown(), line),), self.part(node, "value"), line)]

    def declaration(self, node: Node) -> list[ir.Statement]:
        lowered: list[ir.Statement] = []
        for spec in specs(node):
            names = [name for name in spec.children_by_field_name("name") if name.is_named]
            kind, line = spec.child_by_field_name("type"), self.line(spec)
            values = [self.expr(value) for value in children(spec.child_by_field_name("value"))]
            # Any file of the package may set one of its variables.
            values = values or [ir.Unknown() if self.scope is self.top else self.zero(kind, line)] * len(
                names
            )
            lowered += self._bind(
                names, values, line, declares=True, declared=self.object_type(element(kind))
            )
        return lowered

    def results(self, value: ir.Expr, count: int, line: int) -> tuple[ir.Statement, list[ir.Expr]]:
        """What runs a call, and then what reads each of its results."""
        held = self.temporary(line)
        read: list[ir.Expr] = [ir.Field(held, part, line) for part in ir.RESULTS[:count]]
        return ir.Assign((held,), value, line), [*read[1:], *[ir.Unknown()] * (count - len(read)), read[0]]

    def target(self, node: Node, *, declares: bool = False) -> ir.Expr:
        name, line = text(node), self.line(node)
        if name == "_":
            return self.temporary(line)
        if node.type == "identifier" and (declares or self.blocks.find(name)):
            return self.declare(name, line) if declares else self.written(name, line)
        place = self.expr(node)
        self.scope.note_change(place)
        if node.type == "identifier":
            return ir.Field(ir.Import(OWN_PACKAGE, line), name, line)
        if isinstance(place, ir.Field):
            self.scope.methods.add(place.name)
            self.scope.note_field_write(place)
        # What is written through a pointer is seen by whoever else holds it.
        return ir.Field(place, ir.FILLED, line) if isinstance(place, ir.Name) else place

    def _bind(
        self,
        left: Sequence[Node],
        values: list[ir.Expr],
        line: int,
        *,
        declares: bool,
        declared: ir.Expr | None = None,
    ) -> list[ir.Statement]:
        targets = [self.target(node, declares=declares) for node in left]
        before: list[ir.Statement] = []
        if len(values) == 1 < len(targets):
            if isinstance(only := values[0], ir.Index):
                values = [only, ir.Op("in", (only.key, only.base), line)]
            else:
                run, values = self.results(only, len(targets), line)
                before = [run]
        elif (
            len(left) == 1
            and _AN_ERROR.fullmatch(text(left[0]))
            and values
            and isinstance(values[0], ir.Call)
        ):
            values = [ir.Field(values[0], ir.FAILURE, line)]
        values = [
            ir.Unknown((value,)) if isinstance(value, ir.Const) and text(node) in self.unsettled else value
            for node, value in zip(left, values, strict=False)
        ] or values
        if before or len(targets) == 1:
            pairs = zip(targets, values, strict=False)
            return [*before, *(ir.Assign((target,), value, line, declared) for target, value in pairs)]
        sides = [ir.Container(Form.TUPLE, tuple(map(ir.Item, side)), line) for side in (targets, values)]
        return [ir.Assign((sides[0],), sides[1], line)]
