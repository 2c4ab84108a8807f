"""The ways, other than one result, by which a library's call hands over what it has made."""

from msgspec.structs import replace

from probata.catalog.models import Handing
from probata.core import ir
from probata.core.ir import Form
from probata.flow.domain import containers
from probata.flow.domain.union import union
from probata.flow.domain.values import UNKNOWN, Checks, Value, all_flows, inputs_of
from probata.flow.interpret import members, places
from probata.flow.interpret.frame import Arguments, Frame


def decode(frame: Frame, call: Arguments, holders: list[Value], content: Value) -> None:
    """Every field of each holder becomes a piece of the content."""
    for position, holder in enumerate(call.positional):
        if not any(holder is chosen for chosen in holders):
            continue
        place, flows = (
            call.places.get(position),
            all_flows(frame.item(content, position) if holders[1:] else content),
        )
        if inputs_of(holder):  # A caller learns of a change only through fields.
            places.write_item(frame, place, holder, ir.FILLED, Value(flows))
        elif flows:
            places.write_back(frame, place, holder, Value(union(flows, all_flows(holder)), holder.types))


def hand(frame: Frame, call: Arguments, handing: Handing, content: Value) -> None:
    taker = call.at(handing.arg) or UNKNOWN
    method = members.member(frame, taker, handing.method, call.line) if taker.types else UNKNOWN
    if method.types:
        place = call.places.get(handing.arg)
        frame.call(method, Arguments(call.line, call.end_line, [content], receiver_place=place))
    else:
        frame.need(taker, handing.method)


def several(frame: Frame, content: Value, count: int) -> Value:
    """That many results, each a different piece of the content, and an error."""
    pieces = [replace(frame.item(content, position), types=content.types) for position in range(count)]
    return containers.sequence([UNKNOWN, *pieces], Form.TUPLE)


def with_an_error(content: Value, if_none: Checks) -> Value:
    return containers.sequence([Value(facts=({}, if_none)), content], Form.TUPLE)
