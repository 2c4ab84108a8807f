"""Lowers JavaScript's statements."""

from collections.abc import Iterable, Iterator, Sequence

from tree_sitter import Node

from probata.core import ir
from probata.languages.javascript import declarations, exports, idioms, wrappers
from probata.languages.javascript.expressions import assignment
from probata.languages.javascript.lowering import Lowering, StatementTable
from probata.languages.javascript.names import declare_variable, intrinsic, read_name, temporary
from probata.languages.javascript.nodes import bare, child, has_word, kind_of
from probata.languages.javascript.patterns import bind, names_in
from probata.languages.javascript.specifiers import DEFAULT
from probata.languages.trees import NONE, children, text

_Statements = Iterator[ir.Statement]
_ALWAYS = ir.Const(True)
_ONLY_TYPES = ("interface_declaration", "type_alias_declaration", "ambient_declaration", "function_signature")
_FALLS_THROUGH = 3
"""Cases that one case is followed into. Each is a copy, so a long run would be quadratic."""


def hoist(lowering: Lowering, nodes: Sequence[Node]) -> list[ir.Statement]:
    imports = (node for node in nodes if node.type == "import_statement")
    first = [step for node in imports for step in exports.import_(lowering, node)]
    declarations.hoist(lowering, nodes)
    return first


def _expression(lowering: Lowering, node: Node) -> _Statements:
    for part in map(bare, children(node)):
        if part.type == "string" and lowering.at_top:
            lowering.directives.add(text(part)[1:-1])
        elif part.type == "internal_module":
            yield from declarations.namespace(lowering, part)
        elif part.type == "assignment_expression":
            yield from (one for one in assignment(lowering, part) if not isinstance(one, ir.Name | ir.Const))
        elif checked := idioms.assertion(lowering, part):
            yield checked
        elif inlined := wrappers.inlined(lowering, part):
            yield from (*inlined.body, inlined.value)
        else:
            yield lowering.expr(part)


def _export(lowering: Lowering, node: Node) -> _Statements:
    declaration, line = node.child_by_field_name("declaration"), lowering.line(node)
    if declaration is None:
        exports.export(lowering, node)
        return
    yield from lowering.statement(declaration)
    for name in declarations.declared_names(declaration):
        exported_as = DEFAULT if has_word(node, "default") else name
        lowering.epilogue += exports.exported(lowering, exported_as, read_name(lowering, name, line), line)


def _if(lowering: Lowering, node: Node) -> _Statements:
    arms, clause = [], node
    while True:
        test = lowering.part(clause, "condition")
        arms.append(
            ir.Arm(test, lowering.block(clause.child_by_field_name("consequence")), lowering.line(clause))
        )
        otherwise = next(iter(children(clause.child_by_field_name("alternative"))), None)
        if otherwise is None or otherwise.type != "if_statement":
            break
        clause = otherwise
    yield ir.If(tuple(arms), lowering.block(otherwise))


def _body(lowering: Lowering, node: Node | None) -> ir.Block:
    return lowering.block(node.child_by_field_name("body")) if node else ()


def _while(lowering: Lowering, node: Node) -> _Statements:
    line = lowering.line(node)
    if node.type == "while_statement":
        yield ir.Loop(None, lowering.part(node, "condition"), _body(lowering, node), (), line)
    else:
        body = _body(lowering, node)
        leave = ir.If((ir.Arm(lowering.part(node, "condition"), (), line),), (ir.Break(),))
        yield ir.Loop(None, _ALWAYS, (*body, leave), (), line)


def _for(lowering: Lowering, node: Node) -> _Statements:
    with lowering.blocks.block():
        yield from lowering.statements(node.children_by_field_name("initializer")[:1])
        condition = node.child_by_field_name("condition")
        test = _ALWAYS if kind_of(condition) in ("", "empty_statement") else lowering.expr(condition)
        step = lowering.part(node, "increment")
        body = (*_body(lowering, node), step)
        if _jumps(body, ir.Continue):  # It skips the end of the body, but not the step.
            body = (ir.If((ir.Arm(ir.Unknown(), (step,), lowering.line(node)),)), *body)
        yield ir.Loop(None, test, body, (), lowering.line(node))


def _for_each(lowering: Lowering, node: Node) -> _Statements:
    line, target, subject = lowering.line(node), child(node, "left") or node, lowering.part(node, "right")
    if has_word(node, "in"):
        subject = intrinsic(lowering, "keys", [subject], line)
    with lowering.blocks.block():
        kind = text(node.child_by_field_name("kind"))
        for name in names_in(target) if kind else ():
            declare_variable(lowering, name, level=lowering.function_level if kind == "var" else None)
        element, _ = temporary(lowering, NONE, line)
        yield ir.Loop(
            element, subject, (*bind(lowering, target, element, line), *_body(lowering, node)), (), line
        )


