"""Makes a value of a type with no constructor: a struct from its fields, or any other by conversion."""

from msgspec.structs import replace

from probata.core.ir import ClassKind
from probata.flow import containers, declared, places, strings
from probata.flow.entities import ClassInfo, FunctionInfo
from probata.flow.frame import Arguments, Frame
from probata.flow.taint import Key
from probata.flow.values import Bound, Instance, Value, typed, with_fields


def made(frame: Frame, owner: ClassInfo, call: Arguments) -> Value:
    if owner.code.kind is not ClassKind.STRUCT and call.positional:
        return _converted(frame, owner, call)
    fields: dict[Key, Value] = dict(
        [*zip(owner.code.declared, call.positional, strict=False), *call.keywords.items()]
    )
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
