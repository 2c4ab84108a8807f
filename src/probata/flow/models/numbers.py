"""What arithmetic, comparisons and the libraries' numeric functions say of a value that bears a label.

A floor or a ceiling is always of the input itself. Sums and products keep its part, so a bound on one is a
bound on each of its terms, and a term that is subtracted is marked so.
"""

from collections.abc import Iterable, Sequence

from probata.catalog.index import ANY_TYPE
from probata.catalog.names import lexicon
from probata.core import ir
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.flow.domain import guards
from probata.flow.domain.taint import Flow, clears_everything
from probata.flow.domain.union import union
from probata.flow.domain.values import Checks, Value, all_flows, map_flows, tainted
from probata.flow.interpret.frame import Arguments, Frame
from probata.program.entities import Symbol, symbol_in

FLOOR, CEILING = MarkKind.FLOOR, MarkKind.CEILING
BOUNDED = say("the number is held to a bound")
NUMERIC = say("it is turned into a number")
_OPPOSITE = {FLOOR: CEILING, CEILING: FLOOR}


def is_negated(flow: Flow) -> bool:
    return sum(mark.kind is MarkKind.NEGATED for mark in flow.marks) % 2 == 1


def is_numeric(flow: Flow) -> bool:
    return any(mark.kind is MarkKind.NARROWED for mark in flow.marks)


def bound_on(flow: Flow, side: MarkKind) -> Mark | None:
    """On the value as it now is."""
    return next((mark for mark in flow.marks if mark.kind is _of_the_input(flow, side)), None)


def _of_the_input(flow: Flow, side: MarkKind) -> MarkKind:
    return _OPPOSITE[side] if is_negated(flow) else side


def _bound(frame: Frame, flow: Flow, side: MarkKind, line: int) -> Mark:
    return frame.mark(_of_the_input(flow, side), line, BOUNDED)


def both_bounds(frame: Frame, line: int) -> tuple[Mark, ...]:
    """Of a value that must be one that the program chose."""
    return tuple([frame.mark(side, line, BOUNDED) for side in _OPPOSITE if frame.follows_labels])


def _limits(limit: Value, side: MarkKind) -> bool:
    """One that the client chose is none, unless it is bounded itself. A floor is there to keep the sign."""
    if side is FLOOR and any(isinstance(const, int | float) and const < -1 for const in limit.consts):
        return False
    return all(flow.guesses or clears_everything(flow.marks) or bound_on(flow, side) for flow in limit.flows)


def ordered(frame: Frame, smaller: Value, larger: Value, line: int) -> Checks:
    return guards.gather(
        (flow, _bound(frame, flow, side, line))
        for subject, limit, side in ((smaller, larger, CEILING), (larger, smaller, FLOOR))
        if _limits(limit, side)
        for flow in subject.flows
    )


def computed(frame: Frame, values: Sequence[Value], line: int) -> Value:
    """A number that grows with each of these."""
    mark = frame.mark(MarkKind.NARROWED, line, NUMERIC)
    flows = (flow.copied() for value in values for flow in all_flows(value))
    return tainted(union((), [flow if is_numeric(flow) else flow.marked(mark) for flow in flows]))


def difference(frame: Frame, operands: Sequence[Value], line: int) -> Value:
    """With one operand, its negation."""
    mark, kept = frame.mark(MarkKind.NEGATED, line, NUMERIC), min(1, len(operands) - 1)
    taken = [map_flows(operand, lambda flow: flow.marked(mark)) for operand in operands[kept:]]
    return computed(frame, [*operands[:kept], *taken], line)


def clamped(frame: Frame, value: Value, sides: Iterable[MarkKind], line: int) -> Value:
    for side in sides:
        value = tainted(
            tuple([flow.derived(side).marked(_bound(frame, flow, side, line)) for flow in all_flows(value)])
        )
    return value


def library_names(frame: Frame, callee: ir.Expr, subject: Value) -> list[str]:
    """What the lexicon may call it. `subject` is the callee's value, or for a method its receiver's."""
    symbols = [kind.name for kind in subject.types if isinstance(kind, Symbol)]
    if not isinstance(callee, ir.Field):
        return symbols
    members = [symbol_in(frame.libraries, symbol, callee.name).name for symbol in symbols]
    return members or [f"{ANY_TYPE}.{callee.name}"]


def called(frame: Frame, names: Sequence[str], call: Arguments, receiver: Value, result: Value) -> Value:
    """The result of a library's call, given what it is for attackers' input."""
    functions, line = lexicon().numbers.functions, call.line
    does = next((functions[name] for name in names if name in functions), None)
    if does is None:
        # As in `args.get("size", type=int)`.
        given = (
            kind.name for one in call.keywords.values() for kind in one.types if isinstance(kind, Symbol)
        )
        if result.flows and any(functions.get(name) == "converts" for name in given):
            return computed(frame, [map_flows(result, lambda flow: flow.unmarked(MarkKind.SAFE))], line)
        return result
    operands = call.positional or [receiver]
    if does in ("least", "greatest"):
        if len(operands) < 2:  # It picks an element.
            return result
        side = CEILING if does == "least" else FLOOR
        value = computed(frame, operands, line)
        if any(_limits(operand, side) for operand in operands):
            value = clamped(frame, value, [side], line)
    else:
        value = computed(frame, operands[:1], line)
        value = clamped(frame, value, [FLOOR], line) if does == "magnitude" else value
    return Value(value.flows, result.types) if value.flows else result
