"""Calls functions as the outside world does: a framework its handlers, and unknown code all the rest."""

import re
from collections.abc import Iterator
from functools import reduce
from typing import Literal

from msgspec.structs import replace

from probata.catalog.models import EntryModel
from probata.core import ir, lazy
from probata.core.claims import INPUT_HOLE, Origin
from probata.core.ir import FunctionKind, Spread
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.core.steps import Step, StepKind
from probata.core.traversal import walk
from probata.flow.domain import containers
from probata.flow.domain.state import State
from probata.flow.domain.summary import Arrival, Sink
from probata.flow.domain.taint import Cell, Source, flow_from
from probata.flow.domain.values import (
    ANY,
    NOTHING,
    RECEIVER,
    UNKNOWN,
    WRAPS,
    YIELDED,
    Bound,
    Instance,
    Registrar,
    Type,
    Value,
    join,
    marked,
    typed,
)
from probata.flow.interpret import calls, members, names
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.interpret.invocation import Invocation
from probata.flow.interpret.lookup import Lookup
from probata.flow.models import declared, sinks, validation
from probata.flow.models.declared import route_marks
from probata.flow.solve import extractors, middleware
from probata.flow.solve.lookalikes import as_a_request
from probata.flow.solve.summarise import parameter_types
from probata.flow.solve.views import render_result
from probata.program.entities import ClassInfo, FunctionInfo

_UNNAMED_GROUP = lazy.pattern(r"\((?!\?)")
_HAS_VARIABLES = lazy.pattern(r"[<{(*]")


def handlers(frame: Frame, handler: Value, entry: EntryModel) -> Iterator[tuple[FunctionInfo, Value]]:
    """The functions, as written, that a registered value stands for, each with what the framework calls."""
    if entry.unwraps:
        handler = _unwrapped(frame, handler)
    written = handler.fields[WRAPS] if handler.fields and WRAPS in handler.fields else handler
    for kind in written.types:
        if isinstance(kind, FunctionInfo) and kind.code.signature is not None:
            yield from ((method, as_called(frame, method)) for method in _implementations(kind))
        elif isinstance(kind, FunctionInfo) and kind.takes_receiver and written is handler:
            yield kind, as_called(frame, kind)  # A method that is registered in its class's body.
        elif isinstance(kind, FunctionInfo):
            yield kind, handler if written is not handler else replace(handler, types=(kind,))
        elif isinstance(kind, Bound):
            yield kind.function, replace(handler, types=(kind,))
        elif isinstance(owner := kind.of if isinstance(kind, Instance) else kind, ClassInfo):
            yield from _methods(frame, owner, entry)


def _unwrapped(frame: Frame, handler: Value) -> Value:
    """A middleware returns a closure that has captured the next handler, which takes what it does."""
    for kind in handler.types:
        if isinstance(kind, FunctionInfo) and kind.is_nested and kind.parent is not frame.function:
            for captured in (handler.fields or {}).values():
                if any(_arity(inner) == len(kind.code.parameters) for inner in captured.types):
                    return _unwrapped(frame, captured)
    return handler


def _arity(kind: Type) -> int | None:
    if isinstance(kind, Bound):
        return len(kind.function.code.parameters) - 1
    return len(kind.code.parameters) if isinstance(kind, FunctionInfo) else None


def _implementations(method: FunctionInfo) -> Iterator[FunctionInfo]:
    """A route that is declared on a method holds for its overrides too."""
    owners = (method.owner, *method.owner.descendants) if method.owner else ()
    for owner in owners:
        for other in owner.overloads(method):
            if (
                other.owner is owner
                and other.code.signature == method.code.signature
                and not other.code.abstract
            ):
                yield other


def _methods(frame: Frame, owner: ClassInfo, entry: EntryModel) -> Iterator[tuple[FunctionInfo, Value]]:
    for name in (*entry.methods, ir.CALL):
        definer = owner.definer(name)
        if definer and (method := definer.method(name)) and not method.code.abstract:
            yield method, members.member(frame, _any_instance(frame, owner), name, method.code.line)


def _any_instance(frame: Frame, owner: ClassInfo) -> Value:
    instance = typed(Instance(owner, or_subclass=True))
    return instance if frame.lookup.is_transient(owner) else frame.lookup.read_shared(Cell(owner), instance)


