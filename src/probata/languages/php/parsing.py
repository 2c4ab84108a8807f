"""Parses plain PHP code with tree-sitter."""

from functools import cache

import tree_sitter_php
from tree_sitter import Language, Node, Parser


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_php.language_php_only()))


def parse(code: str) -> Node:
    return _parser().parse(code.encode(errors="replace")).root_node
