"""Java that is written for a document. Each of its lines stands for one of the document."""

import json
import re

from probata.languages.java.files import add_tree, build_module, new_lowering
from probata.languages.java.parsing import parse
from probata.languages.language import Companion

_KEYWORDS = frozenset(
    ("case", "class", "continue", "default", "do", "for", "import", "new", "return", "switch")
)


class Script:
    def __init__(self, path: str) -> None:
        self.path = path
        self._rows: list[str] = []
        self._lines: list[int] = []

    def add(self, line: int, code: str) -> None:
        rows = code.split("\n")
        self._rows += rows
        self._lines += range(line, line + len(rows))

    def lowered(self) -> Companion:
        last = max(self._lines)
        lowering = new_lowering([*self._lines, last, last])
        root, error_row = parse("\n".join(self._rows))
        if error_row is not None:
            lowering.note_error(self._lines[error_row])
        add_tree(lowering, root)
        by_line = [""] * last
        for line, row in zip(self._lines, self._rows, strict=True):
            by_line[line - 1] += row
        return Companion(build_module(lowering, self.path), "\n".join(by_line) + "\n")


def literal(text: str) -> str:
    return json.dumps(text)


def identifier(name: str) -> str:
    word = re.sub(r"\W", "_", name, flags=re.ASCII)
    return word if word[:1].isalpha() and word not in _KEYWORDS else f"_{word}_"
