"""A file as a run of statements with their comments, which is all that a suppression needs to know of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from probata.core import lazy

_COMMENT = lazy.pattern(r"(?:^|(?<=\s))(?:#|//|/\*|<!--|\{#|--\s|;)")
_QUOTED = lazy.pattern(r""""(?:[^"\\]|\\.)*+"|(?<!\w)'[^']*+'""")


class Statement(NamedTuple):
    """A simple statement, the head of a compound one, or a line that has no code."""

    line: int
    end_line: int
    code: str
    comments: tuple[tuple[int, str], ...]
    """Each with its line."""


def by_line(lines: Sequence[str]) -> Iterator[Statement]:
    """For a language that has no front end: each line, with those that a backslash joins to it."""
    first, code, comments = 1, list[str](), list[tuple[int, str]]()
    for number, line in enumerate(lines, 1):
        opening = _COMMENT.search(_QUOTED.sub(lambda quoted: "_" * len(quoted[0]), line))
        cut = opening.start() if opening else len(line)
        code.append(line[:cut])
        comments += [(number, line[cut:])] if opening else []
        is_joined = line[:cut].rstrip().endswith("\\") or (
            number > first and not line[:cut].strip() and opening
        )
        if not is_joined or number == len(lines):
            yield Statement(first, number, "\n".join(code).strip(), tuple(comments))
            first, code, comments = number + 1, [], []
