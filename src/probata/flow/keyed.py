"""Tells apart what a helper reads by a key that it is given, so that one entry is not taken for another."""

from msgspec.structs import replace

from probata.flow import checks, containers
from probata.flow.frame import Arguments, Frame
from probata.flow.taint import WILDCARD, Flow, Key, Source
from probata.flow.values import ANY, Value, inputs_of, map_flows, texts_of

_ARGUMENT = WILDCARD + "#"
"""Starts a key that is one of the function's inputs, whose number follows."""


def key_named(key: Value, unknown: str) -> Key:
    """If only a caller knows the key, the name says which input it is."""
    if key.home and not key.home[1] and isinstance(index := key.home[0], int):
        unknown = f"{_ARGUMENT}{index}"
    return containers.key_of(key, unknown)


def as_given(key: Key, inputs: list[Value], line: int) -> Key:
    """A key in a callee's summary, in the terms of the call that passes these inputs."""
    if not isinstance(key, str) or not key.startswith(_ARGUMENT):
        return key
    index, unknown = int(key.removeprefix(_ARGUMENT)), f"{WILDCARD}@{line}"
    return key_named(inputs[index], unknown) if index < len(inputs) else unknown


def source_key(call: Arguments, position: int) -> Key:
    """Empty if the call reads the whole source."""
    key = call.at(position)
    return "" if key is None else containers.key_of(key, f"{ANY}{call.line}" if inputs_of(key) else "")


def by_arguments(frame: Frame, result: Value, call: Arguments) -> Value:
    """What was read at an unknown key is taken to depend on the constant texts in the call."""
    if not (result.flows or result.fields):
        return result
    texts = "".join([f":{text}" for value in call.positional for text in texts_of(value)])

    def narrowed(flow: Flow) -> Flow:
        if not isinstance(flow.root, Source) or not any(map(_is_unknown, flow.path)):
            return flow
        path = tuple([f"{key}{texts}" if _is_unknown(key) else key for key in flow.path])
        return checks.checked(replace(flow, path=path), frame.state.checks)

    return map_flows(result, narrowed) if texts else result


def _is_unknown(key: Key) -> bool:
    """It names only the line that read it."""
    return isinstance(key, str) and key.startswith(ANY) and key[len(ANY) :].isdecimal()
