"""Follows input into a method of an object whose type is not known, where few classes have one so named.

That is an assumption, so it may show a flow and can clear none: the call's checks and changes stay those of
an unknown call. So does its result, which is in doubt unless one of the methods is seen to return the input.
"""

from msgspec.structs import replace

from probata.core import limits
from probata.core.claims import Origin
from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.core.steps import Step, StepKind
from probata.flow.entities import FunctionInfo
from probata.flow.escapers import defences_of
from probata.flow.frame import Arguments, Frame
from probata.flow.invocation import Invocation
from probata.flow.taint import Flow, clears_everything
from probata.flow.values import UNKNOWN, Instance, Value, all_flows, map_flows, typed


def through_namesakes(frame: Frame, name: str, call: Arguments, result: Value) -> Value:
    """`result` is that of an unknown call."""
    if not result.flows or name in frame.libraries.method_names:
        return result
    namesakes = frame.program.methods_named(name)
    methods = [one for one in namesakes if _fits(one, call)]
    if not methods:
        return result
    returned = _tried(frame, methods, call) if len(namesakes) <= limits.NAMESAKES else None
    bare = {flow.root for flow in returned or () if not defences_of(flow)}
    doubt = Step("", 0, StepKind.UNRESOLVED, name)
    result = map_flows(result, lambda flow: flow if flow.root in bare else flow.through(doubt))
    if returned is None:
        return result
    note = say("the project's `{name}` does not hand it back as it is", name=name)
    defended = frame.mark(MarkKind.CONDITIONAL, call.line, note)
    return map_flows(result, lambda flow: flow if flow.root in bare else flow.marked(defended))


def _tried(frame: Frame, methods: list[FunctionInfo], call: Arguments) -> list[Flow] | None:
    """The flows in the methods' results. None, if none was run, as when the input is too doubtful."""
    if not any(_is_worth_it(flow) for value in call.values() for flow in value.flows):
        return None
    state, results = frame.state, list[Value]()
    for method in methods:
        if method is not frame.function:
            frame.state = state.fork()
            results.append(_call(frame, method, call))
    frame.state = state
    return [flow for value in results for flow in all_flows(value)] if results else None


def _is_worth_it(flow: Flow) -> bool:
    is_remote = isinstance(flow.root, int) or flow.root.origin is Origin.REMOTE
    return is_remote and not flow.guesses and not clears_everything(flow.marks)


def _fits(method: FunctionInfo, call: Arguments) -> bool:
    parameters = method.code.parameters[method.takes_receiver :]
    if any(parameter.gathers for parameter in parameters):
        return True
    rest = parameters[len(call.positional) :]
    needed = {one.name for one in rest if one.default is None}
    return (
        len(call.positional) <= len(parameters)
        and call.keywords.keys() <= {one.name for one in rest}
        and bool(needed <= call.keywords.keys() or call.spread or call.spread_keywords)
    )


def _call(frame: Frame, method: FunctionInfo, call: Arguments) -> Value:
    assert method.owner
    step = frame.step(call.line, StepKind.ASSUMED, method.owner.code.name)

    def assumed(value: Value) -> Value:
        return map_flows(value, lambda flow: replace(flow.through(step), guesses=flow.guesses + 1))

    keywords = {name: assumed(value) for name, value in call.keywords.items()}
    given = Arguments(call.line, call.end_line, list(map(assumed, call.positional)), keywords)
    receiver = typed(Instance(method.owner, or_subclass=True)) if method.takes_receiver else None
    return Invocation(frame, method, UNKNOWN, receiver, given).run()
