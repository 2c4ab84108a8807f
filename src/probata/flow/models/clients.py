"""A client that refuses to connect to internal addresses, and the requests that it sends."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.catalog.models import Expected, Guard
from probata.core import ir
from probata.core.marks import Mark, MarkKind
from probata.core.traversal import walk
from probata.flow.domain import guards
from probata.flow.domain.summary import ITS_TYPE, Context, Sink, Write
from probata.flow.domain.taint import WHOLE
from probata.flow.domain.values import Bound, Value
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import declared
from probata.flow.models.bindings import bindings_of
from probata.program.entities import FunctionInfo

REFUSES_INTERNAL, TESTS_ADDRESS = TESTS = ("refuses-internal", "tests-address")
_INTERNAL = {"loopback", "private", "link-local", "unspecified"}


def screens(frame: Frame, hook: Value, place: ir.Expr | None, expected: Expected) -> bool:
    """Whether a function that is given each address to connect to is as expected."""
    frame.need(hook, ITS_TYPE)
    kinds = [kind.function if isinstance(kind, Bound) else kind for kind in hook.types]
    functions = [kind for kind in kinds if isinstance(kind, FunctionInfo)]
    if REFUSES_INTERNAL in expected:
        may_be_unset = isinstance(place, ir.Name) and len(bindings_of(frame.function, place.name)) > 1
        is_known = bool(functions) and functions == kinds and not may_be_unset
        return is_known and all(_refuses_internal(frame, function) for function in functions)
    held = (kind for value in (hook, *(hook.fields or {}).values()) for kind in value.types)
    names = {
        base
        for kind in held
        for name in declared.library_names(kind)
        for base in frame.libraries.lineage(name)
    }
    return not names.isdisjoint(expected) or any(_tests_an_address(frame, one) for one in functions)


def _refuses_internal(frame: Frame, function: FunctionInfo) -> bool:
    """Wherever it returns no error, one of its arguments has been found in none of the internal ranges."""
    inputs = tuple([(index, ()) for index in range(function.takes_receiver, len(function.code.parameters))])
    summary = frame.lookup.summary(function, Context(inputs, is_remote=True))
    passed = guards.both(summary.validates, summary.facts[1] if summary.facts else {})
    return any(set(_ranges(passed.get((index, (), WHOLE), ()))) >= _INTERNAL for index, _ in inputs)


def _ranges(marks: tuple[Mark, ...]) -> Iterator[str]:
    return (name for mark in marks if mark.kind is MarkKind.OUTSIDE for name in mark.detail)


def _tests_an_address(frame: Frame, function: FunctionInfo) -> bool:
    rows = frame.libraries.calls.items()
    tests = {
        name.rpartition(".")[2]
        for name, own in rows
        if any(row.guard and row.guard.mark is MarkKind.OUTSIDE for row in own)
    }
    reached = [function]
    for one in reached:
        if not tests.isdisjoint(one.code.methods):
            return True
        reached += [callee for callee in frame.lookup.summary(one).callees if callee not in reached]
    return False


def cover(frame: Frame, call: Arguments, model: Guard, mark: Mark) -> None:
    """Marks what has reached a sink in this call, or in the one that made the request that it sends."""
    lines = {call.line}
    if request := _variable_of(call.places.get(model.arg)):
        made = bindings_of(frame.function, request)
        # One of several results is taken from a variable that holds them all.
        held = (node.name for one in made for node in walk(one.value) if isinstance(node, ir.Name))
        made += [one for name in held if not name.isidentifier() for one in bindings_of(frame.function, name)]
        lines.update(node.line for one in made for node in walk(one.value) if isinstance(node, ir.Call))
        if _times_handed_on(frame.function, request) > 1:
            mark = replace(mark, kind=MarkKind.CONDITIONAL)  # Another client may send it too.

    def is_covered(at: Sink | Write) -> bool:
        return (
            isinstance(at, Sink)
            and at.function is frame.function
            and at.line in lines
            and at.rule in mark.detail
        )

    hits = frame.summary.hits
    for at in filter(is_covered, hits):
        hits[at] = tuple([flow.marked(mark) for flow in hits[at]])


def _variable_of(place: ir.Expr | None) -> str | None:
    """`request`, also in `request.WithContext(ctx)`."""
    while isinstance(place, ir.Call) and isinstance(place.callee, ir.Field):
        place = place.callee.base
    return place.name if isinstance(place, ir.Name) else None


def _times_handed_on(function: FunctionInfo, name: str) -> int:
    given: list[ir.Expr] = []
    for node in walk(function.code.body):
        if isinstance(node, ir.Call):
            given += (argument.value for argument in node.arguments)
        elif isinstance(node, ir.Container):
            given += (item.value for item in node.items)
        elif isinstance(node, ir.Return) or (isinstance(node, ir.Assign) and isinstance(node.value, ir.Name)):
            given.append(node.value)
    return sum(_variable_of(one) == name for one in given)
