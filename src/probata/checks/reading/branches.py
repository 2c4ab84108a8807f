"""Which arms of a function's conditions a line stands in."""

from collections.abc import Iterator
from typing import NamedTuple

from probata.core import ir
from probata.core.traversal import walk


class Branch(NamedTuple):
    fork: int
    """The line of the condition's first test."""
    arm: int
    arms: int


def branches_at(function: ir.Function, line: int) -> Iterator[Branch]:
    """The outermost first."""
    for node in walk(function.body):
        if isinstance(node, ir.If):
            blocks = [*(arm.body for arm in node.arms), node.otherwise]
            for position, block in enumerate(blocks):
                if any(getattr(inner, "line", None) == line for inner in walk(block)):
                    yield Branch(node.arms[0].line, position, len(blocks))
                    break


def are_alternatives(function: ir.Function, line: int, other: int) -> bool:
    """Whether a run that passes one line cannot pass the other."""
    taken = {branch.fork: branch.arm for branch in branches_at(function, line)}
    return any(taken.get(branch.fork, branch.arm) != branch.arm for branch in branches_at(function, other))
