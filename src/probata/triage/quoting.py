"""Quotes code from the target's own files, with its secrets already hidden."""

import textwrap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice

from probata.core import limits
from probata.core.errors import UnparsableError
from probata.core.secrets import redact
from probata.core.secrets.masking import Known, known_values, without_random
from probata.core.secrets.notebooks import is_notebook, unwrapped
from probata.core.target import Target
from probata.languages import language_of


class Quoter:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._lines: dict[str, Sequence[str]] = {}
        self._known: dict[str, Known] = {}
        self._without_random = cache(without_random)

    def whole(self, path: str) -> Sequence[str]:
        return self.lines(path, 1, None)

    def lines(self, path: str, line: int, end_line: int | None) -> Sequence[str]:
        if path not in self._lines:
            self._lines[path] = _redacted_lines(path, self._target.text(path))
        return list(map(self._without_random, self._lines[path][line - 1 : end_line]))

    def constant(self, text: str, paths: Iterable[str]) -> str:
        """Text that the program puts together from the literals in these files, with no name beside any."""
        for path in sorted(paths) if text else ():
            if path not in self._known:
                self._known[path] = Known(known_values(self._target.text(path), path, quotes=[""]))
            text = self._known[path].hidden_in(text)
        return without_random(redact(text))

    def code(self, path: str, line: int, end_line: int | None = None) -> str:
        lines = self.lines(path, line, min(end_line or line, line + limits.QUOTED_LINES - 1))
        # A line may be megabytes long, and hold many findings.
        starts = (text[: limits.QUOTED_LINES * limits.QUOTED_CHARACTERS] for text in lines)
        dedented = textwrap.dedent("\n".join(starts)).rstrip().split("\n")
        return "\n".join(_shortened(text.rstrip()) for text in dedented)


def _redacted_lines(path: str, text: str) -> Sequence[str]:
    """The file is redacted whole: a part of a key, or a value without its name, would not be recognised."""
    code: list[str] = []
    with suppress(UnparsableError):
        lines = language_of(path, text).code_lines(path, text)
        code = redact("\n".join(lines), path).split("\n")
        if len(code) != len(lines):
            rows = iter(code)
            code = ["\n".join(islice(rows, line.count("\n") + 1)) for line in lines]
    if not is_notebook(path):
        return code

    # A secret may also stand in an output or in prose, where there is no code.
    contents = unwrapped(text)
    others: list[list[str]] = [[] for _ in range(text.count("\n") + 1)]
    for line, row in zip(contents.file_lines, redact(contents.text, path).split("\n"), strict=False):
        others[line - 1].append(row)
    code += [""] * (len(others) - len(code))
    return [own or "\n".join(other) for own, other in zip(code, others, strict=True)]


def _shortened(text: str) -> str:
    if len(text) <= limits.QUOTED_CHARACTERS:
        return text
    kept = text[: limits.QUOTED_CHARACTERS]
    # Half a marker would be neither counted nor understood.
    cut = text.rfind("<REDACTED:", 0, len(kept) + len("<REDACTED"))
    if cut >= 0 and ">" not in kept[cut:]:
        kept = text[: text.find(">", cut) + 1] or kept
    return f"{kept}…"
