"""Reads a piece of Terraform in either of its syntaxes."""

from tree_sitter import Node

from probata.checks.infrastructure.terraform import json_syntax, syntax
from probata.languages.yaml_tree import Node as Json

Expression = Node | Json
"""An expression, or the body of a block or of a file."""


def attributes_of(body: Expression) -> dict[str, Expression]:
    return {**(json_syntax.members(body) if isinstance(body, Json) else syntax.attributes(body))}


def written(constant: Expression) -> str:
    """Where Terraform allows only a word or a plain string."""
    return constant.text if isinstance(constant, Json) else syntax.text(constant).strip('"')


def lines_of(node: Expression) -> tuple[int, int]:
    if isinstance(node, Json):
        return node.key_line, node.end_line
    return node.start_point[0] + 1, node.end_point[0] + 1
