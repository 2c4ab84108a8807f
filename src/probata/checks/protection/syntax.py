"""The parts of a function's code that its guards are looked for in."""

from collections.abc import Iterator
from typing import NamedTuple

from probata.core import ir
from probata.core.traversal import children, walk
from probata.program.entities import FunctionInfo

_LINES = (ir.Name, ir.Field, ir.Index, ir.Call, ir.Op, ir.Assign, ir.Container, ir.Concat)
_MARKS = ("object", "calls back", "inner function", "last", "loose")


class Placed(NamedTuple):
    statement: ir.Node
    following: ir.Block
    is_conditional: bool


def statements(block: ir.Block, *, is_conditional: bool = False) -> Iterator[Placed]:
    """Every one but a loop or a `try` themselves."""
    for position, statement in enumerate(block):
        if isinstance(statement, ir.Loop):
            yield from statements(statement.body, is_conditional=is_conditional)
        elif isinstance(statement, ir.Try):
            yield from statements((*statement.body, *statement.otherwise), is_conditional=is_conditional)
        else:
            yield Placed(statement, block[position + 1 :], is_conditional)
        if isinstance(statement, ir.If):
            for inner in (*(arm.body for arm in statement.arms), statement.otherwise):
                yield from statements(inner, is_conditional=True)


def constants_in(node: ir.Node | ir.Block) -> tuple[str, ...]:
    """Its texts, and its names in capitals."""
    texts = (one.value for one in walk(node) if isinstance(one, ir.Const))
    names = (one.name for one in walk(node) if isinstance(one, ir.Name | ir.Field) and one.name.isupper())
    return tuple(sorted({*names, *(text for text in texts if isinstance(text, str) and text)}))


def links_of(call: ir.Call) -> Iterator[ir.Call]:
    """The calls in `a().b().c()`, from the last."""
    node: ir.Expr = call
    while isinstance(node, ir.Call | ir.Field):
        if isinstance(node, ir.Call):
            yield node
        node = node.callee if isinstance(node, ir.Call) else node.base


def outermost_calls(root: ir.Node) -> list[ir.Call]:
    found, inside = [], set[int]()
    for node in walk(root):
        if isinstance(node, ir.Call) and id(node) not in inside:
            found.append(node)
            inside.update(map(id, walk(node)))
    return found


def lines_of(node: ir.Node) -> range:
    lines = [
        line
        for one in walk(node)
        if isinstance(one, _LINES)
        for line in (one.line, getattr(one, "end_line", one.line))
    ]
    return range(min(lines), max(lines) + 1) if lines else range(0)


def shape_of(function: FunctionInfo) -> list[object]:
    """All its code, but for its layout and the names of its variables."""
    code = function.code
    declared = (expr for one in code.parameters for expr in (one.declared, one.default) if expr)
    bases = function.owner.code.bases if function.owner and not function.is_callable else ()
    nodes = list(walk((*bases, *declared, *code.body)))
    targets = [it for one in nodes if isinstance(one, ir.Assign) for it in one.targets]
    targets += [one.target for one in nodes if isinstance(one, ir.Loop) and one.target]
    assigned = (one.name for one in walk(tuple(targets)) if isinstance(one, ir.Name) and function.is_callable)
    own = {*(one.name for one in code.parameters), *code.captures, *assigned}
    numbers: dict[str, int] = {}

    def said(node: ir.Node) -> object:
        if isinstance(node, ir.Name):
            return numbers.setdefault(node.name, len(numbers)) if node.name in own else node.name
        if isinstance(node, ir.Call):
            return [one.keyword for one in node.arguments]
        if isinstance(node, ir.If):
            return [len(node.otherwise), *(len(arm.body) for arm in node.arms)]
        if isinstance(node, ir.Const):
            return node.value
        return getattr(node, "name", None) or getattr(node, "operator", None) or type(node).__name__

    return list(map(said, nodes))


def bare(expr: ir.Expr) -> ir.Expr:
    """Without the marks that a front end puts around a value."""
    while isinstance(expr, ir.Op) and expr.operator in _MARKS and expr.operands:
        expr = expr.operands[-1]
    return expr


def parents_in(function: FunctionInfo) -> dict[int, ir.Node]:
    """By a node's id, the expression or the `return` that it is a part of."""
    found: dict[int, ir.Node] = {}
    for node in walk(function.code.body):
        if not isinstance(node, ir.If | ir.Loop | ir.Try):
            found.update((id(child), node) for child in children(node))
    return found


def implied(test: ir.Expr, *, holds: bool) -> Iterator[tuple[ir.Expr, bool]]:
    """The parts of a test whose truth follows from its own, each with that truth."""
    test = bare(test)
    if isinstance(test, ir.Op) and test.operator == "not":
        yield from implied(test.operands[0], holds=not holds)
    elif isinstance(test, ir.Op) and test.operator in ("and", "or"):
        for operand in test.operands if holds == (test.operator == "and") else ():
            yield from implied(operand, holds=holds)
    elif isinstance(test, ir.Op) and test.operator == "==" and _is_a_truth(other := test.operands[-1]):
        yield from implied(test.operands[0], holds=holds == (other == ir.Const(True)))
    else:
        yield test, holds


def _is_a_truth(expr: ir.Expr) -> bool:
    return isinstance(expr, ir.Const) and (expr.value is None or isinstance(expr.value, bool))


def told(expr: ir.Expr) -> tuple[str, ...]:
    """The constants among a call's own arguments. An annotation is also given those beside it, by keyword."""
    given = expr.arguments if isinstance(expr, ir.Call) else ()
    own = (one.value for one in given if one.keyword != "returns" and not (one.keyword or "")[:1].isupper())
    return constants_in(tuple(one for one in own if not isinstance(one, ir.Call)))
