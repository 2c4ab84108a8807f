"""The catalog's operations on the names of files and the words of commands."""

from probata.core import ir
from probata.core.claims import MarkKind
from probata.flow import containers, strings
from probata.flow.frame import Arguments, Frame
from probata.flow.text_operations import Operation, part
from probata.flow.values import Value, constant, marked


def split_extension(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    pieces = part(frame, operands, call)
    if not pieces.flows:
        return pieces
    last = frame.mark(MarkKind.EXCLUDES, call.line, "only the last part of the path is kept", ("/",))
    return containers.sequence([frame.item(pieces, 0), marked(frame.item(pieces, 1), last)], ir.Form.TUPLE)


def join_words(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return strings.joined(frame, constant(" "), operands[0], call.line)


OPERATIONS: dict[str, Operation] = {"split-extension": split_extension, "join-words": join_words}
