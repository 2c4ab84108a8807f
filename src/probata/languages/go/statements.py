"""Lowers Go's control flow."""

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from probata.core import ir
from probata.languages.go import runes
from probata.languages.go.assignments import assignment_target, specs
from probata.languages.go.expressions import as_test, operation
from probata.languages.go.lowering import Lowered, Lowering, StatementTable
from probata.languages.go.names import NUMBERS, declare, temporary
from probata.languages.go.types import object_type, type_spec
from probata.languages.trees import children, last_name, text


def _block(lowering: Lowering, node: Node | None) -> Lowered:
    with lowering.blocks.block():
        return _inline(lowering, node)


def _inline(lowering: Lowering, node: Node | None) -> Lowered:
    return lowering.statements(children(node))


def _expression(lowering: Lowering, node: Node) -> Lowered:
    value = lowering.inner(node)
    if isinstance(value, ir.Call) and isinstance(value.callee, ir.Name) and last_name(value) == "panic":
        return [ir.Throw(ir.Unknown(tuple([argument.value for argument in value.arguments])))]
    return [value]


def _go_or_defer(lowering: Lowering, node: Node) -> Lowered:
    """What `go` and `defer` call has neither checked anything nor ended the program by the next line."""
    return [ir.If((ir.Arm(ir.Unknown(), tuple(_expression(lowering, node)), lowering.line(node)),))]


def _type_declaration(lowering: Lowering, node: Node) -> Lowered:
    for spec in specs(node):
        type_spec(lowering, spec)
    return []


def _if(lowering: Lowering, node: Node) -> Lowered:
    arms: list[ir.Arm] = []
    with lowering.blocks.block():
        before = lowering.statements([node.child_by_field_name("initializer")])
        rest: Node | None = node
        while rest and (not arms or (rest.type == node.type and not rest.child_by_field_name("initializer"))):
            test = as_test(lowering.part(rest, "condition"))
            with _assuming(lowering, test):
                body = _block(lowering, rest.child_by_field_name("consequence"))
            arms.append(ir.Arm(test, tuple(body), lowering.line(rest)))
            rest = rest.child_by_field_name("alternative")
        return [*before, ir.If(tuple(arms), tuple(lowering.statements([rest])))]


@contextmanager
def _assuming(lowering: Lowering, test: ir.Expr) -> Iterator[None]:
    known = len(lowering.not_nil)
    for part in test.operands if isinstance(test, ir.Op) and test.operator == "and" else (test,):
        match part:
            case ir.Op("not", (ir.Op("==", (subject, ir.Const(None))),)):
                lowering.not_nil.append(subject)
    yield
    del lowering.not_nil[known:]


def _for(lowering: Lowering, node: Node) -> Lowered:
    head = next((child for child in children(node) if child.type != "block"), None)
    line, breaks = lowering.line(node), lowering.breaks
    with lowering.blocks.block():
        if head and head.type == "range_clause":
            lowered = _range(lowering, head, node)
        else:
            start, test, step = None, head, None
            if head and head.type == "for_clause":
                start, test, step = map(head.child_by_field_name, ("initializer", "condition", "update"))
            lowered = lowering.statements([start])
            holds = as_test(lowering.expr(test)) if test else ir.Const(True)
            body = lowering.statements([node.child_by_field_name("body"), step])
            lowered.append(ir.Loop(None, holds, tuple(body), (), line))
    lowering.breaks = breaks
    return lowered


def _range(lowering: Lowering, head: Node, node: Node) -> Lowered:
    line, subject = lowering.line(node), lowering.part(head, "right")
    declares = any(child.type == ":=" for child in head.children)
    names = children(head.child_by_field_name("left"))
    targets = [assignment_target(lowering, name, declares=declares) for name in names]
    before: Lowered = []
    start: Lowered = []
    if names and text(names[0]) != "_":
        before, subject = [ir.Assign((held := temporary(lowering, line),), subject, line)], held
        start = [ir.Assign((targets[0],), ir.Field(subject, ir.ANY_KEY, line), line)]
    body = start + _block(lowering, node.child_by_field_name("body"))
    element = targets[1] if targets[1:] else temporary(lowering, line)
    return [*before, ir.Loop(element, ir.Field(subject, ir.VALUES, line), tuple(body), (), line)]


