"""Numbers and arithmetic, as most languages write them."""

from probata.core import ir

ANY_NUMBER = ir.Op("number", (), 0)
_OPERATIONS = {"-": "minus", "/": "quotient", ">>": "quotient", "%": "remainder", "&": "remainder"}


def arithmetic(sign: str, operands: tuple[ir.Expr, ...], line: int) -> ir.Op:
    """An operation whose result is a number, whatever it is given."""
    return ir.Op(_OPERATIONS.get(sign, "number"), operands, line)


def allocation(sizes: list[ir.Expr], made: ir.Expr, line: int) -> ir.Expr:
    """An array of so many elements. `made` is its value."""
    is_fixed = all(isinstance(size, ir.Const) for size in sizes)
    return made if is_fixed else ir.Op("allocate", (*sizes, made), line)


def number_of(digits: str) -> ir.Expr:
    """Without any suffix that gives its type. A leading zero makes it octal."""
    for convert in (lambda: int(digits, 0), lambda: int(digits, 8), lambda: float(digits)):
        try:
            value = convert()
        except ValueError:
            continue
        return ir.Const(value) if abs(value) < 2**63 else ANY_NUMBER
    return ANY_NUMBER
