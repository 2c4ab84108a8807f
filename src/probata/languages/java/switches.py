"""Lowers Java's switches, old and new, to `If`."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.control import Case, switch_of
from probata.languages.java.expressions import pattern_test
from probata.languages.java.lowering import ExpressionTable, Lowering, StatementTable
from probata.languages.methods import NO_TARGETS
from probata.languages.trees import children, text


def _switch_expression(lowering: Lowering, node: Node) -> ir.Expr:
    result = ir.Name(f"<switch {node.start_byte}>", lowering.line(node))
    lowering.switch_results.append(result)
    _switch(lowering, node, result)
    return lowering.switch_results.pop()


def _yield(lowering: Lowering, node: Node) -> None:
    value = lowering.inner(node)
    lowering.emit(
        ir.Assign(tuple(lowering.switch_results[-1:]) or NO_TARGETS, value, lowering.line(node)), ir.Break()
    )


def _switch(lowering: Lowering, node: Node, result: ir.Name | None = None) -> None:
    subject, line = lowering.part(node, "condition"), lowering.line(node)
    if not isinstance(subject, ir.Name):
        value, subject = subject, ir.Name(f"<subject {node.start_byte}>", line)
        lowering.emit(ir.Assign((subject,), value, line))
    lowering.scope.blocks.append({})  # A variable of one case is in scope in those after it.
    cases = [_case(lowering, case, subject, result) for case in children(node.child_by_field_name("body"))]
    lowering.scope.blocks.pop()
    lowering.emit(switch_of(cases, line))


def _case(lowering: Lowering, node: Node, subject: ir.Expr, result: ir.Name | None) -> Case:
    labels = [child for child in children(node) if child.type == "switch_label"]
    statements = [child for child in children(node) if child.type != "switch_label"]
    tests = [test for label in labels for test in _tests(lowering, label, subject)]
    is_default = any(text(part) == "default" for label in labels for part in label.children)
    is_rule, line = node.type == "switch_rule", lowering.line(node)

    outer, lowering.out = lowering.out, []
    for statement in statements:
        if result and is_rule and statement.type == "expression_statement":
            lowering.emit(ir.Assign((result,), lowering.expr(statement.named_children[0]), line))
        else:
            lowering.statement(statement)
    body, lowering.out = tuple(lowering.out), outer
    if body[-1:] == (ir.Break(),) and not _ends_at_a_label(statements):
        return Case(tests, is_default, body[:-1], line, leaves=True)
    return Case(tests, is_default, body, line, leaves=is_rule and body[-1:] != (ir.Break(),))


def _tests(lowering: Lowering, label: Node, subject: ir.Expr) -> list[ir.Expr]:
    tests: list[ir.Expr] = []
    line = lowering.line(label)
    for part in children(label):
        if part.type == "pattern":
            tests.append(pattern_test(lowering, subject, part))
        elif part.type == "guard" and tests:
            tests[-1] = ir.Op("and", (tests[-1], *map(lowering.expr, children(part))), line)
        elif part.type == "identifier":  # An enum's constant is named without its class.
            tests.append(ir.Op("==", (subject, ir.Unknown()), line))
        else:
            tests.append(ir.Op("==", (subject, lowering.expr(part)), line))
    return tests


def _ends_at_a_label(statements: list[Node]) -> bool:
    last = statements[-1]
    while last.type == "block" and children(last):
        last = children(last)[-1]
    return last.type == "break_statement" and bool(children(last))


EXPRESSIONS: ExpressionTable = {"switch_expression": _switch_expression}
STATEMENTS: StatementTable = {"switch_expression": _switch, "yield_statement": _yield}
