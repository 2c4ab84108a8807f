"""Visits every node under one in the IR."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from probata.core import ir


def walk(root: ir.Node | ir.Block) -> Iterator[ir.Node]:
    """In source order, parents first. A closure's body belongs to its own function, and is not visited."""
    pending: list[object] = [root]
    while pending:
        item = pending.pop()
        if isinstance(item, ir.Node):
            yield item
        if isinstance(item, Struct | tuple):
            pending.extend(reversed(astuple(item) if isinstance(item, Struct) else item))
