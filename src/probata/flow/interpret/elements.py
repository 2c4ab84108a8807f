"""What a loop over a value gives, and what a check on every element says of the whole."""

from probata.core import ir
from probata.core.marks import MarkKind
from probata.flow.domain.guards import listed_flows
from probata.flow.domain.taint import MIXED, WIDENED
from probata.flow.domain.values import EACH, Checks, Instance, Value, constants, texts_of
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.interpret.members import member

_HOLDS_FOR_THE_WHOLE = (MarkKind.EXCLUDES, MarkKind.CONTAINED)


def protocol(frame: Frame, value: Value, name: str, line: int) -> Value | None:
    """The method by which the language itself iterates, indexes, enters or calls an object."""
    if Instance in map(type, value.types):
        method = member(frame, value, name, line)
        if method.types and method.fields:
            return method
    return None


def each_of(frame: Frame, value: Value, line: int) -> Value:
    if method := protocol(frame, value, ir.ITERATE, line):
        value = frame.call(method, Arguments(line, line))
    if len(texts := texts_of(value)) == 1 and texts[0] and not value.flows:
        return constants(dict.fromkeys(texts[0]), firm=False)
    return frame.item(value, EACH)


def for_every_element(container: Value, passed: Checks) -> Checks:
    """Checks that every element passed, and those of them that then hold for the container too."""
    lifted = dict(passed)
    # A test that was given several pieces of one input as one element saw each of them.
    for flow in listed_flows(container):
        if marks := passed.get((flow.root, flow.path, MIXED)) or passed.get((flow.root, flow.path, WIDENED)):
            lifted.setdefault((flow.root, flow.path, flow.part), marks)
    for flow in container.flows:
        element = flow.field(EACH)
        for (root, path, part), marks in passed.items():
            if root == flow.root and path[: len(element.path)] == element.path and part == element.part:
                # A whole source, such as a form, has keys for elements. They say nothing of its values.
                keys_only = flow.exact and not flow.path and not isinstance(flow.root, int)
                kinds = (MarkKind.CONTAINED,) if keys_only else _HOLDS_FOR_THE_WHOLE
                if kept := tuple([mark for mark in marks if mark.kind in kinds]):
                    identity = (flow.root, flow.path, flow.part)
                    lifted[identity] = (*lifted.get(identity, ()), *kept)
    return lifted
