"""Quotes code from the target's own files."""

import textwrap
from collections.abc import Sequence

from probata.core import limits
from probata.core.target import Target
from probata.languages import language_of


class Quoter:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._lines: dict[str, Sequence[str]] = {}

    def lines(self, path: str, line: int, end_line: int) -> Sequence[str]:
        if path not in self._lines:
            self._lines[path] = language_of(path).code_lines(path, self._target.text(path))
        return self._lines[path][line - 1 : end_line]

    def code(self, path: str, line: int, end_line: int | None = None) -> str:
        lines = self.lines(path, line, min(end_line or line, line + limits.QUOTED_LINES - 1))
        dedented = textwrap.dedent("\n".join(lines)).rstrip().split("\n")
        return "\n".join(_shortened(text.rstrip()) for text in dedented)


def _shortened(text: str) -> str:
    return text if len(text) <= limits.QUOTED_CHARACTERS else f"{text[: limits.QUOTED_CHARACTERS]}…"
