"""Makes each hunk of a patch whole, in a language with braces, by supplying the brackets that it lacks."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from probata.core import lazy
from probata.core.target import Fragment
from probata.languages.braces import CLOSERS

_OPENERS = {closer: opener for opener, closer in CLOSERS.items()}
_HEADS = (
    (lazy.pattern(r"\s*(catch|finally)\b"), "try {"),
    (lazy.pattern(r"\s*while\b[^{\n]*;"), "do {"),
)
_CASE = lazy.pattern(r"\s*(case\b|default\s*(:|->))")


class Unopened(NamedTuple):
    """A bracket that a hunk closes and does not open."""

    opener: str
    inside: str
    """The hunk's code from the previous such bracket up to this one."""
    after: str
    """All of the hunk that follows it."""


class Hunk(NamedTuple):
    code: str
    """With the closers of the brackets that it leaves open on one more line."""
    unopened: tuple[Unopened, ...]
    """The outermost first."""
    heading: str
    """The definition that the patch says it stands in."""
    starts_file: bool


Frame = Callable[[Hunk], tuple[str, str]]
"""What to put before a hunk and after it, each without a line feed."""


def framed(fragment: Fragment, token_pattern: re.Pattern[str], frame: Frame) -> tuple[list[str], list[int]]:
    """A text to parse for each hunk, each starting at a row of its own, and the file's line for every row."""
    pieces: list[str] = []
    file_lines: list[int] = []
    for _, run in groupby(enumerate(sorted(fragment.lines)), lambda pair: pair[1] - pair[0]):
        numbers = [number for _, number in run]
        code = _outside_a_comment("\n".join(fragment.lines[number] for number in numbers))
        hunk = _balanced(code, token_pattern, fragment.headings.get(numbers[0], ""), numbers[0] == 1)
        before, after = frame(hunk)
        pieces.append("\n" * len(file_lines) + f"{before}\n{hunk.code}{after}\n")
        file_lines += [max(1, numbers[0] - 1), *numbers, numbers[-1]]
    return pieces, file_lines + (file_lines[-1:] or [1]) * 2


def block_head(bracket: Unopened) -> str:
    """A statement's start that would open this bracket, in the syntax that C's descendants share."""
    if bracket.opener != "{":
        return "__(" if bracket.opener == "(" else "["
    if _CASE.match(bracket.inside):
        return "switch (__) {"
    return next((head for follows, head in _HEADS if follows.match(bracket.after)), "if (__()) {")


def _outside_a_comment(code: str) -> str:
    """A hunk may start or end in the middle of one."""
    end = code.find("*/")
    if end >= 0 and "/*" not in code[: end + 1] and re.match(r"[^\"'`]*\Z|\s*\*", code[:end] + "*"):
        return "\n" * code.count("\n", 0, end) + code[end + 2 :]
    return code


def _balanced(code: str, token_pattern: re.Pattern[str], heading: str, starts_file: bool) -> Hunk:
    opened: list[str] = []
    unopened: list[Unopened] = []
    start, ending = 0, ""
    for token in token_pattern.finditer(code):
        word = token[0]
        if token["comment"]:
            ending = "*/" if word.startswith("/*") and not word.endswith("*/") else ""
        elif word in CLOSERS:
            opened.append(word)
        elif word in _OPENERS and opened:
            opened.pop()
        elif word in _OPENERS:
            unopened.insert(0, Unopened(_OPENERS[word], code[start : token.start()], code[token.end() :]))
            start = token.end()
    return Hunk(f"{code}\n{ending}{''.join(_closers(opened))}", tuple(unopened), heading, starts_file)


def _closers(opened: list[str]) -> Iterator[str]:
    """A call that is left open in a block is a statement, which needs its end."""
    for position in reversed(range(len(opened))):
        ends_statement = opened[position] != "{" and (not position or opened[position - 1] == "{")
        yield CLOSERS[opened[position]] + ";" * ends_statement


def in_a_class(
    hunk: Hunk, top: re.Pattern[str], member: re.Pattern[str], class_head: str, method_head: str
) -> tuple[str, str]:
    """A frame for a language whose code stands in methods. `top` and `member` find what declares either."""
    if hunk.starts_file or (not hunk.unopened and top.search(hunk.code)):
        return "", ""
    heads = [block_head(bracket) for bracket in hunk.unopened]
    # The code at each level, the outermost first. The innermost level that declares a member is a class's.
    levels = [hunk.unopened[0].after if hunk.unopened else hunk.code, *(one.inside for one in hunk.unopened)]
    at = max((level for level, code in enumerate(levels) if member.search(code)), default=None)
    if at is None:
        return " ".join([class_head, method_head, *heads]), "}}"
    return " ".join([class_head] * (at + 1) + [method_head, *heads[at + 1 :]] * (at < len(heads))), "}"
