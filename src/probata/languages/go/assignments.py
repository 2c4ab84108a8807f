"""Lowers Go's assignments and declarations, and takes apart a call's several results."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import Form
from probata.languages.go.expressions import operation
from probata.languages.go.lowering import Lowering, StatementTable
from probata.languages.go.names import OWN_PACKAGE, declare, temporary, write_name
from probata.languages.go.types import element_type, object_type, zero_value
from probata.languages.spelling import without_comments
from probata.languages.trees import children, text

_AN_ERROR = lazy.pattern(r"err\d*|\w+Err")
_ADDRESSED = lazy.pattern(r"(?<!&)&(\w+)")
_CHANGED = lazy.pattern(r"\b(\w++)(?:,\s*+\w++){0,5}\s*+(?:[-+|]?=(?!=)|\+\+|--)|,\s*+(\w++)\s*+=(?!=)")


def specs(declaration: Node) -> Iterator[Node]:
    for child in children(declaration):
        yield from children(child) if child.type.endswith("_list") else [child]


def escaping_names(body: Node | None) -> frozenset[str]:
    """Names that a pointer or a closure may change at any time, so that their constants decide nothing."""
    code = without_comments(text(body))
    in_closures = (name for found in _CHANGED.findall(code.partition("func(")[2]) for name in found)
    return frozenset((*_ADDRESSED.findall(code), *in_closures))


def _assignment(lowering: Lowering, node: Node) -> list[ir.Statement]:
    """Also a short declaration, and what a `select` receives."""
    left, right = children(node.child_by_field_name("left")), node.child_by_field_name("right")
    sign, line = text(node.child_by_field_name("operator")), lowering.line(node)
    values = [
        lowering.expr(one)
        for one in (children(right) if right and right.type == "expression_list" else [right])
    ]
    if len(sign) > 1 and left:
        values = [operation(sign[:-1], (lowering.expr(left[0]), *values), line)]
    declares = any(child.type == ":=" for child in node.children)
    return _bind(lowering, left, values, line, declares=declares)


def _increment(lowering: Lowering, node: Node) -> list[ir.Statement]:
    """`i++` and `i--`."""
    operand, line = children(node)[0], lowering.line(node)
    return [
        ir.Assign(
            (assignment_target(lowering, operand),), ir.Op("number", (lowering.expr(operand),), line), line
        )
    ]


def _send(lowering: Lowering, node: Node) -> list[ir.Statement]:
    channel, line = lowering.part(node, "channel"), lowering.line(node)
    if not isinstance(channel, ir.Name):  # A server's queue would soon put every input in the server.
        return [channel, lowering.part(node, "value")]
    lowering.scope.note_change(channel)
    return [ir.Assign((ir.Index(channel, ir.Unknown(), line),), lowering.part(node, "value"), line)]


def _declaration(lowering: Lowering, node: Node) -> list[ir.Statement]:
    lowered: list[ir.Statement] = []
    for spec in specs(node):
        names = [name for name in spec.children_by_field_name("name") if name.is_named]
        kind, line = spec.child_by_field_name("type"), lowering.line(spec)
        values = [lowering.expr(value) for value in children(spec.child_by_field_name("value"))]
        # Any file of the package may set one of its variables.
        values = values or [
            ir.Unknown() if lowering.scope is lowering.top else zero_value(lowering, kind, line)
        ] * len(names)
        lowered += _bind(
            lowering, names, values, line, declares=True, declared=object_type(lowering, element_type(kind))
        )
    return lowered


def unpack_results(
    lowering: Lowering, value: ir.Expr, count: int, line: int
) -> tuple[ir.Statement, list[ir.Expr]]:
    """What runs a call, and then what reads each of its results."""
    held = temporary(lowering, line)
    read: list[ir.Expr] = [ir.Field(held, part, line) for part in ir.RESULTS[:count]]
    return ir.Assign((held,), value, line), [*read[1:], *[ir.Unknown()] * (count - len(read)), read[0]]


def assignment_target(lowering: Lowering, node: Node, *, declares: bool = False) -> ir.Expr:
    name, line = text(node), lowering.line(node)
    if name == "_":
        return temporary(lowering, line)
    if node.type == "identifier" and (declares or lowering.blocks.find(name)):
        return declare(lowering, name, line) if declares else write_name(lowering, name, line)
    place = lowering.expr(node)
    lowering.scope.note_change(place)
    if node.type == "identifier":
        return ir.Field(ir.Import(OWN_PACKAGE, line), name, line)
    if isinstance(place, ir.Field):
        lowering.scope.methods.add(place.name)
        lowering.scope.note_field_write(place)
    # What is written through a pointer is seen by whoever else holds it.
    return ir.Field(place, ir.FILLED, line) if isinstance(place, ir.Name) else place


def _bind(
    lowering: Lowering,
    left: Sequence[Node],
    values: list[ir.Expr],
    line: int,
    *,
    declares: bool,
    declared: ir.Expr | None = None,
) -> list[ir.Statement]:
    targets = [assignment_target(lowering, node, declares=declares) for node in left]
    before: list[ir.Statement] = []
    if len(values) == 1 < len(targets):
        if isinstance(only := values[0], ir.Index):
            values = [only, ir.Op("in", (only.key, only.base), line)]
        else:
            run, values = unpack_results(lowering, only, len(targets), line)
            before = [run]
    elif len(left) == 1 and _AN_ERROR.fullmatch(text(left[0])) and values and isinstance(values[0], ir.Call):
        values = [ir.Field(values[0], ir.FAILURE, line)]
    values = [
        ir.Unknown((value,)) if isinstance(value, ir.Const) and text(node) in lowering.escaping else value
        for node, value in zip(left, values, strict=False)
    ] or values
    if before or len(targets) == 1:
        pairs = zip(targets, values, strict=False)
        return [*before, *(ir.Assign((target,), value, line, declared) for target, value in pairs)]
    sides = [ir.Container(Form.TUPLE, tuple(map(ir.Item, side)), line) for side in (targets, values)]
    return [ir.Assign((sides[0],), sides[1], line)]


STATEMENTS: StatementTable = {
    **dict.fromkeys(("assignment_statement", "short_var_declaration", "receive_statement"), _assignment),
    **dict.fromkeys(("inc_statement", "dec_statement"), _increment),
    "send_statement": _send,
    **dict.fromkeys(("var_declaration", "const_declaration"), _declaration),
}
