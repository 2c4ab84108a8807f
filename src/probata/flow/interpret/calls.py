"""Decides what a call calls: a function of the project, a class, a modelled library, or something unknown."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from probata.catalog.index import ANY_TYPE
from probata.core import ir, limits
from probata.core.ir import ClassKind
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.flow.domain import containers
from probata.flow.domain.bounds import widened
from probata.flow.domain.summary import ITS_TYPE
from probata.flow.domain.taint import Key
from probata.flow.domain.values import (
    ANY,
    INHERITED,
    NOTHING,
    RECEIVER,
    UNKNOWN,
    WRAPS,
    Ancestors,
    Bound,
    Instance,
    Partial,
    Registrar,
    Type,
    Value,
    all_flows,
    carried,
    detached,
    is_own_object,
    join,
    join_all,
    marked,
    tainted,
    typed,
    with_fields,
)
from probata.flow.interpret import hiding, members, names, places, strings
from probata.flow.interpret.contexts import regardless_of_arguments
from probata.flow.interpret.elements import protocol
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.interpret.invocation import Invocation, own_copy
from probata.flow.interpret.overloads import fitting
from probata.flow.interpret.unknown_calls import (
    as_an_argument,
    in_doubt,
    through_namesakes,
    through_unseen_code,
)
from probata.flow.models import binders, declared, library
from probata.program.entities import ClassInfo, FunctionInfo, Symbol

_Choice = TypeVar("_Choice")


def call_method(frame: Frame, receiver: Value, name: str, call: Arguments) -> Value:
    if receiver.types and isinstance(first := receiver.types[0], FunctionInfo) and first.code.is_object:
        return call_value(frame, receiver, call)
    may_have_members = receiver.form is None and (receiver.types or receiver.fields or frame.given)
    callee = members.member(frame, receiver, name, call.line) if may_have_members else UNKNOWN
    if callee.types and not (_is_unmodelled_object(frame, receiver, callee) or _is_element(receiver, callee)):
        return call_value(frame, callee, call)

    if name == ir.CONSTRUCTOR:
        return _hand_to_library_base(frame, receiver, call)
    if (receiver.home or receiver.flows) and frame.program.is_a_method(name):
        frame.need(receiver, name)
    if receiver.types:
        frame.need(callee, ITS_TYPE)
    call.receiver = frame.item(receiver, RECEIVER) if _is_super(receiver) else receiver
    owners = members.class_of(receiver).types if frame.libraries.transient else ()
    if any(type(one) is ClassInfo and frame.lookup.is_transient(one) for one in owners):
        call.receiver = UNKNOWN  # Its framework's methods do not give back what the program keeps in it.
    qualified = f"{ANY_TYPE}.{name}"
    if rows := names.rows_here(frame, frame.libraries.calls.get(qualified)):
        return library.call_library(frame, qualified, rows, call)
    if frame.lookup.language.enforces_types and receiver.fields and is_own_object(receiver):
        # A macro has written the method, and which of the fields it reads is a guess.
        call.receiver = Value(carried(receiver))
    result = as_an_argument(name, call, _unknown(frame, binders.maybe_bound(frame, name, call)))
    if not frame.program.is_a_method(name):
        return in_doubt(frame, name, call, result)
    return result if receiver.types or receiver.form else through_namesakes(frame, name, call, result)


def _is_super(value: Value) -> bool:
    return bool(value.types) and type(value.types[0]) is Ancestors


def _is_element(receiver: Value, member: Value) -> bool:
    """What a container holds under some unknown key is not its method."""
    held = receiver.fields.get(ANY) if receiver.fields else None
    return held is not None and held.types == member.types and isinstance(held.types[0], Instance)


def _is_unmodelled_object(frame: Frame, receiver: Value, callee: Value) -> bool:
    """`settings.ROOT.format` is a method of some value; `somelib.format` is a library's own function."""
    kind, owner = callee.types[0], receiver.types[0] if receiver.types else None
    return (
        type(kind) is Symbol
        and type(owner) is Symbol
        and ("." in owner.name or owner.name[:1].isupper())
        and not frame.libraries.describes(kind.name)
        and kind.name not in frame.libraries.owners
        and f"{ANY_TYPE}.{kind.name.rpartition('.')[2]}" in frame.libraries.calls
    )


