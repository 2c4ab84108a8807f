"""Follows input into a method of an object whose type is not known, where few classes have one so named.

That is an assumption, so it may show a flow and can clear none: the call's result, its checks and its changes
stay those of an unknown call.
"""

from msgspec.structs import replace

from probata.core import limits
from probata.core.claims import ASSUMED, Origin
from probata.flow.frame import Arguments, Frame
from probata.flow.invocation import Invocation
from probata.flow.program import FunctionInfo
from probata.flow.taint import Flow, clears_everything
from probata.flow.values import UNKNOWN, Instance, Value, map_flows, typed


def try_namesakes(frame: Frame, name: str, call: Arguments) -> None:
    if not any(_is_worth_it(flow) for value in call.values() for flow in value.flows):
        return
    methods = [] if name in frame.libraries.method_names else frame.program.methods_named(name)
    if len(methods) > limits.NAMESAKES:
        return
    state = frame.state
    for method in methods:
        if method is not frame.function and _fits(method, call):
            frame.state = state.fork()
            _call(frame, method, call)
    frame.state = state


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


def _call(frame: Frame, method: FunctionInfo, call: Arguments) -> None:
    assert method.owner
    step = frame.step(call.line, f"{ASSUMED} {method.owner.code.name}")

    def assumed(value: Value) -> Value:
        return map_flows(value, lambda flow: replace(flow.through(step), guesses=flow.guesses + 1))

    keywords = {name: assumed(value) for name, value in call.keywords.items()}
    given = Arguments(call.line, call.end_line, list(map(assumed, call.positional)), keywords)
    receiver = typed(Instance(method.owner, or_subclass=True)) if method.takes_receiver else None
    Invocation(frame, method, UNKNOWN, receiver, given).run()
