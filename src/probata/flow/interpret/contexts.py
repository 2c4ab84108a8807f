"""Chooses the summary that fits a call: it follows the arguments that hold input, and knows their types."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from probata.core import limits
from probata.flow.domain.bounds import widened
from probata.flow.domain.schema import SURELY_A_SCHEMA, Schema
from probata.flow.domain.summary import (
    ITS_MODE,
    ITS_TRUTH,
    ITS_TYPE,
    ITS_VALUE,
    NO_CONTEXT,
    Context,
    Input,
    Shape,
    Summary,
)
from probata.flow.domain.taint import Path
from probata.flow.domain.values import ANY, Instance, Type, Value, unlisted
from probata.flow.interpret.escapers import has_modes
from probata.flow.interpret.frame import Arguments, Frame
from probata.program.entities import ClassInfo, FunctionInfo, Symbol

_ONLY_TRUTH = {ITS_TRUTH}


def regardless_of_arguments(
    frame: Frame, function: FunctionInfo, receiver: Value | None, call: Arguments
) -> Summary | None:
    """The general summary, if the call passes no input and it has nothing to fill in. Most calls are so."""
    if function.code.captures:
        return None
    given = call.values() if receiver is None else [receiver, *call.values()]
    if any(value.flows or value.fields for value in given):
        return None
    summary = frame.lookup.summary(function)
    return summary if summary.is_self_contained else None


def fitting_summary(
    frame: Frame, function: FunctionInfo, inputs: list[Value], read: Callable[[Input], Value]
) -> tuple[Summary, Context]:
    given = _tracking(frame, function, inputs)
    shapes = _of_captures(frame, function, inputs) if function.code.captures else {}
    # Knowing an object's type can reveal a need for the type of one of its fields.
    for _ in range(limits.FIELD_DEPTH):
        if shapes:
            given = _with_shapes(frame, given, shapes)
        summary = frame.lookup.summary(function, given)
        if not summary.needs or (given.follows_labels and frame.lookup.summary(function).is_a_framework):
            break
        known = len(shapes)
        for source, needs in list(summary.needs.items()):
            if source[1] and frame.effort > limits.EFFORT and summary.is_a_framework:
                continue
            # With no input to follow, only what is plain to see is worth a summary of its own.
            value = (
                read(source)
                if given.tracked or given.leads
                else _in_plain_sight(inputs[source[0]], source[1])
            )
            if value is not None and source not in shapes:
                is_receiver = source == (0, ()) and function.takes_receiver
                if shape := _answer(frame, value, needs, summary, given, is_receiver=is_receiver):
                    is_exact = is_receiver and given.tracked and not given.guesses
                    if not is_exact and _is_a_framework(frame, function, shape):
                        shape = None if is_receiver else _coarse(shape, source, needs)
                    if shape and (shape[0] or given.tracked or not given.leads):
                        shapes[source] = shape
        if len(shapes) == known:
            break
    return summary, given


def _is_a_framework(frame: Frame, function: FunctionInfo, shape: Shape) -> bool:
    if not any(map(_is_own, shape[0])):
        return False
    return (general := frame.lookup.summary(function)).is_a_framework or not general.size


def _is_own(kind: Type) -> bool:
    return type(kind) is Instance and type(kind.of) is ClassInfo


def _coarse(shape: Shape, source: Input, needs: set[str]) -> Shape | None:
    """A framework hands its objects round in every combination, so each is taken for its widest class."""
    kinds = [kind for kind in shape[0] if not _is_own(kind)]
    for kind in shape[0] if not source[1] else ():
        if isinstance(kind, Instance) and isinstance(kind.of, ClassInfo):
            had = [need for need in needs if kind.of.definer(need)]
            widest = next(one for one in reversed(kind.of.lineage) if all(map(one.definer, had)))
            kinds.append(Instance(widest, or_subclass=True))
    return (tuple(sorted(set(kinds), key=repr)), shape[1]) if kinds else None


def _with_shapes(frame: Frame, given: Context, shapes: dict[Input, Shape]) -> Context:
    """There are only so many of the project's types, but a recursion can make up constants and names."""
    depth = 0
    if made_up := _open_ended(shapes.values()):
        depth = frame.context.depth + (not made_up <= _open_ended(frame.given.values()))
    if depth > limits.CONSTANT_DEPTH:
        widened("constant arguments")
        shapes, depth = {source: shape for source, shape in shapes.items() if not _open_ended([shape])}, 0
    return replace(given, shapes=tuple(shapes.items()), depth=depth)


