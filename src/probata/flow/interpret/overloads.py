"""Chooses among the methods of one name by a call's arguments, as a compiler does."""

from probata.core import ir
from probata.flow.domain.values import (
    Instance,
    Type,
    Value,
    texts_of,
)
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import declared
from probata.program.entities import ClassInfo, FunctionInfo


def fitting(
    frame: Frame, function: FunctionInfo, call: Arguments, *, has_receiver: bool
) -> list[FunctionInfo]:
    """Those that the call may mean. With none, it means a method of a base outside the project."""
    if (
        function.owner is None
        or call.spread
        or (call.keywords and _takes(function, len(call.positional), call))
    ):
        return [function]
    given = call.positional
    candidates = function.owner.overloads(function)
    if not has_receiver and function.is_constructor:
        given = given[1:]
    elif not has_receiver:
        candidates = [candidate for candidate in candidates if not candidate.takes_receiver] or candidates
    found = [candidate for candidate in candidates if _takes(candidate, len(given), call)]
    if call.keywords:
        return found or [function]
    if len(found) < 2:
        return found
    fits = {candidate: _fit(frame, candidate, given) for candidate in found}
    best = max(fits.values())
    return [candidate for candidate in found if fits[candidate] == best]


def _takes(function: FunctionInfo, positions: int, call: Arguments) -> bool:
    parameters = function.code.parameters[function.takes_receiver :]
    if positions == len(parameters):
        return not call.keywords
    rest = parameters[positions:]
    return (
        (positions < len(parameters) or any(one.gathers for one in parameters[-1:]))
        and call.keywords.keys() <= {one.name for one in rest}
        and all(one.gathers or one.is_optional or one.name in call.keywords for one in rest)
    )


def _fit(frame: Frame, function: FunctionInfo, given: list[Value]) -> tuple[int, bool]:
    parameters = function.code.parameters[function.takes_receiver :]
    agreement = sum(_agreement(frame, function, *pair) for pair in zip(parameters, given, strict=False))
    return agreement, not any(parameter.gathers for parameter in parameters)


def _agreement(frame: Frame, function: FunctionInfo, parameter: ir.Parameter, value: Value) -> int:
    """1 if the value is known to be of the declared type, -1 if it seems not to be, or else 0."""
    if parameter.declared is None:
        return 0
    if texts_of(value) or value.form or (len(value.text) > 1 and not value.types and not value.consts):
        return -1
    objects = [kind for kind in value.types if isinstance(kind, Instance)]
    annotation = frame.lookup.outside_functions(function.module, parameter.declared)
    wanted = [
        kind.of for kind in declared.instances(frame.libraries, annotation) if isinstance(kind, Instance)
    ]
    if not objects or not wanted:
        return 0
    return 1 if any(wanted[0] in _ancestry(frame, kind) for kind in objects) else -1


def _ancestry(frame: Frame, kind: Type) -> list[ClassInfo | str]:
    own = kind.of.lineage if isinstance(kind, Instance) and isinstance(kind.of, ClassInfo) else []
    return [*own, *(base for name in declared.library_names(kind) for base in frame.libraries.lineage(name))]
