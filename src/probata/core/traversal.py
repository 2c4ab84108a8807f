"""Visits every node under one in the IR."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import astuple

from probata.core import ir

_NODES = frozenset(ir.Node.__subclasses__())
_LEAVES = frozenset((ir.Const, ir.Name, ir.Global, ir.Import, ir.Closure, ir.ClassValue))
_PARTS = frozenset((ir.Item, ir.Clause, ir.Argument, ir.Arm, ir.Handler))


def walk(root: ir.Node | ir.Block) -> Iterator[ir.Node]:
    """In source order, parents first. A closure's body belongs to its own function, and is not visited."""
    pending: list[Any] = [root]
    while pending:
        item = pending.pop()
        if (kind := type(item)) in _LEAVES:
            yield item
        elif kind is tuple:
            pending += item[::-1]
        elif kind in _NODES:
            yield item
            pending += astuple(item)[::-1]
        elif kind in _PARTS:
            pending += astuple(item)[::-1]


def children(node: ir.Node) -> Iterator[ir.Node]:
    """The nodes right under one, in source order."""
    pending: list[Any] = [] if type(node) in _LEAVES else list(astuple(node)[::-1])
    while pending:
        item = pending.pop()
        if (kind := type(item)) in _NODES:
            yield item
        elif kind is tuple:
            pending += item[::-1]
        elif kind in _PARTS:
            pending += astuple(item)[::-1]
