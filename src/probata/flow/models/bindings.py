"""Where a function gives one of its variables a value."""

from probata.core import ir
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo


def bindings_of(function: FunctionInfo, name: str) -> list[ir.Assign]:
    """The assignments to the variable, or to one of its items."""
    assignments = (node for node in walk(function.code.body) if isinstance(node, ir.Assign))
    return [one for one in assignments if any(_is_of(target, name) for target in one.targets)]


def _is_of(target: ir.Expr, name: str) -> bool:
    while isinstance(target, ir.Index):
        target = target.base
    return isinstance(target, ir.Name) and target.name == name
