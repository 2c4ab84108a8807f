"""The Python in a Jupyter notebook, with the line of the file on which each of its lines is stored."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from probata.core import lazy
from probata.core.errors import OtherLanguageError, UnparsableError
from probata.core.messages import say

_JSON_STRING = lazy.pattern(r'("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|\n')
_PYTHON_CELL_MAGIC = lazy.pattern(r"%%(time|timeit|capture|prun|debug|python3?)\b")
_RUNS_THE_REST = lazy.pattern(r"^(\s*)%(?:time|timeit|prun)\s+(?=[^-\s])")
_LINE_MAGIC = lazy.pattern(
    r"^(\s*)(?:[\w, ]+=\s*)?(?:%[A-Za-z%]|![^=]|\?|(?:pip|conda|cd|ls) +[\w./~]).*|^(\s*)[\w.]+\?\??\s*$"
)


class Code(NamedTuple):
    cells: list[str]
    file_lines: list[int]
    """For each line of the cells, end to end."""


def read_code(text: str) -> Code:
    code = Code([], [])
    for cell in _code_cells(text):
        code.cells.append("".join(_without_magic(source) + "\n" for _, source in cell))
        code.file_lines.extend(line for line, _ in cell)
    code.file_lines.extend([code.file_lines[-1] if code.file_lines else 1] * 2)
    return code


def code_lines(text: str) -> list[str]:
    lines = [""] * (text.count("\n") + 1)
    for cell in _code_cells(text):
        for line, source in cell:
            lines[line - 1] += f"\n{source}" if lines[line - 1] else source
    return lines


def _code_cells(text: str) -> Iterator[list[tuple[int, str]]]:
    try:
        notebook = json.loads(_with_line_numbers(text))
        _, language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", (0, "python"))
        sheets = notebook.get("worksheets") or [notebook]  # Before format 4, cells stood in worksheets.
        cells = [cell for sheet in sheets for cell in sheet["cells"] if cell["cell_type"][1] == "code"]
        sources = [_lines(cell.get("source") or cell.get("input") or []) for cell in cells]
        in_python = "python" in language.lower()
    except json.JSONDecodeError as error:
        raise UnparsableError(
            say("not a notebook: {error} on line {line}", error=error.msg, line=error.lineno)
        ) from None
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
        raise UnparsableError(say("not a notebook: its JSON has no list of cells")) from None
    if not in_python:
        raise OtherLanguageError(say("the notebook's language is {code}", code=language))
    for source in sources:
        first = source[0][1] if source else "%%"
        if not first.startswith("%%") or _PYTHON_CELL_MAGIC.match(first):
            yield source


def _with_line_numbers(text: str) -> str:
    """The same JSON, with each string value turned into `[line, string]`."""
    line = 1

    def number(token: re.Match[str]) -> str:
        nonlocal line
        line += token[0].count("\n")
        return f"[{line},{token[1]}]" if token[1] and not token[2] else token[0]

    return _JSON_STRING.sub(number, text)


def _lines(source: list[object]) -> list[tuple[int, str]]:
    """A cell's source is one string or a list of strings, which need not break where its lines do."""
    lines: list[tuple[int, str]] = []
    unfinished = False
    for piece in [source] if source and isinstance(source[0], int) else source:
        match piece:
            case [int(line), str(text)]:
                text = re.sub(r"\r\n?", "\n", text).encode(errors="replace").decode()
                first, *rest = text.removesuffix("\n").split("\n")
                start, begun = lines.pop() if unfinished else (line, "")
                lines += [(start, begun + first), *((line, other) for other in rest)]
                unfinished = not text.endswith("\n")
            case _:
                raise TypeError
    return lines


def _without_magic(source: str) -> str:
    return _LINE_MAGIC.sub(r"\1\2pass", _RUNS_THE_REST.sub(r"\1", source))
