"""Lowers Rust's blocks, branches, loops and `let`."""

from collections.abc import Iterable

from tree_sitter import Node

from probata.core import ir
from probata.languages.rust.lowering import ControlTable, Exit, Items, Lowering, Use, dropped, leave
from probata.languages.rust.names import declare, identifier
from probata.languages.rust.parsing import attributed
from probata.languages.rust.patterns import connected, matched, negated
from probata.languages.rust.types import lower_type
from probata.languages.trees import NONE, children, last_name, text

_DECLARATIONS = ("use_declaration", "extern_crate_declaration", "macro_definition")
_STATEMENTS = ("let_declaration", "empty_statement", "ERROR")
_FAILURES = ("Error", "Failure", "Forward", "err")


def is_item(node: Node) -> bool:
    return node.type in _DECLARATIONS or (node.type.endswith("_item") and "attribute" not in node.type)


def run_statements(lowering: Lowering, nodes: list[Node], use: Use) -> None:
    """The last one's value goes to `use`, unless a semicolon ends it."""
    outer = lowering.items
    if any(map(is_item, nodes)):
        lowering.items = Items(outer, outer.module)
        lowering.add_items(lowering, nodes)
    statements = [one for one in attributed(nodes) if not is_item(one.node) and one.node.type != "label"]
    for position, one in enumerate(statements):
        # Each of several last blocks may be the one that is compiled.
        is_last = position == len(statements) - 1 or (
            one.attribute("cfg") is not None
            and all(later.attribute("cfg") for later in statements[position:])
        )
        gives_value = is_last and one.node.type not in _STATEMENTS and not text(one.node).endswith(";")
        if one.attribute("cfg"):
            with lowering.apart() as body:
                lowering.run(one.node, use if gives_value else dropped)
            lowering.emit(ir.If((ir.Arm(ir.Unknown(), tuple(body), lowering.line(one.node)),)))
        else:
            lowering.run(one.node, use if gives_value else dropped)
    lowering.items = outer


def _block(lowering: Lowering, node: Node, use: Use) -> None:
    nodes = children(node)
    with lowering.blocks.block():
        if not nodes or nodes[0].type != "label":
            run_statements(lowering, nodes, use)
            return
        lowering.exits.append(Exit(text(nodes[0]), use))
        with lowering.apart() as body:
            run_statements(lowering, nodes, use)
        lowering.exits.pop()
        # Only a loop can be left in the middle.
        lowering.emit(ir.Loop(None, ir.Const(True), (*body, ir.Break()), (), lowering.line(node)))


def _inner(lowering: Lowering, node: Node, use: Use) -> None:
    lowering.run(next(iter(children(node)), None), use)


def _branch(lowering: Lowering, node: Node | None, use: Use, first: Iterable[ir.Statement] = ()) -> ir.Block:
    with lowering.apart() as body:
        body += first
        lowering.run(node, use)
    return tuple(body)


def _let(lowering: Lowering, node: Node, _: Use) -> None:
    pattern, written, otherwise = map(node.child_by_field_name, ("pattern", "value", "alternative"))
    line, declared = lowering.line(node), lower_type(lowering, node.child_by_field_name("type"))
    value = lowering.expr(written) if written else ir.Unknown()
    if any(one.type == "mutable_specifier" for one in node.children) and not isinstance(value, ir.Call):
        value = ir.Op("loose", (value,), line)  # A borrower may change it, and it is no alias of another.
    if pattern and pattern.type == "identifier" and not otherwise:
        lowering.emit(
            ir.Assign((ir.Name(declare(lowering, identifier(pattern)), line),), value, line, declared)
        )
        return
    if declared:
        value = ir.Assign((lowering.temporary(line),), value, line, declared)
    match = matched(lowering, pattern, lowering.held(value, line))
    if otherwise:
        refused = ir.Arm(negated(match.test(line), line), _branch(lowering, otherwise, dropped), line)
        lowering.emit(ir.If((refused,)))
    lowering.out += match.bindings(lowering, line)


def _condition(lowering: Lowering, node: Node | None) -> tuple[ir.Expr, list[ir.Assign]]:
    """Its test, and what is then still to be bound. Its variables are declared in the innermost block."""
    if node is None or node.type not in ("let_condition", "let_chain"):
        return lowering.expr(node), []
    line, tests, bindings = lowering.line(node), list[ir.Expr](), list[ir.Assign]()
    for position, part in enumerate(children(node) if node.type == "let_chain" else [node]):
        tests += [ir.Op("binds", tuple(bindings), line)] * bool(bindings)
        bindings = []
        if part.type != "let_condition":
            tests.append(lowering.perhaps(part))
            continue
        if position:
            subject: ir.Expr = lowering.temporary(line)
            worked_out = ir.Assign((subject,), lowering.perhaps(part.child_by_field_name("value")), line)
            tests.append(ir.Op("binds", (worked_out,), line))
        else:
            subject = lowering.held(lowering.part(part, "value"), line)
        match = matched(lowering, part.child_by_field_name("pattern"), subject)
        tests, bindings = tests + match.tests, match.bindings(lowering, line)
    return connected("and", tests, line), bindings


def _if(lowering: Lowering, node: Node, use: Use) -> None:
    """An `else if` is one more arm, unless statements must run before its test."""
    links: list[tuple[list[ir.Statement], list[ir.Arm]]] = []
    rest: Node | None = node
    while rest and rest.type == node.type:
        with lowering.blocks.block():
            with lowering.apart() as before:
                test, bindings = _condition(lowering, rest.child_by_field_name("condition"))
            body = _branch(lowering, rest.child_by_field_name("consequence"), use, bindings)
        if before or not links:
            if lowering.is_beyond_depth(rest):
                break
            lowering.depth += 1
            links.append((before, []))
        links[-1][1].append(ir.Arm(test, body, lowering.line(rest)))
        rest = next(iter(children(rest.child_by_field_name("alternative"))), None)
    otherwise = _branch(lowering, rest, use)
    lowering.depth -= len(links)
    for before, arms in reversed(links):
        otherwise = (*before, *_fork(arms, otherwise))
    lowering.out += otherwise


