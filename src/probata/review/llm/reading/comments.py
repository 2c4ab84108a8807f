"""Tells code from comments and strings, in any language that Pygments knows."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Token
from pygments.util import ClassNotFound

from probata.languages import language_of
from probata.languages.statements import by_line
from probata.review.llm import limits

_VISIBLE = re.compile(r"[^\n]")
_IN_A_TEMPLATE = re.compile(r"\{#.*?(#\}|\Z)|\{%-? *comment\b.*?(endcomment *-?%\}|\Z)", re.DOTALL)
"""A template's comments, which are plain text to the lexer of the page around them."""


class Line(NamedTuple):
    code: str
    """Without its comments and docstrings."""
    bare: str
    """And without its strings."""


def lexed(path: str, lines: Sequence[str], *, is_code: bool) -> list[Line]:
    if (lexer := _lexer(path, "".join(lines[:1]), is_code)) is None or _is_generated(lines):
        return [_plain(line) for line in lines]
    code, bare, depth = [], [], 0
    source = "\n".join(lines) + "\n"
    if lexer.name == "HTML":
        source = _IN_A_TEMPLATE.sub(lambda comment: _VISIBLE.sub(" ", comment[0]), source)
    tokens: Iterable[Any] = lexer.get_tokens_unprocessed(source)
    for _, kind, text in tokens:
        if kind in Token.Punctuation:
            depth += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
        # Pygments takes any long string at the start of a line for a docstring, even a call's argument.
        is_docstring = kind in Token.String.Doc and (depth <= 0 or text.startswith("/"))
        is_comment = is_docstring or (kind in Token.Comment and kind not in Token.Comment.Preproc)
        blank = _VISIBLE.sub(" ", text)
        code.append(blank if is_comment else text)
        bare.append(blank if is_comment or kind in Token.String or kind in Token.Other else text)
    rows = zip("".join(code).split("\n"), "".join(bare).split("\n"), strict=True)
    found = []
    for line in lines:
        own = [next(rows, ("", "")) for _ in range(line.count("\n") + 1)]
        found.append(Line(*("\n".join(part) for part in zip(*own, strict=True))))
    return found


def _lexer(path: str, first_line: str, is_code: bool) -> Lexer | None:
    try:
        return (
            get_lexer_by_name(language_of(path, first_line).name) if is_code else get_lexer_for_filename(path)
        )
    except ClassNotFound:
        return None


def _is_generated(lines: Sequence[str]) -> bool:
    """Some lexers take quadratic time on one long line."""
    return any(len(line) > 25 * limits.LINE_CHARACTERS for line in lines)


def _plain(line: str) -> Line:
    """Whether it stands in a longer comment or string is not known, so it is not vouched for as code."""
    return Line(line if next(by_line([line])).code else "", "")
