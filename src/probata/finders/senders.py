"""Looks for the check of who sent a message to a window, which is made on the event and not on its data."""

from collections.abc import Iterator

from probata.core import ir
from probata.core.marks import Mark, MarkKind
from probata.core.traversal import walk
from probata.finders.reading.texts import functions_at
from probata.flow.engine import Engine
from probata.flow.entities import FunctionInfo
from probata.flow.summary import Arrival
from probata.flow.taint import Source, steps

_DATA = "builtins.WindowMessage.data"
_SENDER = ("origin", "source")
_OF_A_PAGE = frozenset(("window", "document"))


def sender_check(engine: Engine, arrival: Arrival) -> Mark | None:
    """A check of the whole origin is preferred to one that a look-alike passes."""
    if not _is_a_message(arrival):
        return None
    listeners = [function for function in _listeners(engine, arrival) if engine.was_read(function)]
    helpers = [callee for function in listeners for callee in engine.summary(function).callees]
    marks = [
        mark
        for function in dict.fromkeys((*listeners, *helpers))
        for mark in _checks(function)
        if function is not arrival.at.function or mark.line <= arrival.at.line
    ]
    return min(marks, key=lambda mark: (mark.kind is MarkKind.WEAK, mark.path, mark.line), default=None)


def is_to_a_worker(engine: Engine, arrival: Arrival) -> bool:
    """A worker listens in the same words as a page, but hears only from the program that started it."""
    return _is_a_message(arrival) and all(
        _OF_A_PAGE.isdisjoint(function.code.mentions)
        for listener in _listeners(engine, arrival)
        for function in listener.module.functions
    )


def _is_a_message(arrival: Arrival) -> bool:
    return isinstance(source := arrival.flow.root, Source) and source.name.startswith(_DATA)


def _listeners(engine: Engine, arrival: Arrival) -> Iterator[FunctionInfo]:
    """Where the flow enters, and where the data is read, which differ if it is kept for later."""
    yield arrival.entry
    for first in steps(arrival.flow.trail)[:1]:
        yield from functions_at(engine.program.modules[first.path], first.line)


def _checks(function: FunctionInfo) -> Iterator[Mark]:
    events = {parameter.name for parameter in function.code.parameters}
    senders: set[str] = set()

    def is_sender(node: ir.Node) -> bool:
        if isinstance(node, ir.Field):
            return node.name in _SENDER and isinstance(node.base, ir.Name) and node.base.name in events
        return isinstance(node, ir.Name) and node.name in senders

    path, nodes = function.module.path, list(walk(function.code.body))
    for node in nodes:
        if isinstance(node, ir.Assign):
            names = {target.name for target in node.targets if isinstance(target, ir.Name)}
            if is_sender(node.value):
                senders |= names
            elif isinstance(node.value, ir.Name) and node.value.name in events:
                events |= names
    for node in (node for test in _tests(nodes) for node in walk(test)):
        if isinstance(node, ir.Call) and isinstance(node.callee, ir.Field) and is_sender(node.callee.base):
            yield Mark(MarkKind.WEAK, path, node.line, "only a part of the sender's origin is checked")
        elif isinstance(node, ir.Op | ir.Call) and any(map(is_sender, _compared(node))):
            yield Mark(MarkKind.SAFE, path, node.line, "the sender of the message is checked")


def _tests(nodes: list[ir.Node]) -> Iterator[ir.Node]:
    """What may decide a branch. A call whose result is dropped, such as logging, does not."""
    for node in nodes:
        if isinstance(node, ir.If):
            yield from (arm.test for arm in node.arms)
        elif isinstance(node, ir.Return | ir.Assign):
            yield node


def _compared(node: ir.Op | ir.Call) -> list[ir.Expr]:
    if isinstance(node, ir.Call):
        return [argument.value for argument in node.arguments]
    return list(node.operands) if node.operator in ("==", "!=", "in") else []
