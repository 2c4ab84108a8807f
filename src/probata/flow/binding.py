"""Matches a call's arguments to a function's inputs."""

from probata.core import ir
from probata.core.ir import Form, Spread
from probata.flow import containers
from probata.flow.entities import FunctionInfo
from probata.flow.frame import Arguments, Frame
from probata.flow.taint import Key
from probata.flow.values import ANY, NOTHING, UNKNOWN, Value, constant, join

Binding = tuple[list[Value], list[ir.Expr | None]]
"""For each parameter, then each captured variable: its value, and the caller's place that holds it."""


def bind(
    frame: Frame, function: FunctionInfo, callee: Value, receiver: Value | None, given: Arguments
) -> Binding:
    positional = given.positional if receiver is None else [receiver, *given.positional]
    shift = len(positional) - len(given.positional)
    parameters = function.code.parameters
    values: list[Value] = []
    places: list[ir.Expr | None] = []
    for position, parameter in enumerate(parameters):
        place = None
        if parameter.gathers:
            is_positional = parameter.gathers is Spread.ELEMENTS
            value = (
                _rest(positional, position, given.spread)
                if is_positional
                else _other_keywords(parameters, given)
            )
        elif position < len(positional) and not parameter.keyword_only:
            value = positional[position]
            place = given.places.get(position - shift) if position >= shift else given.receiver_place
        elif parameter.name in given.keywords:
            value, place = given.keywords[parameter.name], given.places.get(parameter.name)
        else:
            value = _unnamed(frame, function, parameter, position - len(positional), given)
        values.append(value)
        places.append(place)
    if not function.code.captures:
        return values, places

    # A closure sees its variables as they are when it is called, which is known where they are in scope.
    in_scope = function.parent in (frame.function, frame.function.parent) and not (
        callee.flows or callee.home
    )
    in_scope = in_scope and (function in frame.closures or function.parent is not frame.function)
    in_scope = in_scope and function.is_callable
    for name in function.code.captures:
        current = frame.state.variables.get(name) if in_scope else None
        values.append(current or frame.item(callee, name))
        places.append(ir.Name(name, given.line) if current else None)
    return values, places


def _rest(positional: list[Value], start: int, spread: Value | None) -> Value:
    listed = positional[start:]
    if spread is None:
        return containers.sequence(listed, Form.TUPLE)
    if len(positional) == start:
        return spread
    return containers.extended(containers.sequence(listed, Form.TUPLE), spread, containers.item(spread, ANY))


def _other_keywords(parameters: tuple[ir.Parameter, ...], given: Arguments) -> Value:
    named = {parameter.name for parameter in parameters if not parameter.gathers}
    entries: dict[Key, Value] = {key: value for key, value in given.keywords.items() if key not in named}
    if given.spread_keywords is None:
        return containers.mapping(entries)
    return containers.updated(given.spread_keywords, containers.mapping(entries))


def _unnamed(
    frame: Frame, function: FunctionInfo, parameter: ir.Parameter, offset: int, given: Arguments
) -> Value:
    """A parameter that only a spread, or its default, can supply."""
    value = NOTHING
    if given.spread is not None and not parameter.keyword_only:
        value = frame.item(given.spread, offset)
    if given.spread_keywords is not None:
        by_name = frame.item(given.spread_keywords, parameter.name)
        # A wrapper's first arguments, the instance and the request, come by position and keep their types.
        is_known = parameter.name in frame.libraries.parameters or not (by_name.flows or by_name.types)
        if not (is_known and value.home and offset <= 1):
            value = join(value, by_name)
    if parameter.default is None:
        return UNKNOWN if value is NOTHING else value
    if isinstance(parameter.default, ir.Const):
        return join(value, constant(parameter.default.value))
    return join(value, frame.analysis.outside_functions(function.module, parameter.default))
