"""What one file declares, and so what the other files may use."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from probata.core import lazy, limits
from probata.languages.csharp.constants import Attribute, Constant, attributes_of, constant_at
from probata.languages.csharp.parsing import (
    TYPES,
    first_of_type,
    initial_value,
    members_of,
    modifiers,
    name_of,
    of_type,
    parts,
)
from probata.languages.csharp.startup import Setting, settings_in
from probata.languages.csharp.types import UNTYPED, VARIABLE, Type, written_type
from probata.languages.spelling import compact
from probata.languages.trees import text

INDEXER = "[]"
CONSTRUCTOR = ".ctor"
_LOOSE = ("method_declaration", "constructor_declaration", "field_declaration", "property_declaration")
_TEST_PATH = lazy.pattern(r"(^|/)([tT]ests?|[^/]*(\.|[a-z])Tests?(\.\w+)*|[^/]*\.Specs)/|[a-z0-9]Tests?\.cs$")
_OTHER_NAMES = {"indexer_declaration": INDEXER, "constructor_declaration": CONSTRUCTOR}


class Parameter(NamedTuple):
    name: str
    type: Type
    modifiers: frozenset[str] = frozenset()
    is_optional: bool = False


@dataclass(eq=False)
class Member:
    name: str
    type: Type
    """As written, as every type in this module is."""
    home: Declaration
    modifiers: frozenset[str]
    attributes: tuple[Attribute, ...] = ()
    parameters: tuple[Parameter, ...] | None = None
    """None for a field or a property."""
    variables: dict[str, Type] = field(default_factory=dict)
    """Its type parameters, each with its bound."""
    constant: Constant = ()

    @property
    def is_static(self) -> bool:
        return "static" in self.modifiers or "const" in self.modifiers

    @property
    def is_extension(self) -> bool:
        return any("this" in first.modifiers for first in (self.parameters or ())[:1])

    def takes(self, count: int) -> bool:
        given = self.parameters or ()
        least = sum(not (one.is_optional or "params" in one.modifiers) for one in given)
        return least <= count and (count <= len(given) or any("params" in one.modifiers for one in given))


@dataclass(eq=False)
class Declaration:
    """A type, or one part of a partial one. A file's top-level statements have one too."""

    unit: Unit
    name: str
    """As the IR has it: unique in its file, and after the name of any type around it."""
    namespace: str
    outer: Declaration | None = None
    kind: str = "class"
    modifiers: frozenset[str] = frozenset()
    attributes: tuple[Attribute, ...] = ()
    bases: tuple[Type, ...] = ()
    variables: dict[str, Type] = field(default_factory=dict)
    members: list[Member] = field(default_factory=list)

    @property
    def simple(self) -> str:
        return self.name.rpartition(".")[2].rstrip("'")

    @property
    def qualified(self) -> str:
        return f"{self.namespace}.{self.name}".replace("'", "").lstrip(".")


class Using(NamedTuple):
    name: str
    alias: str = ""
    is_static: bool = False
    is_global: bool = False


class Unit:
    """One file."""

    def __init__(self, path: str, root: Node) -> None:
        self.path = path
        self.usings: list[Using] = []
        self.declarations: dict[int, Declaration] = {}
        """By the byte at which each starts."""
        self.top = Declaration(self, "<top>", "")
        self._names: set[str] = set()
        for node, namespace in top_level(root):
            if node.type == "using_directive":
                self.usings.append(_using(node))
            elif node.type in TYPES:
                self._declare(node, namespace, None)
            elif node.type in _LOOSE:
                self.top.members += _members(node, self.top)
        self.settings: list[Setting] = list(settings_in(root))

    def _declare(self, node: Node, namespace: str, outer: Declaration | None) -> None:
        name = f"{outer.name}.{name_of(node)}" if outer else name_of(node)
        while name in self._names:
            name += "'"
        self._names.add(name)
        kind, listed = node.type.removesuffix("_declaration"), parts(first_of_type(node, "base_list"))
        bases = (one.child_by_field_name("type") or one for one in listed if one.type != "argument_list")
        declared = self.declarations[node.start_byte] = Declaration(
            self, name, namespace, outer, kind, modifiers(node), attributes_of(node)
        )
        declared.bases, declared.variables = tuple(map(written_type, bases)), variables_of(node)
        if primary := first_of_type(node, "parameter_list"):
            given = tuple([parameter for parameter, _ in parameters_of(primary)])
            access = frozenset(["public" if kind == "record" else "private"])
            declared.members.append(Member(CONSTRUCTOR, UNTYPED, declared, access, parameters=given))
            declared.members += (
                Member(one.name, one.type, declared, access, attributes_of(at))
                for one, at in parameters_of(primary)
            )
        for member in members_of(node):
            if member.type not in TYPES:
                declared.members += _members(member, declared)
            elif name.count(".") < limits.SYNTAX_DEPTH:
                self._declare(member, namespace, declared)


