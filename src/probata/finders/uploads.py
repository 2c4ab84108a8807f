"""Looks for the checks of an uploaded file, which are mostly made on a piece of it and not on the whole."""

from collections.abc import Iterator

from probata.core import ir, lazy
from probata.core.marks import Mark, MarkKind
from probata.core.traversal import walk
from probata.flow.engine import Engine
from probata.flow.entities import FunctionInfo
from probata.flow.summary import Arrival

RULE = "unrestricted-upload"

_BOMB = "decompression-bomb"
_EXTENSION = lazy.pattern(r"(?i)(^|_)(ext|exts|extensions?|suffix(es)?|splitext)($|_)|^\.$")
_LISTS_ENDINGS = lazy.pattern(r"\\\.\(?(\?:)?\w+(\|[\w?]+)*\)?(\$|\\Z)")
_REFUSED = lazy.pattern(r"(?i)block|black|den(y|ied)|forbid|banned|disallow|dangerous|^\.?(php|exe|jsp)$")
_HOPS = 2


def check_before(engine: Engine, arrival: Arrival) -> Mark | None:
    if arrival.at.rule == RULE:
        return _extension_check(engine, arrival)
    return _size_check(engine, arrival) if arrival.at.rule == _BOMB else None


def _near(engine: Engine, arrival: Arrival) -> list[FunctionInfo]:
    """The function that takes the file, the handler, and what either calls."""
    functions = dict.fromkeys((arrival.at.function, arrival.entry))
    for _ in range(_HOPS):
        read = [function for function in functions if engine.was_read(function)]
        functions |= {callee: None for function in read for callee in engine.summary(function).callees}
    return list(functions)


def _size_check(engine: Engine, arrival: Arrival) -> Mark | None:
    for function in _near(engine, arrival):
        sizes = {"file_size"}
        for node in walk(function.code.body):
            if isinstance(node, ir.Assign) and sizes.intersection(_words(node.value)):
                sizes.update(target.name for target in node.targets if isinstance(target, ir.Name | ir.Field))
            elif isinstance(node, ir.Op) and _is_a_bound(node) and sizes.intersection(_words(node)):
                note = "the sizes of its members are held to a limit"
                return Mark(MarkKind.SAFE, function.module.path, node.line, note, (_BOMB,))
    return None


def _is_a_bound(node: ir.Op) -> bool:
    return node.operator in ("<", "<=", ">", ">=") and ir.Const(0) not in node.operands


def _extension_check(engine: Engine, arrival: Arrival) -> Mark | None:
    sink = arrival.at
    marks = [
        mark
        for function in _near(engine, arrival)
        for mark in _checks(function)
        if function is not sink.function or mark.line <= sink.line
    ]
    return min(marks, key=lambda mark: mark.kind is MarkKind.WEAK, default=None)


def _checks(function: FunctionInfo) -> Iterator[Mark]:
    path = function.module.path
    for node in walk(function.code.body):
        if isinstance(node, ir.Op | ir.Call) and _tests_an_extension(node):
            if any(map(_REFUSED.search, _words(node))):
                yield Mark(MarkKind.WEAK, path, node.line, "a list of refused extensions leaves others in")
            else:
                yield Mark(MarkKind.SAFE, path, node.line, "its extension must be an allowed one", (RULE,))


def _tests_an_extension(node: ir.Op | ir.Call) -> bool:
    if isinstance(node, ir.Op):
        is_test = node.operator in ("in", "==") and not isinstance(node.operands[0], ir.Const)
        has_options = is_test and node.operands[1] not in (ir.Const(""), ir.Const(None))
        return has_options and any(map(_EXTENSION.search, _words(node)))
    called = node.callee.name if isinstance(node.callee, ir.Field | ir.Name) else ""
    if called.lower() == "endswith":
        return not any(argument.value == ir.Const("/") for argument in node.arguments)
    return "ExtensionValidator" in called or any(map(_LISTS_ENDINGS.search, _words(node)))


def _words(node: ir.Node) -> Iterator[str]:
    for inner in walk(node):
        if isinstance(inner, ir.Name | ir.Field):
            yield inner.name
        elif isinstance(inner, ir.Const) and isinstance(inner.value, str):
            yield inner.value
