"""From the text of one Python file or notebook to its module."""

from collections.abc import Sequence

from probata.core import lazy
from probata.core.ir import Module
from probata.languages.python import notebooks
from probata.languages.python.parsing import parse
from probata.languages.python.statements import Lowering

_TEST_PATH = lazy.pattern(r"(^|/)(tests?/|(test_[^/]*|[^/]*_tests?|tests|conftest)\.py$)")


def lower(path: str, text: str) -> Module:
    if _is_notebook(path):
        code = notebooks.read_code(text)
        pieces, file_lines = code.cells, code.file_lines
    else:
        pieces, file_lines = [text], list(range(1, text.count("\n") + 3))

    lowering = Lowering(file_lines)
    first_row = 0
    for piece in pieces:
        roots, error_row = parse("\n" * first_row + piece)
        if error_row is not None:
            lowering.note_error(file_lines[error_row])
        for root in roots:
            lowering.add_top_level(root)
        first_row += piece.count("\n")
    return lowering.module(path)


def code_lines(path: str, text: str) -> Sequence[str]:
    return notebooks.code_lines(text) if _is_notebook(path) else text.removesuffix("\n").split("\n")


def is_test(path: str) -> bool:
    return _TEST_PATH.search(path) is not None


def _is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")
