"""Splits the state at a condition, with what each outcome says of the values tested."""

import operator
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from probata.catalog.index import ANY_TYPE
from probata.core import ir, limits
from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.core.traversal import walk
from probata.flow.domain import containers, guards
from probata.flow.domain.state import State, either_value, merge_all
from probata.flow.domain.summary import ITS_MODE, ITS_TRUTH
from probata.flow.domain.values import ANY, EACH, UNKNOWN, Checks, Value, all_flows, constant, texts_of
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import numbers
from probata.flow.models.guard_operations import POSITION, is_live, membership, not_a_parent, same_input

CONNECTIVES = frozenset(("and", "or", "not"))
_COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda needle, text: needle in text,
}
COMPARISONS = frozenset(_COMPARE)
_FOUND = {("==", -1): False, ("<", 0): False, (">=", 0): True, (">", -1): True}
_NONE = ir.Const(None)
_ALWAYS = ir.Const(True)


class Outcome(NamedTuple):
    true: State
    false: State
    value: Value


def branch(frame: Frame, test: ir.Expr, line: int) -> Outcome:
    """Uses up the frame's state."""
    if type(test) is ir.Op:
        if test.operator == "not":
            true, false, value = branch(frame, test.operands[0], line)
            known = _truth(value)
            return Outcome(false, true, UNKNOWN if known is None else constant(not known))
        if test.operator in CONNECTIVES:
            return _connective(frame, test, line)
        if test.operator == "==" and test.operands[1] == _NONE:
            false, true, subject = _split(frame, test.operands[0], line)
            decided = subject.firm and len({const is None for const in subject.consts}) == 1
            return _decided(
                frame, Outcome(true, false, constant(None in subject.consts) if decided else UNKNOWN), line
            )

    outcome = _split(frame, test, line)
    frame.need(outcome.value, ITS_TRUTH)
    if test == _ALWAYS or (type(test) is ir.Op and test.operator == "binds"):
        outcome.false.ended = True
        return outcome
    return _decided(frame, outcome, line)


def _split(frame: Frame, test: ir.Expr, line: int) -> Outcome:
    value = frame.evaluate(test)
    true, false = frame.state, frame.state.fork()
    if value.facts and ANY not in (value.fields or ()):
        true.assume(value.facts[0])
        false.assume(value.facts[1])
    elif value.flows:
        _assume_empty(frame, false, test, value, line)
    return Outcome(true, false, value)


def _decided(frame: Frame, outcome: Outcome, line: int) -> Outcome:
    known = _truth(outcome.value)
    if known is not None and outcome.true.dead is None:
        note = (
            say("the condition is always true, so the input never gets there")
            if known
            else say("the condition is always false, so the input never gets there")
        )
        (outcome.false if known else outcome.true).dead = frame.mark(MarkKind.SAFE, line, note)
    return outcome


def _truth(value: Value) -> bool | None:
    if not value.firm:
        return None
    truths = {bool(const) for const in value.consts}
    return truths.pop() if len(truths) == 1 else None


def _assume_empty(frame: Frame, state: State, subject: ir.Expr, value: Value, line: int) -> None:
    """A value that is false holds nothing. Others made from the same input may, and are left alone."""
    mark = frame.mark(MarkKind.SAFE, line, say("it is empty on this branch"))
    if len(value.flows) == 1 and (flow := value.flows[0]).exact:
        state.checks = guards.both(state.checks, {(flow.root, flow.path, flow.part): (mark,)})
    if isinstance(subject, ir.Name) and state.variables.get(subject.name) is value and value.fields is None:
        state.variables[subject.name] = replace(
            value, flows=tuple([flow.marked(mark) for flow in value.flows])
        )


def _connective(frame: Frame, test: ir.Op, line: int) -> Outcome:
    is_and = test.operator == "and"
    stopped: list[State] = []
    values = []
    for operand in test.operands[:-1]:
        true, false, value = branch(frame, operand, line)
        frame.state, stop = (true, false) if is_and else (false, true)
        stopped.append(stop)
        if not stop.ended:
            # What stops an `and` is false, and so holds nothing.
            values.append((stop.dead, constant(False) if is_and else value))
    dead = frame.state.dead
    true, false, value = branch(frame, test.operands[-1], line)
    value = either_value([*values, (dead, value)])
    if is_and:
        return Outcome(true, merge_all([false, *stopped]), value)
    return Outcome(merge_all([true, *stopped]), false, value)


def connective_value(frame: Frame, test: ir.Op) -> Value:
    """A condition that is kept for later, or returned, carries what each of its outcomes says."""
    before = frame.state.checks
    true, false, value = branch(frame, test, test.line)
    facts = (guards.since(true.checks, before), guards.since(false.checks, before))
    frame.state = true.merge(false)
    is_test = test.operator != "or" or not value.flows
    return replace(value, facts=facts if is_test and any(facts) else None)


