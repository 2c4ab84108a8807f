"""The catalog's operations on optional values and iterators, and on text that grows in place.

An optional value is the value itself, or nothing. So is a collection that is not known to be one: what a
function makes of the whole, it makes of each element.
"""

from msgspec.structs import replace

from probata.core import ir
from probata.core.ir import Form
from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.flow.domain import containers, guards
from probata.flow.domain.values import (
    UNKNOWN,
    WRITTEN,
    Type,
    Value,
    all_flows,
    constant,
    is_own_object,
    join,
    map_flows,
    marked,
    with_fields,
)
from probata.flow.interpret import members, places, strings
from probata.flow.interpret.elements import each_of
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import container_operations, declared
from probata.flow.models.method_operations import filter_, is_function
from probata.flow.models.text_operations import Operation, join_path

_WORDS = "words"
_TYPE = "T"


def entries(frame: Frame, operands: list[Value], line: int) -> Value:
    """What a loop goes through: a mapping's keys with their values, or any other collection's elements."""
    if operands[0].form is Form.MAP:
        return container_operations.items(frame, operands, Arguments(line, line))
    return members.member(frame, operands[0], ir.VALUES, line)


def _applied_if_there(frame: Frame, function: Value, subject: Value, line: int) -> Value:
    before = frame.state.fork()
    passed = subject.facts[0] if subject.facts else {}
    frame.state.assume(passed)
    result = frame.call(function, Arguments(line, line, [replace(subject, facts=None)]))
    frame.state = before.merge(frame.state)
    if_true, if_false = result.facts or ({}, {})
    facts = guards.both(passed, if_true), if_false
    return replace(result, firm=False, facts=facts if any(facts) else None)


def transform(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 2 or not (operands[1].types or operands[1].home):
        return None
    subject, function = operands
    if subject.form is not Form.LIST:
        return _applied_if_there(frame, function, subject, call.line)
    each = _applied_if_there(frame, function, each_of(frame, subject, call.line), call.line)
    return containers.sequence_of(replace(each, facts=None))


def run(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """The result of a function that may be run later or elsewhere, and so checks and ends nothing here."""
    return _applied_if_there(frame, operands[-1], UNKNOWN, call.line)


def keep(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    """What passes a test."""
    if len(operands) != 2 or not is_function(operands[1]):
        return None
    subject = operands[0]
    if subject.form is Form.LIST:
        return filter_(frame, operands, call)
    passed = (_applied_if_there(frame, operands[1], subject, call.line).facts or ({}, {}))[0]
    # It is no longer the input itself, of which a test would then say something.
    kept = map_flows(subject, lambda flow: guards.checked(flow, passed).derived("kept"))
    return replace(kept, firm=False, facts=None, home=None)


def otherwise(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    """The value, or where there is none the other operand, or that one's result."""
    if len(operands) != 2:
        return None
    value, other = operands
    if is_function(other):
        other = _applied_if_there(frame, other, UNKNOWN, call.line)
    return replace(join(value, other), firm=False, facts=None)


def as_type(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    """The first operand, parsed as the type that the keyword `T` gives. It is there only if that succeeds."""
    if (kind := call.keywords.get(_TYPE)) is None:
        return None
    parsed = Value(all_flows(operands[0]), declared.instances(frame.libraries, kind))
    if not declared.is_narrow(frame.libraries, kind):
        return parsed if is_own_object(parsed) else map_flows(parsed, lambda flow: flow.copied())
    note = say("it is parsed as a type that admits no free text")
    mark = frame.narrowing(frame.mark(MarkKind.SAFE, call.line, note))
    number = marked(map_flows(parsed, lambda flow: flow.copied()), mark)
    return replace(number, facts=(guards.checks_on(operands[0], mark), {}))


def lengthen(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    """Adds to the end of a text, or of a list."""
    if len(operands) != 2:
        return None
    text, more = operands
    if containers.is_sequence(text):
        return container_operations.append(frame, operands, call)
    if more.fields and WRITTEN not in more.fields:  # Only a list can take an object.
        return container_operations.append(frame, operands, call)
    longer = replace(strings.concat(frame, operands, call.line), types=text.types, firm=False)
    _change(frame, call, text, longer)
    return longer


def push_path(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 2:
        return None
    _change(frame, call, operands[0], replace(join_path(frame, operands, call), types=operands[0].types))
    return UNKNOWN


def _change(frame: Frame, call: Arguments, old: Value, new: Value) -> None:
    if old.home:  # A caller learns of a change only through fields.
        places.share(frame, old, WRITTEN, new)
        new = with_fields(replace(old, text=new.text, consts=(), firm=False), {WRITTEN: new})
    places.write_back(frame, _start_of_chain(frame, call.receiver_place, old.types), old, new)


def _gatherer(*, is_a_list: bool) -> Operation:
    def gather(frame: Frame, operands: list[Value], call: Arguments) -> Value:
        """A builder with one more of its `words`, or with those of a list. With no receiver, a new one."""
        builder, more = call.receiver or UNKNOWN, operands[-1]
        words = (builder.fields or {}).get(_WORDS, containers.sequence([UNKNOWN] * bool(call.receiver)))
        if is_a_list:
            words = containers.extended(words, more, each_of(frame, more, call.line))
        else:
            words = containers.appended(words, more)
        longer = containers.with_item(builder, _WORDS, words)
        if call.receiver:
            places.write_back(
                frame, _start_of_chain(frame, call.receiver_place, builder.types), builder, longer
            )
        return longer

    return gather


def _start_of_chain(frame: Frame, place: ir.Expr | None, kinds: tuple[Type, ...]) -> ir.Expr | None:
    """Each method of a builder gives back the builder itself."""
    start = place
    while isinstance(start, ir.Call) and isinstance(start.callee, ir.Field):
        start = start.callee.base
    is_the_builder = (
        isinstance(start, ir.Name) and frame.state.variables.get(start.name, UNKNOWN).types == kinds
    )
    return start if start is place or (kinds and is_the_builder) else None


OPERATIONS: dict[str, Operation] = {
    "entries": lambda frame, operands, call: entries(frame, operands, call.line),
    "transform": transform,
    "run": run,
    "keep": keep,
    "otherwise": otherwise,
    "as-type": as_type,
    "nothing": lambda _, __, ___: constant(None),
    "empty-text": lambda _, __, ___: replace(constant(""), firm=False),
    "empty-list": lambda _, __, ___: containers.sequence(()),
    "lengthen": lengthen,
    "push-path": push_path,
    "add-word": _gatherer(is_a_list=False),
    "add-words": _gatherer(is_a_list=True),
}
