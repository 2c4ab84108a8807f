"""What is made of a call whose target is not known: the methods that it may be, and the doubts about it.

A method that is found by its name alone may show a flow and can clear none. Code that can be read is judged
by what it does, whatever it is called. For the rest, a name that speaks of a defence makes a finding PARTIAL.
"""

from probata.core import ir, lazy
from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.core.steps import Step, StepKind
from probata.core.words import spoken
from probata.flow.domain import guards
from probata.flow.domain.taint import Flow, clears_everything
from probata.flow.domain.values import UNKNOWN, Instance, Value, all_flows, map_flows, marked, typed
from probata.flow.interpret.escapers import defences_of
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.interpret.invocation import Invocation
from probata.program.entities import FunctionInfo

_CLEANS = lazy.pattern(r"\b(esc|escape|saniti[sz]e|purify|slugify)\b")
_TESTS = lazy.pattern(
    r"\b((in)?valid|validate|(un)?safe|(dis)?allowed|permitted|(il)?legal|trusted|whitelisted"
    r"|is (public|private|internal|external|local|loopback))\b"
)


def in_doubt(frame: Frame, name: str, call: Arguments, result: Value) -> Value:
    """`result` is that of a call which has neither code nor a model."""
    if not result.flows:
        return result
    if frame.unread is not None and _TESTS.search(spoken(name)):
        note = say("{function} is named like a check, but its code was not found", function=f"{name}()")
        mark = frame.mark(MarkKind.CONDITIONAL, call.line, note)
        for value in call.values():
            frame.unread = guards.both(frame.unread, guards.checks_on(Value(value.flows), mark))
    if not _CLEANS.search(spoken(name)):
        return result
    note = say("{function} is named like a defence, but its code was not found", function=f"{name}()")
    return marked(result, frame.mark(MarkKind.CONDITIONAL, call.line, note))


def as_an_argument(name: str, call: Arguments, result: Value) -> Value:
    """`result` is that of an unknown method. Its object may be a store, and the input a key."""
    receiver = call.receiver
    if not result.flows or (receiver and (receiver.flows or receiver.form or receiver.consts)):
        return result
    step = Step("", 0, StepKind.HANDED, name)
    return map_flows(result, lambda flow: flow.through(step) if flow.guesses == 1 else flow)


def through_unseen_code(frame: Frame, name: str, call: Arguments, result: Value) -> Value:
    """A function of the project that is not among the audited files may clean its input, or refuse it."""
    method = name.rpartition(".")[2]
    if not (result.flows and method[:1].islower() and frame.program.is_own(name)):
        return result
    note = say("{function} is the project's own, but its code was not found", function=f"{method}()")
    mark = frame.mark(MarkKind.CONDITIONAL, call.line, note)
    for value in call.values():
        frame.state.assume(guards.checks_on(Value(value.flows), mark))
    return marked(result, mark)


def through_namesakes(frame: Frame, name: str, call: Arguments, result: Value) -> Value:
    """`result` is that of an unknown call."""
    if not result.flows or name in frame.libraries.method_names:
        return result
    methods = [one for one in frame.program.methods_named(name) if _fits(one, call)]
    if not methods:
        return result
    returned = _tried(frame, methods, call)
    bare = {flow.root for flow in returned or () if flow.guesses < 2 and not defences_of(flow)}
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
    return flow.is_remote and not flow.guesses and not clears_everything(flow.marks)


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
        return map_flows(value, lambda flow: flow.through(step).guessed(1))

    keywords = {name: assumed(value) for name, value in call.keywords.items()}
    given = Arguments(call.line, call.end_line, list(map(assumed, call.positional)), keywords)
    receiver = typed(Instance(method.owner, or_subclass=True)) if method.takes_receiver else None
    return Invocation(frame, method, UNKNOWN, receiver, given).run()


_ERRORS = ("e", "err", "error")


def closure_in(expr: ir.Expr) -> ir.Closure | None:
    """A `Closure` stands only where its function is written. Elsewhere the function is named by its index."""
    match expr:
        case ir.Op(operator="inner function", operands=(ir.Const(value=int(index)),)):
            return ir.Closure(index)
    return expr if isinstance(expr, ir.Closure) else None


def run_callbacks(frame: Frame, node: ir.Call, result: Value) -> None:
    """They see the checks that hold here. Each is given an error and the result, or the result alone."""
    for argument in node.arguments:
        if (closure := closure_in(argument.value)) is None or frame.state.ended:
            continue
        function = frame.module.functions[closure.function]
        registered = (kind for one in reversed(frame.summary.registrations) for kind in one.handler.types)
        if frame.closures.get(function) or function is frame.function or function in registered:
            continue
        names = [parameter.name.partition("'")[0] for parameter in function.code.parameters]
        given = [UNKNOWN, result] if names[1:] or names[:1] in ([name] for name in _ERRORS) else [result]
        before = frame.state.fork()
        frame.call(frame.evaluate(closure), Arguments(node.line, node.line, given))
        frame.state = before.merge(frame.state)
