"""Reads a file as several builds would, where its conditionals cut through statements."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from probata.core import lazy
from probata.languages.c.parsing import TOKENS, blank, blanked

_DIRECTIVE = lazy.pattern(r"^[ \t]*+#[ \t]*+(\w*+)(?:[^\n\\]++|\\\r?\n?)*+", re.MULTILINE)
_NEVER = lazy.pattern(r"\s*#\s*if\s+0\s*|\s*#\s*if(?:def\s|\s+defined\W+)\s*__cplusplus\W*")
_CARRIES_ON = lazy.pattern(r"\s*+(?:else\b|\{)")
_BUILDS = 3
"""Few conditionals have more branches, and each build is parsed in full."""

Span = tuple[int, int]


@dataclass
class _Conditional:
    directives: list[Span] = field(default_factory=list)
    """From its `#if` to its `#endif`."""

    @property
    def branches(self) -> list[Span]:
        return [(one[1], other[0]) for one, other in zip(self.directives, self.directives[1:], strict=False)]


def builds(source: str) -> Iterator[str]:
    """The first takes the first branch of each conditional that does not hold whole statements, and so on."""
    code = blanked(source)
    bare = _DIRECTIVE.sub(lambda directive: blank(directive[0]), code)
    cutting = [(one, _live(one, code)) for one in _conditionals(code)]
    cutting = [(one, live) for one, live in cutting if live != one.branches or not _is_whole(one, bare)]
    for build in range(min(max((len(live) for _, live in cutting), default=1), _BUILDS) or 1):
        characters = list(source)
        for conditional, live in cutting:
            taken = live[min(build, len(live) - 1)] if live else None
            for start, end in (*conditional.directives, *conditional.branches):
                if (start, end) != taken:
                    characters[start:end] = blank(source[start:end])
        yield "".join(characters)


def tokens_of_one_build(source: str) -> Iterator[re.Match[str]]:
    """Brackets need pair only within a build, and not at all within a macro."""
    return TOKENS.finditer(_DIRECTIVE.sub("", blanked(next(builds(source)))))


def _conditionals(code: str) -> Iterator[_Conditional]:
    opened: list[_Conditional] = []
    for directive in _DIRECTIVE.finditer(code):
        if directive[1].startswith("if"):
            opened.append(_Conditional([directive.span()]))
        elif opened and directive[1].startswith(("el", "endif")):
            opened[-1].directives.append(directive.span())
            if directive[1] == "endif":
                yield opened.pop()


def _live(conditional: _Conditional, code: str) -> list[Span]:
    """What `#if 0` hides is often no code at all."""
    return conditional.branches[bool(_NEVER.fullmatch(code, *conditional.directives[0])) :]


def _is_whole(conditional: _Conditional, bare: str) -> bool:
    start, end = conditional.directives[0][0], conditional.directives[-1][1]
    before = bare[max(0, start - 2000) : start].rstrip()
    branches = [bare[start:end].strip() for start, end in conditional.branches]
    return not any(branches) or (
        (not before or before.endswith((";", "{", "}", ":")))
        and not _CARRIES_ON.match(bare, end)
        and all(map(_are_statements, filter(None, branches)))
    )


def _are_statements(code: str) -> bool:
    is_balanced = all(code.count(opener) == code.count(closer) for opener, closer in ("{}", "()"))
    return is_balanced and code.endswith((";", "}")) and not code.startswith(("else", "}"))
