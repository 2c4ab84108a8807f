"""Puts a condition into the one form in which facts are kept."""

from collections.abc import Iterable
from functools import reduce

from probata.solidity.terms import FALSE, TRUE, Term, bounded, term

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def conjuncts(condition: Term, truth: bool = True) -> list[Term]:
    """All that follows from its being true, or false."""
    operator, parts = condition.text, condition.parts
    if condition.kind == "unary" and operator == "!":
        return conjuncts(parts[0], not truth)
    if condition.kind == "binary" and operator in ("&&", "||"):
        sides = [conjuncts(part, truth) for part in parts]
        if (operator == "&&") == truth:
            return [*sides[0], *sides[1]]
        return [term("binary", "||", tuple(joined("&&", side) for side in sides), condition.line)]
    if condition.kind == "binary" and operator in _OPPOSITE:
        for literal, other in (parts, parts[::-1]):
            if literal.key in (TRUE.key, FALSE.key):
                return conjuncts(other, truth == ((literal.key == TRUE.key) == (operator == "==")))
        operator = operator if truth else _OPPOSITE[operator]
        if operator.startswith(">"):
            operator, parts = operator.replace(">", "<"), parts[::-1]
        return [term("binary", operator, parts, condition.line)]
    return [condition if truth else term("unary", "!", (condition,), condition.line)]


def joined(operator: str, terms: Iterable[Term]) -> Term:
    neutral = TRUE if operator == "&&" else FALSE
    kept = [one for one in terms if one.key != neutral.key] or [neutral]
    return reduce(lambda left, right: bounded(term("binary", operator, (left, right), left.line)), kept)


def compared(fact: Term, *operators: str) -> list[tuple[Term, Term]]:
    """Its two sides, if it is such a comparison; both ways round where their order says nothing."""
    if fact.kind != "binary" or fact.text not in operators:
        return []
    left, right = fact.parts
    return [(left, right), (right, left)] if fact.text in ("==", "!=") else [(left, right)]
