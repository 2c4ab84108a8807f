"""Terraform's JSON syntax, in which labels are nested keys, and expressions stand inside strings."""

from collections.abc import Iterator

from tree_sitter import Node

from probata.checks.infrastructure.terraform import syntax
from probata.languages.yaml_tree import Node as Json

_LABELS = {"resource": 2, "data": 2, "module": 1, "variable": 1, "provider": 1, "locals": 0, "terraform": 0}
_COMMENT = "//"
_END = "END_OF_THE_JSON_STRING"


def members(node: Json) -> dict[str, Json]:
    return {key: value for key, value in node.entries.items() if key != _COMMENT}


def blocks(root: Json) -> Iterator[tuple[tuple[str, ...], Json]]:
    """Each top-level block's type and labels, with its body."""
    for (kind,), holder in labelled(root, 1):
        if kind in _LABELS:
            yield from (((kind, *labels), body) for labels, body in labelled(holder, _LABELS[kind]))


def labelled(node: Json, count: int) -> Iterator[tuple[tuple[str, ...], Json]]:
    """What lies under so many labels. At any level, a list may stand for several objects."""
    if isinstance(node.value, list):
        for each in node:
            yield from labelled(each, count)
    elif count:
        for label, inner in members(node).items():
            yield from (((label, *labels), body) for labels, body in labelled(inner, count - 1))
    elif isinstance(node.value, dict):
        yield (), node


def template(text: str) -> Node | None:
    """A string as an HCL expression. In a heredoc, as in the string, quotes and backslashes are plain."""
    root = syntax.parse(f"x = <<{_END}\n{text}\n{_END}")
    return None if root.has_error else syntax.attributes(root).get("x")
