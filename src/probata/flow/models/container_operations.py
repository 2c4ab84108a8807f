"""The catalog's operations on lists, mappings, buffers and objects, and on their members by name."""

from msgspec.structs import replace

from probata.core import ir
from probata.core.ir import Form
from probata.core.marks import Cause, MarkKind
from probata.core.messages import say
from probata.flow.domain import affixes, containers
from probata.flow.domain.containers import EMPTY_MAP, key_of, sequence, sequence_of
from probata.flow.domain.taint import BLUR, BLURRED, Cell, Flow, Key, credible, is_wildcard
from probata.flow.domain.union import union
from probata.flow.domain.values import (
    ANY,
    EACH,
    NOTHING,
    RECEIVER,
    UNKNOWN,
    WRITTEN,
    Instance,
    Partial,
    Value,
    all_flows,
    constant,
    join,
    join_all,
    map_flows,
    marked,
    tainted,
    texts_of,
    typed,
    with_fields,
    with_unreachable,
)
from probata.flow.interpret import declarations, members, names, places, strings
from probata.flow.interpret.elements import each_of
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import sinks
from probata.flow.models.text_operations import Operation
from probata.program.entities import ClassInfo, ModuleInfo, Namespace

_NONE = constant(None)
_ONLY_A_KEY = say("it is only a key, of an array whose values were all replaced")


def looked_up(frame: Frame, container: Value, key: Value, name: Key, line: int) -> Value:
    """An item. The key chooses among the container's values, and is not one of them."""
    if (
        key.firm
        and key.consts[1:]
        and not key.flows
        and all(one in (container.fields or ()) for one in key.consts)
    ):
        return join_all([frame.item(container, one) for one in key.consts if isinstance(one, str | int)])
    found = frame.item(container, name)
    if is_wildcard(name) and not key.flows and _is_a_shared_record(container):
        found = map_flows(found, lambda flow: flow.through(BLURRED))
    if (container.form or container.closed) and key.flows and not key.consts:
        mark = frame.mark(MarkKind.SAFE, line, say("the input only chooses among the program's own values"))
        return with_unreachable(found, key.flows, mark)
    return found


def _is_a_shared_record(value: Value) -> bool:
    """Its entries were written by name, so a computed key need not be the one that holds input."""
    if not (value.fields and value.home and isinstance(value.home[0], Cell)) or ANY in value.fields:
        return False
    return not value.form or value.form is Form.MAP


