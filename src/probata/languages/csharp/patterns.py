"""Lowers patterns to tests that also bind names, and switches to choices among those."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.control import ALWAYS, Case, chain_of, operation, switch_of
from probata.languages.csharp import names
from probata.languages.csharp.expressions import common_type
from probata.languages.csharp.lowering import ExpressionTable, Lowering, StatementTable, Typed
from probata.languages.csharp.names import converted
from probata.languages.csharp.parsing import first_of_type, name_of, of_type, parts, value_of
from probata.languages.csharp.types import TRUTH
from probata.languages.trees import NONE, text

_ARMS = 48
"""Of a switch expression, that are chosen among by their tests. Each nests in the one before it."""


def _subject(lowering: Lowering, node: Node | None, line: int, bindings: list[ir.Expr]) -> Typed:
    typed = lowering.typed(node)
    return typed._replace(value=names.held(lowering, typed.value, line, bindings))


def _is(lowering: Lowering, node: Node) -> Typed:
    line, bindings = lowering.line(node), list[ir.Expr]()
    left, pattern = parts(node)[0], parts(node)[-1]
    is_one_test = value_of(pattern) is not None and text(pattern).split()[-1] in ("null", "true", "false")
    is_one_test &= pattern.type in ("constant_pattern", "negated_pattern")
    subject = lowering.typed(left) if is_one_test else _subject(lowering, left, line, bindings)
    test = _test(lowering, subject, pattern, bindings)
    return Typed(names.binding(bindings, test, line), TRUTH)


def _test(lowering: Lowering, subject: Typed, pattern: Node | None, bindings: list[ir.Expr]) -> ir.Expr:
    """Its variables are added to `bindings`, and assigned whether or not it matches."""
    if pattern is None or lowering.is_beyond_depth(pattern):
        return ir.Unknown()
    lowering.depth += 1
    test = _matching(lowering, subject, pattern, bindings)
    lowering.depth -= 1
    return test


def _matching(lowering: Lowering, subject: Typed, pattern: Node, bindings: list[ir.Expr]) -> ir.Expr:
    kind, line = pattern.type.removesuffix("_pattern"), lowering.line(pattern)
    if kind in ("and", "or"):
        return ir.Op(
            kind, tuple([_test(lowering, subject, one, bindings) for one in chain_of(pattern, kind)]), line
        )
    if kind in ("negated", "parenthesized"):
        inner = _test(lowering, subject, value_of(pattern), bindings)
        return ir.Op("not", (inner,), line) if kind == "negated" else inner
    if kind == "relational":
        return operation(pattern.children[0].type, subject.value, lowering.inner(pattern), line)
    if kind == "constant":
        other = lowering.typed(value_of(pattern))
        # A bare name is a type as often as it is a constant.
        is_a_type = other.is_class or (other.path and "." not in other.path)
        return ir.Unknown() if is_a_type else operation("==", subject.value, other.value, line)
    if kind == "list":
        element = Typed(ir.Op("element", (subject.value,), line), subject.type.known.element, is_untold=True)
        for one in parts(pattern):
            _test(lowering, element, one, bindings)
    if kind in ("declaration", "recursive", "var"):
        return _taken_apart(lowering, subject, pattern, bindings)
    return ALWAYS if kind == "discard" else ir.Unknown()


def _taken_apart(lowering: Lowering, subject: Typed, pattern: Node, bindings: list[ir.Expr]) -> ir.Expr:
    line, written = lowering.line(pattern), lowering.type_at(pattern.child_by_field_name("type"))
    subject = subject._replace(type=written, is_untold=True) if written.name else subject
    if name := name_of(pattern):
        variable = names.declare(lowering, name, subject.type, line)
        bindings.append(names.assignment(lowering, variable, subject.type, subject, line))
    is_there = operation("!=", subject.value, NONE, line)
    tests = [ir.Unknown() if written.name or pattern.type != "recursive_pattern" else is_there]
    for part in of_type(first_of_type(pattern, "property_pattern_clause"), "subpattern"):
        member = subject
        for word in text(parts(part)[0]).split("."):
            member = names.read_member(lowering, member, word.strip(), line)
        tests.append(_test(lowering, member, value_of(part), bindings))
    for at, part in enumerate(of_type(first_of_type(pattern, "positional_pattern_clause"), "subpattern")):
        is_a_record = subject.type.known.own is not None
        value = ir.Unknown((subject.value,)) if is_a_record else ir.Index(subject.value, ir.Const(at), line)
        tests.append(_test(lowering, Typed(value), value_of(part), bindings))
    return ir.Op("and", tuple(tests), line) if tests[1:] else tests[0]


def _label(lowering: Lowering, subject: Typed, pattern: Node, guard: Node | None) -> ir.Expr:
    line, bindings = lowering.line(pattern), list[ir.Expr]()
    test = _test(lowering, subject, pattern, bindings)
    return names.binding(bindings, ir.Op("and", (test, lowering.inner(guard)), line) if guard else test, line)


def _switch_expression(lowering: Lowering, node: Node) -> Typed:
    line, bindings = lowering.line(node), list[ir.Expr]()
    subject, tests, results = _subject(lowering, parts(node)[0], line, bindings), [], []
    for arm in of_type(node, "switch_expression_arm"):
        tests.append((_label(lowering, subject, parts(arm)[0], first_of_type(arm, "when_clause")), arm))
        results.append(lowering.typed(value_of(arm), lowering.expected_of(node)))
    kind = common_type(results)
    values = [converted(one, line, kind) for one in results]
    value: ir.Expr = names.library_call(lowering, "System.<throw>", line)
    if values[_ARMS:]:
        value = ir.Op("either", tuple(values[_ARMS:]), line)
    for (test, arm), result in reversed(list(zip(tests, values[:_ARMS], strict=False))):
        value = result if test == ALWAYS else ir.Choice(test, result, value, lowering.line(arm))
    return Typed(names.after(bindings, value, line), kind, is_untold=True)


def _switch(lowering: Lowering, node: Node) -> None:
    line, bindings = lowering.line(node), list[ir.Expr]()
    subject = _subject(lowering, node.child_by_field_name("value"), line, bindings)
    lowering.emit(*bindings)
    lowering.scope.blocks.append({})  # A variable of one case is in scope in those after it.
    cases = [_case(lowering, subject, one) for one in parts(node.child_by_field_name("body"))]
    lowering.scope.blocks.pop()
    lowering.emit(switch_of(cases, line))


def _case(lowering: Lowering, subject: Typed, section: Node) -> Case:
    colon = next((child.start_byte for child in section.children if child.type == ":"), 0)
    labels = [one for one in parts(section) if one.start_byte < colon]
    tests = [_label(lowering, subject, one, first_of_type(section, "when_clause")) for one in labels[:1]]
    outer, lowering.out = lowering.out, []
    for statement in parts(section)[len(labels) :]:
        lowering.statement(statement)
    body, lowering.out = tuple(lowering.out), outer
    leaves = body[-1:] == (ir.Break(),)
    return Case(tests, not labels, body[:-1] if leaves else body, lowering.line(section), leaves)


EXPRESSIONS: ExpressionTable = {
    "is_pattern_expression": _is,
    "is_expression": lambda lowering, node: Typed(
        ir.Op("<", (lowering.part(node, "left"), ir.Unknown()), lowering.line(node)), TRUTH
    ),
    "switch_expression": _switch_expression,
}
STATEMENTS: StatementTable = {"switch_statement": _switch}
