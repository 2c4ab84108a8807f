"""From the text of one Rust file to its module."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.realigning import realigned
from probata.languages.rust import calls, control, expressions, functions, macros
from probata.languages.rust.classes import add_classes
from probata.languages.rust.items import add_items
from probata.languages.rust.lowering import Lowering
from probata.languages.rust.parsing import TOKENS, attributed, parse
from probata.languages.trees import children, first_error, own_lines

_TEST_PATH = lazy.pattern(r"(^|/)(tests?|benches)/|(^|[/_])tests?\.rs$")
_HOLDERS = ("mod_item", "impl_item")
_EXPRESSIONS = {**expressions.EXPRESSIONS, **calls.EXPRESSIONS, **functions.EXPRESSIONS, **macros.EXPRESSIONS}
_CONTROL = {**control.CONTROL, **calls.CONTROL, **functions.CONTROL}


def new_lowering(file_lines: Sequence[int]) -> Lowering:
    return Lowering(file_lines, _EXPRESSIONS, _CONTROL, add_items)


def build_module(lowering: Lowering, roots: list[Node], path: str) -> ir.Module:
    add_items(lowering, [node for root in roots for node in _top_level(root)])
    add_classes(lowering)
    lowering.top.bound = +lowering.top.bound
    return lowering.finished(path, "rust", lowering.module_variables())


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
    if root.has_error:
        lowering.note_error(min(first_error(root).start_point[0] + 1, source.rstrip().count("\n") + 1))
        root = realigned(root, source, TOKENS, parse)
    return replace(build_module(lowering, [root], path), test_lines=tuple(sorted(_test_lines(root))))


def _test_lines(root: Node) -> Iterator[tuple[int, int]]:
    holders = [root]
    for holder in holders:
        compiled = [one.node for one in attributed(children(holder))]
        holders += filter(None, (one.child_by_field_name("body") for one in compiled if one.type in _HOLDERS))
        for node in set(children(holder)).difference(compiled):
            if "attribute" not in node.type:
                yield node.start_point[0] + 1, node.end_point[0] + 1


def is_test(path: str) -> bool:
    return _TEST_PATH.search(path) is not None
