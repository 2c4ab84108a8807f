"""From the text of one Go file to its module."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.go import assignments, expressions, functions, statements
from probata.languages.go.assignments import specs
from probata.languages.go.functions import function_declaration
from probata.languages.go.lowering import Lowering
from probata.languages.go.names import OWN_PACKAGE, add_import
from probata.languages.go.parsing import TOKENS, error_row, parse
from probata.languages.go.types import add_classes
from probata.languages.realigning import realigned
from probata.languages.trees import children, own_lines, text

_TEST_PATH = lazy.pattern(r"_test\.go$|(^|/)(tests?|testdata)/")
_FUNCTIONS = ("function_declaration", "method_declaration")
_VALUES = ("const_declaration", "var_declaration")
_OTHERS = ("package_clause", "import_declaration", "type_declaration")
_EXPRESSIONS = {**expressions.EXPRESSIONS, **functions.EXPRESSIONS}
_STATEMENTS = {**statements.STATEMENTS, **assignments.STATEMENTS, **functions.STATEMENTS}


def new_lowering(file_lines: Sequence[int]) -> Lowering:
    return Lowering(file_lines, _EXPRESSIONS, _STATEMENTS)


def add_trees(lowering: Lowering, roots: list[Node]) -> None:
    """A package's declarations are in sight whatever their order."""
    nodes = [node for root in roots for node in _top_level(root)]

    def of(*kinds: str) -> list[Node]:
        return [node for kind in kinds for node in nodes if node.type == kind]

    for spec in (spec for node in of("import_declaration") for spec in specs(node)):
        add_import(lowering, spec)
    for named in (*of("function_declaration"), *(spec for node in of(*_VALUES) for spec in specs(node))):
        for name in named.children_by_field_name("name"):
            lowering.blocks.declare(text(name), lowering.top)
    lowering.top.body += lowering.statements(of("type_declaration"))
    lowering.top.body += lowering.statements(of(*_VALUES))
    for node in nodes:
        if node.type in _FUNCTIONS:
            function_declaration(lowering, node)
    # A syntax error may have cut these off from their function.
    lowering.top.body += lowering.statements(
        one for one in nodes if one.type not in (*_FUNCTIONS, *_VALUES, *_OTHERS)
    )


def build_module(lowering: Lowering, path: str) -> ir.Module:
    add_classes(lowering)
    lowering.wildcards.append(ir.Import(OWN_PACKAGE, 1))
    return lowering.finished(path, "go", lowering.module_variables())


def _top_level(root: Node) -> Iterator[Node]:
    pending = children(root)[::-1]
    while pending:
        if (node := pending.pop()).is_error:
            pending += children(node)[::-1]
        else:
            yield node


def lower(path: str, source: str) -> ir.Module:
    lowering = new_lowering(own_lines(f"{source}\n"))
    root = parse(source)
    if (row := error_row(root)) is not None:
        lowering.note_error(min(row + 1, source.rstrip().count("\n") + 1))
        root = realigned(root, source, TOKENS, parse)
    add_trees(lowering, [root])
    return build_module(lowering, path)


def is_test(path: str) -> bool:
    return _TEST_PATH.search(path) is not None
