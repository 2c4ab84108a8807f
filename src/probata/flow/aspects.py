"""Reads the members that no program names: one of a call's results, and a collection's keys or values."""

from collections.abc import Callable

from msgspec.structs import replace

from probata.core import ir
from probata.core.ir import ClassKind, Form
from probata.flow import containers
from probata.flow.entities import ClassInfo
from probata.flow.frame import Frame
from probata.flow.values import ANY, EACH, KEYS, UNKNOWN, Instance, Type, Value


def _result(position: int) -> Callable[[Frame, Value], Value]:
    def read(frame: Frame, results: Value) -> Value:
        if results.form is Form.TUPLE:
            return frame.item(results, position)
        # A library's model describes the first result alone, unless it says otherwise.
        return results if position == 1 else UNKNOWN

    return read


def _any_key(frame: Frame, collection: Value) -> Value:
    if containers.is_sequence(collection):
        return UNKNOWN
    if collection.form is None and collection.fields:
        return collection.fields.get(KEYS, UNKNOWN)
    return frame.item(collection, EACH)


def _values(frame: Frame, collection: Value) -> Value:
    if collection.form is Form.MAP:
        return containers.sequence_of(replace(frame.item(collection, ANY), firm=False))
    kinds = tuple(filter(_is_never_a_collection, collection.types))
    return containers.sequence_of(replace(frame.item(collection, EACH), types=kinds)) if kinds else collection


def _is_never_a_collection(kind: Type) -> bool:
    """So a collection that is declared with this type holds objects of it."""
    owner = kind.of if isinstance(kind, Instance) else None
    return isinstance(owner, ClassInfo) and owner.code.kind in (ClassKind.STRUCT, ClassKind.INTERFACE)


ASPECTS: dict[str, Callable[[Frame, Value], Value]] = {
    **{name: _result(position) for position, name in enumerate(ir.RESULTS)},
    ir.FAILURE: lambda _, error: Value(consts=error.consts, firm=error.firm, facts=error.facts),
    ir.ANY_KEY: _any_key,
    ir.VALUES: _values,
}
