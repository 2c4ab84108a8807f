"""Lines of the audited code beyond those that a report holds, for a page that has them to show."""

from typing import NamedTuple

from msgspec import Struct

from probata.core import limits
from probata.core.report import Category, Copy, Finding

_AROUND = 2
_COPY_LINES = 400
"""A page says how many lines it leaves out of a longer function."""

SHOWN_COPIES = 4
"""Functions of one cluster that are set side by side."""


class Quote(NamedTuple):
    first: int
    code: str


class Excerpts(Struct, frozen=True):
    lines: dict[str, dict[int, str]] = {}
    """Already redacted, by path and number."""

    def quote(self, path: str, numbers: range) -> Quote | None:
        known = self.lines.get(path, {})
        filled = [number for number in numbers if known.get(number, "").strip()]
        if not filled:
            return None
        return Quote(filled[0], "\n".join(known.get(n, "") for n in range(filled[0], filled[-1] + 1)))

    def of_finding(self, finding: Finding[str]) -> Quote:
        if finding.commit or finding.line not in self.lines.get(finding.path, {}):
            return Quote(finding.line, finding.code)
        return self.quote(finding.path, around(finding)) or Quote(finding.line, finding.code)

    def of_copy(self, copy: Copy) -> Quote | None:
        return self.quote(copy.path, opening(copy))

    def of_line(self, path: str, line: int) -> Quote | None:
        return self.quote(path, range(line, line + 1))


def around(finding: Finding[str]) -> range:
    last = min(finding.end_line, finding.line + limits.QUOTED_LINES - 1)
    # A secret's neighbour may be one too, in a form that nothing recognises.
    margin = 0 if finding.category is Category.SECRET_LEAK else _AROUND
    return range(max(finding.line - margin, 1), last + margin + 1)


def opening(copy: Copy) -> range:
    return range(copy.line, min(copy.end_line + 1, copy.line + _COPY_LINES))


def differing(quote: Quote, other: Quote | None) -> list[int]:
    """The lines of one copy that the other lacks."""
    shared = {"", *(line.strip() for line in (other or quote).code.split("\n"))}
    return [n for n, line in enumerate(quote.code.split("\n"), quote.first) if line.strip() not in shared]
