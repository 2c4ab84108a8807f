"""The catalog's operations for methods that do one thing or another by the kind of value that they get."""

from msgspec.structs import replace

from probata.flow import containers, strings
from probata.flow.callback_operations import is_function
from probata.flow.elements import each_of
from probata.flow.frame import Arguments, Frame
from probata.flow.places import write_back
from probata.flow.summary import ITS_VALUE
from probata.flow.text_operations import Operation, pattern_of, rewritten
from probata.flow.values import (
    Value,
    constant,
    texts_of,
)

_COMMA = constant(",")
_BEHIND_A_BACKSLASH = (("\\$&",), ("\\$1",))


def substitute_in(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 3:
        return None
    subject, source, new = operands
    pattern = pattern_of(source)
    needles = tuple(sorted(pattern.finds)) if pattern else ()
    # Characters that are each looked up in a table, or put behind a backslash, no longer mean what they did.
    if is_function(new) and all(len(needle) == 1 for needle in needles):
        new = constant("")
    elif new.consts in _BEHIND_A_BACKSLASH:
        new = constant("\\")
    return rewritten(frame, subject, needles, new, call.line)


def replace_first(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 3:
        return None
    subject, old, new = operands
    frame.need(old, ITS_VALUE)
    return rewritten(frame, subject, (), new, call.line)


def join_with(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    return strings.joined(frame, call.at(0) or _COMMA, operands[0], call.line) if call.receiver else None


def concatenate(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    if not any(map(containers.is_sequence, operands)):
        return strings.concat(frame, operands, call.line)
    built = containers.sequence(())
    for operand in operands:
        if containers.is_sequence(operand):
            built = containers.extended(built, operand, each_of(frame, operand, call.line))
        else:
            built = containers.appended(built if texts_of(operand) else replace(built, closed=False), operand)
    return built


def merge(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """Copies the members of the others into the first, which is also the result."""
    first, *rest = operands
    merged = first
    for more in rest:
        merged = containers.spread_into(merged, more)
    if call.receiver is None:
        write_back(frame, call.places.get(0), first, merged)
    return merged


OPERATIONS: dict[str, Operation] = {
    "substitute-in": substitute_in,
    "replace-first": replace_first,
    "join-with": join_with,
    "concatenate": concatenate,
    "merge": merge,
}
