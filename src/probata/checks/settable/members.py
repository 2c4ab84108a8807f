"""A class's fields with their annotations and tags, from the syntax tree, since the IR keeps neither."""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from probata.checks.settable.code import last_name
from probata.languages.csharp.parsing import parse as parse_csharp
from probata.languages.go.parsing import parse as parse_go
from probata.languages.java.parsing import parse as parse_java
from probata.languages.javascript.parsing import parse as parse_javascript
from probata.languages.trees import children, text
from probata.program.entities import ClassInfo, ModuleInfo

_CLASSES = ("class_declaration", "abstract_class_declaration", "class", "record_declaration", "struct_type")
_FIELDS = (
    "field_declaration",
    "public_field_definition",
    "field_definition",
    "formal_parameter",
    "property_declaration",
)
_MARKS = (
    "modifiers",
    "modifier",
    "attribute_list",
    "decorator",
    "static",
    "raw_string_literal",
    "interpreted_string_literal",
)


class Member(NamedTuple):
    name: str
    line: int
    marks: str
    """Its modifiers, annotations and tag, as written."""
    type: str
    is_a_method: bool


class Outline(NamedTuple):
    marks: str = ""
    members: tuple[Member, ...] = ()


class Outlines:
    def __init__(self, files: dict[str, str]) -> None:
        self._files = files
        self._known: dict[ModuleInfo, list[tuple[str, range, Outline]]] = {}

    def of(self, owner: ClassInfo) -> Outline:
        if owner.module not in self._known:
            self._known[owner.module] = list(_outlines(self._tree(owner.module)))
        code, name = owner.body.code, last_name(owner.code.name)
        around = (
            outline
            for written, lines, outline in reversed(self._known[owner.module])
            if written in ("", name) and code.line in lines and code.end_line in lines
        )
        return next(around, Outline())

    def _tree(self, module: ModuleInfo) -> Node:
        source = self._files[module.path]
        if module.code.language == "go":
            return parse_go(source)
        if module.code.language == "csharp":
            return parse_csharp(source)[0]
        return (
            parse_java(source) if module.code.language == "java" else parse_javascript(module.path, source)
        )[0]


def _outlines(root: Node) -> Iterator[tuple[str, range, Outline]]:
    """The outer ones first."""
    pending = [root]
    for node in pending:
        pending += node.named_children
        if node.type in _CLASSES:
            is_exported = node.parent is not None and node.parent.type == "export_statement"
            whole = node.parent if is_exported and node.parent else node
            members = (
                one for holder in children(node) for inner in children(holder) for one in _members(inner)
            )
            lines = range(whole.start_point[0] + 1, whole.end_point[0] + 2)
            yield text(node.child_by_field_name("name")), lines, Outline(_marks(whole), tuple(members))


def _members(node: Node) -> Iterator[Member]:
    is_a_method = node.type == "method_declaration"
    if node.type in _FIELDS or is_a_method:
        holders = node.children_by_field_name("declarator") or [node]
        for name in (
            one for it in holders for part in ("name", "property") for one in it.children_by_field_name(part)
        ):
            kind = text(node.child_by_field_name("type"))
            yield Member(text(name).strip("'\""), name.start_point[0] + 1, _marks(node), kind, is_a_method)


def _marks(node: Node) -> str:
    return " ".join(text(one) for one in node.children if one.type in _MARKS)