def list_(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    if not operands:
        return sequence(())
    source = operands[0]
    if containers.is_sequence(source):
        return replace(source, form=Form.LIST)
    return sequence_of(each_of(frame, source, call.line))


def reorder(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    if call.receiver is None:
        return containers.shuffled(list_(frame, operands, call))
    places.write_back(frame, call.receiver_place, call.receiver, containers.shuffled(call.receiver))
    return UNKNOWN


def mapping(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return _with_entries(frame, EMPTY_MAP, operands, call)


def from_pairs(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """Which value stands under which key is not known, unless the pairs are themselves the input."""
    listed = credible(all_flows(replace(operands[0], flows=())), BLUR)
    return tainted(union(operands[0].flows, [flow.blurred() for flow in listed]))


def _with_entries(frame: Frame, target: Value, sources: list[Value], call: Arguments) -> Value:
    for source in (*sources, *filter(None, [call.spread_keywords])):
        if containers.is_sequence(source):
            pair = frame.item(source, ANY)
            target = containers.with_item(target, ANY, frame.item(pair, 1), frame.item(pair, 0))
        elif target is EMPTY_MAP and source.form is None and source.flows:
            target = Value(source.flows)
        else:
            target = containers.spread_into(target, source)
    return containers.updated(target, containers.mapping(call.keywords)) if call.keywords else target


def update(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    changed = _with_entries(frame, operands[0], operands[1:], call)
    places.change(frame, call.receiver_place, operands[0], changed, join_all([UNKNOWN, *call.values()]))
    return UNKNOWN


def append(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 2:
        return None
    container, element = operands
    if element.flows and containers.is_sequence(container):
        element = sinks.past_the_options(frame, [*containers.positions(container), element], call.line)[-1]
    places.change(
        frame,
        call.receiver_place,
        container,
        replace(containers.appended(container, element), filled=True),
        element,
    )
    return UNKNOWN


def insert(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) < 2:
        return None
    container, element = operands[0], operands[-1]
    position = key_of(operands[1]) if len(operands) == 3 else 0
    if container.closed and containers.is_sequence(container) and isinstance(position, int):
        elements = containers.positions(container)
        elements.insert(position, element)
        changed = sequence(elements)
    else:
        changed = containers.with_item(container, ANY, element)
    places.change(frame, call.receiver_place, container, changed, element)
    return UNKNOWN


def extend(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 2:
        return None
    container, more = operands
    each = each_of(frame, more, call.line)
    places.change(frame, call.receiver_place, container, containers.extended(container, more, each), each)
    return UNKNOWN


def pop(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    container = operands[0]
    key = key_of(operands[1]) if len(operands) > 1 else -1 if container.form is not Form.MAP else ANY
    taken = join_all(
        [frame.item(container, key if container.form or len(operands) > 1 else ANY), *operands[2:]]
    )
    if containers.is_sequence(container):
        elements = containers.positions(container)
        changed = containers.shuffled(container)
        if container.closed and isinstance(key, int) and -len(elements) <= key < len(elements):
            del elements[key]
            changed = sequence(elements)
        places.write_back(frame, call.receiver_place, container, changed)
    return taken


def get(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    container = operands[0]
    if not (container.flows or container.home or container.fields is not None):
        return None
    key = call.at(0, "key")
    if key is None:
        return None if call.keywords.keys() - {"block", "timeout"} else frame.item(container, ANY)
    default = call.at(1, "default") or _NONE
    found = looked_up(frame, container, key, key_of(key, f"{ANY}{call.line}"), call.line)
    is_there = container.fields is not None and key_of(key) in container.fields and key_of(key) != ANY
    found = found if is_there else join(found, replace(default, firm=False))
    converter = call.keywords.get("type")
    return (
        frame.call(converter, Arguments(call.line, call.line, [found]))
        if converter and converter.types
        else found
    )


def set_(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) < 3:
        return None
    container, key, value = operands[:3]
    places.write_item(frame, call.receiver_place or call.places.get(0), container, key_of(key), value, key)
    return UNKNOWN


def set_default(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 3:
        return None
    container, key, default = operands
    value = join(frame.item(container, key_of(key)), default)
    places.write_item(frame, call.receiver_place, container, key_of(key), value, key)
    return value


def section_get(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) < 3:
        return None
    found = frame.item(frame.item(operands[0], key_of(operands[1])), key_of(operands[2]))
    return join(found, call.keywords.get("fallback", NOTHING))


def section_set(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) < 4:
        return None
    container, section, key, value = operands[:4]
    entries = containers.with_item(frame.item(container, key_of(section)), key_of(key), value)
    places.write_item(frame, call.receiver_place, container, key_of(section), entries)
    return UNKNOWN


def _keys_of(frame: Frame, value: Value) -> Value:
    """An object that was written out is a mapping too. A list's keys are its positions."""
    if containers.is_sequence(value) and not value.flows:
        return UNKNOWN
    is_literal = value.form is None and value.fields is not None and not value.types and not value.home
    found = frame.item(replace(value, form=Form.MAP) if is_literal else value, EACH)
    return map_flows(found, _as_a_key) if value.fields else found


def kept_key(frame: Frame, operands: list[Value], line: int) -> Value:
    """A key of a mapping whose every value was replaced. It is in doubt until the keys are asked for."""
    return marked(operands[0], frame.mark(MarkKind.CONDITIONAL, line, _ONLY_A_KEY, cause=Cause.ONLY_A_KEY))


def _as_a_key(flow: Flow) -> Flow:
    kept = tuple([mark for mark in flow.marks if mark.cause is not Cause.ONLY_A_KEY])
    return flow if len(kept) == len(flow.marks) else replace(flow, marks=kept)


def keys(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return sequence_of(_keys_of(frame, operands[0]))


def values(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return sequence_of(frame.item(operands[0], ANY))


def items(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return sequence_of(sequence([_keys_of(frame, operands[0]), frame.item(operands[0], ANY)], Form.TUPLE))


def unpacked(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """What a loop with two variables takes apart: a mapping's items, or a list's elements."""
    return operands[0] if containers.is_sequence(operands[0]) else items(frame, operands, call)


def pick(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    """An object with only the entries that the other operands and the keywords name."""
    whole, *given = operands
    named = [one for value in given for one in (containers.positions(value) if value.closed else [value])]
    if call.spread or call.spread_keywords or not all(map(texts_of, named)):
        return None
    keys = (*(key for one in named for key in texts_of(one)), *call.keywords)
    return with_fields(Value(closed=True), {key: frame.item(whole, key) for key in keys})


def body(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """Text as it is, the first element of a tuple, and nothing of a mapping."""
    return operands[0] if operands[0].form is None else tainted(sinks.body_of(operands[0]))


def element(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return join_all([each_of(frame, operands[0], call.line), *operands[1:], *call.keywords.values()])


def enumerate_(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return sequence_of(sequence([UNKNOWN, each_of(frame, operands[0], call.line)], Form.TUPLE))


def zip_(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if call.spread:
        return None
    return sequence_of(sequence([each_of(frame, operand, call.line) for operand in operands], Form.TUPLE))


def write(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 2:
        return None
    buffer, text = operands
    content = strings.concat(frame, [_content(buffer), text], call.line)
    places.write_item(frame, call.receiver_place, buffer, WRITTEN, content)
    return UNKNOWN


def written(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return _content(operands[0])


def _content(buffer: Value) -> Value:
    if buffer.fields and WRITTEN in buffer.fields:
        return buffer.fields[WRITTEN]
    return Value(
        tuple([flow.copied() for flow in all_flows(buffer)]), text="" if not buffer.flows else buffer.text
    )


def members_(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """The variables in scope, or an object's fields, as a mapping."""
    if operands:
        return Value(operands[0].flows, fields=operands[0].fields, weight=operands[0].weight)
    return replace(containers.mapping(frame.state.variables), closed=False)


def declared_fields(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """The last operand, as the schema that is the first lets it through."""
    return declarations.validated_fields(frame, Value(all_flows(operands[-1]), operands[0].types))


def partial(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    fields: dict[Key, Value] = dict(
        [(RECEIVER, operands[0]), *enumerate(operands[1:]), *call.keywords.items()]
    )
    return with_fields(typed(Partial()), fields)


def hold(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """An object that only keeps a function, for the framework to call."""
    return with_fields(UNKNOWN, {RECEIVER: operands[0]})


WITHOUT_OPERANDS = frozenset(("list", "mapping", "members", "pattern"))


def get_member(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) < 2:
        return None
    owner, name, *default = operands
    candidates = texts_of(name) or _like(name, _members(frame, owner, name))
    found = [members.member(frame, owner, candidate, call.line) for candidate in candidates]
    if not texts_of(name):
        found.append(frame.item(owner, ANY))
    return join_all([*found, *(replace(value, firm=False) for value in default)])


def get_global(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) < 2:
        return None
    candidates = texts_of(operands[1]) or _like(operands[1], _definitions(frame.module))
    return join_all([UNKNOWN, *(names.outer_name(frame, name, call.line) for name in candidates)])


def _members(frame: Frame, owner: Value, name: Value) -> list[str]:
    found: list[str] = []
    is_chosen = bool(affixes.known_start(name.text) or affixes.known_end(name.text) or name.flows)
    for kind in owner.types:
        if isinstance(kind, Namespace) and (module := frame.program.module_of(kind)):
            found += _definitions(module)
        elif isinstance(kind, Instance) and isinstance(kind.of, ClassInfo) and is_chosen:
            found += [key for one in kind.of.lineage for key in one.code.methods if key.isidentifier()]
    return found


def _definitions(module: ModuleInfo) -> list[str]:
    return [key for key, value in module.code.definitions.items() if not isinstance(value, ir.Import)]


def _like(name: Value, candidates: list[str]) -> list[str]:
    """Those that a computed name could be, given its constant start and end."""
    start, end = affixes.known_start(name.text), affixes.known_end(name.text)
    return [one for one in dict.fromkeys(candidates) if one.startswith(start) and one.endswith(end)]


OPERATIONS: dict[str, Operation] = {
    "list": list_,
    "mapping": mapping,
    "from-pairs": from_pairs,
    "append": append,
    "insert": insert,
    "extend": extend,
    "pop": pop,
    "get": get,
    "set": set_,
    "set-default": set_default,
    "update": update,
    "reorder": reorder,
    "keys": keys,
    "values": values,
    "items": items,
    "unpacked": unpacked,
    "body": body,
    "pick": pick,
    "element": element,
    "enumerate": enumerate_,
    "zip": zip_,
    "declared-fields": declared_fields,
    "members": members_,
    "section-get": section_get,
    "section-set": section_set,
    "write": write,
    "written": written,
    "partial": partial,
    "hold": hold,
    "itself": lambda _, operands, __: operands[0],
    "last": lambda _, operands, __: operands[-1],
    "get-member": get_member,
    "get-global": get_global,
}