def _open_ended(shapes: Iterable[Shape]) -> set[object]:
    return {it for types, consts in shapes for it in (*consts, *types) if type(it) in (str, int, Symbol)}


class _Part(NamedTuple):
    """Of an argument, where it holds input."""

    path: Path
    guesses: int
    """The fewest in it."""
    is_remote: bool


def _tracking(frame: Frame, function: FunctionInfo, inputs: list[Value]) -> Context:
    laden = {
        at: parts for at, one in enumerate(inputs) if (one.flows or one.fields) and (parts := _parts(one))
    }
    if not laden:
        return NO_CONTEXT
    if frame.follows_labels and frame.lookup.summary(function).is_a_framework:
        laden = _plainly_labelled(laden)
    tracked, leads, followed = list[Input](), list[int](), list[_Part]()
    for index, parts in laden.items():
        sure = _followed_in_full(frame, function, inputs[index], parts)
        tracked += [(index, part.path) for part in sure]
        followed += sure
        paths = [part.path for part in sure]
        if () not in paths and any(part.is_remote and part.path not in paths for part in parts):
            leads.append(index)
    _, guesses, is_remote = _as_one((), followed) if followed else ((), 0, False)
    given = Context(tuple(tracked), (), guesses, is_remote, tuple(leads))
    count = len({*[index for index, _ in tracked], *leads})
    is_many = count > limits.TRACKED_FIELDS or (count > 1 and frame.lookup.summary(function).is_a_framework)
    return _in_whole(given, function) if is_many and _is_wide(frame, function) else given


def _plainly_labelled(laden: dict[int, list[_Part]]) -> dict[int, list[_Part]]:
    """The arguments that are surely the labelled value itself. Objects would come in every combination."""
    plain = {at: parts for at, parts in laden.items() if not any(it.path or it.guesses for it in parts)}
    if len(plain) < len(laden):
        widened("call trees")
    return plain


def _is_wide(frame: Frame, function: FunctionInfo) -> bool:
    """Whether each summary of it could call for many more: its call tree is large, or not known yet."""
    return (general := frame.lookup.summary(function)).is_large or not general.size


def _in_whole(given: Context, function: FunctionInfo) -> Context:
    """One summary then serves every choice of several arguments, and of their fields."""
    every = range(function.takes_receiver, len(function.code.parameters))
    tracked = [source for source in given.tracked if source[0] not in every]
    leads = [index for index in given.leads if index not in every]
    if len(tracked) < len(given.tracked):
        tracked += [(index, ()) for index in every]
    elif len(leads) < len(given.leads):
        leads += every
    return replace(given, tracked=tuple(tracked), leads=tuple(leads))


def _followed_in_full(frame: Frame, function: FunctionInfo, value: Value, parts: list[_Part]) -> list[_Part]:
    """Text is followed anywhere. Objects are too, but not on and on through a whole framework."""
    parts = [part for part in parts if part.guesses < limits.GUESSES]
    is_own = any(map(_is_own, value.types))
    if is_own and frame.effort > limits.EFFORT and _is_wide(frame, function):
        widened("call trees")
        return []
    is_an_object = value.fields or is_own
    if is_an_object and any(part.guesses for part in parts) and _is_wide(frame, function):
        widened("call trees")
        parts = [part for part in parts if not part.guesses]
    if len(parts) <= limits.TRACKED_FIELDS:
        return parts
    if value.types and frame.lookup.summary(function).is_a_framework:
        widened("call trees")
        return []
    return [_as_one((), parts)]


def _parts(value: Value, path: Path = ()) -> list[_Part]:
    inner: list[_Part] = []
    for key, field in value.fields.items() if value.fields else ():
        if field.flows or field.fields:
            inner += _parts(field, (*path, key))
    own = [
        _Part(path, flow.guesses, flow.is_remote)
        for flow in value.flows
        if flow.is_remote or flow.guesses < limits.GUESSES
    ]
    # An object's fields are told apart, since most of them hold nothing.
    is_object = not own and value.form is None and len(path) < 2 and ANY not in (value.fields or ())
    if is_object and (not path or len(inner) == 1):
        return sorted(inner, key=repr) if len(inner) > 1 else inner
    return [_as_one(path, own + inner)] if own or inner else []


