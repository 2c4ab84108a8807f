"""Small questions about JavaScript's syntax trees, and the pieces of IR that many handlers build."""

from collections.abc import Iterable, Sequence

from tree_sitter import Node

from probata.core import ir
from probata.languages.trees import children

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


def sequenced(steps: Sequence[ir.Expr], line: int) -> ir.Expr:
    return steps[0] if len(steps) == 1 else ir.Op("last", tuple(steps), line)


def root_name(place: ir.Expr) -> str | None:
    while isinstance(place, ir.Field | ir.Index):
        place = place.base
    return place.name if isinstance(place, ir.Name | ir.Global) else None
