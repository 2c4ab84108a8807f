"""Lowers Python's statements."""

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import Form
from probata.languages.python.lowering import Lowering, StatementTable
from probata.languages.python.names import assignment_target
from probata.languages.python.parsing import children, kinds_named
from probata.languages.python.patterns import pattern_test, sequence_test
from probata.languages.trees import NONE, last_name, text

_Statements = Iterator[ir.Statement]
_STRINGS = kinds_named("string")
_ANY_ERROR = lazy.pattern(r"(?<![\w.])(Base)?Exception\b")


def _body(lowering: Lowering, node: Node | None, name: str = "body") -> ir.Block:
    return lowering.block(node.child_by_field_name(name)) if node else ()


def _expressions(lowering: Lowering, node: Node) -> Iterable[ir.Statement]:
    statements = []
    for child in node.children if node.child_count == 1 else children(node):
        is_docstring = child.kind_id in _STRINGS and lowering.source.startswith(b'"', child.start_byte)
        if not is_docstring and type(lowered := lowering.expr(child)) is not ir.Const:
            statements.append(lowered)
    return statements


def _return(lowering: Lowering, node: Node) -> Iterable[ir.Statement]:
    given = children(node)
    return (
        ir.Return(lowering.expr(given[0]) if given else NONE, lowering.line(node), lowering.end_line(node)),
    )


def _raise(lowering: Lowering, node: Node) -> _Statements:
    yield ir.Throw(lowering.expr(next(iter(children(node)), None)))


def _assert(lowering: Lowering, node: Node) -> _Statements:
    test, *message = [lowering.expr(child) for child in children(node)]
    yield ir.If((ir.Arm(test, (), lowering.line(node)),), (ir.Throw(message[0] if message else NONE),))


def _if(lowering: Lowering, node: Node) -> _Statements:
    arms: list[ir.Arm] = []
    otherwise: ir.Block = ()
    for clause in (node, *node.children_by_field_name("alternative")):
        if clause.type == "else_clause":
            otherwise = _body(lowering, clause)
        else:
            test = lowering.part(clause, "condition")
            arms.append(ir.Arm(test, _body(lowering, clause, "consequence"), lowering.line(clause)))
    yield ir.If(tuple(arms), otherwise)


def _loop(lowering: Lowering, node: Node) -> _Statements:
    is_for = node.type == "for_statement"
    target = assignment_target(lowering, node.child_by_field_name("left")) if is_for else None
    subject = lowering.part(node, "right" if is_for else "condition")
    otherwise = node.child_by_field_name("alternative")
    yield ir.Loop(target, subject, _body(lowering, node), _body(lowering, otherwise), lowering.line(node))


def _try(lowering: Lowering, node: Node) -> _Statements:
    body = _body(lowering, node)
    handlers, otherwise, final = [], ir.Block(), ir.Block()
    for clause in children(node):
        parts = children(clause)
        if clause.type == "else_clause":
            otherwise = _body(lowering, clause)
        elif clause.type == "finally_clause" and parts:
            final = lowering.block(parts[-1])
        elif clause.type.startswith("except") and parts:
            alias = parts[0].child_by_field_name("alias")
            target = assignment_target(lowering, alias) if alias else None
            handlers.append(
                ir.Handler(target, lowering.block(parts[-1]), _catches(parts), lowering.line(clause))
            )
    yield ir.Try(body, tuple(handlers), otherwise, final)


def _with(lowering: Lowering, node: Node) -> _Statements:
    swallows = False
    for item in (item for clause in node.named_children[:1] for item in children(clause)):
        value = item.child_by_field_name("value") or item
        while value.type == "parenthesized_expression" and (inner := children(value)):
            value = inner[0]
        alias = value.child_by_field_name("alias")
        manager = lowering.expr(value.named_children[0] if alias else value)
        entered = ir.Op("enter", (manager,), lowering.line(item))
        yield (
            ir.Assign((assignment_target(lowering, alias),), entered, lowering.line(item))
            if alias
            else entered
        )
        swallows |= last_name(manager).startswith(("suppress", "raises", "assertRaises"))
    body = _body(lowering, node)
    yield from (ir.Try(body, (ir.Handler(None, ()),)),) if swallows else body


def _match(lowering: Lowering, node: Node) -> _Statements:
    line = lowering.line(node)
    subjects = [lowering.expr(subject) for subject in node.children_by_field_name("subject")]
    value = (
        subjects[0] if len(subjects) == 1 else ir.Container(Form.TUPLE, tuple(map(ir.Item, subjects)), line)
    )
    subject = ir.Name(f"<match {node.start_point[0]}>", line)
    yield ir.Assign((subject,), value, line)
    arms = []
    for case in children(node.child_by_field_name("body") or node):
        if patterns := [part for part in children(case) if part.type == "case_pattern"]:
            at = lowering.line(case)
            single = len(patterns) == 1
            test = (
                pattern_test(lowering, patterns[0], subject)
                if single
                else sequence_test(lowering, patterns, subject, at)
            )
            if guard := case.child_by_field_name("guard"):
                test = ir.Op("and", (test, *map(lowering.expr, children(guard))), at)
            arms.append(ir.Arm(test, _body(lowering, case, "consequence"), at))
    yield ir.If(tuple(arms))


def _delete(lowering: Lowering, node: Node) -> _Statements:
    """Deleting an item is `pop`, since it moves those after it."""
    for lowered in map(lowering.expr, children(node)):
        places = [item.value for item in lowered.items] if isinstance(lowered, ir.Container) else [lowered]
        for place in places:
            if isinstance(place, ir.Index):
                pop = ir.Field(place.base, "pop", place.line)
                yield ir.Call(pop, (ir.Argument(place.key),), place.line, place.line)


def _python2_keyword(lowering: Lowering, node: Node) -> _Statements:
    name, line = node.type.removesuffix("_statement"), lowering.line(node)
    arguments = tuple(ir.Argument(lowering.expr(child)) for child in children(node))
    yield ir.Call(ir.Name(name, line), arguments, line, lowering.end_line(node))


def _catches(clause: list[Node]) -> ir.Catches:
    if len(clause) == 1:
        return ir.Catches.UNSAID
    return ir.Catches.ERRORS if _ANY_ERROR.search(text(clause[0])) else ir.Catches.SOME


STATEMENTS: StatementTable = {
    "expression_statement": _expressions,
    "return_statement": _return,
    "raise_statement": _raise,
    "assert_statement": _assert,
    "if_statement": _if,
    "for_statement": _loop,
    "while_statement": _loop,
    "try_statement": _try,
    "with_statement": _with,
    "match_statement": _match,
    "delete_statement": _delete,
    "print_statement": _python2_keyword,
    "exec_statement": _python2_keyword,
    "block": Lowering.block,
    "ERROR": Lowering.block,
    "break_statement": lambda _, __: (ir.Break(),),
    "continue_statement": lambda _, __: (ir.Continue(),),
    **dict.fromkeys(
        ("pass_statement", "future_import_statement", "type_alias_statement", "comment", "line_continuation"),
        lambda _, __: (),
    ),
}
