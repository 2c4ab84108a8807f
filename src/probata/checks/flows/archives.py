"""Looks for a limit on the sizes of an archive's members, which are read from it after it is opened."""

from collections.abc import Iterator

from probata.core import ir
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.core.traversal import walk
from probata.flow.domain.summary import Arrival
from probata.flow.solve.engine import Engine
from probata.program.entities import FunctionInfo

_RULE = "decompression-bomb"
_COMPARISONS = ("<", "<=", ">", ">=")
_HOPS = 2


def size_check(engine: Engine, arrival: Arrival) -> Mark | None:
    for function in _near(engine, arrival) if arrival.at.rule == _RULE else ():
        sizes = {"file_size"}
        for node in walk(function.code.body):
            if isinstance(node, ir.Assign) and sizes.intersection(_names(node.value)):
                sizes.update(target.name for target in node.targets if isinstance(target, ir.Name | ir.Field))
            for bound in _bounds_tested(node):
                if sizes.intersection(_names(bound)):
                    note = say("the sizes of its members are held to a limit")
                    return Mark(MarkKind.SAFE, function.module.path, bound.line, note, (_RULE,))
    return None


def _near(engine: Engine, arrival: Arrival) -> list[FunctionInfo]:
    """The function that opens the archive, the handler, and what either calls."""
    functions = dict.fromkeys((arrival.at.function, arrival.entry))
    graph = engine.call_graph()
    for _ in range(_HOPS):
        functions |= {callee: None for function in functions for callee in graph.get(function, ())}
    return list(functions)


def _bounds_tested(node: ir.Node) -> Iterator[ir.Op]:
    """The comparisons that decide a branch, here or in a caller."""
    tests = [arm.test for arm in node.arms] if isinstance(node, ir.If) else []
    for inner in walk(node if isinstance(node, ir.Return) else tuple(tests)):
        if isinstance(inner, ir.Op) and inner.operator in _COMPARISONS and ir.Const(0) not in inner.operands:
            yield inner


def _names(node: ir.Node) -> Iterator[str]:
    return (inner.name for inner in walk(node) if isinstance(inner, ir.Name | ir.Field))