def is_test(path: str) -> bool:
    return _TEST_PATH.search(path) is not None


def top_level(root: Node) -> Iterator[tuple[Node, str]]:
    """What stands outside every type, each with its namespace."""
    pending = [(node, "") for node in reversed(parts(root))]
    while pending:
        node, namespace = pending.pop()
        if node.type.endswith("namespace_declaration"):
            namespace = f"{namespace}.{compact(text(node.child_by_field_name('name')))}".lstrip(".")
            inner = parts(node.child_by_field_name("body") or node)
            pending += ((one, namespace) for one in reversed(inner))
        elif node.type == "ERROR":
            pending += ((one, namespace) for one in reversed(parts(node)))
        else:
            yield node, namespace


def is_loose(node: Node) -> bool:
    """Whether it is a member that a syntax error has cut off from its type."""
    return node.type in _LOOSE


def _using(node: Node) -> Using:
    words = {child.type for child in node.children}
    name = written_type(next(reversed(parts(node)), None)).name
    return Using(name, name_of(node), "static" in words, "global" in words)


def variables_of(node: Node) -> dict[str, Type]:
    """Its type parameters, each with its first bound."""
    found = {name_of(one): UNTYPED for one in parts(first_of_type(node, "type_parameter_list"))}
    for clause in of_type(node, "type_parameter_constraints_clause"):
        bounds = filter(None, (one.child_by_field_name("type") for one in parts(clause)))
        found[text(clause.named_child(0))] = written_type(next(bounds, None))
    return {VARIABLE + name: bound for name, bound in found.items()}


def parameters_of(listed: Node | None) -> Iterator[tuple[Parameter, Node]]:
    if listed is None:
        return
    for node in parts(listed):
        if node.type in ("parameter", "receiver_parameter"):
            kind, is_optional = written_type(node.child_by_field_name("type")), bool(initial_value(node))
            yield Parameter(name_of(node), kind, modifiers(node), is_optional), node
    if gathering := name_of(listed):  # The grammar gives `params` no node of its own.
        kind = written_type(listed.child_by_field_name("type"))
        yield Parameter(gathering, kind, frozenset(["params"])), listed


def method_parameters(node: Node) -> list[tuple[Parameter, Node]]:
    """In an `extension` block, the block's receiver comes first."""
    block = node.parent.parent if node.parent and node.parent.type == "extension_body" else None
    extended = ((one._replace(modifiers=frozenset(["this"])), at) for one, at in parameters_of(block))
    return [*extended, *parameters_of(node.child_by_field_name("parameters"))]


def _members(node: Node, home: Declaration) -> Iterator[Member]:
    words, marks = modifiers(node), attributes_of(node)
    if node.type in ("field_declaration", "event_field_declaration"):
        listed = first_of_type(node, "variable_declaration")
        kind = written_type(listed and listed.child_by_field_name("type"))
        for one in of_type(listed, "variable_declarator"):
            constant = constant_at(initial_value(one)) if "const" in words and kind.is_text else ()
            yield Member(name_of(one), kind, home, words, marks, constant=constant)
    elif node.type == "property_declaration":
        yield Member(name_of(node), written_type(node.child_by_field_name("type")), home, words, marks)
    elif node.type == "enum_member_declaration":
        yield Member(name_of(node), Type(home.simple), home, frozenset(["const"]))
    elif node.type == "method_declaration" or node.type in _OTHER_NAMES:
        kind = written_type(node.child_by_field_name("returns") or node.child_by_field_name("type"))
        given = tuple([parameter for parameter, _ in method_parameters(node)])
        name = _OTHER_NAMES.get(node.type) or name_of(node)
        yield Member(name, kind, home, words, marks, given, variables_of(node))
