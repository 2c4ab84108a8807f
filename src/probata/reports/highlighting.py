"""Splits quoted code into pieces for a page to colour."""

import posixpath
import textwrap
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from probata.languages.registry import LANGUAGES
from probata.reports.printable import printable

_LONGEST = 4_000
"""Characters. The lexers' patterns backtrack, and the text is not ours."""

_ENDINGS = {
    **{name: " ".join(suffixes) for name, suffixes in LANGUAGES.items()},
    "typescript": ".ts .tsx .mts .cts",
    "solidity": ".sol",
    "terraform": ".tf .tfvars",
    "yaml": ".yaml .yml",
    "json": ".json",
    "toml": ".toml",
    "html": ".html .htm",
    "docker": "dockerfile .dockerfile containerfile",
}
_LEXERS = {ending: name for name, endings in _ENDINGS.items() for ending in endings.split()}
_STYLES = (
    (Comment, "comment"), (String, "string"), (Number, "number"), (Keyword, "keyword"),
    (Operator.Word, "keyword"), (Name.Tag, "keyword"), (Name.Function, "name"), (Name.Class, "name"),
    (Name.Decorator, "name"), (Name.Builtin, "name"), (Name.Attribute, "name"),
)  # fmt: skip


class Piece(NamedTuple):
    style: str
    text: str


@lru_cache(maxsize=64)
def _style(token: tuple[str, ...]) -> str:
    return next((style for kind, style in _STYLES if token[: len(kind)] == kind), "")


@cache
def _lexer(name: str) -> Lexer:
    return get_lexer_by_name(name, stripnl=False, startinline=True)


def highlighted(code: str, path: str) -> list[list[Piece]]:
    """The pieces of each line, without the indentation that all share."""
    lines = [printable(line) for line in textwrap.dedent(code).rstrip("\n").split("\n")]
    name = posixpath.basename(path).lower()
    language = _LEXERS.get(posixpath.splitext(name)[1]) or _LEXERS.get(name.partition(".")[0])
    if language is None or sum(map(len, lines)) > _LONGEST:
        return [[Piece("", line)] for line in lines]
    rows: list[list[Piece]] = [[]]
    tokens = _lexer(language).get_tokens("\n".join(lines))
    for style, run in groupby(tokens, lambda token: _style(token[0])):
        first, *others = (Piece(style, text) for text in "".join(text for _, text in run).split("\n"))
        rows[-1].append(first)
        rows += ([piece] for piece in others)
    return rows[: len(lines)]
