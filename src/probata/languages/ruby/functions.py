"""Lowers what has parameters and a body of its own: methods, lambdas, and blocks that are handed on."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind, Spread
from probata.languages.ruby import names
from probata.languages.ruby.assignments import target, targets
from probata.languages.ruby.lowering import Body, Lowering, give_back
from probata.languages.scopes import Scope
from probata.languages.trees import NONE, children, text

REST, OPTIONS = "<rest>", "<options>"
"""The parameters that `*`, `**` and `...` leave unnamed."""

_GATHERS = {"splat_parameter": Spread.ELEMENTS, "hash_splat_parameter": Spread.ENTRIES}
_PLAIN = (
    "string",
    "simple_symbol",
    "integer",
    "float",
    "nil",
    "true",
    "false",
    "constant",
    "scope_resolution",
)


@contextmanager
def inside(lowering: Lowering, name: str, kind: FunctionKind, node: Node) -> Iterator[Scope]:
    """A method, which sees no variable from around it."""
    receiver = (ir.Parameter(names.SELF),) * (kind is not FunctionKind.FUNCTION)
    outer = lowering.body
    with lowering.opened(name, kind, node, receiver) as scope, lowering.collecting(scope.body):
        lowering.body = Body(scope)
        yield scope
    lowering.body = outer


def method(lowering: Lowering, name: str, kind: FunctionKind, node: Node) -> Scope:
    """`node` is a `def`, a block or a lambda."""
    with inside(lowering, name, kind, node) as scope:
        take(lowering, parameters_of(node))
        add_parameter(lowering, ir.Parameter(names.BLOCK, default=NONE, keyword_only=True))
        run_body(lowering, node)
    return scope


def closure(lowering: Lowering, node: Node, *, keeps_blocks: bool = False) -> ir.Closure:
    body, kept = lowering.body, lowering.body.keeps_blocks
    body.keeps_blocks |= keeps_blocks
    with _lambda(lowering, node) as scope:
        listed = parameters_of(node)
        take(lowering, listed)
        if not listed and (name := implicit_parameter(lowering, node)):
            add_parameter(lowering, ir.Parameter(name))
        run_body(lowering, node)
    body.keeps_blocks = kept
    return ir.Closure(scope.index)


@contextmanager
def _lambda(lowering: Lowering, node: Node) -> Iterator[Scope]:
    lowering.body.nexts.append(None)
    with (
        lowering.opened("<lambda>", FunctionKind.FUNCTION, node) as scope,
        lowering.collecting(scope.body),
        lowering.body.variables.block(),
    ):
        scope.public = False
        lowering.lambdas.add(scope.index)
        yield scope
    lowering.body.nexts.pop()


@contextmanager
def of_one_argument(lowering: Lowering, node: Node) -> Iterator[tuple[ir.Closure, ir.Name]]:
    """A function that is not written out, as `&:strip` is."""
    with _lambda(lowering, node) as scope:
        add_parameter(lowering, ir.Parameter("it"))
        yield ir.Closure(scope.index), names.read_local(lowering, "it", scope.line)


def parameters_of(node: Node) -> list[Node]:
    listed = node.child_by_field_name("parameters")
    own = listed.children_by_field_name("locals") if listed else []
    return [one for one in children(listed) if one not in own]


def body_of(node: Node) -> Node | None:
    body = node.child_by_field_name("body")
    return body.child_by_field_name("body") if body and node.type == "lambda" else body


def run_body(lowering: Lowering, node: Node) -> None:
    lowering.emit(*lowering.block(body_of(node), give_back, node))


def implicit_parameter(lowering: Lowering, block: Node) -> str | None:
    found = re.search(rb"(?<![\w.:@'\"])(_1\b|it(?=[.\[)}]|&\.| [}=<>+]))", (block.text or b"")[:2000])
    return found[1].decode() if found and not names.is_local(lowering, found[1].decode()) else None


def add_parameter(lowering: Lowering, parameter: ir.Parameter) -> None:
    scope = lowering.scope
    if all(one.name != parameter.name for one in scope.parameters):
        scope.parameters += (parameter,)
        scope.bound[parameter.name] += 1
        lowering.body.variables.declare(parameter.name, scope, keeps_name=True)


def take(lowering: Lowering, written: list[Node]) -> None:
    for position, node in enumerate(written):
        line, named = lowering.line(node), node.child_by_field_name("name")
        name = text(node) if node.type == "identifier" else text(named)
        if node.type == "forward_parameter":
            add_parameter(lowering, ir.Parameter(REST, gathers=Spread.ELEMENTS))
            add_parameter(lowering, ir.Parameter(OPTIONS, gathers=Spread.ENTRIES))
        elif gathers := _GATHERS.get(node.type):
            unnamed = REST if gathers is Spread.ELEMENTS else OPTIONS
            add_parameter(lowering, ir.Parameter(name or unnamed, gathers=gathers))
        elif node.type == "block_parameter":
            add_parameter(lowering, ir.Parameter(names.BLOCK, default=NONE, keyword_only=True))
            if named:
                lowering.emit(ir.Assign((target(lowering, named),), ir.Name(names.BLOCK, line), line))
        elif node.type == "destructured_parameter":
            add_parameter(lowering, ir.Parameter(whole := f"<argument {position}>"))
            parts = targets(lowering, children(node), line, is_new=True)
            lowering.emit(ir.Assign((parts,), ir.Name(whole, line), line))
        elif name:
            _take_named(lowering, node, f"_{position}_" if name == "_" else name)


def _take_named(lowering: Lowering, node: Node, name: str) -> None:
    """A default that reads the object, or another parameter, is worked out in the body."""
    value, line = node.child_by_field_name("value"), lowering.line(node)
    is_plain = value is None or (value.type in _PLAIN and b"#{" not in (value.text or b""))
    default = (lowering.expr(value) if is_plain else ir.Unknown()) if value else None
    add_parameter(
        lowering, ir.Parameter(name, default=default, keyword_only=node.type == "keyword_parameter")
    )
    if not is_plain and text(value) not in ("{}", "[]"):
        either = ir.Op("or", (ir.Name(name, line), lowering.expr(value)), line)
        lowering.emit(ir.Assign((ir.Name(name, line),), either, line))
