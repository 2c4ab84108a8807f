"""Parses HCL with tree-sitter."""

import re
from collections.abc import Iterator
from functools import cache

import tree_sitter_hcl
from tree_sitter import Language, Node, Parser

from probata.checks.infrastructure.limits import HCL_BLANKS
from probata.core import lazy

_LONG_GAP = lazy.pattern(rf"(?<!\s)\s{{{HCL_BLANKS},}}")


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_hcl.language()))


def parse(source: str) -> Node:
    return _parser().parse(f"{_LONG_GAP.sub(_shortened, source)}\n".encode(errors="replace")).root_node


def _shortened(gap: re.Match[str]) -> str:
    """With as many lines. An empty comment breaks up a long run of blank ones."""
    lines = gap[0].count("\n")
    return "\n#" * (lines - 1) + "\n" if lines >= HCL_BLANKS else "\n" * lines or " "


def error_line(node: Node) -> int:
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node.start_point[0] + 1


def text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def parts(node: Node) -> list[Node]:
    """A node's children, with its operators and without its comments."""
    return [child for child in node.children if child.type != "comment"]


def inner(node: Node, kind: str) -> list[Node]:
    return [child for child in node.named_children if child.type == kind]


def members(holder: Node, kind: str) -> Iterator[Node]:
    """The attributes or the blocks of a file or of a block."""
    for body in (*inner(holder, "body"), *([holder] if holder.is_error else ())):
        yield from inner(body, kind)


def attributes(holder: Node) -> dict[str, Node]:
    """Each attribute's expression, by its name."""
    return {text(each.children[0]): parts(each)[-1] for each in members(holder, "attribute")}


def labels(block: Node) -> list[str]:
    """A block's type, then its labels."""
    return [
        text(child).strip('"') for child in block.named_children if child.type in ("identifier", "string_lit")
    ]
