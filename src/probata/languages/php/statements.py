"""Lowers statements."""

from collections.abc import Iterable, Iterator, Sequence

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Catches, Form
from probata.core.traversal import walk
from probata.languages.php import rewriting
from probata.languages.php.assignments import assign, set_variable
from probata.languages.php.calls import define_constant, echo
from probata.languages.php.expressions import is_any_of
from probata.languages.php.intrinsics import CONTENT_TYPE, preg_match, values
from probata.languages.php.lowering import Lowered, Lowering, StatementTable
from probata.languages.php.names import (
    VARIABLE,
    add_use,
    bind_variable,
    builtin_call,
    enter_namespace,
    qualify,
    read_variable,
)
from probata.languages.php.operators import called, negated
from probata.languages.php.trimming import as_trim
from probata.languages.trees import NONE, children, text

_BLOCKS = ("compound_statement", "colon_block", "ERROR", "program", "declare_statement")
_INERT = ("empty_statement", "php_tag", "goto_statement", "named_label_statement", "declare_directive")
_ALWAYS = ir.Const(True)
_FALLS_THROUGH = 6
"""Cases that one may fall through. Each is copied into those before it."""


def _expression(lowering: Lowering, node: Node) -> Lowered:
    for part in _sequence(children(node) if node.type == "expression_statement" else [node]):
        if part.type == "throw_expression":
            yield ir.Throw(lowering.inner(part))
        else:
            yield lowering.expr(part)


def _echo(lowering: Lowering, node: Node) -> Lowered:
    for part in _sequence(children(node)):
        if not isinstance(printing := echo(lowering, lowering.expr(part), node), ir.Const):
            yield printing


def _exit(lowering: Lowering, node: Node) -> Lowered:
    yield echo(lowering, lowering.inner(node), node, "exit")


def return_value(lowering: Lowering, value: ir.Expr, line: int) -> ir.Expr:
    is_test = isinstance(value, ir.Const | ir.Op)
    return (
        ir.Op("number", (value,), line)
        if lowering.scope in lowering.returns_a_number and not is_test
        else value
    )


def _return(lowering: Lowering, node: Node) -> Lowered:
    line = lowering.line(node)
    yield ir.Return(return_value(lowering, lowering.inner(node), line), line, lowering.end_line(node))


def _branches(lowering: Lowering, bodies: Iterable[Sequence[Node | None]]) -> Iterator[ir.Block]:
    """Each starts from what was printed before them all. The first that goes on says what follows."""
    before, after = lowering.locals.printed, None
    for body in bodies:
        lowering.locals.printed = before
        yield (block := lowering.block(*body))
        if after is None and not _leaves(block):
            after = lowering.locals.printed
    lowering.locals.printed = before if after is None else after


def _if(lowering: Lowering, node: Node) -> Lowered:
    clauses = [node, *node.children_by_field_name("alternative")]
    while clauses[-1].type == "else_clause":
        inner = clauses[-1].child_by_field_name("body")
        if inner is None or inner.type != "if_statement":
            break
        clauses[-1:] = [inner, *inner.children_by_field_name("alternative")]
    tests: list[ir.Expr] = []

    def bodies() -> Iterator[list[Node | None]]:
        for clause in clauses:
            if clause.type != "else_clause":
                tests.append(lowering.part(clause, "condition"))
                lowering.locals.not_text = _known_non_string(tests[-1])
            yield [clause.child_by_field_name("body")]
            lowering.locals.not_text = None

    blocks = list(_branches(lowering, bodies()))
    if _is_before_output(tests[0]):
        # The test only avoids a warning, so what follows is sent as this type.
        yield from filter(_sets_the_type, blocks[0])
    if len(blocks[0]) == 1 and isinstance(only := blocks[0][0], ir.Assign):
        blocks[0] = (as_trim(lowering, tests[0], only),)
    arms = map(ir.Arm, tests, blocks, map(lowering.line, clauses))
    yield ir.If(tuple(arms), blocks[-1] if len(blocks) > len(tests) else ())


def _switch(lowering: Lowering, node: Node) -> Lowered:
    line, subject = lowering.line(node), lowering.part(node, "condition")
    if not isinstance(subject, ir.Name | ir.Const):
        yield (kept := set_variable(lowering, f"<switch {lowering.depth}>", subject, line))
        subject = kept.targets[0]
    cases = children(node.child_by_field_name("body"))
    labels = [case.child_by_field_name("value") for case in cases]
    statements = ([*children(case)[label is not None :]] for case, label in zip(cases, labels, strict=True))
    blocks = list(_branches(lowering, statements))
    arms, options, otherwise = list[ir.Arm](), list[ir.Expr](), ir.Block()
    for position, (case, label) in enumerate(zip(cases, labels, strict=True)):
        options += [lowering.expr(label)] if label else []
        if label is None:
            otherwise = _falling_through(blocks[position:])
        if options and (blocks[position] or position == len(cases) - 1):
            at = lowering.line(case)
            arms.append(
                ir.Arm(is_any_of(lowering, subject, options, at), _falling_through(blocks[position:]), at)
            )
            options = []
    choice = ir.If(tuple(arms), otherwise)
    if any(isinstance(inner, ir.Break) for inner in walk(choice)):
        yield ir.Loop(None, _ALWAYS, (choice, ir.Break()), (), line)
    else:
        yield choice


