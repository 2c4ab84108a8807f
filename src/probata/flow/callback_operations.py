"""The catalog's operations that run a function on each element of a list."""

from msgspec.structs import replace

from probata.core.marks import MarkKind
from probata.flow import checks, containers
from probata.flow.elements import each_of, for_every_element
from probata.flow.entities import FunctionInfo, Symbol
from probata.flow.frame import Arguments, Frame
from probata.flow.text_operations import Operation
from probata.flow.values import (
    UNKNOWN,
    Bound,
    Value,
    all_flows,
    join,
    map_flows,
)


def is_function(value: Value) -> bool:
    return any(isinstance(kind, FunctionInfo | Bound | Symbol) for kind in value.types)


def _tested(frame: Frame, operands: list[Value], call: Arguments) -> tuple[Value, Value] | None:
    """Any element, and what the function that is given makes of it."""
    if len(operands) < 2 or not is_function(operands[1]):
        return None
    element, before = each_of(frame, operands[0], call.line), frame.state.fork()
    verdict = frame.call(operands[1], Arguments(call.line, call.line, [element]))
    frame.state = before.merge(frame.state)
    return element, verdict


def first(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if (tested := _tested(frame, operands, call)) is None:
        return None
    element, verdict = tested
    passed = verdict.facts[0] if verdict.facts else {}
    return replace(map_flows(element, lambda flow: checks.checked(flow, passed)), firm=False)


def filter_(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    element = first(frame, operands, call)
    return element and containers.sequence_of(element)


def _quantifier(*, every: bool) -> Operation:
    def quantify(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
        if (tested := _tested(frame, operands, call)) is None:
            return None
        if (facts := tested[1].facts) is None:
            return UNKNOWN
        if_true, if_false = (for_every_element(operands[0], side) for side in facts)
        if every:
            return Value(facts=(if_true, {}))
        # Matching one of the program's own values is a check on whatever was compared with them.
        is_own = not all_flows(operands[0])
        kinds = (MarkKind.SAFE, MarkKind.KNOWN_HOST, MarkKind.STARTS, MarkKind.CONTAINED)
        kept = {key: marks for key, marks in if_true.items() if all(mark.kind in kinds for mark in marks)}
        return Value(facts=(kept if is_own else {}, if_false))

    return quantify


def fold(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) < 2 or not is_function(operands[1]):
        return None
    element = each_of(frame, operands[0], call.line)
    total = operands[2] if len(operands) > 2 else element
    total = replace(total, firm=False)
    return join(total, frame.call(operands[1], Arguments(call.line, call.line, [total, element])))


OPERATIONS: dict[str, Operation] = {
    "first": first,
    "filter": filter_,
    "every": _quantifier(every=True),
    "some": _quantifier(every=False),
    "fold": fold,
}
