"""The catalog's operation that takes a page's own address apart."""

from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.flow.domain.values import Value, marked, with_fields
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models.text_operations import Operation, split


def split_address(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    pieces = split(frame, operands, call)
    if len(operands[0].flows) != 1 or not operands[0].flows[0].exact:
        return pieces
    own = frame.mark(MarkKind.KNOWN_HOST, call.line, say("it is the start of the page's own address"))
    return with_fields(pieces, {0: marked(frame.item(pieces, 0), own)})


OPERATIONS: dict[str, Operation] = {"split-address": split_address}
