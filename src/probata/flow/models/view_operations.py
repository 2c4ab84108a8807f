"""The objects in which a handler gathers the variables of a template, and that template's name."""

from collections.abc import Callable

from msgspec.structs import replace

from probata.core import ir
from probata.flow.domain import containers
from probata.flow.domain.taint import Key
from probata.flow.domain.values import UNKNOWN, Value, typed, with_fields
from probata.flow.interpret import places
from probata.flow.interpret.frame import Arguments, Frame
from probata.program.entities import Symbol

NAME = "<view>"
_SUPPLIED = typed(Symbol("<variable>"))
"""Stands for a value with no input in it, so that a summary still says that the variable is set."""


def view(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """From a template's name, and then its variables. As a text it is that name, which may be a redirect."""
    name, *given = operands
    return with_fields(Value(name.flows), {**_variables(given), NAME: name})


def name_view(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return _with(frame, operands[0], {NAME: operands[-1]}, call)


def bind(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return _with(frame, operands[0], _variables(operands[1:]), call)


def _variables(given: list[Value]) -> dict[Key, Value]:
    """From a key and a value, or from a mapping."""
    if len(given) == 2:
        key, value = given
        return {containers.key_of(key): value if value.flows or value.fields or value.home else _SUPPLIED}
    return dict(given[0].fields or {}) if given and given[0].form is ir.Form.MAP else {}


def _with(frame: Frame, holder: Value, fields: dict[Key, Value], call: Arguments) -> Value:
    """It gives the holder back, so the place to change is at the start of a chain of calls."""
    place = call.receiver_place
    while isinstance(place, ir.Call) and isinstance(place.callee, ir.Field):
        place = place.callee.base
    changed = holder
    for key, value in fields.items():
        changed = replace(containers.with_item(changed, key, value, UNKNOWN), facts=None)
    if isinstance(place, ir.Name) and (
        place is call.receiver_place or frame.state.variables.get(place.name) is holder
    ):
        places.write_back(frame, place, holder, changed)
    return changed


OPERATIONS: dict[str, Callable[[Frame, list[Value], Arguments], Value | None]] = {
    "view": view,
    "name-view": name_view,
    "bind": bind,
}