def decorated(lookup: Lookup, function: FunctionInfo) -> Value | None:
    maker = function.parent
    return lookup.summary(maker).decorated.get(function) if maker and not maker.is_callable else None


def as_called(frame: Frame, function: FunctionInfo) -> Value:
    """A function with its decorators, and with any instance if it is a method."""
    value = decorated(frame.lookup, function) or typed(function)
    if not function.takes_receiver or function.owner is None:
        return value
    is_class = function.code.kind is FunctionKind.CLASS_METHOD
    return members.bound(value, typed(function.owner) if is_class else _any_instance(frame, function.owner))


def request_arguments(
    frame: Frame, callee: Value, entry: EntryModel, registrar: Registrar | None
) -> Arguments:
    """What the framework passes to `frame.function`."""
    function = frame.function
    line = function.code.line
    call = Arguments(line, line, [_of_type(frame, name) for name in entry.takes])
    is_bound = any(isinstance(kind, Bound) for kind in callee.types)
    parameters = function.code.parameters[is_bound + len(entry.takes) :]
    is_wrapped = bool(callee.fields and WRAPS in callee.fields)
    for position, parameter in enumerate(parameters if entry.rest else ()):
        if entry.extractors:
            _supply(call, parameter, extractors.extracted(frame, parameter, entry, registrar))
        elif parameter.name not in entry.supplies and (
            entry.validated
            or _is_from_the_route(parameter, registrar, is_bound=is_bound, is_wrapped=is_wrapped)
        ):
            _supply(
                call, parameter, _request_parameter(frame, function, parameter, position, entry, registrar)
            )
    return call


def enter_handler(
    frame: Frame,
    callee: Value,
    entry: EntryModel,
    registrar: Registrar | None,
    before: tuple[Value, ...] = (),
) -> None:
    """`frame.function` is the handler as written, and `callee` the same with its decorators."""
    function, callee = frame.function, _with_current_instance(frame, callee)
    call = request_arguments(frame, callee, entry, registrar)
    is_bound = any(isinstance(kind, Bound) for kind in callee.types)
    is_wrapped = bool(callee.fields and WRAPS in callee.fields)
    if is_bound:
        _run_hooks(frame, frame.item(callee, RECEIVER), entry)
    advice = middleware.pass_through(frame, entry, before, call.positional) if entry.takes else {}
    result = frame.call(callee, call)
    if entry.responds:
        receiver = frame.item(callee, RECEIVER) if is_bound else None
        _respond(
            frame, Invocation(frame, function, callee, receiver, call), result if is_wrapped else None, entry
        )
        if entry.view:
            render_result(frame, Invocation(frame, function, callee, receiver, call), entry.view)
    middleware.take_advice(frame, advice)
    fixed = registrar and registrar.paths and not any(map(_HAS_VARIABLES.search, registrar.paths))
    if registrar and entry.subtree and any(re.search(entry.subtree, path) for path in registrar.paths):
        fixed = False
    note = say("the route has no variables, so the request's path is fixed")
    arrive(
        frame,
        Mark(MarkKind.SAFE, registrar.at.path, registrar.at.line, note) if registrar and fixed else None,
    )


def _run_hooks(frame: Frame, handler: Value, entry: EntryModel) -> None:
    owner, line = frame.function.owner, frame.function.code.line
    for name in (name for name in entry.hooks if owner and owner.definer(name)):
        calls.call_method(frame, handler, name, Arguments(line, line))
        frame.state.ended = False


def _is_from_the_route(
    parameter: ir.Parameter, registrar: Registrar | None, *, is_bound: bool, is_wrapped: bool
) -> bool:
    """A route may have a prefix that is not seen, so this rules out only what has another origin."""
    paths = registrar.paths if registrar else ()
    if parameter.gathers or any(parameter.name in path or _UNNAMED_GROUP.search(path) for path in paths):
        return True
    if not paths:
        return is_bound or parameter.default is None
    return parameter.default is None and not is_wrapped


def _with_current_instance(frame: Frame, callee: Value) -> Value:
    home = frame.item(callee, RECEIVER).home
    if home and isinstance(cell := home[0], Cell) and isinstance(cell.owner, ClassInfo):
        return containers.with_item(callee, RECEIVER, _any_instance(frame, cell.owner))
    return callee


