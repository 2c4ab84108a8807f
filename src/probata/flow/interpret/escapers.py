"""Notes where a function defends input on some of its ways, and leaves it bare on others.

Such a function mostly picks the way by a mode or by the input's type, which only a caller may know.
"""

from msgspec.structs import replace

from probata.core import ir
from probata.core.marks import Cause, Mark, MarkKind
from probata.core.messages import but, say
from probata.core.traversal import walk
from probata.flow.domain.state import State
from probata.flow.domain.taint import DEFENCES, Flow, clears_everything
from probata.flow.domain.values import UNKNOWN, Value, map_flows
from probata.flow.interpret.frame import Frame

_GRAMMARS = {"<": "html", "'": "sql", "/": "path", "..": "path", ";": "shell"}
"""By what a defence keeps out."""
_ANY_AIM = "*"


def defences_of(flow: Flow) -> list[Mark]:
    return [mark for mark in flow.marks if mark.kind in DEFENCES]


def in_some_ways(result: Value, ways: list[Value]) -> Value:
    """`result` joins the values of the `ways`, so that in it a bare flow hides a defended one."""
    defended: dict[object, list[Mark]] = {}
    for value in ways:
        for flow in value.flows:
            if flow.marks and not flow.exact and not clears_everything(flow.marks):
                defended.setdefault((flow.root, flow.path), []).extend(defences_of(flow))
    if not defended:
        return result

    def noted(flow: Flow) -> Flow:
        others = [
            mark
            for mark in defended.get((flow.root, flow.path), ())
            if mark not in flow.marks and _aims(mark)
        ]
        if not others or "<" in flow.prefix or any(map(_aims, defences_of(flow))):
            return flow
        aims = {aim for mark in others for aim in _aims(mark)}
        note = others[0].note
        if others[0].cause is not Cause.SOME_WAYS:
            note = but(note, say("the function also has a way without that"))
        return flow.marked(
            replace(
                others[0],
                kind=MarkKind.CONDITIONAL,
                note=note,
                cause=Cause.SOME_WAYS,
                detail=() if _ANY_AIM in aims else tuple(sorted(aims)),
            )
        )

    return map_flows(result, noted)


def assigned_apart(node: ir.If, ends: list[State]) -> dict[str, list[Value]]:
    """The variables that an arm gives defended input, each with its value at the end of every way."""
    apart: dict[str, list[Value]] = {}
    for block, end in zip((*(arm.body for arm in node.arms), node.otherwise), ends, strict=True):
        for statement in block:
            if type(statement) is ir.Assign and type(target := statement.targets[0]) is ir.Name:
                value = end.variables.get(target.name)
                if value and value.flows and any(flow.marks for flow in value.flows):
                    live = (one for one in ends if not (one.ended or one.dead))
                    apart[target.name] = [one.variables.get(target.name, UNKNOWN) for one in live]
    return apart


def is_callers_choice(frame: Frame, *tests: ir.Expr) -> bool:
    """Whether one of the tests reads a parameter that holds no input."""
    parameters = frame.inputs[frame.function.takes_receiver : len(frame.function.code.parameters)]
    read = (node.name for test in tests for node in walk(test) if isinstance(node, ir.Name))
    values = (frame.state.variables[name] for name in read if name in parameters)
    return any(value.home and not (value.flows or value.fields or value.types) for value in values)


def has_modes(result: Value) -> bool:
    return any(mark.cause is Cause.SOME_WAYS for flow in result.flows for mark in flow.marks)


def _aims(mark: Mark) -> tuple[str, ...]:
    """The rules or the grammars that it is a defence for."""
    if mark.kind in (MarkKind.ENTITIES, MarkKind.PURIFIED):
        return ("html",)
    if mark.kind in (MarkKind.ESCAPES, MarkKind.BACKSLASHED):
        return ("sql",) if {"'", "`"}.intersection(mark.detail) else ()
    if mark.absent:
        return tuple([_GRAMMARS[text] for text in mark.absent if text in _GRAMMARS])
    return mark.detail or ((_ANY_AIM,) if mark.kind is MarkKind.CONDITIONAL else ())
