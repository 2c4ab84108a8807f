"""Puts a condition into the one form in which facts are kept."""

from collections.abc import Collection, Iterable
from functools import reduce

from probata.solidity.source.terms import CALLER, FALSE, TRUE, Term, bounded, term

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
COMPARISONS = frozenset(_OPPOSITE)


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


def is_impossible(condition: Term, truth: bool, known: Collection[str]) -> bool:
    """Whether a constant, or one of the facts with these keys, rules it out."""
    opposites = conjuncts(condition, not truth)
    if len(opposites) == 1 and opposites[0].key in known and not condition.names("state"):
        return True
    return any(map(_is_false, conjuncts(condition, truth)))


def _is_false(fact: Term) -> bool:
    if fact.key == FALSE.key or (fact.text == "!" and fact.parts[0].key == TRUE.key):
        return True
    is_nobody = any(one.key == CALLER.key and other.is_zero for one, other in compared(fact, "=="))
    return is_nobody or any(one.is_zero and other.is_zero for one, other in compared(fact, "!="))
