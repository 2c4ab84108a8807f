"""Gathers a template's code, and lowers each of its outputs with the markup that stands open before it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.claims import HOLE
from probata.languages.php.markup import still_open
from probata.languages.ruby import names
from probata.languages.ruby.literals import text_of
from probata.languages.ruby.lowering import Lowering, drop

Output = Callable[[Lowering, Node], None]

ESCAPE, UNESCAPED, HTML_ESCAPE = "<escape>", "<unescaped>", "<html escape>"
"""A view's methods for ERB's `<%=` and `<%==`, whose work is its framework's choice, and for Haml's `=`."""
_PLAIN_ATTRIBUTE = lazy.pattern(
    r"""(?i)\A<(?!script>|style>)[\w-]+\s+(?:class|id|name|value|title|alt|for|placeholder|(?:data|aria)-[\w-]+)="[^"]*\Z"""
)


class Page(NamedTuple):
    code: str
    file_lines: Sequence[int]
    outputs: Mapping[str, Output] = {}


class Writer:
    """An output is an assignment to a variable of its own, which any expression or block may follow."""

    def __init__(self, *, is_markup: bool) -> None:
        self._is_markup, self._open = is_markup, ""
        self._rows: list[str] = []
        self._lines: list[int] = []
        self._outputs: dict[str, Output] = {}

    def text(self, markup: str) -> None:
        self._open = still_open(self._open + markup)

    def code(self, code: str, line: int) -> None:
        rows = code.split("\n")
        self._rows += rows
        self._lines += range(line, line + len(rows))

    def output(self, code: str, line: int, escaper: str | None) -> None:
        """`escaper` is the method of the view that the value goes through, if any."""
        self._assign(partial(_print, self._open, escaper) if self._is_markup else _evaluate, code, line)
        self._open += HOLE

    def attributes(self, code: str, line: int, tag: str) -> None:
        """`code` is a hash of them."""
        self._assign(partial(_attributes, tag) if self._is_markup else _evaluate, code, line)

    def _assign(self, output: Output, code: str, line: int) -> None:
        if code.strip() and not code.lstrip().startswith("#"):
            self._outputs[name := f"__output_{len(self._outputs)}"] = output
            self.code(f"{name} = {code}", line)

    def page(self) -> Page:
        last = self._lines[-1:] or [1]
        return Page("\n".join(self._rows), [*self._lines, *last, *last], self._outputs)


def _evaluate(lowering: Lowering, node: Node) -> None:
    lowering.run(node, drop)


def _print(before: str, escaper: str | None, lowering: Lowering, node: Node) -> None:
    def printed(lowering: Lowering, value: ir.Expr, node: Node) -> None:
        if not isinstance(value, ir.Const):
            raw = _marked_as_safe(value)
            lowering.emit(shown(before, None if raw else escaper, raw or value, lowering.line(node)))

    lowering.run(node, printed)


def _attributes(tag: str, lowering: Lowering, node: Node) -> None:
    table, line = lowering.expr(node), lowering.line(node)
    for item in table.items if isinstance(table, ir.Container) else [ir.Item(table)]:
        if not isinstance(item.value, ir.Const):
            lowering.emit(shown(f'<{tag} {text_of(item.key) or "title"}="', HTML_ESCAPE, item.value, line))


def _marked_as_safe(value: ir.Expr) -> ir.Expr | None:
    match value:
        case ir.Call(callee=ir.Field(name="html_safe", base=raw), arguments=()):
            return raw
        case ir.Call(callee=ir.Field(name="raw", base=ir.Name(name=names.SELF)), arguments=(only,)):
            return only.value
    return None


def _own(name: str, line: int) -> ir.Field:
    return ir.Field(ir.Name(names.SELF, line), name, line)


def shown(before: str, escaper: str | None, value: ir.Expr, line: int) -> ir.Call:
    """Between tags, or in an attribute that is only text, any escape will do, and so nothing is claimed."""
    is_plain = not before.startswith("<") or _PLAIN_ATTRIBUTE.search(before)
    if escaper == HTML_ESCAPE and is_plain:
        return names.call(_own("<escaped>", line), value, line=line)
    printer = "<print text>" if escaper == ESCAPE and is_plain else "<print>"
    value = names.call(_own(escaper, line), value, line=line) if escaper else value
    return names.call(_own(printer, line), ir.Concat((ir.Const(before or "\n"), value), line), line=line)
