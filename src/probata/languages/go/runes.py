"""Lowers a variable's comparison with a rune to the set of characters for which it holds."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.characters import SIGNS, held_by
from probata.languages.go import literals
from probata.languages.go.lowering import Lowering
from probata.languages.trees import text


def compared(lowering: Lowering, sign: str, left: Node | None, right: Node | None) -> ir.Expr | None:
    if not (left and right and sign in SIGNS and {left.type, right.type} == {"identifier", "rune_literal"}):
        return None
    variable, rune = (left, right) if left.type == "identifier" else (right, left)
    held = held_by(sign, literals.string(text(rune)), is_left=variable is left)
    return _among(lowering.expr(variable), held, lowering.line(left))


def listed(subject: ir.Expr | None, values: list[Node], line: int) -> ir.Expr | None:
    """The case of a switch."""
    if not (isinstance(subject, ir.Name) and {one.type for one in values} == {"rune_literal"}):
        return None
    return _among(subject, "".join(literals.string(text(one)) for one in values), line)


def _among(variable: ir.Expr, characters: str, line: int) -> ir.Expr:
    return ir.Op("is among", (variable, ir.Const(characters)), line)
