"""Lowers Rust's functions, closures and `async` blocks."""

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.blocks import Blocks
from probata.languages.rust.lowering import ControlTable, ExpressionTable, Lowering, Use, returned
from probata.languages.rust.names import declare, identifier, segments
from probata.languages.rust.parsing import Attributed, settings_in
from probata.languages.rust.patterns import matched
from probata.languages.rust.types import first_argument, generics_of, lower_type
from probata.languages.scopes import Scope
from probata.languages.trees import children, text

_PREFIXED = ("mut_pattern", "ref_pattern", "reference_pattern")


@contextmanager
def function_scope(
    lowering: Lowering, name: str, kind: FunctionKind, node: Node, *, captures: bool = False
) -> Iterator[Scope]:
    outer = lowering.blocks, lowering.out, lowering.exits, lowering.is_a_macro
    lowering.blocks = lowering.blocks if captures else Blocks()
    with lowering.opened(name, kind, node) as scope, lowering.blocks.block():
        lowering.out, lowering.exits, lowering.is_a_macro = scope.body, [], False
        yield scope
    lowering.blocks, lowering.out, lowering.exits, lowering.is_a_macro = outer


def function(lowering: Lowering, name: str, item: Attributed) -> Scope:
    """In the scope of the file, or of the type whose method it is."""
    node, is_routed = item.node, any(settings_in(one).get("", "").startswith("/") for one in item.attributes)
    written = [
        one for one in children(node.child_by_field_name("parameters")) if one.type != "attribute_item"
    ]
    is_a_method = bool(written) and _is_the_receiver(written[0])
    kind = FunctionKind.METHOD if is_a_method else FunctionKind.FUNCTION
    with generics_of(lowering, node), function_scope(lowering, name, kind, node) as scope:
        scope.abstract = node.child_by_field_name("body") is None
        scope.is_async = any(
            "async" in text(one) for one in node.children if one.type == "function_modifiers"
        )
        _fill(lowering, node, written, is_routed=is_routed)
    return scope


def _is_the_receiver(parameter: Node) -> bool:
    pattern = parameter.child_by_field_name("pattern")
    return parameter.type == "self_parameter" or (pattern is not None and pattern.type == "self")


def _fill(lowering: Lowering, node: Node, parameters: list[Node], *, is_routed: bool = False) -> None:
    lowering.scope.parameters = tuple([_parameter(lowering, one, is_routed=is_routed) for one in parameters])
    lowering.scope.returns = lower_type(lowering, node.child_by_field_name("return_type"))
    lowering.run(node.child_by_field_name("body"), returned)


def _parameter(lowering: Lowering, node: Node, *, is_routed: bool) -> ir.Parameter:
    """One that is a pattern takes the names of its variables, and is taken apart in the body."""
    if _is_the_receiver(node):
        return ir.Parameter(declare(lowering, "self", keeps_name=True))
    line, kind = lowering.line(node), node.child_by_field_name("type") if node.type == "parameter" else None
    pattern = node.child_by_field_name("pattern") if node.type == "parameter" else node
    declared = lower_type(lowering, kind, is_parsed=is_routed or first_argument(kind) is not None)
    while pattern and pattern.type in _PREFIXED and children(pattern):
        pattern = children(pattern)[-1]
    if pattern and pattern.type == "identifier":
        return ir.Parameter(declare(lowering, identifier(pattern), keeps_name=True), declared)
    whole = lowering.temporary(line)
    if names := matched(lowering, pattern, whole).bound:
        whole = ir.Name(declare(lowering, ", ".join(names), keeps_name=True), line)
    bindings = matched(lowering, pattern, whole).bindings(lowering, line)
    if len(bindings) == 1 and _unwraps(pattern, kind):
        inner = lower_type(lowering, first_argument(kind))
        bindings = [ir.Assign(bindings[0].targets, bindings[0].value, line, inner)]
    lowering.out += bindings
    return ir.Parameter(whole.name, declared)


def _unwraps(pattern: Node | None, kind: Node | None) -> bool:
    """As `Json(order): Json<Order>` does."""
    if not (pattern and kind and pattern.type == "tuple_struct_pattern"):
        return False
    wrapper, inner = children(pattern)[0], children(pattern)[-1]
    return inner.type in ("identifier", "mut_pattern") and segments(wrapper)[-1] == segments(kind)[-1]


def _closure(lowering: Lowering, node: Node) -> ir.Expr:
    listed = node.child_by_field_name("parameters")
    written = [one for one in listed.children if one.type not in ("|", ",")] if listed else []
    with function_scope(lowering, "<lambda>", FunctionKind.FUNCTION, node, captures=True) as scope:
        _fill(lowering, node, [one for one in written if not one.is_extra])
    return ir.Closure(scope.index)


def _async_value(lowering: Lowering, node: Node) -> ir.Expr:
    """`return` and `?` leave only the block, so it is a closure that may be run."""
    with function_scope(lowering, "<lambda>", FunctionKind.FUNCTION, node, captures=True) as scope:
        lowering.run(children(node)[-1], returned)
    line = lowering.line(node)
    return ir.Call(ir.Name("<async>", line), (ir.Argument(ir.Closure(scope.index)),), line, line)


def _async_block(lowering: Lowering, node: Node, use: Use) -> None:
    if use is returned:
        lowering.scope.is_async = True
        lowering.run(children(node)[-1], use)
    else:
        use(lowering, _async_value(lowering, node), node)


EXPRESSIONS: ExpressionTable = {"closure_expression": _closure, "async_block": _async_value}
CONTROL: ControlTable = {"async_block": _async_block}
