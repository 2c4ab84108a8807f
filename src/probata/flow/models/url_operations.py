"""A builder of addresses, which stands for the text of the address that it would build."""

from collections.abc import Callable

from msgspec.structs import replace

from probata.core import ir
from probata.flow.domain.values import Value, all_flows, constant
from probata.flow.interpret import places, strings
from probata.flow.interpret.frame import Arguments, Frame


def rehost(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """What it held before now follows the host."""
    builder, host = operands[0], operands[-1]
    return _become(frame, builder, [constant("//"), host, constant("/"), Value(builder.flows)], call)


def extend_url(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """A path, a query or a port, none of which can change the host."""
    builder, *given = operands
    added = [Value(flows) for value in given if (flows := all_flows(value))]
    if "{" in builder.text.partition("//")[2].partition("/")[0]:  # These may fill a variable in the host.
        return (
            _become(frame, builder, [constant("//"), *added, constant("/"), builder], call)
            if added
            else builder
        )
    return _become(frame, builder, [builder, constant("/?"), *added], call) if added else builder


def _become(frame: Frame, builder: Value, parts: list[Value], call: Arguments) -> Value:
    texts = [replace(part, types=()) for part in parts]
    built = replace(strings.concat(frame, texts, call.line), types=builder.types)
    place = call.receiver_place
    while isinstance(place, ir.Call) and isinstance(place.callee, ir.Field):
        place = place.callee.base
    if (
        isinstance(place, ir.Name)
        and (held := frame.state.variables.get(place.name))
        and held.types == builder.types
    ):
        places.write_back(frame, place, held, built)
    return built


OPERATIONS: dict[str, Callable[[Frame, list[Value], Arguments], Value | None]] = {
    "rehost": rehost,
    "extend-url": extend_url,
}