def call_value(frame: Frame, callee: Value, call: Arguments) -> Value:
    if not callee.types:
        frame.need(callee, ITS_TYPE)
        return _unknown(frame, replace(call, receiver=callee))
    if callee.fields and WRAPS in callee.fields:
        frame.summary.callees.update(
            (kind, None) for kind in callee.fields[WRAPS].types if isinstance(kind, FunctionInfo)
        )
    if len(callee.types) == 1:
        return _call(frame, callee, callee.types[0], call)
    if len(callee.types) > limits.CALLEES:
        widened("callees")
        call = replace(call, positional=list(map(_as_any_caller_gives_it, call.positional)))
    return _any_of(frame, callee.types, lambda kind: _call(frame, callee, kind, call))


def _as_any_caller_gives_it(value: Value) -> Value:
    """Only its input and its classes, lest each constant and callback multiply the summaries."""
    if value.flows or value.fields:
        return value
    objects = tuple([kind for kind in value.types if type(kind) is Instance])
    return Value(types=objects) if objects else UNKNOWN


def _any_of(frame: Frame, choices: Sequence[_Choice], run: Callable[[_Choice], Value]) -> Value:
    if len(choices) == 1:
        return run(choices[0])
    before, after, results = frame.state, None, []
    for choice in choices:
        frame.state = before.fork()
        results.append(run(choice))
        after = frame.state if after is None else after.merge(frame.state)
    frame.state = after or before
    return join_all(hiding.whichever(results) if frame.follows_labels else results)


def _call(frame: Frame, callee: Value, kind: Type, call: Arguments) -> Value:
    if type(kind) is Bound:
        return _call_function(frame, kind.function, callee, frame.item(callee, RECEIVER), call)
    if type(kind) is FunctionInfo:
        return _call_function(frame, kind, callee, None, call)
    if type(kind) is Symbol:
        receiver = callee.fields.get(RECEIVER) if callee.fields else None
        return _call_symbol(
            frame, kind.name, call if receiver is call.receiver else replace(call, receiver=receiver)
        )
    if isinstance(kind, ClassInfo):
        if kind.code.has_a_class_side:  # An inherited method of the class makes an object of its caller's.
            frame.need(callee, ITS_TYPE)
        return _construct(frame, kind, call)
    if isinstance(kind, Registrar) and call.positional:
        library.register(frame, kind, call.positional[0])
        return call.positional[0]
    if isinstance(kind, Partial):
        given = {
            key: value
            for key, value in (callee.fields or {}).items()
            if isinstance(key, str) and key.isidentifier()
        }
        whole = replace(
            call, positional=containers.positions(callee) + call.positional, keywords=given | call.keywords
        )
        return call_value(frame, frame.item(callee, RECEIVER), replace(whole, places={}))
    if method := protocol(frame, replace(callee, types=(kind,)), ir.CALL, call.line):
        return call_value(frame, method, replace(call, receiver_place=None))
    return _unknown(frame, replace(call, receiver=callee))


def _call_function(
    frame: Frame, function: FunctionInfo, callee: Value, receiver: Value | None, call: Arguments
) -> Value:
    if function.code.is_async and call.is_unawaited:
        # A promise is true whatever its answer, and what it throws does not stop the caller.
        before = frame.state.fork()
        result = _run(frame, function, callee, receiver, call)
        frame.state = before.merge(frame.state)
        return replace(result, facts=None, firm=False)
    if function.code.signature is None:
        return _run(frame, function, callee, receiver, call)
    chosen = fitting(frame, function, call, has_receiver=receiver is not None)
    if not chosen:
        return _unknown(frame, call)
    result = _any_of(frame, chosen, lambda one: _run_typed(frame, one, callee, receiver, call))
    _hand_over(frame, call)
    return result


def _run_typed(
    frame: Frame, function: FunctionInfo, callee: Value, receiver: Value | None, call: Arguments
) -> Value:
    """A compiler holds this function to the type of its result, whether or not its body is read."""
    result = _run(frame, function, callee, receiver if function.takes_receiver else None, call)
    if function.code.returns is None or result.form or result.facts or (result.types and not result.flows):
        return result
    annotation = frame.lookup.outside_functions(function.module, function.code.returns)
    if result.flows and declared.is_narrow(frame.libraries, annotation):
        note = say("the declared type of `{name}` admits no free text", name=function.code.name)
        mark = Mark(MarkKind.SAFE, function.module.path, function.code.line, note)
        return marked(result, frame.narrowing(mark))
    return result if result.types else replace(result, types=declared.instances(frame.libraries, annotation))


