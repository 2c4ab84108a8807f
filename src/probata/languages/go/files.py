"""From the text of one Go file to its module."""

from collections.abc import Iterator

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.go.assignments import specs
from probata.languages.go.functions import FunctionLowering
from probata.languages.go.names import OWN_PACKAGE
from probata.languages.go.parsing import TOKENS, error_row, parse
from probata.languages.realigning import realigned
from probata.languages.trees import children, own_lines, text

_TEST_PATH = lazy.pattern(r"_test\.go$|(^|/)(tests?|testdata)/")
_FUNCTIONS = ("function_declaration", "method_declaration")
_VALUES = ("const_declaration", "var_declaration")
_OTHERS = ("package_clause", "import_declaration", "type_declaration")


class FileLowering(FunctionLowering):
    def add(self, roots: list[Node]) -> None:
        """A package's declarations are in sight whatever their order."""
        nodes = [node for root in roots for node in _top_level(root)]

        def of(*kinds: str) -> list[Node]:
            return [node for kind in kinds for node in nodes if node.type == kind]

        for spec in (spec for node in of("import_declaration") for spec in specs(node)):
            self.import_(spec)
        for named in (*of("function_declaration"), *(spec for node in of(*_VALUES) for spec in specs(node))):
            for name in named.children_by_field_name("name"):
                self.blocks.declare(text(name), self.top)
        self.top.body += self.statements(of("type_declaration"))
        self.top.body += self.statements(of(*_VALUES))
        for node in nodes:
            if node.type in _FUNCTIONS:
                self.function(node)
        # A syntax error may have cut these off from their function.
        self.top.body += self.statements(
            one for one in nodes if one.type not in (*_FUNCTIONS, *_VALUES, *_OTHERS)
        )

    def module(self, path: str) -> ir.Module:
        self.add_classes()
        self.wildcards.append(ir.Import(OWN_PACKAGE, 1))
        return self.finished(path, "go", self.module_variables())


def _top_level(root: Node) -> Iterator[Node]:
    pending = children(root)[::-1]
    while pending:
        if (node := pending.pop()).is_error:
            pending += children(node)[::-1]
        else:
            yield node


def lower(path: str, source: str) -> ir.Module:
    lowering = FileLowering(own_lines(f"{source}\n"))
    root = parse(source)
    if (row := error_row(root)) is not None:
        lowering.note_error(min(row + 1, source.rstrip().count("\n") + 1))
        root = realigned(root, source, TOKENS, parse)
    lowering.add([root])
    return lowering.module(path)


def is_test(path: str) -> bool:
    return _TEST_PATH.search(path) is not None
