"""Parses plain PHP code with tree-sitter."""

from functools import cache

import tree_sitter_php
from tree_sitter import Language, Node, Parser

from probata.core import lazy

# Valid PHP that the grammar lacks. None of it changes where data goes.
_UNSUPPORTED = lazy.pattern(
    r"\(void\)"
    r"|,(?=\s*\};)"  # ending a group of imports
    r"|\bfinal(?= +(?:(?:public|protected|private|readonly)(?:\(set\))? +)*(?:[?\w\\|]+ +)?&?\$)"
    r"|(?:(?<=\bexit\()|(?<=\bdie\())(?:status:|\.\.\.(?=\)))"
)


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_php.language_php_only()))


def parse(code: str) -> Node:
    root = _tree(code)
    if root.has_error:
        mended = _UNSUPPORTED.sub(lambda found: " " * len(found[0]), code)
        if mended != code:
            return _tree(mended)
    return root


def _tree(code: str) -> Node:
    return _parser().parse(code.encode(errors="replace")).root_node