def _fork(arms: list[ir.Arm], otherwise: ir.Block) -> ir.Block:
    """A failure is put first, as a test that leaves. What the other way checks then holds on every path."""
    if len(arms) == 1 and _may_fail(otherwise) and not _may_fail(arms[0].body):
        test, body, line = arms[0].test, arms[0].body, arms[0].line
        arms, otherwise = [ir.Arm(negated(test, line), otherwise, line)], body
    if all(arm.body and isinstance(arm.body[-1], ir.Return | ir.Throw) for arm in arms):
        return (ir.If(tuple(arms)), *otherwise)
    return (ir.If(tuple(arms), otherwise),)


def _may_fail(block: ir.Block) -> bool:
    """It ends in a panic, in a failure, or in a macro, which often stands for one."""
    match block[-1:]:
        case (ir.Throw() | ir.Return(ir.Op("last") | ir.Const(None)),):
            return True
        case (ir.Return(ir.Call() as call) | ir.Assign(value=ir.Call() as call) | (ir.Call() as call),):
            return last_name(call).endswith("!") or last_name(call) in _FAILURES
    return False


def _match(lowering: Lowering, node: Node, use: Use) -> None:
    subject = lowering.held(lowering.part(node, "value"), lowering.line(node))
    written = [one for one in children(node.child_by_field_name("body")) if one.type == "match_arm"]
    arms = [_arm(lowering, one, subject, use) for one in written]
    if isinstance(subject, ir.Name) and subject.name == "self":
        # Every arm keeps its test, which says what a method makes of each of its type's variants.
        lowering.emit(ir.If(tuple(arms), (ir.Throw(NONE),)) if arms else ir.Throw(NONE))
    elif arms[1:]:  # They cover every value, so the last takes whatever is left.
        lowering.out += _fork(arms[:-1], arms[-1].body)
    elif arms:
        lowering.out += arms[0].body


def _arm(lowering: Lowering, node: Node, subject: ir.Expr, use: Use) -> ir.Arm:
    pattern, line = node.child_by_field_name("pattern"), lowering.line(node)
    with lowering.blocks.block():
        match = matched(lowering, pattern, subject)
        bindings = match.bindings(lowering, line)
        if guard := pattern and pattern.child_by_field_name("condition"):
            with lowering.apart() as before:
                test, more = _condition(lowering, guard)
            if before:
                lowering.emit(ir.If((ir.Arm(ir.Unknown(), (*bindings, *before), line),)))
            match.tests += [*[ir.Op("binds", tuple(bindings), line)] * bool(bindings), test]
            bindings = more
        if any(one.type == "attribute_item" for one in node.children):
            match.tests.append(ir.Unknown())  # It may not be compiled.
        return ir.Arm(
            match.test(line), _branch(lowering, node.child_by_field_name("value"), use, bindings), line
        )


def _label_of(node: Node) -> str:
    return next((text(one) for one in children(node) if one.type == "label"), "")


def _loop(lowering: Lowering, node: Node, use: Use) -> None:
    line, label = lowering.line(node), _label_of(node)
    target: ir.Expr | None = None
    # A `break` from an inner loop is read as leaving that one, so a loop with a label may end at any turn.
    subject: ir.Expr = ir.Unknown() if label else ir.Const(True)
    start: list[ir.Statement] = []
    with lowering.blocks.block():
        if node.type == "for_expression":
            subject = ir.Op("entries", (lowering.part(node, "value"),), line)
            target = lowering.temporary(line)
            start += matched(lowering, node.child_by_field_name("pattern"), target).bindings(lowering, line)
        elif node.type == "while_expression":
            with lowering.apart() as start:
                test, bindings = _condition(lowering, node.child_by_field_name("condition"))
            start += (ir.If((ir.Arm(negated(test, line), (ir.Break(),), line),)), *bindings)
        lowering.exits.append(Exit(label, use))
        body = _branch(lowering, node.child_by_field_name("body"), dropped, start)
        lowering.exits.pop()
    lowering.emit(ir.Loop(target, subject, body, (), line))


def _break(lowering: Lowering, node: Node, _: Use) -> None:
    label = _label_of(node)
    left = next((one for one in reversed(lowering.exits) if label in ("", one.label)), None)
    for value in (one for one in children(node) if one.type != "label"):
        lowering.run(value, left.use if left else dropped)
    lowering.emit(ir.Break() if left else ir.Throw(NONE))


def _continue(lowering: Lowering, _: Node, __: Use) -> None:
    lowering.emit(ir.Continue() if lowering.exits else ir.Throw(NONE))


def _return(lowering: Lowering, node: Node, _: Use) -> None:
    if given := children(node):
        lowering.run(given[0], leave)
    if not given or not lowering.out or not isinstance(lowering.out[-1], ir.Return | ir.Throw):
        leave(lowering, NONE, node)


CONTROL: ControlTable = {
    "block": _block,
    **dict.fromkeys(("unsafe_block", "const_block", "expression_statement"), _inner),
    "ERROR": lambda lowering, node, _: run_statements(lowering, children(node), dropped),
    "empty_statement": lambda _, __, ___: None,
    "let_declaration": _let,
    "if_expression": _if,
    "match_expression": _match,
    **dict.fromkeys(("loop_expression", "while_expression", "for_expression"), _loop),
    "break_expression": _break,
    "continue_expression": _continue,
    "return_expression": _return,
}