def _body(lowering: Lowering, node: Node, *heads: Node | None) -> ir.Block:
    return lowering.block(*(child for child in children(node) if child not in heads))


def _while(lowering: Lowering, node: Node) -> Lowered:
    test = lowering.part(node, "condition")
    yield ir.Loop(
        None, test, _body(lowering, node, node.child_by_field_name("condition")), (), lowering.line(node)
    )


def _do(lowering: Lowering, node: Node) -> Lowered:
    body, line = lowering.block(node.child_by_field_name("body")), lowering.line(node)
    # A `continue` goes to the test too, so the loop may always end.
    stop = ir.If((ir.Arm(negated(lowering.part(node, "condition"), line), (ir.Break(),), line),))
    goes_on = any(isinstance(inner, ir.Continue) for inner in walk(body))
    yield ir.Loop(None, ir.Unknown() if goes_on else _ALWAYS, (*body, stop), (), line)


def _for(lowering: Lowering, node: Node) -> Lowered:
    start, condition, update = map(node.child_by_field_name, ("initialize", "condition", "update"))
    yield from lowering.block(start)
    test = lowering.expr(condition) if condition else _ALWAYS
    body, line = _body(lowering, node, start, condition, update), lowering.line(node)
    counted = rewriting.counted([start, condition, update])
    if counted and (new := rewriting.replacement(body, *counted[:2])):
        array, index, skips = counted
        if not skips or array in lowering.locals.delimiters:
            if skips:  # What it passes over are the delimiters, each a match of their pattern.
                kept = preg_match(
                    "preg_match",
                    lowering,
                    [lowering.locals.delimiters[array], read_variable(lowering, array, line)],
                    line,
                )
                new = ir.Choice(ir.Unknown(), new, kept, line)
            yield set_variable(lowering, index, ir.Unknown(), line)
            yield _replace_items(lowering, array, new, ir.Unknown(), line)
            return
    yield ir.Loop(None, test, body + lowering.block(update), (), line)


def _replace_items(lowering: Lowering, array: str, item: ir.Expr, key: ir.Expr, line: int) -> ir.Assign:
    return set_variable(lowering, array, ir.Container(Form.MAP, (ir.Item(item, key),), line), line)


def _foreach(lowering: Lowering, node: Node) -> Lowered:
    parts, line = children(node), lowering.line(node)
    if len(parts) < 2:
        return
    array, targets = lowering.expr(parts[0]), children(parts[1]) if parts[1].type == "pair" else parts[1:2]
    turn = bind_variable(lowering, f"<each {lowering.depth}>", line)
    if len(targets) == 2:
        subject: ir.Expr = builtin_call(lowering, "each", array, line=line)
        given: list[ir.Expr] = [ir.Index(turn, ir.Const(at), line) for at in (0, 1)]
    else:
        subject, given = values(lowering, array, line), [turn]
    start = [assign(lowering, target, value, line) for target, value in zip(targets, given, strict=False)]
    body, name = lowering.block(*parts[2:]), array.name if isinstance(array, ir.Name) else ""
    if targets[1:] and (new := rewriting.replacement(body, name, text(targets[0])[1:])):
        item = set_variable(lowering, f"<item {lowering.depth}>", new, line)
        yield ir.Loop(turn, subject, (*start, item), (), line)
        key: ir.Expr = ir.Op("kept key", (lowering.expr(targets[0]),), line)
        yield _replace_items(lowering, name, item.targets[0], key, line)
        return
    yield ir.Loop(turn, subject, (*start, *body), (), line)
    if targets[-1].type == "by_ref" and name:
        key = lowering.expr(targets[0]) if targets[1:] else ir.Unknown()
        yield _replace_items(lowering, name, lowering.expr(targets[-1]), key, line)


