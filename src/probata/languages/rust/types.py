"""Lowers the types that Rust code declares. A reference is what it refers to."""

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from probata.core import ir
from probata.languages.rust.lowering import Lowering
from probata.languages.rust.names import path_value, segments
from probata.languages.trees import children, text

_COLLECTIONS = frozenset(("Vec", "VecDeque", "HashSet", "BTreeSet", "Iterator", "IntoIterator"))
_TEXT = frozenset(("u8", "char", "String", "str", "Path", "PathBuf"))
"""A collection of these is not like one of them: it is free text, or has other methods by the same names."""
_MARKERS = frozenset(("Send", "Sync", "Sized", "Unpin", "Clone", "Copy", "Debug", "Default"))
_BEHIND = {
    "reference_type": "type",
    "pointer_type": "type",
    "abstract_type": "trait",
    "dynamic_type": "trait",
}


def lower_type(lowering: Lowering, node: Node | None, *, is_parsed: bool = False) -> ir.Expr | None:
    """A collection is declared as its elements are.

    A `u8` is a number where it `is_parsed` from text. Elsewhere it may be one of a text's bytes.
    """
    node = _bare(node)
    if node is None or lowering.is_beyond_depth(node) or (text(node) == "u8" and not is_parsed):
        return None
    lowering.depth += 1
    lowered = _lowered(lowering, node, is_parsed=is_parsed)
    lowering.depth -= 1
    return lowered


def _bare(node: Node | None) -> Node | None:
    while node:
        if node.type in _BEHIND:
            node = node.child_by_field_name(_BEHIND[node.type])
        elif node.type in ("bounded_type", "trait_bounds"):
            bounds = (one for one in children(node) if one.type not in ("lifetime", "removed_trait_bound"))
            node = next((one for one in bounds if text(one) not in _MARKERS), None)
        elif node.type == "tuple_type" and len(children(node)) == 1 and "," not in text(node)[-3:]:
            node = children(node)[0]
        else:
            break
    return node


def _lowered(lowering: Lowering, node: Node, *, is_parsed: bool) -> ir.Expr | None:
    line = lowering.line(node)
    if node.type == "tuple_type":
        parts = (lower_type(lowering, one, is_parsed=is_parsed) for one in children(node))
        return ir.Container(ir.Form.TUPLE, tuple([ir.Item(one or ir.Unknown()) for one in parts]), line)
    if node.type == "array_type":
        return _element(lowering, node.child_by_field_name("element"))
    if node.type not in ("generic_type", "type_identifier", "scoped_type_identifier", "primitive_type"):
        return None
    path, first = segments(node), first_argument(node)
    if path[0] in lowering.generics:
        return None if path[1:] else lowering.generics[path[0]]
    if path == ("_",):
        return None
    if path[-1] in _COLLECTIONS:
        return _element(lowering, first)
    if first is None:
        return path_value(lowering, path, line)
    # Every library has a `Result` of its own, whose first argument is the value.
    outer = path_value(lowering, path[-1:] if path[-1] == "Result" else path, line)
    return ir.Op("applied", (outer, lower_type(lowering, first, is_parsed=is_parsed) or ir.Unknown()), line)


def _element(lowering: Lowering, node: Node | None) -> ir.Expr | None:
    return None if text(_bare(node)).rpartition("::")[2] in _TEXT else lower_type(lowering, node)


def type_arguments(node: Node | None) -> list[Node]:
    """`T`, in `Box<T>`, in `Future<Output = T>` or in `parse::<T>`."""
    given = children(node.child_by_field_name("type_arguments")) if node else []
    bound = (one.child_by_field_name("type") if one.type == "type_binding" else one for one in given)
    return [one for one in bound if one and one.type != "lifetime"]


def first_argument(node: Node | None) -> Node | None:
    return next(iter(type_arguments(node)), None)


@contextmanager
def generics_of(lowering: Lowering, item: Node) -> Iterator[None]:
    """Each of its type parameters stands for its first bound that has methods."""
    outer, lowering.generics = lowering.generics, dict(lowering.generics)
    clauses = (one for clause in item.children if clause.type == "where_clause" for one in children(clause))
    for one in (*children(item.child_by_field_name("type_parameters")), *clauses):
        name = text(one.child_by_field_name("name") or one.child_by_field_name("left"))
        if one.type == "type_parameter":
            lowering.generics[name] = None
        if name in lowering.generics and not lowering.generics[name]:
            lowering.generics[name] = lower_type(lowering, one.child_by_field_name("bounds"))
    yield
    lowering.generics = outer
