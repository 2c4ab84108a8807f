"""Parses Java with tree-sitter, and reads the tree's nodes."""

import re
from functools import cache

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from probata.core import lazy
from probata.languages.braces import COMMENTS, QUOTED, tokens
from probata.languages.spelling import compact
from probata.languages.trees import first_error, text

_LITERALS = rf'''"""(?:[^\\]|\\.)*?"""|{QUOTED}'''
TOKENS = tokens(_LITERALS)
# Valid Java that the grammar lacks. None of it changes where data goes.
_UNSUPPORTED = lazy.pattern(
    rf"(?P<kept>{COMMENTS}|{_LITERALS})"
    r"|(?:@[\w.]+\s*)+(?=\.\.\.)"  # an annotation on `...`
    r"|(?<=\w\.)@[\w.]+\s+"  # an annotation inside a qualified type
    r"|(?<=\bcase )final\b"
    r"|(?:(?<=\bcase )|(?<=\binstanceof ))(?:\w+\.)+(?=\w+\()",  # the qualifier of a record's pattern
    re.DOTALL,
)


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_java.language()))


def parse(source: str) -> tuple[Node, int | None]:
    """The tree, and the row of its first error."""
    root = _tree(source)
    if root.has_error:
        root = _tree(_UNSUPPORTED.sub(lambda found: found["kept"] or "\n" * found[0].count("\n"), source))
    if not root.has_error:
        return root, None
    return root, min(first_error(root).start_point[0], source.count("\n"))


def _tree(source: str) -> Node:
    return _parser().parse(source.encode(errors="replace")).root_node


def child_of_type(node: Node, kind: str) -> Node | None:
    return next((child for child in node.named_children if child.type == kind), None)


def name_of(node: Node) -> str:
    return compact(text(node.child_by_field_name("name")))


def modifiers(node: Node) -> list[Node]:
    """A declaration's keywords and annotations."""
    first = node.child(0) if node.child_count else None
    return first.children if first and first.type == "modifiers" else []


def has_modifier(node: Node, keyword: str) -> bool:
    return any(modifier.type == keyword for modifier in modifiers(node))


def annotations(node: Node) -> list[Node]:
    return [modifier for modifier in modifiers(node) if modifier.type.endswith("annotation")]
