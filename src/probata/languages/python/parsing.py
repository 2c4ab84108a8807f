"""Parses Python with tree-sitter, and recovers what a syntax error would take with it."""

import re
from functools import cache
from itertools import pairwise

import tree_sitter_python
from tree_sitter import Language, Node, Parser

from probata.core import lazy
from probata.languages.python.recovery import recover
from probata.languages.trees import first_error

TOKEN = lazy.pattern(
    r'''\#[^\n]*|"""(?:[^\\]|\\.)*?"""|\'\'\'(?:[^\\]|\\.)*?\'\'\''''
    r"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[][(){}\n]""",
    re.DOTALL,
)
_COMMENT_RUN = lazy.pattern(r"""\n[ \t]*\#(?!.*(?:\"{3}|'{3})).*(?:\n[ \t]*\#(?!.*(?:\"{3}|'{3})).*){40,}""")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ONLY_STARTS_A_STATEMENT = lazy.pattern(r"@|[ \t]*(def|async def|class|return|import|raise|try|while|with)\b")
_TYPE_PARAMETERS = lazy.pattern(
    r"^([ \t]*(?:def|async def|class|type) +\w+)\[(?:[^][]|\[(?:[^][]|\[[^][]*+\])*+\])*+\](?= *[(:=])", re.M
)
_LAZY = lazy.pattern(r"^([ \t]*)lazy +(?=import |from )", re.M)
_UNPACKED_ITEM = lazy.pattern(r"(?<=[\[({])\*\*?(?=[\w.]++(?:\([^()\n]*+\))? (?:async )?for )")
_TOP_LEVEL_DEFINITION = lazy.pattern(r"^(?:@.*\n)*(?:def|async def|class) ", re.M)
TRIVIA = frozenset(("comment", "line_continuation"))

_GRAMMAR = Language(tree_sitter_python.language())


def children(node: Node) -> list[Node]:
    named = node.named_children
    for child in named:
        if child.is_extra:
            return [child for child in named if child.type not in TRIVIA]
    return named


def kinds_named(name: str) -> list[int]:
    """The numbers of a type of node, which are quicker to ask a node for than its name."""
    return _kinds().get(name, [])


@cache
def _kinds() -> dict[str, list[int]]:
    kinds = {"ERROR": [_GRAMMAR.id_for_node_kind("ERROR", True) or 0]}
    for kind in range(_GRAMMAR.node_kind_count):
        kinds.setdefault(_GRAMMAR.node_kind_for_id(kind) or "", []).append(kind)
    return kinds


@cache
def _parser() -> Parser:
    return Parser(_GRAMMAR)


def parse(text: str) -> tuple[list[Node], int | None]:
    """Trees that cover the text, with its own rows, and the row of its first error."""
    # After each comment the grammar looks past all those that follow it, which a long run makes quadratic.
    if text.count("#") > 40:
        text = _COMMENT_RUN.sub(lambda run: "\n" * run[0].count("\n"), text)
    root = _tree(text)
    if not root.has_error:
        return [root], None

    # The grammar lacks these, none of which changes what data goes where.
    written = _TYPE_PARAMETERS.sub(lambda found: found[1] + " \\\n" * found[0].count("\n"), text)
    written = _UNPACKED_ITEM.sub("", _LAZY.sub(r"\1", written))
    text, unclosed_row = _mend_brackets(written)
    root = _tree(text)
    if not root.has_error:
        return [root], unclosed_row

    if recovered := recover(written, TOKEN, lambda code: not _tree(_mend_brackets(code)[0]).has_error):
        mended = _tree(_mend_brackets(recovered.text)[0])
        if not mended.has_error:
            return [mended], recovered.error_row

    error_row = first_error(root).start_point[0]
    first_row = error_row if unclosed_row is None else min(error_row, unclosed_row)
    return _by_definition(text, error_row), min(first_row, text.count("\n"))


def _tree(text: str) -> Node:
    return _parser().parse(text.encode(errors="replace")).root_node


def _mend_brackets(text: str) -> tuple[str, int | None]:
    """Closes brackets that were left open, and gives the row of the first.

    It also indents every line inside brackets, because the grammar takes a dedent there for a block's end.
    """
    opened: list[re.Match[str]] = []
    unclosed: list[int] = []

    def close() -> str:
        unclosed.extend(bracket.start() for bracket in opened)
        closers = "".join(_CLOSERS[bracket[0]] for bracket in reversed(opened))
        opened.clear()
        return closers

    def mend(token: re.Match[str]) -> str:
        if token[0] in _CLOSERS:
            opened.append(token)
        elif opened and token[0] in _CLOSERS.values():
            opened.pop()
        elif opened and token[0] == "\n":
            return close() + "\n" if _ONLY_STARTS_A_STATEMENT.match(text, token.end()) else "\n" + " " * 80
        elif token[0].startswith("#"):
            return ""
        return token[0]

    mended = TOKEN.sub(mend, text) + close()
    return mended, text.count("\n", 0, unclosed[0]) if unclosed else None


def _by_definition(text: str, error_row: int) -> list[Node]:
    """Parses each top-level definition after the error alone, so that one cannot swallow the next."""
    error_at = sum(len(line) + 1 for line in text.split("\n")[:error_row])
    cuts = [0, *(match.start() for match in _TOP_LEVEL_DEFINITION.finditer(text, error_at + 1)), len(text)]
    roots, row = [], 0
    for start, end in pairwise(cuts):
        roots.append(_tree("\n" * row + text[start:end]))
        row += text.count("\n", start, end)
    return roots
