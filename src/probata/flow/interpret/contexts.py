"""Chooses the summary that fits a call: it follows the arguments that hold input, and knows their types."""

from collections.abc import Callable

from probata.core import limits
from probata.flow.domain.bounds import widened
from probata.flow.domain.summary import (
    ITS_MODE,
    ITS_TRUTH,
    ITS_TYPE,
    ITS_VALUE,
    NO_CONTEXT,
    Context,
    Exposure,
    Input,
    Shape,
    Summary,
)
from probata.flow.domain.taint import Path
from probata.flow.domain.values import ANY, UNKNOWN, Instance, Type, Value, unlisted
from probata.flow.interpret.escapers import has_modes
from probata.flow.interpret.frame import Arguments, Frame
from probata.program.entities import ClassInfo, FunctionInfo

_ONLY_TRUTH = {ITS_TRUTH}


def regardless_of_arguments(
    frame: Frame, function: FunctionInfo, receiver: Value | None, call: Arguments
) -> Summary | None:
    """The general summary, if the call passes no input and it has nothing to fill in. Most calls are so."""
    if function.code.captures:
        return None
    given = call.values() if receiver is None else [receiver, *call.values()]
    laden = [value for value in given if value.flows or value.fields]
    if not frame.tracked and not any(map(_holds_input, laden)) and frame.analysis.passes_over(function):
        return Summary(size=function.code.end_line - function.code.line)
    if laden:
        return None
    summary = frame.analysis.summary(function)
    return summary if summary.is_self_contained else None


def _holds_input(value: Value) -> bool:
    for flow in value.flows:
        if flow.guesses < limits.GUESSES:
            return True
    return any(map(_holds_input, value.fields.values())) if value.fields else False


def fitting_summary(
    frame: Frame, function: FunctionInfo, inputs: list[Value], read: Callable[[Input], Value]
) -> tuple[Summary, Context]:
    given = _tracking(frame, function, inputs)
    shapes = _of_captures(frame, function, inputs) if function.code.captures else {}
    # Knowing an object's type can reveal a need for the type of one of its fields.
    for _ in range(limits.FIELD_DEPTH):
        if shapes:
            given = Context(given.tracked, tuple(shapes.items()), given.guesses)
        summary = frame.analysis.summary(function, given)
        if not summary.needs:
            break
        known = len(shapes)
        for source, needs in list(summary.needs.items()):
            # With no input to follow, only what is plain to see is worth a summary of its own.
            value = read(source) if given.tracked else _in_plain_sight(inputs[source[0]], source[1])
            if value is not None and source not in shapes:
                is_receiver = source == (0, ()) and function.takes_receiver
                if shape := _answer(frame, value, needs, summary, given, is_receiver=is_receiver):
                    shapes[source] = shape
        if len(shapes) == known:
            break
    return summary, given


def _tracking(frame: Frame, function: FunctionInfo, inputs: list[Value]) -> Context:
    if frame.program.is_costly(frame.function):
        widened("effort")
        inputs = [UNKNOWN if value.types else value for value in inputs]
    carrying = [
        (index, path, guesses)
        for index, value in enumerate(inputs)
        if value.flows or value.fields
        for path, guesses in _carrying(value, ())
    ]
    if not carrying:
        return NO_CONTEXT
    guesses = min([guesses for _, _, guesses in carrying])
    # Doubtful input is followed freely into helpers, but not on and on through a whole framework.
    if guesses and (general := frame.analysis.summary(function)).size > frame.analysis.large_call_tree:
        guesses += 1 if general.exposure is Exposure.EVEN_IF_LOCAL else 2
    if guesses >= limits.GUESSES:
        widened("guesses")
        return NO_CONTEXT
    return Context(tuple([(index, path) for index, path, _ in carrying]), (), guesses)


def _carrying(value: Value, path: Path) -> list[tuple[Path, int]]:
    """The parts of an argument that hold input worth following, each with the fewest guesses in it."""
    inner: list[tuple[Path, int]] = []
    for key, field in value.fields.items() if value.fields else ():
        if field.flows or field.fields:
            inner += _carrying(field, (*path, key))
    own = [flow.guesses for flow in value.flows if flow.guesses < limits.GUESSES] if value.flows else []
    if not (own or inner):
        return inner
    # An object's fields are told apart, since most of them hold nothing.
    is_object = not own and value.form is None and len(path) < 2 and ANY not in (value.fields or ())
    if is_object and len(inner) <= limits.TRACKED_FIELDS:
        return sorted(inner, key=repr)
    return [(path, min([*own, *(guesses for _, guesses in inner)]))]


def _of_captures(frame: Frame, function: FunctionInfo, inputs: list[Value]) -> dict[Input, Shape]:
    shapes: dict[Input, Shape] = {}
    for index in range(len(function.code.parameters), len(inputs)):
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
    for kind in value.types:
        if _tells(frame, kind, needs, given, is_receiver=is_receiver):
            return value.types, ()
    if len(value.consts) == 1:
        is_flag = ITS_TRUTH in needs and value.firm and isinstance(value.consts[0], bool)
        return ((), value.consts) if ITS_VALUE in needs or (is_flag and _has_stakes(summary)) else None
    if (
        (value.home or value.flows)
        and len(frame.summary.needs) < limits.NEEDS
        and (given.tracked or not value.types)
    ):
        for need in needs if given.tracked and _has_stakes(summary) else needs - _ONLY_TRUTH:
            frame.need(value, need)
    return None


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