def _as_one(path: Path, parts: list[_Part]) -> _Part:
    if len(parts) == 1 and parts[0].path == path:
        return parts[0]
    return _Part(path, min(part.guesses for part in parts), any(part.is_remote for part in parts))


def settled_captures(function: FunctionInfo) -> dict[str, FunctionInfo]:
    """Those whose types a closure takes from their maker, and not from each call.

    A module that is one large function has hundreds, and no two calls would see them all alike.
    """
    return function.makers if len(function.code.captures) > limits.CAPTURES else {}


def _of_captures(frame: Frame, function: FunctionInfo, inputs: list[Value]) -> dict[Input, Shape]:
    shapes: dict[Input, Shape] = {}
    settled = settled_captures(function)
    for index, name in enumerate(function.code.captures, len(function.code.parameters)):
        if name in settled:
            continue
        captured = inputs[index]
        texts = captured.consts if all(isinstance(const, str) for const in captured.consts) else ()
        if captured.types or texts:
            shapes[index, ()] = (captured.types, texts)
        else:
            frame.need(captured, ITS_TYPE)
    return shapes


def _in_plain_sight(value: Value, path: Path) -> Value | None:
    for key in path:
        if not value.fields or key not in value.fields:
            return unlisted(value, key) if value.home and not value.types and len(path) == 1 else None
        value = value.fields[key]
    return value


def _answer(
    frame: Frame, value: Value, needs: set[str], summary: Summary, given: Context, *, is_receiver: bool
) -> Shape | None:
    """The value's shape, if that meets a need. If only a caller can know it, the needs go up to it."""
    if ITS_MODE in needs:
        if value.firm and len(value.consts) == 1 and has_modes(summary.result):
            return (), value.consts
        needs = needs if has_modes(summary.result) else needs - {ITS_MODE}
        if not needs:
            return None
    if value.consts == SURELY_A_SCHEMA:
        return value.types, value.consts
    if value.closed and ITS_TYPE in needs and (schemas := _as_a_schema(value)):
        return (schemas,), SURELY_A_SCHEMA
    for kind in value.types:
        if _tells(frame, kind, needs, given, is_receiver=is_receiver):
            return value.types, ()
    if len(value.consts) == 1:
        is_flag = ITS_TRUTH in needs and value.firm and isinstance(value.consts[0], bool)
        return (
            ((), value.consts)
            if ITS_VALUE in needs or (is_flag and _has_stakes(summary) and not summary.is_a_framework)
            else None
        )
    if (
        (value.home or value.flows)
        and len(frame.summary.needs) < limits.NEEDS
        and (given.tracked or not value.types)
    ):
        for need in needs if given.tracked and _has_stakes(summary) else needs - _ONLY_TRUTH:
            frame.need(value, need)
    return None


def _as_a_schema(record: Value) -> Schema | None:
    """An object that holds nothing but schemas."""
    fields = record.fields or {}
    if not fields or record.form or any(one.consts != SURELY_A_SCHEMA for one in fields.values()):
        return None
    options = {key: [kind for kind in one.types if type(kind) is Schema] for key, one in fields.items()}
    return Schema().with_fields(
        {key: reduce(Schema.either, kinds) for key, kinds in options.items() if kinds}
    )


def _tells(frame: Frame, kind: Type, needs: set[str], given: Context, *, is_receiver: bool) -> bool:
    if not isinstance(kind, Instance):
        return needs != _ONLY_TRUTH
    if is_receiver and (kind.or_subclass or not given.tracked):
        return False
    if ITS_TYPE in needs or ITS_VALUE in needs:
        return True
    if (
        isinstance(kind.of, ClassInfo)
        and (given.tracked or not kind.or_subclass)
        and any(map(kind.of.definer, needs))
    ):
        return True
    libraries = frame.libraries
    owners = kind.of.library_lineage if isinstance(kind.of, ClassInfo) else [kind.of]
    tables = (libraries.calls, libraries.attributes)
    return any(
        f"{base}.{need}" in table
        for owner in owners
        for base in libraries.lineage(owner)
        for need in needs
        for table in tables
    )


def _has_stakes(summary: Summary) -> bool:
    """Whether it matters which of a function's branches is taken."""
    return bool(summary.hits) or any(flow.marks for flow in summary.result.flows)
