"""From the text of one Java file to its module."""

from collections.abc import Sequence

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.java.classes import ClassLowering
from probata.languages.java.parsing import parse
from probata.languages.java.statements import CLASSES
from probata.languages.spelling import compact
from probata.languages.trees import children, own_lines, text

_TEST_PATH = lazy.pattern(
    r"(^|/)(src/(it|test\w*|\w+Test)/|[^/]*[a-z0-9](Tests?|IT)\.java$)|^tests?/|/tests?/(com|org|net|io)/"
)
_NAMES = ("identifier", "scoped_identifier")


class FileLowering(ClassLowering):
    def __init__(self, file_lines: Sequence[int]) -> None:
        super().__init__(file_lines)
        self._package = ""
        self.wildcards.append(ir.Import("java.lang", 1))

    def add(self, root: Node) -> None:
        loose = []
        pending = children(root)
        for node in pending:
            if node.type == "package_declaration":
                self._package = _dotted(node)
            elif node.type == "import_declaration":
                self._import(node)
            elif node.type in CLASSES:
                self.class_declaration(node)
            elif node.type == "ERROR":
                pending += children(node)
            elif node.type in ("method_declaration", "constructor_declaration", "field_declaration"):
                loose.append(node)
        if loose:  # An unnamed class, or what a syntax error has cut off from its own.
            self.class_(root, "<unnamed>", [], loose, has_superclass=False)

    def _import(self, node: Node) -> None:
        name, line = _dotted(node), self.line(node)
        parts = {child.type for child in node.children}
        holder, _, last = name.rpartition(".")
        if "asterisk" in parts:
            self.wildcards.append(ir.Import(name, line))
            self.has_static_wildcards |= "static" in parts
            return
        if "static" in parts and not (last[:1].isupper() and not last.isupper()):
            self.static_imports[last] = holder
        else:
            self.definitions[last] = ir.Import(name, line)

    def module(self, path: str) -> ir.Module:
        # The file's own package comes last, where it is searched first and where the linker looks for it.
        wildcards = (*self.wildcards, ir.Import(self._package, 1))
        named = (node for node in self.definitions.values() if isinstance(node, ir.Import))
        return ir.Module(
            path,
            "java",
            tuple([scope.function() for scope in self.scopes]),
            tuple(self.classes),
            self.definitions,
            frozenset(),
            wildcards,
            tuple(dict.fromkeys(node.name for node in (*named, *self.wildcards))),
            frozenset(self.mutated),
            self.error_line,
            self.is_too_deep,
        )


def _dotted(node: Node) -> str:
    return compact(text(next((child for child in node.named_children if child.type in _NAMES), None)))


def lower(path: str, source: str) -> ir.Module:
    lowering = FileLowering(own_lines(source))
    root, error_row = parse(source)
    if error_row is not None:
        lowering.note_error(error_row + 1)
    lowering.add(root)
    return lowering.module(path)


def is_test(path: str) -> bool:
    return "src/main/" not in path and _TEST_PATH.search(path) is not None
