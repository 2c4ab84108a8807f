"""Lowers TypeScript's types, as far as they name a class or admit no free text."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.names import read_name, select_member
from probata.languages.trees import children, text

_WRAPPERS = frozenset(("Promise", "Readonly", "Partial", "Required", "Awaited", "NonNullable"))
_NARROW = frozenset(("number", "boolean", "bigint"))
_EMPTY = frozenset(("null", "undefined", "void"))


def annotation(lowering: Lowering, node: Node | None) -> ir.Expr | None:
    if node is None or not (options := _options(node)):
        return None
    lowered = [_single(lowering, option) for option in options]
    known = tuple([option for option in lowered if option is not None])
    if not known:
        return None
    if len(known) < len(lowered):  # `number | string` is not narrow, but `Request & Extras` is a request.
        known = tuple([option for option in known if not _is_narrow(option)])
    return ir.Op("|", known, lowering.line(node)) if len(known) > 1 else next(iter(known), None)


def _options(node: Node) -> list[Node]:
    options, pending = [], [node]
    for part in pending:
        if part.type in ("type_annotation", "parenthesized_type", "union_type", "intersection_type"):
            pending += children(part)
        elif part.type == "generic_type" and text(part.child_by_field_name("name")) in _WRAPPERS:
            pending += children(part.child_by_field_name("type_arguments"))[:1]
        elif part.type not in ("literal_type", "predefined_type") or text(part) not in _EMPTY:
            options.append(part)
    return options


def _single(lowering: Lowering, node: Node) -> ir.Expr | None:
    line = lowering.line(node)
    if node.type == "literal_type" or (node.type == "predefined_type" and text(node) in _NARROW):
        return ir.Op("one of", (), line)
    node = node.child_by_field_name("name") or node if node.type == "generic_type" else node
    if node.type not in ("type_identifier", "nested_type_identifier"):
        return None
    first, *rest = "".join(text(node).split()).split(".")
    expr = read_name(lowering, first, line)
    for name in rest:
        expr = select_member(lowering, expr, name, line)
    return expr


def _is_narrow(option: ir.Expr) -> bool:
    return isinstance(option, ir.Op)