def _hand_over(frame: Frame, call: Arguments) -> None:
    """An object that still had its defaults may have been set up by the function that it was given to."""
    for position, value in enumerate(call.positional):
        for kind in value.types:
            if isinstance(kind, Instance) and isinstance(kind.of, str):
                for row in frame.libraries.types.get(kind.of, ()):
                    if row.pristine and row.extends:
                        usual = replace(value, types=(Instance(row.extends),))
                        places.write_back(frame, call.places.get(position), value, usual)


def _run(
    frame: Frame, function: FunctionInfo, callee: Value, receiver: Value | None, call: Arguments
) -> Value:
    if function.code.abstract:
        name = function.code.name.rpartition(".")[2]
        return as_an_argument(name, replace(call, receiver=receiver), library.passed_through(call))
    if summary := regardless_of_arguments(frame, function, receiver, call):
        _note_call(frame, function, callee)
        frame.has_called(function, summary, [])
        result = own_copy(summary.result, summary.result.text)
    else:
        invocation = invoke(frame, function, callee, receiver, call)
        summary, result = invocation.summary, places.by_arguments(frame, invocation.run(), call)
    # A method that only raises is often one that a subclass elsewhere fills in.
    if not summary.returns and not (function.owner and function.owner.subclasses):
        frame.state.ended = True
    return result


def invoke(
    frame: Frame, function: FunctionInfo, callee: Value, receiver: Value | None, call: Arguments
) -> Invocation:
    _note_call(frame, function, callee)
    return Invocation(frame, function, callee, receiver, call)


def _note_call(frame: Frame, function: FunctionInfo, callee: Value) -> None:
    if function in frame.closures:
        frame.closures[function] = True
    # A wrapper's call of the function that it wraps counts only once the wrapper is itself called.
    if function is not frame.function and not ((callee.flows or callee.home) and frame.function.is_nested):
        frame.summary.callees[function] = None


def _call_symbol(frame: Frame, name: str, call: Arguments) -> Value:
    rows = names.rows_here(frame, frame.libraries.calls.get(name))
    if rows:
        result = library.call_library(frame, name, rows, call)
    else:
        result = in_doubt(frame, name.rpartition(".")[2], call, _unknown(frame, call))
        result = through_unseen_code(frame, name, call, result)
    is_type = name in frame.libraries.types or name in frame.libraries.owners
    if is_type and not result.types and not result.form and not any(row.op for row in rows):
        return replace(result, types=(Instance(name),))
    return result


def _unknown(frame: Frame, call: Arguments) -> Value:
    """It may call any function that it is given, and its result may carry whatever it was given."""
    result = library.passed_through(call)
    for value in call.values():
        if value.types and isinstance(kind := value.types[0], FunctionInfo | Bound):
            function = kind.function if isinstance(kind, Bound) else kind
            if function.is_nested or function.code.name.endswith("<lambda>"):
                others = [other for other in (call.receiver, *call.values()) if other and other is not value]
                data = library.passed_through(Arguments(call.line, call.line, others))
                state = frame.state.fork()
                result = join(result, call_value(frame, value, Arguments(call.line, call.line, spread=data)))
                frame.state = state.merge(frame.state)
                result = tainted(all_flows(result))
    return result


def _construct(frame: Frame, owner: ClassInfo, call: Arguments) -> Value:
    if owner.code.kind:
        return made(frame, owner, call)
    instance = Value(types=(Instance(owner),), fields={})
    definer = owner.definer(ir.CONSTRUCTOR)
    if definer and (constructor := definer.method(ir.CONSTRUCTOR)):
        chosen = [constructor]
        if constructor.code.signature is not None:
            chosen = fitting(frame, constructor, call, has_receiver=True)
        if chosen:
            return _any_of(frame, chosen, lambda one: _initialised(frame, one, instance, call))
    if declared.is_narrow(frame.libraries, typed(owner)):
        note = say("it must be one of the members of {code}", code=owner.code.name)
        return marked(library.passed_through(call), frame.mark(MarkKind.SAFE, call.line, note))

    # With no constructor, it is a record of its declared fields, or else its library base's affair.
    fields: dict[Key, Value] = dict(
        [*zip(owner.declared_fields, call.positional, strict=False), *call.keywords.items()]
    )
    if owner.code.has_a_class_side and len(call.positional) == 1 and (given := call.positional[0]).closed:
        _through_library_base(frame, owner, call)
        fields |= containers.taken_apart(given)[1]  # A mapping is as its keywords would be.
    elif owner.declared_fields:
        fields |= (
            dict(enumerate(call.positional[: len(owner.declared_fields)])) if owner.library_lineage else {}
        )
        rest = join(call.spread_keywords or NOTHING, call.spread or NOTHING)
        instance = replace(instance, flows=all_flows(rest))
    elif _through_library_base(frame, owner, call).flows and (
        handed := library.passed_through(replace(call, receiver=None, keywords={})).flows
    ):
        fields[INHERITED] = Value(handed)
    for key, value in fields.items():
        places.share(frame, instance, key, value)
    return with_fields(instance, fields) if fields else instance


