"""Keeps syntax that a grammar lacks from taking the code around it out of its function.

A parser that meets unknown braces may end the function at one of them. The statements that follow then lose
their variables, and a flaw among them would be missed. Blanking a little of the code puts them back.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from tree_sitter import Node

from probata.core import lazy, limits
from probata.languages.braces import CLOSERS
from probata.languages.damage import is_damaged

_Span = tuple[int, int]
_LEAVES = lazy.pattern(rb"\{[^{}]*?\b(?:return|throw|break|continue)\b")
"""Read as a plain block, it would make dead code of all that follows."""


def realigned(root: Node, code: str, tokens: re.Pattern[str], parse: Callable[[str], Node]) -> Node:
    """A tree of `code` with the same positions, in which fewer brackets are parted from their pairs."""
    parted = _parted(root)
    if not parted or is_damaged(code, tokens.finditer(code)):
        return root
    tries = min(limits.REALIGNING_PARSES, limits.REALIGNING_CHARACTERS // len(code))
    cuts = _cuts(code, tokens, root)
    while parted and cuts and tries:
        tries -= 1
        start, end = cuts.pop()
        blank = re.sub(rb"[^\n]", b" ", code[start:end].encode(errors="replace")).decode()
        tree = parse(shorter := code[:start] + blank + code[end:])
        if (left := _parted(tree)) < parted:
            code, root, parted = shorter, tree, left
            cuts = _cuts(code, tokens, root)
    return root


def _with_errors(root: Node) -> Iterator[Node]:
    pending = [root] if root.has_error else []
    for node in pending:
        yield node
        pending += (child for child in node.children if child.has_error)


def _parted(root: Node) -> int:
    """How many brackets have no partner under the same node, and exits have lost their condition."""
    count = 0
    for node in _with_errors(root):
        kinds = [child.type for child in node.children if not child.is_missing]
        count += sum(abs(kinds.count(opener) - kinds.count(closer)) for opener, closer in CLOSERS.items())
        count += sum(
            before.has_error and not block.has_error and _LEAVES.match(block.text or b"") is not None
            for before, block in pairwise(node.children)
        )
    return count


def _cuts(code: str, tokens: re.Pattern[str], root: Node) -> list[_Span]:
    """Near each error, the groups in braces and the statements inside a block. The smallest comes last."""
    faults = (node for node in _with_errors(root) if not any(child.has_error for child in node.children))
    rows = {
        point[0] + step for node in faults for point in (node.start_point, node.end_point) for step in (-1, 0)
    }
    cuts: set[_Span] = set()
    opened: list[tuple[int, int]] = []
    starts: dict[int, tuple[int, int]] = {}
    """By depth, the position and row of the line whose brackets are still open."""
    row = 0
    for token in tokens.finditer(code):
        if token[0] in CLOSERS:
            opened.append((token.start(), row))
        elif token[0] in CLOSERS.values() and opened:
            starts.pop(len(opened), None)
            start, first = opened.pop()
            cuts.update([(start, token.end())] if token[0] == "}" and first in rows else [])
        elif token[0] == "\n" and opened:
            start, first = starts.get(len(opened), (0, -2))
            cuts.update([(start, token.start())] if first in rows else [])
            starts[len(opened)] = token.end(), row + 1
        row += token[0].count("\n")
    small = (cut for cut in cuts if code.count("\n", *cut) < limits.REALIGNING_LINES)
    return sorted(small, key=lambda cut: (cut[0] - cut[1], cut))
