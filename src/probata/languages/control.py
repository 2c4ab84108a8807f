"""The branches, loops and operators that Java and C# write alike, and that their grammars name alike."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tree_sitter import Node

from probata.core import ir
from probata.languages.methods import BlockLowering
from probata.languages.trees import NONE, text

ALWAYS = ir.Const(True)
CONNECTIVES = {"&&": "and", "||": "or"}
_ARITHMETIC = {"-": "-", "*": "*", "/": "//", "%": "%", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
_JUMPS = (ir.Break, ir.Continue, ir.Return, ir.Throw)
_FALLS_THROUGH = 8
"""Cases with statements that one is followed through. Without a bound, the IR could grow quadratically."""

_Lowering = BlockLowering[Any]


class Case(NamedTuple):
    tests: list[ir.Expr]
    is_default: bool
    body: ir.Block
    line: int
    leaves: bool
    """It ends by leaving the switch, and the statement that does so is not in `body`."""


def body_of(lowering: _Lowering, node: Node, name: str = "body") -> ir.Block:
    return lowering.block([node.child_by_field_name(name)])


def _if(lowering: _Lowering, node: Node) -> None:
    arms = []
    rest: Node | None = node
    while rest and rest.type == "if_statement":
        test = lowering.part(rest, "condition")
        arms.append(ir.Arm(test, body_of(lowering, rest, "consequence"), lowering.line(rest)))
        rest = rest.child_by_field_name("alternative")
    lowering.emit(ir.If(tuple(arms), lowering.block([rest]) if rest else ()))


def _loop_test(lowering: _Lowering, node: Node) -> ir.Expr:
    test = lowering.part(node, "condition") if node.child_by_field_name("condition") else ALWAYS
    # A jump to a label leaves only the innermost loop here, so a labelled one must be able to end.
    is_labelled = node.parent is not None and node.parent.type == "labeled_statement"
    return ir.Unknown() if test == ALWAYS and is_labelled else test


def _while(lowering: _Lowering, node: Node) -> None:
    lowering.emit(ir.Loop(None, _loop_test(lowering, node), body_of(lowering, node), (), lowering.line(node)))


def _do(lowering: _Lowering, node: Node) -> None:
    body, line = body_of(lowering, node), lowering.line(node)
    leave = ir.If((ir.Arm(_loop_test(lowering, node), (), line),), (ir.Break(),))
    lowering.emit(ir.Loop(None, ALWAYS, (*body, leave), (), line))


def counting_loop(lowering: _Lowering, node: Node, starts: list[Node], updates: list[Node]) -> None:
    lowering.scope.blocks.append({})
    for start in starts:
        lowering.statement(start)
    test, steps = _loop_test(lowering, node), lowering.block(updates)
    # A `continue` would skip the steps, and the counter would seem to keep its first value.
    counters = [
        ir.Assign(step.targets, ir.Choice(ir.Unknown(), step.targets[0], ir.Unknown(), step.line), step.line)
        for step in steps
        if isinstance(step, ir.Assign) and isinstance(step.targets[0], ir.Name)
    ]
    lowering.emit(*counters, ir.Loop(None, test, (*body_of(lowering, node), *steps), (), lowering.line(node)))
    lowering.scope.blocks.pop()


def breakable_block(body: ir.Block, line: int) -> ir.Loop:
    """A block that `break` can leave."""
    return ir.Loop(None, ALWAYS, (*body, ir.Break()), (), line)


def switch_of(cases: list[Case], line: int) -> ir.Statement:
    arms, otherwise = [], ir.Block()
    tests: list[ir.Expr] = []
    is_default = False
    for position, case in enumerate(cases):
        tests += case.tests
        is_default |= case.is_default
        if not (case.body or case.leaves) and position < len(cases) - 1:
            continue
        body = _with_fall_through(cases[position : position + _FALLS_THROUGH])
        if is_default:
            otherwise = body
        elif tests:
            test = ir.Op("or", tuple(tests), case.line) if tests[1:] else tests[0]
            arms.append(ir.Arm(test, body, case.line))
        tests, is_default = [], False
    choice = ir.If(tuple(arms), otherwise)
    is_left = any(_breaks(case.body) for case in cases if not _is_labelled(case))
    return breakable_block((choice,), line) if is_left else choice


def _is_labelled(case: Case) -> bool:
    """Its last `break` is for a loop around the switch."""
    return not case.leaves and case.body[-1:] == (ir.Break(),)


def _with_fall_through(cases: list[Case]) -> ir.Block:
    body: ir.Block = ()
    for case in cases:
        body += case.body
        if case.leaves or (body and isinstance(body[-1], _JUMPS)):
            break
    return body


def _breaks(block: ir.Block) -> bool:
    for statement in block:
        if isinstance(statement, ir.If):
            inner = [*(arm.body for arm in statement.arms), statement.otherwise]
        elif isinstance(statement, ir.Try):
            inner = [statement.body, *(handler.body for handler in statement.handlers), statement.final]
        else:
            inner = []
        if isinstance(statement, ir.Break) or any(map(_breaks, inner)):
            return True
    return False


def chain_of(node: Node, sign: str) -> list[Node | None]:
    """The operands of `a + b + c`, which would otherwise nest as deep as it is long."""
    operands = []
    left: Node | None = node
    while left and left.type == node.type and text(left.child_by_field_name("operator")) == sign:
        operands.append(left.child_by_field_name("right"))
        left = left.child_by_field_name("left")
    return [left, *reversed(operands)]


def operation(sign: str, left: ir.Expr, right: ir.Expr, line: int) -> ir.Expr:
    """A comparison, or arithmetic other than a sum."""
    if sign in ("==", "!="):
        same = ir.Op("==", (right, left) if left == NONE else (left, right), line)
        return same if sign == "==" else ir.Op("not", (same,), line)
    return ir.Op(_ARITHMETIC[sign], (left, right), line) if sign in _ARITHMETIC else ir.Unknown((left, right))


STATEMENTS: Mapping[str, Callable[[_Lowering, Node], None]] = {
    "if_statement": _if,
    "while_statement": _while,
    "do_statement": _do,
    "throw_statement": lambda lowering, node: lowering.emit(ir.Throw(lowering.inner(node))),
    "break_statement": lambda lowering, _: lowering.emit(ir.Break()),
    "continue_statement": lambda lowering, _: lowering.emit(ir.Continue()),
}
