"""Splits a language with braces and `//` comments into statements, without parsing it."""

import re
from collections.abc import Iterator, Sequence

from probata.core import lazy
from probata.languages.statements import Statement

QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
COMMENTS = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
CLOSERS = {"(": ")", "[": "]", "{": "}"}

_GOES_ON = lazy.pattern(r"(?:[=,.?&|*%^]|(?<!\+)\+|(?<!-)-|=>|->)\Z")
_CARRIES_ON = lazy.pattern(r"\s*(?:\.(?!\.)|[?:]|->|&&|\|\||\+(?!\+))")


def tokens(literals: str = QUOTED, comments: str = COMMENTS) -> re.Pattern[str]:
    """Finds comments, literals, brackets and line ends. Give a language's long strings before `QUOTED`."""
    return re.compile(rf"(?P<comment>{comments})|{literals}|[][(){{}}\n]", re.DOTALL)


def braced_statements(lines: Sequence[str], token_pattern: re.Pattern[str]) -> Iterator[Statement]:
    """A line ends a statement unless a bracket or an operator carries it on. The braces of a block do not."""
    source = "\n".join(lines) + "\n"
    first = line = 1
    position = 0
    opened: list[bool] = []
    """For each open bracket, whether it holds statements."""
    last = ""
    code, comments = list[str](), list[tuple[int, str]]()
    for token in token_pattern.finditer(source):
        word, before = token[0], source[position : token.start()]
        position = token.end()
        code.append(before)
        last = before.rstrip()[-8:] or last
        if token["comment"]:
            comments += enumerate(word.split("\n"), line)
        else:
            code.append(word)
            if word in CLOSERS:
                is_inner_list = last == "{" and not opened[-1]
                opened.append(word == "{" and not (is_inner_list or _opens_a_literal(last)))
            elif word in CLOSERS.values():
                del opened[-1:]
            if word != "\n":
                last = word[-1] if word[-1] not in CLOSERS or word in CLOSERS else '"'
            elif position == len(source) or not (
                (opened and not opened[-1])
                or _GOES_ON.search(last)
                or (last and _CARRIES_ON.match(source, position))
            ):
                yield Statement(first, line, "".join(code).strip(), tuple(comments))
                first, code, comments, last = line + 1, [], [], ""
        line += word.count("\n")
    if comments:
        yield Statement(first, len(lines), "".join(code).strip(), tuple(comments))


def _opens_a_literal(before: str) -> bool:
    return before.endswith(("(", "[", "]", ",", "=", "?", "return"))
