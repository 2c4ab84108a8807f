"""Parses Ruby with tree-sitter, and splits it into statements without."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

import tree_sitter_ruby
from tree_sitter import Language, Node, Parser

from probata.core import lazy
from probata.languages import braces
from probata.languages.ruby.names import BLOCK
from probata.languages.statements import Statement

_HEREDOC = r"""<<[~-]?(?P<quote>["'`]?)(?P<tag>[A-Z_][A-Z\d_]*)(?P=quote)"""
_DOCUMENT = rf"{_HEREDOC}(?:.*?\n[ \t]*(?P=tag)(?=\n|\Z)|.*)"
_REGEX = r"(?<=[\s(,=~])/(?![\s=])(?:[^/\\\n]|\\.)*+/"
_COMMENTS = (
    r"(?<![^\n])=begin\b.*?(?:\n=end|\Z)|<%#.*?(?:%>|\Z)|<!--[^\n]*|-?(?<![\w$?&\"'%])#(?![{$@])[^\n]*"
)
TOKENS = braces.tokens(rf"{_DOCUMENT}|{braces.QUOTED}|{_REGEX}", _COMMENTS)

_BARE_BLOCK = lazy.pattern(r"(?m)(?<=[\w,] )&(?=[ \t]*$)")
"""A block that is handed on with no name and no parentheses, which the grammar lacks."""
_GOES_ON = lazy.pattern(r"(?:[,(\[\\=+.]|&&|\|\||=>|\b(?:and|or))\Z")
_CARRIES_ON = lazy.pattern(r"[ \t]*(?:&?\.(?!\.)|[)\]])")


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_ruby.language()))


def parse(code: str) -> Node:
    root = _parser().parse(code.encode(errors="replace")).root_node
    if root.has_error and (respelled := _BARE_BLOCK.sub(rf"\g<0>{BLOCK}", code)) != code:
        return _parser().parse(respelled.encode(errors="replace")).root_node
    return root


def statements(lines: Sequence[str]) -> Iterator[Statement]:
    """A line ends one, unless an operator or a bracket at its end, or a dot on the next, carries it on."""
    source = "\n".join(lines) + "\n"
    first = line = 1
    position, code, comments = 0, "", list[tuple[int, str]]()
    for token in TOKENS.finditer(source):
        word = token[0]
        code += source[position : token.start()] + ("" if token["comment"] else word)
        position = token.end()
        if token["comment"]:
            comments += enumerate(re.sub(r"-?%>.*", "", word).split("\n"), line)
        elif word == "\n" and (position == len(source) or not _is_unfinished(code, source, position)):
            yield Statement(first, line, code.strip(), tuple(comments))
            first, code, comments = line + 1, "", []
        line += word.count("\n")


def _is_unfinished(code: str, source: str, position: int) -> bool:
    end = code.rstrip()[-4:]
    return bool(end and (_GOES_ON.search(end) or _CARRIES_ON.match(source, position)))