def compare(frame: Frame, sign: str, left: Value, right: Value, line: int) -> Value:
    if left.firm and right.firm:
        try:
            outcomes = {_COMPARE[sign](one, other) for one in left.consts for other in right.consts}
        except TypeError:
            outcomes = set()
        if len(outcomes) == 1:
            return constant(outcomes.pop())
    if sign == "==" and left.home and not (left.flows or left.home[1]) and right.firm and texts_of(right):
        frame.need(left, ITS_MODE)
    if left.facts and len(right.consts) == 1:
        return _compare_result(left.facts, POSITION in left.types, sign, right.consts[0])
    if not (left.flows or left.fields or right.flows or right.fields):
        return UNKNOWN
    if sign == "==":
        passed = guards.both(_equal(frame, left, right, line), _equal(frame, right, left, line))
        failed = not_a_parent(frame, left, texts_of(right), line) if right.consts == ("..",) else {}
        return Value(facts=(passed, failed)) if passed or failed else UNKNOWN
    if sign == "<=" and containers.is_sequence(left):
        return membership(frame, frame.item(left, EACH), right, line, of_all=True)
    if sign == "in":
        return membership(frame, left, right, line)
    if not frame.follows_labels:
        return UNKNOWN
    facts = numbers.ordered(frame, left, right, line), numbers.ordered(frame, right, left, line)
    return Value(facts=facts if sign.startswith("<") else (facts[1], facts[0])) if any(facts) else UNKNOWN


def _compare_result(facts: tuple[Checks, Checks], is_position: bool, sign: str, const: object) -> Value:
    if is_position and isinstance(const, int):
        means = _FOUND.get((sign, const))
    else:
        means = bool(const) if sign == "==" and (const is None or isinstance(const, bool)) else None
    return UNKNOWN if means is None else Value(facts=facts if means else (facts[1], facts[0]))


def _equal(frame: Frame, subject: Value, other: Value, line: int) -> Checks:
    if not subject.flows:
        return {}
    theirs = [flow for flow in all_flows(other) if is_live(flow)]
    is_common_path = any(flow.view and flow.view[0].startswith("common") for flow in subject.flows)
    is_own_host = any(flow.view for flow in subject.flows) and not any(
        same_input(subject, flow) for flow in theirs
    )
    if not theirs or is_common_path or is_own_host:
        equal = frame.mark(MarkKind.SAFE, line, say("it must equal a value that the program chose"))
        return guards.checks_on(subject, *numbers.both_bounds(frame, line), equal)
    # `name == basename(name)`: what is true of the cleaned copy is true of the original.
    return guards.gather(
        (flow, replace(mark, kind=MarkKind.EXCLUDES, detail=mark.absent) if mark.absent else mark)
        for flow in subject.flows
        for cleaned in theirs
        if (cleaned.root, cleaned.path) == (flow.root, flow.path)
        for mark in cleaned.marks
        if (mark.kind is MarkKind.SAFE or mark.absent) and mark not in flow.marks
    )


_DEFENDS = {MarkKind.CONTAINED: ("path",), MarkKind.KNOWN_HOST: ("url", "redirect")}
_NOTE = say("it is checked only under a condition")


def optional_checks(frame: Frame, node: ir.If, before: Checks, taken: State) -> Checks:
    """`taken` is the state at the end of the only arm, and the frame's is that of passing it by."""
    if taken.checks is before or taken.ended or taken.dead or node.otherwise:
        return {}
    passed: Checks = {
        identity: (replace(mark, kind=MarkKind.CONDITIONAL, note=_NOTE, detail=_DEFENDS[mark.kind]),)
        for identity, marks in guards.since(taken.checks, before).items()
        for mark in marks
        if mark.kind in _DEFENDS
    }
    return passed if passed and not _reads_input(frame, node.arms[0].test) else {}


def _reads_input(frame: Frame, test: ir.Expr) -> bool:
    """An attacker who has a say in the condition can choose to skip the check."""
    nodes = list(walk(test))
    values = (frame.state.variables.get(node.name) for node in nodes if isinstance(node, ir.Name))
    fields = (node for node in nodes if isinstance(node, ir.Field) and _is_a_plain_read(node))
    return any(value and value.flows for value in values) or any(
        frame.evaluate(field).flows for field in fields
    )


def _is_a_plain_read(expr: ir.Expr) -> bool:
    return _is_a_plain_read(expr.base) if isinstance(expr, ir.Field) else isinstance(expr, ir.Name)


_Spelling = tuple[str, ...]


def decision(frame: Frame, callee: ir.Expr, call: Arguments) -> Value | None:
    """What `allowed(host)` says, in a function that has `host in allowed` for when it is a list."""
    code = frame.function.code
    if code.end_line - code.line > limits.POLICY_LINES:
        return None
    for position, value in enumerate(call.positional):
        if value.flows and (_spelling(callee), _spelling(call.places.get(position))) in _lookups(frame):
            return membership(frame, value, UNKNOWN, call.line)
    return None


def _lookups(frame: Frame) -> Iterator[tuple[_Spelling, _Spelling]]:
    """Each list in which the function looks something up, with what it looks for."""
    for node in walk(frame.function.code.body):
        if type(node) is ir.Op and node.operator == "in":
            sought, listing = node.operands
        elif type(node) is ir.Call and type(node.callee) is ir.Field and _looks_up(frame, node.callee.name):
            sought, listing = node.arguments[0].value if node.arguments else node, node.callee.base
        else:
            continue
        if _spelling(listing) and _spelling(sought):
            yield _spelling(listing), _spelling(sought)


def _looks_up(frame: Frame, method: str) -> bool:
    return any(row.op == "contains" for row in frame.libraries.calls.get(f"{ANY_TYPE}.{method}", ()))


def _spelling(expr: ir.Expr | None) -> _Spelling:
    """Of a variable, or a field of one."""
    if type(expr) is ir.Field and (base := _spelling(expr.base)):
        return (*base, expr.name)
    return (expr.name,) if type(expr) is ir.Name else ()
