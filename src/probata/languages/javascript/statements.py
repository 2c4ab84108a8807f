"""Lowers JavaScript's statements."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tree_sitter import Node

from probata.core import ir
from probata.languages.javascript import declarations, exports, idioms, wrappers
from probata.languages.javascript.expressions import assignment
from probata.languages.javascript.patterns import bind, names_in
from probata.languages.javascript.specifiers import DEFAULT
from probata.languages.javascript.walk import FUNCTIONS, Walk, bare, child, has_word, kind_of
from probata.languages.trees import NONE, children, text

_Statements = Iterator[ir.Statement]
_ALWAYS = ir.Const(True)
_ONLY_TYPES = ("interface_declaration", "type_alias_declaration", "ambient_declaration", "function_signature")
_FALLS_THROUGH = 3
"""Cases that one case is followed into. Each is a copy, so a long run would be quadratic."""


def lower_statements(walk: Walk, nodes: Sequence[Node]) -> list[ir.Statement]:
    if not nodes or walk.is_beyond_depth(nodes[0]):
        return []
    walk.depth += 1
    first = [
        step for node in nodes if node.type == "import_statement" for step in exports.import_(walk, node)
    ]
    rest: list[ir.Statement] = []
    declarations.hoist(walk, nodes)
    for node in nodes:
        if node.id not in walk.taken:
            is_hoisted = node.type in FUNCTIONS or kind_of(child(node, "declaration")) in FUNCTIONS
            is_hoisted = is_hoisted and node.id not in walk.reserved
            (first if is_hoisted else rest).extend(_statement(walk, node))
    walk.depth -= 1
    return first + rest


def _statement(walk: Walk, node: Node) -> Iterable[ir.Statement]:
    lower = _STATEMENTS.get(node.type)
    return lower(walk, node) if lower else (walk.expr(node),)


def _expression(walk: Walk, node: Node) -> _Statements:
    for part in map(bare, children(node)):
        if part.type == "string" and walk.at_top:
            walk.directives.add(text(part)[1:-1])
        elif part.type == "internal_module":
            yield from declarations.namespace(walk, part)
        elif part.type == "assignment_expression":
            yield from (one for one in assignment(walk, part) if not isinstance(one, ir.Name | ir.Const))
        elif checked := idioms.assertion(walk, part):
            yield checked
        elif inlined := wrappers.inlined(walk, part):
            yield from (*inlined.body, inlined.value)
        else:
            yield walk.expr(part)


def _export(walk: Walk, node: Node) -> _Statements:
    declaration, line = node.child_by_field_name("declaration"), walk.line(node)
    if declaration is None:
        exports.export(walk, node)
        return
    yield from _statement(walk, declaration)
    for name in declarations.declared_names(declaration):
        exported_as = DEFAULT if has_word(node, "default") else name
        walk.last += exports.exported(walk, exported_as, walk.read(name, line), line)


def _value(walk: Walk, node: Node) -> ir.Expr:
    return walk.expr(next(iter(children(node)), None))


def _if(walk: Walk, node: Node) -> _Statements:
    arms, clause = [], node
    while True:
        test = walk.part(clause, "condition")
        arms.append(ir.Arm(test, walk.block(clause.child_by_field_name("consequence")), walk.line(clause)))
        otherwise = next(iter(children(clause.child_by_field_name("alternative"))), None)
        if otherwise is None or otherwise.type != "if_statement":
            break
        clause = otherwise
    yield ir.If(tuple(arms), walk.block(otherwise))


def _body(walk: Walk, node: Node | None) -> ir.Block:
    return walk.block(node.child_by_field_name("body")) if node else ()


def _while(walk: Walk, node: Node) -> _Statements:
    line = walk.line(node)
    if node.type == "while_statement":
        yield ir.Loop(None, walk.part(node, "condition"), _body(walk, node), (), line)
    else:
        body = _body(walk, node)
        leave = ir.If((ir.Arm(walk.part(node, "condition"), (), line),), (ir.Break(),))
        yield ir.Loop(None, _ALWAYS, (*body, leave), (), line)


def _for(walk: Walk, node: Node) -> _Statements:
    with walk.blocks.block():
        yield from walk.statements(node.children_by_field_name("initializer")[:1])
        condition = node.child_by_field_name("condition")
        test = _ALWAYS if kind_of(condition) in ("", "empty_statement") else walk.expr(condition)
        step = walk.part(node, "increment")
        body = (*_body(walk, node), step)
        if _jumps(body, ir.Continue):  # It skips the end of the body, but not the step.
            body = (ir.If((ir.Arm(ir.Unknown(), (step,), walk.line(node)),)), *body)
        yield ir.Loop(None, test, body, (), walk.line(node))


def _for_each(walk: Walk, node: Node) -> _Statements:
    line, target, subject = walk.line(node), child(node, "left") or node, walk.part(node, "right")
    if has_word(node, "in"):
        subject = walk.intrinsic("keys", [subject], line)
    with walk.blocks.block():
        kind = text(node.child_by_field_name("kind"))
        for name in names_in(target) if kind else ():
            walk.declare(name, level=walk.function_level if kind == "var" else None)
        element, _ = walk.temporary(NONE, line)
        yield ir.Loop(element, subject, (*bind(walk, target, element, line), *_body(walk, node)), (), line)


def _try(walk: Walk, node: Node) -> _Statements:
    body, handlers = _body(walk, node), []
    if clause := node.child_by_field_name("handler"):
        line, target = walk.line(clause), clause.child_by_field_name("parameter")
        with walk.blocks.block():
            for name in names_in(target):
                walk.declare(name)
            error, _ = walk.temporary(NONE, line)
            steps = bind(walk, target, error, line) if target else []
            handlers.append(ir.Handler(error, (*steps, *_body(walk, clause))))
    yield ir.Try(body, tuple(handlers), (), _body(walk, node.child_by_field_name("finalizer")))


def _switch(walk: Walk, node: Node) -> _Statements:
    line, value = walk.line(node), walk.part(node, "value")
    subject, kept = walk.temporary(value, line)
    yield kept
    cases = children(node.child_by_field_name("body"))
    with walk.blocks.block():
        bodies = [walk.statements(case.children_by_field_name("body")) for case in cases]
    arms, otherwise, tests = [], ir.Block(), list[ir.Expr | None]()
    for position, case in enumerate(cases):
        label = walk.part(case, "value") if case.type == "switch_case" else None
        is_chain = value == _ALWAYS  # `switch (true)` tests each label.
        tests.append(
            label if is_chain or label is None else idioms.equal(walk, subject, label, walk.line(case))
        )
        if not bodies[position] and position < len(cases) - 1:
            continue
        body = _run_from(bodies[position : position + 1 + _FALLS_THROUGH])
        if None in tests:
            otherwise = body
        else:
            known = tuple(filter(None, tests))
            arms.append(ir.Arm(ir.Op("or", known, line) if known[1:] else known[0], body, walk.line(case)))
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


def _labelled(walk: Walk, node: Node) -> Iterable[ir.Statement]:
    body = _body(walk, node)
    return (_left_by_break(body, walk.line(node)),) if _jumps(body, ir.Break) else body


_STATEMENTS: dict[str, Callable[[Walk, Node], Iterable[ir.Statement]]] = {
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
    "statement_block": Walk.block,
    "ERROR": lambda walk, node: walk.statements(children(node)),
    "return_statement": lambda walk, node: (
        ir.Return(_value(walk, node), walk.line(node), walk.end_line(node)),
    ),
    "throw_statement": lambda walk, node: (ir.Throw(_value(walk, node)),),
    "break_statement": lambda _, __: (ir.Break(),),
    "continue_statement": lambda _, __: (ir.Continue(),),
}