def _supply(call: Arguments, parameter: ir.Parameter, value: Value) -> None:
    if parameter.gathers is Spread.ELEMENTS:
        call.spread = value
    elif parameter.gathers is Spread.ENTRIES:
        call.spread_keywords = value
    else:
        call.keywords[parameter.name] = value


def _of_type(frame: Frame, name: str) -> Value:
    source = next((trait.source for trait in frame.libraries.traits(name) if trait.source), None)
    flows = (names.source_flow(frame, source, name, frame.function.code.line),) if source else ()
    return Value(flows, (Instance(name),))


def _request_parameter(
    frame: Frame,
    function: FunctionInfo,
    parameter: ir.Parameter,
    position: int,
    entry: EntryModel,
    registrar: Registrar | None,
) -> Value:
    libraries = frame.libraries
    annotation, default = (
        frame.lookup.outside_functions(function.module, expr) if expr else UNKNOWN
        for expr in (parameter.declared, parameter.default)
    )
    kinds = declared.instances(libraries, annotation)
    validation.before_handler(frame, kinds)
    if any(
        trait.injected
        for kind in (*annotation.types, *default.types)
        for trait in declared.traits(libraries, kind)
    ):
        supplied = [kind for kind in (*annotation.types, *default.types) if isinstance(kind, Instance)]
        return _dependency(frame, annotation, default, kinds) if supplied else Value(types=kinds)

    line = getattr(parameter.declared, "line", function.code.line)
    value = _request_value(function, parameter.name, line, entry, kinds)
    if entry.declared_in_class and (field := _declaration(function, parameter.name)):
        annotation, line = frame.lookup.outside_functions(function.module, field.callee), field.line
    path = function.module.path
    if entry.validated and (
        mark := declared.mark_of(libraries, parameter.name, path, line, annotation, default)
    ):
        return marked(value, mark)
    return reduce(marked, route_marks(parameter.name, position, entry, registrar) if registrar else (), value)


def _declaration(method: FunctionInfo, name: str) -> ir.Call | None:
    """`name=Int()` in the field that a method resolves, or `name = Int()` in a class within the method's."""
    for body in (one for one in method.module.functions if not one.is_callable and one.code.parent):
        is_within = body.parent is method.parent
        for statement in body.code.body if is_within else ():
            match statement:
                case ir.Assign(targets=(ir.Name(name=field),), value=ir.Call() as call) if field == name:
                    return call
    for statement in method.owner.body.code.body if method.owner else ():
        match statement:
            case ir.Assign(targets=(ir.Name(name=field),), value=ir.Call(arguments=arguments)) if (
                method.code.name.endswith(f"_{field}")
            ):
                values = (argument.value for argument in arguments if argument.keyword == name)
                return next((value for value in values if isinstance(value, ir.Call)), None)
    return None


def _request_value(
    function: FunctionInfo, name: str, line: int, entry: EntryModel, kinds: tuple[Type, ...]
) -> Value:
    source = Source(Origin(entry.rest or "remote"), f"{function.label}({name})")
    step = Step(function.module.path, line, StepKind.PARAMETER, function.code.name, name)
    return Value((flow_from(source, step),), kinds)


def _dependency(frame: Frame, annotation: Value, default: Value, kinds: tuple[Type, ...]) -> Value:
    """What a provider returns. Its own parameters come from the request, as a handler's do."""
    result = NOTHING
    entry = EntryModel(id="dependency", rest="remote", validated=True)
    named = [
        marker.fields[RECEIVER]
        for marker in (annotation, default)
        if marker.fields and RECEIVER in marker.fields
    ]
    # With no provider named, the declared class is the provider.
    for provider in named or [members.class_of(annotation)]:
        for kind in provider.types:
            definer = kind.definer(ir.CONSTRUCTOR) if isinstance(kind, ClassInfo) else None
            function = definer.method(ir.CONSTRUCTOR) if definer else kind
            line = frame.function.code.line
            if isinstance(function, ClassInfo):
                result = join(result, _request_value(frame.function, function.code.name, line, entry, kinds))
            elif (
                isinstance(function, FunctionInfo)
                and function is not frame.function
                and function not in frame.summary.callees
            ):
                frame.summary.callees[function] = None
                call = Arguments(line, line)
                for parameter in function.code.parameters[function.takes_receiver :]:
                    _supply(call, parameter, _request_parameter(frame, function, parameter, 0, entry, None))
                given = frame.call(provider, call)
                result = join(result, frame.item(given, ANY) if YIELDED in given.types else given)
    result = UNKNOWN if result is NOTHING else result
    return result if result.types else replace(result, types=kinds)


