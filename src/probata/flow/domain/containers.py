"""Lists, tuples and mappings as values: building them, and reading and writing by key."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from probata.core.ir import Form
from probata.flow.domain.taint import BLUR, BLURRED, WILDCARD, Flows, Key, credible, is_wildcard
from probata.flow.domain.union import union
from probata.flow.domain.values import (
    ANY,
    EACH,
    KEYS,
    NOTHING,
    UNKNOWN,
    Value,
    constants,
    join,
    join_all,
    map_flows,
    unlisted,
    with_fields,
)

EMPTY_MAP = Value(fields={}, form=Form.MAP, closed=True)
_MAP = Form.MAP  # On Python 3.11, reading a member of an enum costs as much as three calls.


def is_sequence(value: Value) -> bool:
    return value.form is not None and value.form is not _MAP


def sequence(elements: Iterable[Value], form: Form = Form.LIST) -> Value:
    fields: dict[Key, Value] = dict(enumerate(elements))
    return with_fields(Value(form=form, size=len(fields), closed=True), fields)


def sequence_of(element: Value, form: Form = Form.LIST) -> Value:
    """Any number of values like this one."""
    return with_fields(Value(form=form), {ANY: element})


def mapping(entries: Mapping[Key, Value] | Mapping[str, Value]) -> Value:
    return with_fields(EMPTY_MAP, dict(entries.items()))


def key_of(value: Value, unknown: str = ANY) -> Key:
    if len(value.consts) == 1 and isinstance(key := value.consts[0], str | int):
        return key
    return unknown


def positions(value: Value) -> list[Value]:
    """A sequence's listed elements, in order."""
    fields = value.fields or {}
    return [fields[key] for key in sorted(key for key in fields if isinstance(key, int))]


def item(value: Value, key: Key) -> Value:
    """What stands at a key. NOTHING, if the value is closed and has no such key."""
    fields = value.fields
    if fields is None:
        return unlisted(value, key)
    if isinstance(key, int) and is_sequence(value):
        position = key + value.size if key < 0 and value.closed else key
        key = position if 0 <= position < value.size or value.closed else ANY
        if key in fields and key != ANY and not value.closed:
            return fields[key]

    if key == EACH and (value.form is _MAP or _is_a_record(value)):
        named = [name for name in fields if name != KEYS and not is_wildcard(name)]
        listed = join(constants(named, firm=False), fields.get(KEYS, NOTHING))
    elif is_wildcard(key):
        listed = join_all(inner for name, inner in fields.items() if name != KEYS)
        if key != ANY and _is_a_record(value):
            return _perhaps_meant(join(listed, unlisted(value, key)))
    elif key in fields:
        return join(fields[key], fields.get(ANY, NOTHING))
    else:
        listed = fields.get(ANY, NOTHING)
    if value.flows or not (value.closed or (value.form and listed is not NOTHING)):
        return join(listed, unlisted(value, key))
    return listed


def _is_a_record(value: Value) -> bool:
    """An object of no class, whose members were written by name."""
    return value.form is None and not value.types and any(map(_is_a_name, value.fields or ()))


def _perhaps_meant(members: Value) -> Value:
    """A computed key need not name the one that holds input."""
    return map_flows(members, lambda flow: flow.blurred() if credible((flow,), BLUR) else None)


def taken_apart(value: Value) -> tuple[Flows, dict[Key, Value]]:
    """The flows that may be anywhere in a value, and the fields that a reader asks for by name."""
    flows, named = value.flows, dict[Key, Value]()
    for key, inner in (value.fields or {}).items():
        if _is_a_name(key):
            named[key] = inner
        else:
            flows = union(flows, pooled(inner))
    return flows, named


def pooled(value: Value) -> Flows:
    """All its flows. Those of a record that also has entries with no input are taken for any entry."""
    fields = value.fields
    if not fields:
        return value.flows
    is_mixed = is_partly_input(value)
    flows = value.flows
    for inner in fields.values():
        if inner.flows or inner.fields:
            flows = union(flows, [flow.through(BLURRED) if is_mixed else flow for flow in pooled(inner)])
    return flows


def is_partly_input(value: Value) -> bool:
    """Whether it has named entries that hold none."""
    entries = (value.fields or {}).items()
    return any(_is_a_name(key) and not (inner.flows or inner.fields) for key, inner in entries)


def _is_a_name(key: Key) -> bool:
    return isinstance(key, str) and not key.startswith((WILDCARD, "<"))


def with_item(value: Value, key: Key, element: Value, named_by: Value = UNKNOWN) -> Value:
    """A write at an unknown key clears nothing."""
    fields = dict(value.fields or ())
    if isinstance(key, int) and is_sequence(value):
        key = key + value.size if key < 0 and value.closed else key
        key = key if 0 <= key < value.size else ANY
    if not is_wildcard(key):
        fields[key] = element
        return with_fields(value, fields)

    fields[ANY] = join(fields.get(ANY, NOTHING), element)
    if is_sequence(value):
        return with_fields(replace(value, size=0, closed=False), fields)
    if named_by.flows or value.form is _MAP:
        fields[KEYS] = join(fields.get(KEYS, NOTHING), named_by)
    return with_fields(replace(value, closed=False), fields)


def appended(value: Value, element: Value) -> Value:
    if not is_sequence(value):
        return with_item(value, ANY, element)
    fields = dict(value.fields or ())
    fields[len(fields) - (ANY in fields)] = element
    return with_fields(replace(value, size=value.size + value.closed), fields)


def extended(value: Value, more: Value, each: Value) -> Value:
    """`each` is what a loop over `more` gives."""
    if is_sequence(more) and not more.flows and ANY not in (more.fields or ()):
        value = value if more.closed else replace(value, closed=False)
        for element in positions(more):
            value = appended(value, element)
        return value
    return appended(replace(value, closed=False), each)


def updated(value: Value, more: Value) -> Value:
    for key, element in (more.fields or {}).items():
        if key != KEYS:
            value = with_item(value, key, element, (more.fields or {}).get(KEYS, UNKNOWN))
    if more.flows:
        value = with_item(value, ANY, unlisted(more, ANY), unlisted(more, EACH))
    return value if more.closed else replace(value, closed=False)


def spread_into(value: Value, more: Value) -> Value:
    """As `updated`, but in a mapping made here an argument's entries keep their keys."""
    is_made_here = value.fields is not None and not (value.home or value.types or is_sequence(value))
    if not (is_made_here and more.flows) or not all(
        flow.exact and isinstance(flow.root, int) for flow in more.flows
    ):
        return updated(value, more)
    given = Value(more.flows)
    fields = {
        key: inner if key == KEYS or is_wildcard(key) else join(inner, unlisted(given, key))
        for key, inner in (value.fields or {}).items()
    }
    copy = with_fields(replace(value, flows=union(value.flows, more.flows), closed=False), fields)
    return updated(copy, replace(more, flows=()))


def shuffled(value: Value) -> Value:
    """The same elements, at positions that are no longer known."""
    return replace(value, size=0, closed=False, filled=False, facts=None) if is_sequence(value) else value
