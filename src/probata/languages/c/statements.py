"""Lowers C's control flow, and the preprocessor's conditionals as branches that may each be taken."""

from collections.abc import Iterator

from tree_sitter import Node

from probata.core import ir
from probata.languages.c.comparisons import compared
from probata.languages.c.lowering import Lowered, Lowering, StatementTable
from probata.languages.c.names import as_written, intrinsic
from probata.languages.c.walks import text_walked_by
from probata.languages.trees import NONE, children

CONDITIONALS = ("preproc_if", "preproc_ifdef", "preproc_elif", "preproc_elifdef", "preproc_else")
_FALLS = 8
"""The most cases that one is followed through."""


def _block(lowering: Lowering, node: Node) -> Lowered:
    """A `goto` is thrown, and caught at the label, where anything before it may have been left out."""
    lowered: Lowered = []
    with lowering.blocks.block():
        for child in children(node):
            if child.type == "labeled_statement" and lowered:
                lowered = [ir.Try(tuple(lowered), (ir.Handler(None, (NONE,)),))]
            lowered += lowering.statements([child])
    return lowered


def _inline(lowering: Lowering, node: Node) -> Lowered:
    return lowering.statements(children(node))


def _branch(lowering: Lowering, nodes: list[Node | None] | list[Node]) -> ir.Block:
    with lowering.pointers.branch():
        return tuple(lowering.statements(nodes))


def _if(lowering: Lowering, node: Node) -> Lowered:
    arms: list[ir.Arm] = []
    rest: Node | None = node
    while rest and rest.type == node.type:
        test = lowering.part(rest, "condition")
        arms.append(
            ir.Arm(test, _branch(lowering, [rest.child_by_field_name("consequence")]), lowering.line(rest))
        )
        rest = next(iter(children(rest.child_by_field_name("alternative"))), None)
    return [ir.If(tuple(arms), _branch(lowering, [rest]))]


def contents(conditional: Node) -> list[Node]:
    """Of its first branch."""
    heads = [conditional.child_by_field_name(name) for name in ("condition", "name", "alternative")]
    return [child for child in children(conditional) if child not in heads]


def _conditional(lowering: Lowering, node: Node) -> Lowered:
    taken = _branch(lowering, contents(node))
    if node.type == "preproc_else":
        return list(taken)
    otherwise = _branch(lowering, [node.child_by_field_name("alternative")])
    return (
        [ir.If((ir.Arm(ir.Unknown(), taken, lowering.line(node)),), otherwise)] if taken or otherwise else []
    )


def _loop(lowering: Lowering, node: Node) -> Lowered:
    start, test, step, body = map(node.child_by_field_name, ("initializer", "condition", "update", "body"))
    line, around = lowering.line(node), (lowering.breaks, lowering.walked)
    with lowering.blocks.block():
        lowered = lowering.statements([start])
        walk = text_walked_by(lowering, node)
        lowering.walked += (walk.written,) if walk else ()
        holds = lowering.expr(test) if test else ir.Const(True)
        turn = _branch(lowering, [body, step])
        if walk:
            lowered.append(ir.Loop(ir.Name("'", line), walk.subject, (holds, *turn), (), line))
            for place in dict.fromkeys(lowering.rewritten):
                lowered.append(
                    ir.Assign((as_written(lowering, place),), intrinsic("replaced", (place,), line), line)
                )
            lowering.rewritten = []
        else:
            lowered.append(ir.Loop(None, holds, turn, (), line))
    lowering.breaks, lowering.walked = around
    return lowered


def _do(lowering: Lowering, node: Node) -> Lowered:
    line, breaks = lowering.line(node), lowering.breaks
    body = lowering.statements([node.child_by_field_name("body")])
    test = lowering.part(node, "condition")
    is_plain, lowering.breaks = lowering.breaks == breaks, breaks
    if test in (ir.Const(0), ir.Const(False)):
        return body if is_plain else [_breakable(body, line)]
    leave = ir.If((ir.Arm(ir.Op("not", (test,), line), (ir.Break(),), line),))
    return [ir.Loop(None, ir.Unknown() if not is_plain else ir.Const(True), (*body, leave), (), line)]


