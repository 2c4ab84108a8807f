"""The text in a notebook's cells and outputs, free of the JSON around it."""

import json
from typing import NamedTuple

from probata.core import lazy

_STRING = lazy.pattern(r'("(?:[^"\\\n]++|\\.)*+"?)(\s*+[:,])?')
_TEXT_KEYS = frozenset(('"source"', '"input"', '"text"', '"text/plain"', '"evalue"'))


class Unwrapped(NamedTuple):
    text: str
    file_lines: list[int]
    """For each line of the text."""


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def unwrapped(notebook: str) -> Unwrapped:
    """Works string by string, so that a notebook that is damaged or in another language is still read."""
    pieces: list[str] = []
    file_lines: list[int] = []
    line, counted, key, in_list, ended = 1, 0, "", False, True
    for found in _STRING.finditer(notebook):
        between = notebook[counted : found.start()]
        line += between.count("\n")
        counted = found.end(1)
        follows = (found[2] or "")[-1:]
        if follows == ":":
            key, in_list = found[1], False
            continue
        in_list = in_list or "[" in between
        if key.startswith('"image/'):
            continue
        piece = _decoded(found[1]) if in_list or key in _TEXT_KEYS else f"{key}: {found[1]}"
        if not (in_list and follows and key in _TEXT_KEYS) and not piece.endswith("\n"):
            piece += "\n"
        if piece:
            file_lines += [line] * (piece.count("\n", 0, -1) + ended)
            ended = piece.endswith("\n")
            pieces.append(piece)
    return Unwrapped("".join(pieces).removesuffix("\n"), file_lines or [1])


def _decoded(string: str) -> str:
    try:
        text: str = json.loads(string, strict=False)
    except ValueError:
        return string
    return text.replace("\r", "").encode(errors="replace").decode()
