"""Lowers PHP's operators, and the comparisons by which its search functions become tests."""

from probata.core import ir
from probata.core.ir import Form, Spread
from probata.languages.numbers import arithmetic
from probata.languages.php.literals import joined, text_of
from probata.languages.php.lowering import Lowering
from probata.languages.php.names import builtin_call

_EQUAL = {"==": True, "===": True, "!=": False, "!==": False, "<>": False}
_ORDER = ("<", "<=", ">", ">=")
_SEARCHES = ("strpos", "stripos", "strrpos", "mb_strpos", "mb_stripos", "strstr", "stristr")


def negated(test: ir.Expr, line: int) -> ir.Op:
    return ir.Op("not", (test,), line)


def called(expr: ir.Expr) -> str:
    """The function that a call names, in lower case."""
    callee = expr.callee if isinstance(expr, ir.Call) else None
    return callee.name.strip("\\()").lower() if isinstance(callee, ir.Name) else ""


def binary(lowering: Lowering, sign: str, left: ir.Expr, right: ir.Expr, line: int) -> ir.Expr:
    if sign == ".":
        return joined((left, right), line)
    if sign == "??":
        return ir.Op("or", (left, right), line)
    if sign in _EQUAL:
        if isinstance(left, ir.Const):
            left, right = right, left
        test = _equality(lowering, left, right, line, is_strict=len(sign) == 3)
        return test if _EQUAL[sign] else negated(test, line)
    if sign in _ORDER and not any(text_of(side) is not None for side in (left, right)):
        return left if called(left) == "preg_match" and sign == ">" else ir.Op(sign, (left, right), line)
    if sign == "|>":
        return ir.Call(right, (ir.Argument(left),), line, line)
    if sign == "|":
        return ir.Op(sign, (left, right), line)
    if sign == "+" and any(isinstance(side, ir.Container) for side in (left, right)):
        return ir.Container(
            Form.MAP, tuple(ir.Item(side, spread=Spread.ENTRIES) for side in (right, left)), line
        )
    return arithmetic(sign, (left, right), line)


def _equality(lowering: Lowering, left: ir.Expr, right: ir.Expr, line: int, *, is_strict: bool) -> ir.Expr:
    function = called(left.value if isinstance(left, ir.Assign) else left)
    given = [argument.value for argument in left.arguments] if isinstance(left, ir.Call) else []
    if function == "substr" and len(given) == 3 and given[1] == ir.Const(0):
        return builtin_call(lowering, "str_starts_with", given[0], right, line=line)
    if not isinstance(right, ir.Const):
        return ir.Op("==", (left, right), line)
    value = right.value
    if function in _SEARCHES and len(given) == 2 and is_strict and value is False:
        return negated(ir.Op("in", (given[1], given[0]), line), line)
    if function == "preg_match" and is_strict and value is False:
        return ir.Op("number", (left,), line)  # It tells of an error: a text that does not match gives 0.
    if value == 0 and value is not False and len(given) >= 2:
        if (function in _SEARCHES and is_strict) or function in ("strncmp", "strncasecmp"):
            return builtin_call(lowering, "str_starts_with", *given[:2], line=line)
        if function in ("strcmp", "strcasecmp"):
            return ir.Op("==", (given[0], given[1]), line)
    is_truth = value is None or isinstance(value, bool)
    if (is_truth and not is_strict) or (function == "preg_match" and value in (0, 1) and not is_truth):
        return left if value else negated(left, line)
    # `"1" == 1` holds, so a loose comparison with a number or an empty text decides no branch.
    if not is_strict and (not isinstance(value, str) or not value.strip("0123456789.")):
        right = ir.Choice(ir.Unknown(), right, ir.Const(f"{value}" if isinstance(value, int) else 0), line)
    return ir.Op("==", (left, right), line)
