"""What makes a labelled value unreadable: a hash, a cipher, a mask or a cut.

The label stays, with a mark that a finding can cite. The project's own functions are never judged here: their
summaries say what they do.
"""

from msgspec.structs import replace

from probata.catalog.names import lexicon
from probata.core import ir, lazy
from probata.core.marks import Cause, Mark, MarkKind
from probata.core.messages import Message, say
from probata.core.words import spoken
from probata.flow.domain.taint import Flow, Flows
from probata.flow.domain.union import union
from probata.flow.domain.values import Value, all_flows, each_flow, map_flows, texts_of
from probata.flow.interpret.frame import Arguments, Frame
from probata.program.entities import Symbol

HIDDEN = say("it is hashed, masked or encrypted first")
CUT = say("only a part of it is kept")
_REPLACES = lazy.pattern(r"\b(replace|sub)\b")
_MASK = lazy.pattern(r"(?i)[*•]|redacted|^[x#]+$|xxx")


def hiding_mark(frame: Frame, line: int, note: Message = HIDDEN) -> Mark:
    return frame.mark(MarkKind.SAFE, line, note, cause=Cause.HIDDEN)


def hidden_by(flow: Flow) -> Mark | None:
    return next((mark for mark in flow.marks if mark.cause is Cause.HIDDEN), None)


def callee_of(call: ir.Call) -> ir.Expr:
    """Java's static methods are lowered inside an assignment to nothing."""
    return call.callee.value if isinstance(call.callee, ir.Assign) else call.callee


def after_call(frame: Frame, node: ir.Call, subject: Value, call: Arguments, result: Value) -> Value:
    """`result` is that of a call which ran none of the project's code."""
    callee = callee_of(node)
    name = callee.name.rpartition(".")[2] if isinstance(callee, ir.Field | ir.Name | ir.Import) else ""
    packages = [] if subject.flows else [kind.name for kind in subject.types if isinstance(kind, Symbol)]
    if any(map(lexicon().hiding.occur_in, (name, *(one.rpartition("/")[2] for one in packages)))):
        flows = [flow for value in (subject, *call.values()) for flow in all_flows(value)]
        return Value(_hidden(flows, hiding_mark(frame, call.line)), result.types) if flows else result
    if not result.flows:
        return result
    if lexicon().cutting.occur_in(name):
        return cut(frame, result, call.line)
    fillers = (text for value in call.positional[1:] for text in texts_of(value))
    if _REPLACES.search(spoken(name)) and any(map(_MASK.search, fillers)):
        return replace(result, flows=_hidden(list(result.flows), hiding_mark(frame, call.line)))
    return result


def cut(frame: Frame, part: Value, line: int) -> Value:
    """A part of a list still holds its elements whole."""
    if not part.flows or part.form:
        return part
    return replace(part, flows=_hidden(list(part.flows), hiding_mark(frame, line, CUT)))


def whichever(results: list[Value]) -> list[Value]:
    """Of the functions that one call may mean. If one hides a label, it is a guess that another is meant."""
    hidden = {flow.root for value in results for flow in each_flow(value) if hidden_by(flow)}

    def doubted(flow: Flow) -> Flow:
        return flow.guessed(flow.root in hidden and not hidden_by(flow))

    return [map_flows(value, doubted) for value in results] if hidden else results


def _hidden(flows: list[Flow], mark: Mark) -> Flows:
    return union((), [replace(flow, exact=False, marks=(hidden_by(flow) or mark,)) for flow in flows])
