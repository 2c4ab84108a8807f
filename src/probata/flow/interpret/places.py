"""Writes a changed value back to where it came from, and tells apart the entries that a key chooses."""

from msgspec.structs import replace

from probata.catalog.index import ANY_TYPE
from probata.core import ir, limits
from probata.flow.domain import containers, guards
from probata.flow.domain.summary import Write
from probata.flow.domain.taint import WILDCARD, Cell, Flow, Key, Path, Source
from probata.flow.domain.values import (
    ANY,
    KEYS,
    UNKNOWN,
    Instance,
    Value,
    has_flows,
    inputs_of,
    join,
    map_flows,
    texts_of,
)
from probata.flow.interpret import names
from probata.flow.interpret.frame import Arguments, Frame
from probata.program.entities import ClassInfo, Namespace, Variable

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
        return guards.checked(replace(flow, path=path), frame.state.checks)

    return map_flows(result, narrowed) if texts else result


def _is_unknown(key: Key) -> bool:
    """It names only the line that read it."""
    return isinstance(key, str) and key.startswith(ANY) and key[len(ANY) :].isdecimal()


def key_at(index: ir.Index, key: Value) -> Key:
    """Two uses of one variable as a key mean the same item."""
    unknown = index.key.name if isinstance(index.key, ir.Name) else f"@{index.line}"
    return key_named(key, WILDCARD + unknown)


def write_item(
    frame: Frame, place: ir.Expr | None, base: Value, key: Key, value: Value, named_by: Value = UNKNOWN
) -> None:
    share(frame, base, key, value)
    write_back(
        frame,
        place,
        base,
        replace(containers.with_item(base, key, value, named_by), facts=None, filled=base.form is not None),
    )


def change(frame: Frame, place: ir.Expr | None, old: Value, new: Value, added: Value) -> None:
    """A container has gained elements."""
    share(frame, old, ANY, added)
    write_back(frame, place, old, replace(new, facts=None))


def write_back(frame: Frame, place: ir.Expr | None, old: Value, new: Value) -> None:
    if type(place) is ir.Call:
        place = place.callee if place.may_read else _as_index(frame, place)
    if type(place) is ir.Name:
        variables = frame.state.variables
        aliases = [name for name, value in variables.items() if value is old] if _has_identity(old) else []
        frame.set_variable(place.name, new)
        for name in aliases:
            if name != place.name:
                frame.set_variable(name, new)
        for index, path in inputs_of(old):
            if path and has_flows(new):
                _write_into_input(frame, index, path, new)
    elif (type(place) is ir.Field or type(place) is ir.Index) and _is_place(place.base):
        base = frame.evaluate(place.base)
        key = place.name if isinstance(place, ir.Field) else key_at(place, frame.evaluate(place.key))
        write_item(frame, place.base, base, key, new)


def _as_index(frame: Frame, call: ir.Call) -> ir.Index | None:
    """`table.setdefault(key, [])` names the same place as `table[key]`."""
    if isinstance(call.callee, ir.Field) and call.arguments:
        rows = frame.libraries.calls.get(f"{ANY_TYPE}.{call.callee.name}", ())
        if any(row.op == "set-default" for row in rows):
            return ir.Index(call.callee.base, call.arguments[0].value, call.line)
    return None


def _has_identity(value: Value) -> bool:
    return bool(value.fields is not None or value.types or value.flows or value.home)


def _is_place(expr: ir.Expr) -> bool:
    while type(expr) is ir.Field or type(expr) is ir.Index or (type(expr) is ir.Call and expr.may_read):
        expr = expr.callee if isinstance(expr, ir.Call) else expr.base
    return isinstance(expr, ir.Name)


def _write_into_input(frame: Frame, index: int, path: Path, value: Value) -> None:
    """A variable that held a field of an input was changed, so the input was too."""

    def written(base: Value, rest: Path) -> Value:
        old = frame.item(base, rest[0])
        return containers.with_item(base, rest[0], written(old, rest[1:]) if rest[1:] else join(old, value))

    name = frame.inputs[index]
    current = frame.state.variables[name]
    if current.home == (index, ()):
        frame.set_variable(name, written(current, path))


def share(frame: Frame, base: Value, key: Key, value: Value) -> None:
    """Records a write that functions which this one never calls could read."""
    if not (base.home or base.types) or not (value.flows or value.fields):
        return
    if value.fields and KEYS in value.fields and base.home and isinstance(base.home[0], Cell):
        # Readers could not tell a shared table's keys from the values that they look up in it.
        value = replace(value, fields={name: inner for name, inner in value.fields.items() if name != KEYS})
    if base.home and isinstance(cell := base.home[0], Cell):
        _leave(frame, cell, (*base.home[1], key), value)
    for kind in base.types if has_flows(value) else ():
        if isinstance(kind, Instance) and isinstance(kind.of, ClassInfo):
            if frame.lookup.is_transient(kind.of):
                continue
            own = map_flows(value, lambda flow: flow if isinstance(flow.root, Source) else None)
            _leave(frame, Cell(kind.of), (key,), own)
        elif isinstance(kind, ClassInfo):
            _leave(frame, Cell(f"{kind.definer(str(key)) or kind!r}.{key}"), (), value)
        elif isinstance(kind, Namespace) and isinstance(
            meaning := frame.program.member(kind, str(key)), Variable
        ):
            _leave(frame, names.cell_of(meaning), (), value)


def _leave(frame: Frame, cell: Cell, path: Path, value: Value) -> None:
    """Keeps named fields apart, so that input in one of them does not pass for the whole."""
    flows, named = containers.taken_apart(value)
    if len(path) < limits.SHARED_DEPTH:
        for key, inner in named.items():
            _leave(frame, cell, (*path, key), inner)
    elif value.form:
        flows = containers.pooled(value)
    if flows:
        frame.hit(Write(cell, path), flows)


def write_global(frame: Frame, name: str, value: Value) -> None:
    frame.set_variable(name, value)
    _leave(frame, names.cell_of(Variable(frame.module, name)), (), value)
