"""From the text of one Python file or notebook to its module."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeVar

from tree_sitter import Node

from probata.core import lazy
from probata.core.ir import Module
from probata.languages.python import definitions, expressions, names, notebooks, statements
from probata.languages.python.lowering import Lowering
from probata.languages.python.parsing import kinds_named, parse

_TEST_PATH = lazy.pattern(r"(^|/)(tests?/|(test_[^/]*|[^/]*_tests?|tests|conftest)\.py$)")
_Handler = TypeVar("_Handler")


def _by_kind(*tables: Mapping[str, _Handler]) -> dict[int, _Handler]:
    return {kind: lower for table in tables for name, lower in table.items() for kind in kinds_named(name)}


_EXPRESSIONS = defaultdict(
    lambda: expressions.unknown, _by_kind(expressions.EXPRESSIONS, definitions.EXPRESSIONS)
)
_STATEMENTS = _by_kind(statements.STATEMENTS, names.STATEMENTS, definitions.STATEMENTS)


def new_lowering(file_lines: Sequence[int]) -> Lowering:
    return Lowering(file_lines, _EXPRESSIONS, _STATEMENTS)


def add_tree(lowering: Lowering, root: Node) -> None:
    lowering.begin(root)
    lowering.scope.body.extend(lowering.block(root))


def build_module(lowering: Lowering, path: str) -> Module:
    variables = lowering.module_variables()
    lowering.scope.definitions = {
        name: imported for name, imported in lowering.inner_imports.items() if name not in variables
    } | lowering.scope.definitions
    return lowering.finished(path, "python", variables)


def lower(path: str, text: str) -> Module:
    if _is_notebook(path):
        code = notebooks.read_code(text)
        pieces, file_lines = code.cells, code.file_lines
    else:
        pieces, file_lines = [text], list(range(1, text.count("\n") + 3))

    lowering = new_lowering(file_lines)
    first_row = 0
    for piece in pieces:
        roots, error_row = parse("\n" * first_row + piece)
        if error_row is not None:
            lowering.note_error(file_lines[error_row])
        for root in roots:
            add_tree(lowering, root)
        first_row += piece.count("\n")
    return build_module(lowering, path)


def code_lines(path: str, text: str) -> Sequence[str]:
    return notebooks.code_lines(text) if _is_notebook(path) else text.removesuffix("\n").split("\n")


def is_test(path: str) -> bool:
    return _TEST_PATH.search(path) is not None


def _is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")
