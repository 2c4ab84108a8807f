"""The catalog's operations on the names of files and the words of commands."""

from msgspec.structs import replace

from probata.core import ir
from probata.core.claims import HOLE
from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.flow import containers, strings
from probata.flow.frame import Arguments, Frame
from probata.flow.taint import Flow
from probata.flow.text_operations import Operation, part
from probata.flow.values import ANY, Value, constant, map_flows, marked


def split_extension(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    pieces = part(frame, operands, call)
    if not pieces.flows:
        return pieces
    last = frame.mark(MarkKind.EXCLUDES, call.line, say("only the last part of the path is kept"), ("/",))
    return containers.sequence([frame.item(pieces, 0), marked(frame.item(pieces, 1), last)], ir.Form.TUPLE)


def join_words(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """A quoted word whose position is not known is taken for an argument, and not for the program."""
    words = operands[-1]
    line = strings.joined(frame, constant(" "), words, call.line)
    if containers.is_sequence(words) and not words.flows and ANY not in (words.fields or ()):
        return line

    def placed(flow: Flow) -> Flow:
        is_quoted = call.receiver is None or any(mark.kind is MarkKind.QUOTED for mark in flow.marks)
        return replace(flow, prefix=f"{HOLE} ") if is_quoted and not flow.prefix else flow

    return map_flows(line, placed)


OPERATIONS: dict[str, Operation] = {"split-extension": split_extension, "join-words": join_words}