def _try(lowering: Lowering, node: Node) -> _Statements:
    body, handlers = _body(lowering, node), []
    if clause := node.child_by_field_name("handler"):
        line, target = lowering.line(clause), clause.child_by_field_name("parameter")
        with lowering.blocks.block():
            for name in names_in(target):
                declare_variable(lowering, name)
            error, _ = temporary(lowering, NONE, line)
            steps = bind(lowering, target, error, line) if target else []
            handlers.append(ir.Handler(error, (*steps, *_body(lowering, clause))))
    yield ir.Try(body, tuple(handlers), (), _body(lowering, node.child_by_field_name("finalizer")))


def _switch(lowering: Lowering, node: Node) -> _Statements:
    line, value = lowering.line(node), lowering.part(node, "value")
    subject, kept = temporary(lowering, value, line)
    yield kept
    cases = children(node.child_by_field_name("body"))
    with lowering.blocks.block():
        bodies = [lowering.statements(case.children_by_field_name("body")) for case in cases]
    arms, otherwise, tests = [], ir.Block(), list[ir.Expr | None]()
    for position, case in enumerate(cases):
        label = lowering.part(case, "value") if case.type == "switch_case" else None
        is_chain = value == _ALWAYS  # `switch (true)` tests each label.
        tests.append(
            label
            if is_chain or label is None
            else idioms.equal(lowering, subject, label, lowering.line(case))
        )
        if not bodies[position] and position < len(cases) - 1:
            continue
        body = _run_from(bodies[position : position + 1 + _FALLS_THROUGH])
        if None in tests:
            otherwise = body
        else:
            known = tuple(filter(None, tests))
            arms.append(
                ir.Arm(ir.Op("or", known, line) if known[1:] else known[0], body, lowering.line(case))
            )
        tests = []
    yield _left_by_break((ir.If(tuple(arms), otherwise),), line)


def _run_from(bodies: Sequence[Sequence[ir.Statement]]) -> ir.Block:
    run: list[ir.Statement] = []
    for statement in (statement for body in bodies for statement in body):
        if isinstance(statement, ir.Break):
            break
        run.append(statement)
        if isinstance(statement, ir.Return | ir.Throw | ir.Continue):
            break
    return tuple(run)


def _left_by_break(body: ir.Block, line: int) -> ir.Statement:
    """A `break` leaves a loop, so a block that has one is put in a loop of one turn."""
    if len(body) == 1 and not _jumps(body, ir.Break):
        return body[0]
    return ir.Loop(None, _ALWAYS, (*body, ir.Break()), (), line)


def _jumps(block: ir.Block, jump: type[ir.Break | ir.Continue]) -> bool:
    for statement in block:
        if isinstance(statement, ir.If):
            inner = [statement.otherwise, *(arm.body for arm in statement.arms)]
        elif isinstance(statement, ir.Try):
            inner = [statement.body, *(handler.body for handler in statement.handlers)]
        else:
            inner = []
        if isinstance(statement, jump) or any(_jumps(nested, jump) for nested in inner):
            return True
    return False


def _labelled(lowering: Lowering, node: Node) -> Iterable[ir.Statement]:
    body = _body(lowering, node)
    return (_left_by_break(body, lowering.line(node)),) if _jumps(body, ir.Break) else body


STATEMENTS: StatementTable = {
    **dict.fromkeys(declarations.VARIABLES, declarations.variables),
    **dict.fromkeys(declarations.NAMED, declarations.named),
    **dict.fromkeys(
        (*_ONLY_TYPES, "import_statement", "empty_statement", "hash_bang_line"), lambda _, __: ()
    ),
    **dict.fromkeys(("while_statement", "do_statement"), _while),
    "enum_declaration": declarations.enum,
    "internal_module": declarations.namespace,
    "expression_statement": _expression,
    "export_statement": _export,
    "if_statement": _if,
    "for_statement": _for,
    "for_in_statement": _for_each,
    "try_statement": _try,
    "switch_statement": _switch,
    "labeled_statement": _labelled,
    "with_statement": _body,
    "statement_block": Lowering.block,
    "ERROR": lambda lowering, node: lowering.statements(children(node)),
    "return_statement": lambda lowering, node: (
        ir.Return(lowering.inner(node), lowering.line(node), lowering.end_line(node)),
    ),
    "throw_statement": lambda lowering, node: (ir.Throw(lowering.inner(node)),),
    "break_statement": lambda _, __: (ir.Break(),),
    "continue_statement": lambda _, __: (ir.Continue(),),
}