def _initialised(frame: Frame, constructor: FunctionInfo, instance: Value, call: Arguments) -> Value:
    invocation = invoke(frame, constructor, UNKNOWN, instance, replace(call, receiver_place=None))
    invocation.run()
    return invocation.inputs[0] if constructor.takes_receiver else instance


def _through_library_base(frame: Frame, owner: ClassInfo, call: Arguments) -> Value:
    call = replace(call, receiver=None, receiver_place=None)
    for base in owner.library_lineage:
        if rows := names.rows_here(frame, frame.libraries.calls.get(base)):
            return library.call_library(frame, base, rows, call)
    return library.passed_through(call)


def _hand_to_library_base(frame: Frame, receiver: Value, call: Arguments) -> Value:
    for kind in receiver.types:
        if isinstance(kind, Ancestors) and (handed := _through_library_base(frame, kind.of, call)).flows:
            places.write_item(frame, call.receiver_place, frame.item(receiver, RECEIVER), INHERITED, handed)
    return UNKNOWN


def decorate(frame: Frame, decorator: Value, subject: Value, line: int) -> Value:
    """A decorator whose result is not a known callable is taken to leave its subject as it is."""
    if not decorator.types:
        frame.need(decorator, ITS_TYPE)
        return subject
    if all(isinstance(kind, Symbol) and kind.name not in frame.libraries.calls for kind in decorator.types):
        return subject
    result = call_value(frame, decorator, Arguments(line, line, [subject]))
    frame.state.ended = False
    wrappers = tuple([kind for kind in result.types if _can_wrap(kind)])
    if (
        not wrappers
        or wrappers == subject.types
        or any(isinstance(kind, ClassInfo) for kind in subject.types)
    ):
        return subject
    written = (
        subject.fields[WRAPS] if subject.fields and WRAPS in subject.fields else Value(types=subject.types)
    )
    wrapped = with_fields(replace(result, types=wrappers), {**(result.fields or {}), WRAPS: written})
    for kind in written.types:
        if isinstance(kind, FunctionInfo) and not frame.function.is_callable:
            frame.summary.decorated[kind] = detached(wrapped)
    return wrapped


def _can_wrap(kind: Type) -> bool:
    if isinstance(kind, Instance):
        return isinstance(kind.of, ClassInfo) and kind.of.definer(ir.CALL) is not None
    return isinstance(kind, FunctionInfo | Partial)


def made(frame: Frame, owner: ClassInfo, call: Arguments) -> Value:
    if owner.code.kind is not ClassKind.STRUCT and call.positional:
        return _converted(frame, owner, call)
    keys = [int(name) if name.isdecimal() else name for name in owner.code.declared]
    fields: dict[Key, Value] = dict([*zip(keys, call.positional, strict=False), *call.keywords.items()])
    if (rest := call.spread_keywords) and (rest.flows or rest.fields):  # The others are copied from this.
        fields = {key: frame.item(rest, key) for key in keys} | fields
    for base in owner.bases:  # The fields of an embedded struct are read as its own.
        if (embedded := fields.get(base.code.name)) and embedded.fields:
            fields = embedded.fields | fields
    instance = Value(types=(Instance(owner),), fields={})
    for key, value in fields.items():
        places.share(frame, instance, key, value)
    return with_fields(instance, fields) if fields else instance


def _converted(frame: Frame, owner: ClassInfo, call: Arguments) -> Value:
    value = containers.sequence(call.positional) if call.positional[1:] else call.positional[0]
    if owner.code.kind is ClassKind.INTERFACE or any(
        isinstance(kind, FunctionInfo | Bound) for kind in value.types
    ):
        return value
    if value.flows and declared.is_narrow(frame.libraries, typed(owner)):
        value = strings.number(frame, [value], call.line)
    return replace(value, types=(Instance(owner),))