def _respond(
    frame: Frame, as_written: Invocation, through_decorators: Value | None, entry: EntryModel
) -> None:
    assert entry.responds
    shape: Literal["body"] | None = None if entry.after else "body"
    body_of = sinks.chunks_of if entry.chunks else sinks.body_of
    for leaving in as_written.summary.exits:
        flows = body_of(as_written.value(leaving.value))
        if through_decorators is not None:
            inputs = {(flow.root, flow.path) for flow in flows}
            flows = tuple([flow for flow in body_of(through_decorators) if (flow.root, flow.path) in inputs])
        if entry.after:
            led = (flow for flow in flows if flow.prefix.startswith(entry.after))
            flows = tuple([replace(flow, prefix=flow.prefix.removeprefix(entry.after)) for flow in led])
        frame.state = State({}, leaving.checks)
        frame.hit(Sink(entry.responds, frame.function, leaving.line, leaving.end_line, shape), flows)


def enter_function(frame: Frame, origin: Origin | None) -> None:
    """Calls `frame.function` with arguments that `origin` controls, or with harmless ones."""
    function = frame.function
    line = function.code.line
    call = Arguments(line, line)
    for position, parameter in list(enumerate(function.code.parameters))[function.takes_receiver :]:
        annotation = (
            frame.lookup.outside_functions(function.module, parameter.declared)
            if parameter.declared
            else UNKNOWN
        )
        value = Value(text=INPUT_HOLE)
        is_option = isinstance(parameter.default, ir.Const) and isinstance(
            parameter.default.value, int | float
        )
        # A struct that unseen code supplies is a stored record or a framework's context, and not free text.
        is_record = any(
            isinstance(kind, ClassInfo) and kind.code.kind is ir.ClassKind.STRUCT for kind in annotation.types
        )
        is_passed_on = (parameter.gathers or is_record) and origin is Origin.PARAMETER
        if origin and not (is_option or is_passed_on or declared.is_narrow(frame.libraries, annotation)):
            step = frame.step(line, StepKind.PARAMETER, function.code.name, parameter.name)
            source = Source(origin, f"{function.label}({parameter.name})")
            value = replace(value, flows=(flow_from(source, step),))
        is_unknown = origin is Origin.PARAMETER and not parameter_types(frame, function, position)
        _supply(call, parameter, (is_unknown and as_a_request(function, parameter.name)) or value)
    callee = as_called(frame, function)
    calls.call_value(frame, callee, call)
    if origin is Origin.REMOTE and makes_markup(function):
        receiver = frame.item(callee, RECEIVER) if function.takes_receiver else None
        return_markup(frame, Invocation(frame, function, callee, receiver, call))
    arrive(frame, None)


def arrive(frame: Frame, fixed_path: Mark | None) -> None:
    """No caller is left to check these flows."""
    for at, flows in frame.summary.hits.items():
        for flow in flows:
            if isinstance(flow.root, Source) and isinstance(at, Sink):
                final = flow.marked(fixed_path) if fixed_path and flow.root.url == "path" else flow
                frame.summary.arrivals.append(Arrival(at, final, frame.function))


# By name, since `<Order 7>` is how an object describes itself.
_TAG = (
    r"<(a|b|button|code|div|em|form|h[1-6]|iframe|img|input|label|li|option|p|pre|script|select|span|strong"
    r"|sup|table|td|textarea|th|title|tr|ul)(>|\s[^<>]*=)"
)
_HAS_A_TAG = lazy.pattern(_TAG).search
_SHOWN = say("a caller must put the result in a page")


def makes_markup(function: FunctionInfo) -> bool:
    texts = (node.value for node in walk(function.code.body) if isinstance(node, ir.Const))
    return any(isinstance(text, str) and _HAS_A_TAG(text) for text in texts)


def return_markup(frame: Frame, invocation: Invocation) -> None:
    for leaving in invocation.summary.exits:
        frame.state = State({}, leaving.checks)
        sink = Sink(sinks.RULE, frame.function, leaving.line, leaving.end_line, "body", _TAG, _SHOWN)
        frame.hit(sink, invocation.value(leaving.value).flows)