def _breakable(body: Lowered, line: int) -> ir.Statement:
    """Only a loop can be left in the middle."""
    return ir.Loop(None, ir.Const(True), (*body, ir.Break()), (), line)


def _switch(lowering: Lowering, node: Node) -> Lowered:
    line, breaks = lowering.line(node), lowering.breaks
    subject, before = lowering.part(node, "condition"), Lowered()
    if not isinstance(subject, ir.Name | ir.Const):
        before, subject = [ir.Assign((held := ir.Name(f"'{line}", line),), subject, line)], held
    cases: list[tuple[list[Node], Lowered]] = []
    """The labels that stand together, and what follows them."""
    with lowering.blocks.block():
        for child in _in_any_build(node.child_by_field_name("body")):
            is_a_case = child.type == "case_statement"
            if is_a_case and (not cases or cases[-1][1]):
                cases.append(([], []))
            if is_a_case:
                cases[-1][0].append(child)
            nodes = (
                [one for one in children(child) if one != child.child_by_field_name("value")]
                if is_a_case
                else [child]
            )
            (cases[-1][1] if cases else before).extend(_branch(lowering, nodes))
    arms, otherwise = [], ir.Block()
    for position, (labels, _) in enumerate(cases):
        body, values = _fallen_through(cases[position:]), [one.child_by_field_name("value") for one in labels]
        at = lowering.line(labels[0])
        if None in values:
            otherwise = body
        else:
            tests = tuple([compared("==", subject, lowering.expr(value), at) for value in values])
            arms.append(ir.Arm(ir.Op("or", tests, at) if tests[1:] else tests[0], body, at))
    ends = sum(isinstance(body[-1], ir.Break) for _, body in cases if body)
    choice, is_plain, lowering.breaks = (
        ir.If(tuple(arms), otherwise),
        lowering.breaks - breaks <= ends,
        breaks,
    )
    return [*before, choice if is_plain else _breakable([choice], line)]


def _in_any_build(node: Node | None) -> Iterator[Node]:
    pending = children(node)[::-1]
    while pending:
        if (child := pending.pop()).type in CONDITIONALS:
            pending += [*filter(None, [child.child_by_field_name("alternative")]), *reversed(contents(child))]
        else:
            yield child


def _fallen_through(cases: list[tuple[list[Node], Lowered]]) -> ir.Block:
    run: Lowered = []
    for _, body in cases[:_FALLS]:
        run += body
        if run and isinstance(run[-1], ir.Break | ir.Continue | ir.Return | ir.Throw):
            break
    return tuple(run[:-1] if run and isinstance(run[-1], ir.Break) else run)


def _break(lowering: Lowering, _: Node) -> Lowered:
    lowering.breaks += 1
    return [ir.Break()]


def _return(lowering: Lowering, node: Node) -> Lowered:
    return [ir.Return(lowering.inner(node), lowering.line(node), lowering.end_line(node))]


STATEMENTS: StatementTable = {
    "compound_statement": _block,
    **dict.fromkeys(("expression_statement", "labeled_statement", "attributed_statement", "ERROR"), _inline),
    **dict.fromkeys(
        ("case_statement", "seh_try_statement", "seh_except_clause", "seh_finally_clause"), _inline
    ),
    **dict.fromkeys(CONDITIONALS, _conditional),
    "if_statement": _if,
    **dict.fromkeys(("for_statement", "while_statement"), _loop),
    "do_statement": _do,
    "switch_statement": _switch,
    "break_statement": _break,
    "continue_statement": lambda _, __: [ir.Continue()],
    "goto_statement": lambda _, __: [ir.Throw(NONE)],
    "return_statement": _return,
    **dict.fromkeys(("statement_identifier", "preproc_call", "attribute_declaration"), lambda _, __: []),
}
