"""Conversions of constants that settings need. The engine, which follows input, does not work them out."""

from collections.abc import Callable
from typing import Any

from probata.checks.reading.words import name_of
from probata.core import ir
from probata.flow.domain import containers
from probata.flow.domain.values import Value, constant
from probata.flow.solve.observation import Observation

TRUTHS = dict.fromkeys(("true", "1", "yes", "on"), True) | dict.fromkeys(("false", "0", "no", "off"), False)

_CONVERSIONS: dict[str, Callable[..., Any]] = {
    "lower": str.lower,
    "strtolower": str.lower,
    "upper": str.upper,
    "strip": str.strip,
    "trim": str.strip,
    "split": str.split,
    "explode": str.split,
    "bool": bool,
    "int": int,
    "str": str,
    "strtobool": lambda text: TRUTHS[str.lower(text)],
}


def is_known(value: Value) -> bool:
    return value.firm and len(value.consts) == 1


def scalars_in(listing: Value) -> list[ir.Scalar]:
    """Those of its elements that are known."""
    return [element.consts[0] for element in containers.positions(listing) if is_known(element)]


def folded(frame: Observation, expr: ir.Expr) -> Value | None:
    if isinstance(expr, ir.Call):
        return _converted(frame, expr)
    if not isinstance(expr, ir.Op) or expr.operator not in ("in", "number"):
        return None
    first, last = frame.value_of(expr.operands[0]), frame.value_of(expr.operands[-1])
    if not is_known(first):
        return None
    if expr.operator == "number":  # A cast, to a number or to a boolean.
        return first if len(expr.operands) == 1 and isinstance(first.consts[0], int) else None
    if not containers.is_sequence(last):
        return None
    listed = scalars_in(last)
    is_listed, is_whole = first.consts[0] in listed, last.closed and len(listed) == last.size
    return constant(is_listed) if is_listed or is_whole else None


def _converted(frame: Observation, call: ir.Call) -> Value | None:
    convert = _CONVERSIONS.get(name_of(call.callee))
    if convert is None or any(one.keyword or one.spread for one in call.arguments):
        return None
    operands = [frame.value_of(one.value) for one in call.arguments]
    is_of_text = convert in vars(str).values()
    if isinstance(call.callee, ir.Field) and is_of_text:
        operands.insert(0, frame.value_of(call.callee.base))
    elif isinstance(call.callee, ir.Field) and call.callee.name != "strtobool":
        return None  # `env.bool("DEBUG")` is given a name, and no value.
    if not (operands and all(map(is_known, operands))):
        return None
    try:
        result = convert(*(operand.consts[0] for operand in operands))
    except (TypeError, ValueError, KeyError, OverflowError):
        return None
    return containers.sequence(map(constant, result)) if isinstance(result, list) else constant(result)
