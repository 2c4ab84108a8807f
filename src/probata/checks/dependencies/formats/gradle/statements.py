"""Splits a script in Groovy or Kotlin into statements, each with the blocks around it."""

from typing import NamedTuple

from msgspec import Struct

from probata.core import lazy, limits
from probata.core.errors import UnparsableError
from probata.core.messages import say

_TOKEN = lazy.pattern(
    r"""(?P<comment>//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|\A#![^\n]*)"""
    r'''|(?P<string>"""[\s\S]*?(?:"""|\Z)|'{3}[\s\S]*?(?:'{3}|\Z)'''
    r"""|"(?:\$\{[^{}\n]{0,200}+\}|[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?)"""
    # Groovy's /pattern/, where no division could stand.
    r"|(?P<pattern>(?:(?<=[~(,=])|(?<=[~(,=] ))/(?:[^/\\\n]|\\.){1,500}+/)"
    r"|(?P<word>[\w$]++(?:\.[\w$]++)*+)|(?P<sign>\n|\S)"
)


class Token(NamedTuple):
    kind: str
    text: str
    """A string's is without its quotes."""
    line: int


class Statement(Struct):
    tokens: list[Token]
    parent: "Statement | None"
    """The one whose block it stands in."""
    body: "list[Statement]" = []

    @property
    def head(self) -> str:
        return self.tokens[0].text if self.tokens else ""

    def blocks(self) -> list[str]:
        """The first word of each statement around it, from the inside out."""
        return [self.parent.head, *self.parent.blocks()] if self.parent else []


def statements_in(text: str) -> list[Statement]:
    """In order, whatever their depth."""
    found: list[Statement] = []
    current, line, depth = Statement([], None), 1, 0
    outer_depths: list[int] = []

    def start(parent: Statement | None) -> Statement:
        if current.tokens:
            found.append(current)
            if current.parent:
                current.parent.body.append(current)
        return Statement([], parent)

    for match in _TOKEN.finditer(text):
        kind, written = match.lastgroup or "", match[0]
        if written == "{":
            outer_depths.append(depth)
            if len(outer_depths) > limits.SYNTAX_DEPTH:
                raise UnparsableError(say("invalid {syntax}: it is nested too deeply", syntax="Gradle"))
            current.tokens = current.tokens or [Token(kind, written, line)]
            current, depth = start(current), 0
        elif written == "}" and current.parent:
            current, depth = start(current.parent.parent), outer_depths.pop()
        elif written in ("\n", ";"):
            goes_on = current.tokens and current.tokens[-1][:2] in (
                ("sign", ","),
                ("sign", "+"),
                ("sign", "="),
            )
            if depth <= 0 and not goes_on:
                current, depth = start(current.parent), 0
        elif kind != "comment":
            depth += (written in ("(", "[")) - (written in (")", "]"))
            current.tokens.append(
                Token(kind, written.strip(written[0]) if kind == "string" else written, line)
            )
        line += written.count("\n")
    if current.parent:
        raise UnparsableError(
            say("the block at line {line} is not closed", line=current.parent.tokens[0].line)
        )
    start(None)
    return found
