"""Parses Go, with the syntax that is newer than the grammar put in older terms."""

import re

import tree_sitter_go
from tree_sitter import Language, Node, Parser

from probata.core import lazy
from probata.languages.braces import QUOTED, tokens

TOKENS = tokens(rf"`[^`]*+`|{QUOTED}")

_PARSER = Parser(Language(tree_sitter_go.language()))
_NEW_OF_A_VALUE = lazy.pattern(
    r"(?<![\w.])(?<!func )new(?=\((?:[\w.]+\[\d|(?![\[\]*\d]*[^\W\d][\w.*\[\], ]*\)|struct|map|chan|func)))"
)
_GENERIC_METHOD = lazy.pattern(r"^(func \([^()\n]*\) \w+)\[(?:[^][\n]|\[[^][\n]*\])*\](?=\()", re.MULTILINE)
_GROUPS = ("const_declaration", "var_spec_list")


def parse(source: str) -> Node:
    root = _parsed(source)
    if root.has_error:
        mended = _GENERIC_METHOD.sub(r"\1", _NEW_OF_A_VALUE.sub("", source))
        if mended != source:
            return _parsed(mended)
    return root


def error_row(root: Node) -> int | None:
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        inner = [child for child in node.children if child.has_error]
        # The grammar wants a line end before the bracket that closes a group, which the language does not.
        if not inner and node.type not in _GROUPS:
            return node.start_point[0]
        pending += reversed(inner)
    return None


def _parsed(source: str) -> Node:
    return _PARSER.parse(f"{source}\n".encode(errors="replace")).root_node