def _switch(lowering: Lowering, node: Node) -> Lowered:
    """Also a switch on a type, and a `select`."""
    line, breaks = lowering.line(node), lowering.breaks
    with lowering.blocks.block():
        before = lowering.statements([node.child_by_field_name("initializer")])
        subject = lowering.part(node, "value") if node.child_by_field_name("value") else None
        if subject and not isinstance(subject, ir.Name):
            before.append(ir.Assign((held := temporary(lowering, line),), subject, line))
            subject = held
        cases = [child for child in children(node) if child.type.endswith("_case")]
        arms = [_case(lowering, case, subject, node.child_by_field_name("alias")) for case in cases]
    for position in reversed(range(len(cases) - 1)):
        if _body_of(cases[position])[-1:] and _body_of(cases[position])[-1].type == "fallthrough_statement":
            arm = arms[position]
            arms[position] = ir.Arm(arm.test, (*arm.body, *arms[position + 1].body), arm.line)
    pairs = list(zip(cases, arms, strict=True))
    choice: ir.Statement = ir.If(
        tuple([arm for case, arm in pairs if case.type != "default_case"]),
        next((arm.body for case, arm in pairs if case.type == "default_case"), ()),
    )
    if lowering.breaks > breaks:  # Only a loop can be left in the middle.
        choice = ir.Loop(None, ir.Const(True), (choice, ir.Break()), (), line)
    lowering.breaks = breaks
    return [*before, choice]


def _case(lowering: Lowering, case: Node, subject: ir.Expr | None, alias: Node | None) -> ir.Arm:
    line = lowering.line(case)
    tests = [lowering.expr(value) for value in children(case.child_by_field_name("value"))]
    tests = [operation("==", (subject, test), line) if subject else as_test(test) for test in tests]
    if subject and len(tests) > 1 and (words := _compared_strings(tests)):
        tests = [ir.Op("in", (subject, ir.Container(ir.Form.LIST, words, line)), line)]
    if among := runes.listed(subject, children(case.child_by_field_name("value")), line):
        tests = [among]
    test = ir.Op("or", tuple(tests), line) if tests[1:] else tests[0] if tests else ir.Unknown()
    with lowering.blocks.block(), _assuming(lowering, test):
        body = lowering.statements([case.child_by_field_name("communication")])
        if isinstance(subject, ir.Name) and _is_for_numbers(case):
            body.append(ir.Assign((subject,), ir.Op("number", (subject,), line), line))
        if alias and subject:
            declared = object_type(lowering, case.child_by_field_name("type"))
            body.append(ir.Assign((declare(lowering, text(alias), line),), subject, line, declared))
        nodes = _body_of(case)
        body += lowering.statements(nodes[:-1] if nodes and text(nodes[-1]) == "break" else nodes)
    return ir.Arm(test, tuple(body), line)


def _is_for_numbers(case: Node) -> bool:
    """Of a switch on a type: each type that it lists holds no free text."""
    kinds = {text(kind) for kind in case.children_by_field_name("type") if kind.is_named}
    return bool(kinds) and kinds <= {*NUMBERS, "bool", "nil"}


def _break(lowering: Lowering, node: Node) -> Lowered:
    lowering.breaks += not children(node)
    return [ir.Break()]


def _compared_strings(tests: list[ir.Expr]) -> tuple[ir.Item, ...]:
    """The strings that these comparisons are with, if all are with strings."""
    others = [test.operands[1] for test in tests if isinstance(test, ir.Op)]
    are_strings = all(
        isinstance(one, ir.Const) and isinstance(one.value, str) and one.value[1:] for one in others
    )
    return tuple(map(ir.Item, others)) if are_strings else ()


def _body_of(case: Node) -> list[Node]:
    return next((children(child) for child in children(case) if child.type == "statement_list"), [])


STATEMENTS: StatementTable = {
    "block": _block,
    **dict.fromkeys(("statement_list", "labeled_statement", "ERROR"), _inline),
    "expression_statement": _expression,
    "type_declaration": _type_declaration,
    **dict.fromkeys(("go_statement", "defer_statement"), _go_or_defer),
    "if_statement": _if,
    "for_statement": _for,
    **dict.fromkeys(
        ("expression_switch_statement", "type_switch_statement", "select_statement"),
        _switch,
    ),
    "break_statement": _break,
    "continue_statement": lambda _, __: [ir.Continue()],
    **dict.fromkeys(
        ("empty_statement", "fallthrough_statement", "goto_statement", "label_name"), lambda _, __: []
    ),
}
