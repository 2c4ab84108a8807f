"""The value of a number as most languages write it."""

from probata.core import ir

ANY_NUMBER = ir.Op("number", (), 0)


def number_of(digits: str) -> ir.Expr:
    """Without any suffix that gives its type. A leading zero makes it octal."""
    for convert in (lambda: int(digits, 0), lambda: int(digits, 8), lambda: float(digits)):
        try:
            value = convert()
        except ValueError:
            continue
        return ir.Const(value) if abs(value) < 2**63 else ANY_NUMBER
    return ANY_NUMBER