def _try(lowering: Lowering, node: Node) -> Lowered:
    body, handlers, final = lowering.block(node.child_by_field_name("body")), [], ir.Block()
    for clause in children(node):
        if clause.type == "catch_clause":
            name, line = text(clause.child_by_field_name("name"))[1:], lowering.line(clause)
            kinds = {text(kind).lstrip("\\") for kind in children(clause.child_by_field_name("type"))}
            catches = Catches.ERRORS if kinds & {"Exception", "Throwable"} else Catches.SOME
            target = bind_variable(lowering, name, line) if name else None
            block = lowering.block(inner := clause.child_by_field_name("body"))
            # One that only prints or only explains itself has not swallowed the error unawares.
            is_silent = not block and inner is not None and not inner.named_children
            handlers.append(ir.Handler(target, block or (() if is_silent else (NONE,)), catches, line))
        elif clause.type == "finally_clause":
            final = lowering.block(clause.child_by_field_name("body"))
    yield ir.Try(body, tuple(handlers), (), final)


def _global(lowering: Lowering, node: Node) -> Lowered:
    line = lowering.line(node)
    for variable in children(node):
        if variable.type == "variable_name" and lowering.scope.is_function:
            name = text(variable)[1:]
            lowering.locals.declared_global.add(name)
            yield ir.Assign((bind_variable(lowering, name, line),), ir.Import(VARIABLE + name, line), line)


def _static(lowering: Lowering, node: Node) -> Lowered:
    """It holds whatever an earlier call left in it."""
    for variable in children(node):
        value = ir.Choice(ir.Unknown(), lowering.part(variable, "value"), ir.Unknown(), lowering.line(node))
        yield assign(lowering, variable.child_by_field_name("name"), value, lowering.line(node))


def _unset(lowering: Lowering, node: Node) -> Lowered:
    for place in children(node):
        if place.type == "variable_name":
            yield assign(lowering, place, ir.Unknown(), lowering.line(node))


def _constants(lowering: Lowering, node: Node) -> Lowered:
    for element in children(node):
        if element.type == "const_element":
            name, *_, value = children(element)
            yield define_constant(
                lowering, qualify(lowering, text(name)), lowering.expr(value), lowering.line(element)
            )


def _namespace(lowering: Lowering, node: Node) -> Lowered:
    enter_namespace(lowering, text(node.child_by_field_name("name")))
    yield from lowering.block(node.child_by_field_name("body"))


def _use(lowering: Lowering, node: Node) -> Lowered:
    add_use(lowering, node)
    yield from ()


def _sequence(nodes: list[Node]) -> Iterator[Node]:
    pending = nodes[::-1]
    while pending:
        node = pending.pop()
        if node.type == "sequence_expression":
            pending += children(node)[::-1]
        else:
            yield node


def _known_non_string(test: ir.Expr) -> str | None:
    """The variable in `!is_string($name)`."""
    inner = test.operands[0] if isinstance(test, ir.Op) and test.operator == "not" else None
    if not isinstance(inner, ir.Call) or called(inner) != "is_string" or not inner.arguments:
        return None
    return subject.name if isinstance(subject := inner.arguments[0].value, ir.Name) else None


def _is_before_output(test: ir.Expr) -> bool:
    return isinstance(test, ir.Op) and test.operator == "not" and called(test.operands[0]) == "headers_sent"


def _sets_the_type(statement: ir.Statement) -> bool:
    return isinstance(statement, ir.Call) and any(one.keyword == CONTENT_TYPE for one in statement.arguments)


def _leaves(block: ir.Block) -> bool:
    last = block[-1] if block else NONE
    last = last.operands[0] if isinstance(last, ir.Op) else last
    return isinstance(last, ir.Return | ir.Throw) or (isinstance(last, ir.Call) and called(last) == "exit")


def _falling_through(blocks: list[ir.Block]) -> ir.Block:
    run: ir.Block = ()
    for block in [block for block in blocks if block][:_FALLS_THROUGH]:
        if isinstance(block[-1], ir.Break | ir.Continue):
            return run + block[:-1]
        run += block
        if _leaves(block):
            break
    return run


STATEMENTS: StatementTable = {
    **dict.fromkeys(_BLOCKS, lambda lowering, node: lowering.block(*children(node))),
    **dict.fromkeys(_INERT, lambda _, __: ()),
    **dict.fromkeys(("expression_statement", "sequence_expression", "throw_expression"), _expression),
    "echo_statement": _echo,
    "exit_statement": _exit,
    "return_statement": _return,
    "if_statement": _if,
    "switch_statement": _switch,
    "while_statement": _while,
    "do_statement": _do,
    "for_statement": _for,
    "foreach_statement": _foreach,
    "try_statement": _try,
    "break_statement": lambda _, __: iter([ir.Break()]),
    "continue_statement": lambda _, __: iter([ir.Continue()]),
    "global_declaration": _global,
    "function_static_declaration": _static,
    "unset_statement": _unset,
    "const_declaration": _constants,
    "namespace_definition": _namespace,
    "namespace_use_declaration": _use,
}
