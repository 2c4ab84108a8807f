"""From the text of one Java file to its module."""

from collections.abc import Sequence

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages import control
from probata.languages.java import classes, expressions, functions, statements, switches
from probata.languages.java.classes import CLASSES, class_, class_declaration
from probata.languages.java.lowering import Lowering
from probata.languages.java.parsing import parse
from probata.languages.spelling import compact
from probata.languages.trees import children, own_lines, text

_TEST_PATH = lazy.pattern(
    r"(^|/)(src/(it|test\w*|\w+Test)/|[^/]*[a-z0-9](Tests?|IT)\.java$)|^tests?/|/tests?/(com|org|net|io)/"
)
_NAMES = ("identifier", "scoped_identifier")
_EXPRESSIONS = {
    **expressions.EXPRESSIONS,
    **switches.EXPRESSIONS,
    **functions.EXPRESSIONS,
    **classes.EXPRESSIONS,
}
_STATEMENTS = {**control.STATEMENTS, **statements.STATEMENTS, **switches.STATEMENTS, **classes.STATEMENTS}


def new_lowering(file_lines: Sequence[int]) -> Lowering:
    return Lowering(file_lines, _EXPRESSIONS, _STATEMENTS)


def add_tree(lowering: Lowering, root: Node) -> None:
    loose = []
    pending = children(root)
    for node in pending:
        if node.type == "package_declaration":
            lowering.package = _dotted(node)
        elif node.type == "import_declaration":
            _import(lowering, node)
        elif node.type in CLASSES:
            class_declaration(lowering, node)
        elif node.type == "ERROR":
            pending += children(node)
        elif node.type in ("method_declaration", "constructor_declaration", "field_declaration"):
            loose.append(node)
    if loose:  # An unnamed class, or what a syntax error has cut off from its own.
        class_(lowering, root, "<unnamed>", [], loose, has_superclass=False)


def _import(lowering: Lowering, node: Node) -> None:
    name, line = _dotted(node), lowering.line(node)
    parts = {child.type for child in node.children}
    holder, _, last = name.rpartition(".")
    if "asterisk" in parts:
        lowering.wildcards.append(ir.Import(name, line))
        lowering.has_static_wildcards |= "static" in parts
        return
    if "static" in parts and not (last[:1].isupper() and not last.isupper()):
        lowering.static_imports[last] = holder
    else:
        lowering.definitions[last] = ir.Import(name, line)


def build_module(lowering: Lowering, path: str) -> ir.Module:
    # The file's own package comes last, where it is searched first and where the linker looks for it.
    wildcards = (*lowering.wildcards, ir.Import(lowering.package, 1))
    named = (node for node in lowering.definitions.values() if isinstance(node, ir.Import))
    return lowering.module(path, "java", wildcards, (node.name for node in (*named, *lowering.wildcards)))


def _dotted(node: Node) -> str:
    return compact(text(next((child for child in node.named_children if child.type in _NAMES), None)))


def lower(path: str, source: str) -> ir.Module:
    lowering = new_lowering(own_lines(source))
    root, error_row = parse(source)
    if error_row is not None:
        lowering.note_error(error_row + 1)
    add_tree(lowering, root)
    return build_module(lowering, path)


def is_test(path: str) -> bool:
    return "src/main/" not in path and _TEST_PATH.search(path) is not None
