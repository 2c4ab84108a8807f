"""Tells a small function that does something worth sharing from an accessor or a wrapper."""

from probata.checks.duplicates.shapes import nodes_of
from probata.core import ir, limits


def is_substantial(parts: list[object]) -> bool:
    """It has enough operations, and they are several steps, or one step with a text such as a query."""
    steps = [list(nodes_of(part)) for part in parts]
    texts = [sum(map(_is_long_text, nodes)) for nodes in steps]
    # The head of a branch or a loop is a tuple, and an operation in itself.
    work = [
        isinstance(part, tuple) + sum(map(_is_operation, nodes)) + own
        for part, nodes, own in zip(parts, steps, texts, strict=True)
    ]
    return sum(work) >= limits.DUPLICATE_WORK and (sum(map(bool, work)) > 1 or any(texts))


def _is_operation(node: ir.Node) -> bool:
    """An operator with one operand mostly stands for a cast or a declared type."""
    if isinstance(node, ir.Op):
        return len(node.operands) > 1
    return isinstance(node, ir.Call | ir.Concat | ir.Choice | ir.Comprehension)


def _is_long_text(node: ir.Node) -> bool:
    text = node.value if isinstance(node, ir.Const) else None
    return isinstance(text, str) and len(text.split()) >= limits.DUPLICATE_WORDS
