"""Arithmetic, concatenation and slicing."""

import operator
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from probata.core.ir import Form
from probata.flow.domain import containers
from probata.flow.domain.taint import Flow
from probata.flow.domain.values import (
    EACH,
    UNKNOWN,
    Value,
    all_flows,
    constant,
    constants,
    join_all,
    map_flows,
    tainted,
    texts_of,
    viewed,
)
from probata.flow.interpret import calls, strings
from probata.flow.interpret.elements import each_of
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import numbers
from probata.flow.models.guard_operations import membership

_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
}
_NUMERIC = ("minus", "quotient", "remainder", "length")
"""They give a number, whatever they are given."""
_LARGEST = 2**63


def apply(frame: Frame, sign: str, operands: list[Value], line: int) -> Value:
    if folded := _folded(sign, operands):
        return folded
    if frame.follows_labels and (result := _with_labels(frame, sign, operands, line)):
        return result
    if sign in _NUMERIC:
        return strings.number(frame, operands, line)
    if sign == "+":
        if any(map(containers.is_sequence, operands)):
            return _chained(frame, operands, line)
        return (strings.number if any(map(_is_number, operands)) else strings.concat)(frame, operands, line)
    if sign == "-" and containers.is_sequence(first := operands[0]):
        # What is left of a set is empty if all its elements were among those taken away.
        within = membership(frame, frame.item(first, EACH), operands[1], line, of_all=True).facts
        return Value(tuple([flow.copied() for flow in all_flows(first)]), facts=within and ({}, within[0]))
    if sign in ("-", "//", "**", ">>") and not any(operand.form or operand.types for operand in operands):
        return strings.number(frame, operands, line)
    if sign == "|":
        return replace(join_all(operands), consts=(), firm=False)
    if sign in ("%", "/") and not _is_number(operands[0]):
        result, *rest = operands
        for operand in rest:
            if sign == "%" and not result.types:
                result = strings.percent(frame, result, operand, line)
            elif sign == "/" and _is_number(operand):
                result = strings.number(frame, [result], line)
            else:
                result = calls.call_method(frame, result, sign, Arguments(line, line, [operand]))
        return result
    return tainted(tuple([flow.piece(sign) for flow in all_flows(join_all(operands))]))


def _with_labels(frame: Frame, sign: str, operands: list[Value], line: int) -> Value | None:
    """Which operands a number grows with. Some languages use the same signs for text, sets and paths."""
    first = operands[0] if operands else UNKNOWN
    if sign not in _NUMERIC and any(operand.form or texts_of(operand) for operand in operands):
        return None
    if sign in ("minus", "-"):
        return numbers.difference(frame, operands, line)
    if sign in ("quotient", "//", ">>") or (sign == "/" and _is_number(first)):
        return numbers.computed(frame, [first], line)
    if sign in ("remainder", "&") or (sign == "%" and (first.flows or _is_number(first))):
        dividends = operands if sign == "&" else [first]
        return numbers.clamped(
            frame, numbers.computed(frame, dividends, line), (numbers.FLOOR, numbers.CEILING), line
        )
    if sign == "*":
        return tainted(tuple([flow.copied() for flow in all_flows(join_all(operands))]))
    return UNKNOWN if sign == "length" else None


def plus(frame: Frame, operands: list[Value], line: int) -> Value:
    """Where a number that is added to text becomes text."""
    if all(map(_is_number, operands)):
        return _folded("+", operands) or UNKNOWN
    return strings.concat(frame, operands, line)


def _is_number(value: Value) -> bool:
    return bool(value.consts) and all(isinstance(const, int | float) for const in value.consts)


def _folded(sign: str, operands: list[Value]) -> Value | None:
    if sign not in _ARITHMETIC or not all(
        len(operand.consts) == 1 and _is_number(operand) for operand in operands
    ):
        return None
    total: Any = operands[0].consts[0]
    for operand in operands[1:]:
        try:
            total = _ARITHMETIC[sign](total, operand.consts[0])
        except ArithmeticError:
            return UNKNOWN
        if not abs(total) < _LARGEST:
            return UNKNOWN
    return constants([total], firm=all(operand.firm for operand in operands))


def _chained(frame: Frame, operands: list[Value], line: int) -> Value:
    first, *rest = operands
    if not containers.is_sequence(first):
        first, rest = containers.sequence(()), operands
    for more in rest:
        first = containers.extended(first, more, each_of(frame, more, line))
    return first


def slice_of(subject: Value, bounds: list[Value], line: int) -> Value:
    known = [bound.consts[0] for bound in bounds if len(bound.consts) == 1]
    ends = [end for end in known if end is None or isinstance(end, int)]
    span = slice(*ends) if len(ends) == len(bounds) and ends[2] != 0 else None
    if containers.is_sequence(subject):
        if span and subject.closed and not subject.flows:
            return containers.sequence(containers.positions(subject)[span], subject.form or Form.LIST)
        return containers.shuffled(subject)
    if span and (texts := texts_of(subject)) and not subject.flows:
        return constants(
            [text[span] for text in texts], firm=subject.firm and all(bound.firm for bound in bounds)
        )
    if span == slice(1, -1):
        return viewed(subject, "interior")
    if not span or span.stop is not None:
        subject = map_flows(subject, Flow.truncated)
    if span and not span.start and span.step is None:  # Only the end is cut off.
        return Value(tuple([flow.derived(tuple(ends)) for flow in all_flows(subject)]))
    how = tuple(ends) if span else line
    return tainted(tuple([flow.piece(how).headless() for flow in all_flows(subject)]))


def character(subject: Value, position: Value) -> Value | None:
    """One character of a constant."""
    if subject.firm and position.firm and len(subject.consts) == len(position.consts) == 1:
        text, at = subject.consts[0], position.consts[0]
        if isinstance(text, str) and isinstance(at, int) and -len(text) <= at < len(text):
            return constant(text[at])
    return None
