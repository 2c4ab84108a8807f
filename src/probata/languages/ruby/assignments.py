"""Lowers assignments, and the patterns that bind names."""

from collections.abc import Iterator

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form, Spread
from probata.languages.ruby import names
from probata.languages.ruby.lowering import Body, ExpressionTable, Lowering
from probata.languages.ruby.operators import binary, matches
from probata.languages.trees import NONE, children, text

_LISTS = ("left_assignment_list", "destructured_left_assignment", "destructured_parameter")
_RESTS = ("rest_assignment", "splat_parameter")
_MARKED = ("instance_variable", "class_variable", "global_variable")


def target(lowering: Lowering, node: Node, *, is_new: bool = False) -> ir.Expr:
    line = lowering.line(node)
    if node.type == "identifier":
        return names.bind_local(lowering, text(node), line, is_new=is_new)
    if node.type in _MARKED:
        return names.marked_variable(lowering, text(node), line, is_written=True)
    if node.type in _LISTS and not lowering.is_beyond_depth(node):
        lowering.depth += 1
        taken_apart = targets(lowering, children(node), line, is_new=is_new)
        lowering.depth -= 1
        return taken_apart
    if node.type in (*_RESTS, "optional_parameter", "keyword_parameter") and (inner := children(node)):
        return target(lowering, inner[0], is_new=is_new)
    if node.type == "call":
        name = text(node.child_by_field_name("method"))
        place: ir.Expr = names.method(lowering, lowering.part(node, "receiver"), name, line)
    else:
        place = lowering.expr(node) if node.type == "element_reference" else lowering.temporary(line)
    lowering.scope.note_change(place)
    return place


def targets(lowering: Lowering, nodes: list[Node], line: int, *, is_new: bool) -> ir.Container:
    items = [
        ir.Item(target(lowering, one, is_new=is_new), spread=Spread(one.type in _RESTS)) for one in nodes
    ]
    return ir.Container(Form.TUPLE, tuple(items), line)


def _assignment(lowering: Lowering, node: Node) -> ir.Expr:
    left, right, line = (
        node.child_by_field_name("left"),
        node.child_by_field_name("right"),
        lowering.line(node),
    )
    if left is None or right is None:
        return ir.Unknown()
    if written := names.spelling(left):
        return _define(lowering, written, right, line)
    if output := lowering.outputs.get(text(left)):
        output(lowering, right)
        return NONE
    value = lowering.expr(right)
    place = target(lowering, left)
    if right.type == "hash" and isinstance(place, ir.Name):
        lowering.body.hashes.add(place.name)
    return ir.Assign((place,), value, line)


def _define(lowering: Lowering, written: str, right: Node, line: int) -> ir.Expr:
    """A constant is a variable of its file, wherever it is written."""
    name, top = names.qualified(lowering, written), lowering.scopes[0]
    outer = lowering.scope, lowering.body
    lowering.scope, lowering.body = top, Body(top) if lowering.enclosing else lowering.body
    with lowering.collecting(top.body):
        value = lowering.expr(right)
        lowering.emit(ir.Assign((ir.Name(name, line),), value, line))
    lowering.scope, lowering.body = outer
    top.bound[name] += 2  # Its value is this, and not what an import of its name would find.
    lowering.constants.add(name)
    return NONE


def _operator_assignment(lowering: Lowering, node: Node) -> ir.Expr:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    sign, line = text(node.child_by_field_name("operator"))[:-1], lowering.line(node)
    if left is None or right is None or names.spelling(left):
        return _assignment(lowering, node)
    if left.type == "identifier" and not names.is_local(lowering, text(left)):
        return _assignment(lowering, node)
    value = binary(lowering, sign, lowering.expr(left), lowering.expr(right), line)
    return ir.Assign((target(lowering, left),), value, line)


def fits(lowering: Lowering, pattern: Node | None, subject: ir.Expr, line: int) -> ir.Expr:
    """Binds the names in a pattern of `in`, and gives its test."""
    if pattern is None:
        return ir.Unknown()
    for name, value in _bindings(lowering, pattern, subject, line):
        lowering.emit(ir.Assign((names.bind_local(lowering, name, line),), value, line))
    choices = children(pattern) if pattern.type == "alternative_pattern" else [pattern]
    if not all(one.type in ("string", "simple_symbol", "integer", "nil", "regex") for one in choices):
        return ir.Unknown()
    tests = tuple([matches(lowering, lowering.expr(one), subject, line) for one in choices])
    return ir.Op("or", tests, line) if tests[1:] else tests[0]


def _bindings(
    lowering: Lowering, pattern: Node, subject: ir.Expr, line: int
) -> Iterator[tuple[str, ir.Expr]]:
    pending = [(pattern, subject)]
    for node, value in pending:
        if node.type == "identifier":
            yield text(node), value
        elif node.type == "keyword_pattern":
            key = text(node.child_by_field_name("key")).strip("\"'")
            entry, inner = ir.Index(subject, ir.Const(key), line), node.child_by_field_name("value")
            pending += [(inner, entry)] if inner else []
            yield from [] if inner else [(key, entry)]
        elif node.type in ("array_pattern", "find_pattern"):
            pending += ((one, ir.Op("element", (subject,), line)) for one in children(node))
        elif node.type.endswith(("_pattern", "_parameter")) and "reference" not in node.type:
            pending += ((one, value) for one in children(node))


def _pattern_test(lowering: Lowering, node: Node) -> ir.Expr:
    line = lowering.line(node)
    subject = lowering.kept(lowering.part(node, "value"), line)
    return fits(lowering, node.child_by_field_name("pattern"), subject, line)


EXPRESSIONS: ExpressionTable = {
    "assignment": _assignment,
    "operator_assignment": _operator_assignment,
    "match_pattern": _pattern_test,
    "test_pattern": _pattern_test,
}
