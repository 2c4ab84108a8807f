"""A test of one character, as a program's own validator or escaper makes on each in turn."""

from probata.core.marks import SPECIAL, MarkKind
from probata.core.messages import say
from probata.flow.domain import guards
from probata.flow.domain.values import UNKNOWN, Checks, Value, texts_of
from probata.flow.interpret.frame import Frame


def is_among(frame: Frame, operands: list[Value], line: int) -> Value:
    """The second operand lists the special characters for which the test holds."""
    character, listed = operands
    if not character.flows:
        return UNKNOWN
    held = SPECIAL.intersection(*texts_of(listed))
    return Value(
        facts=(_is_none_of(frame, character, SPECIAL - held, line), _is_none_of(frame, character, held, line))
    )


def _is_none_of(frame: Frame, character: Value, others: frozenset[str], line: int) -> Checks:
    if "/" not in others:
        others -= {"."}  # One branch may keep the slashes and another the dots, and together they make `../`.
    note = say("its characters must be among those listed")
    mark = frame.mark(MarkKind.EXCLUDES, line, note, tuple(sorted(others)))
    return guards.checks_on(character, mark) if others else {}
