"""Lowers branches, loops, jumps and the handling of errors."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.ruby import names
from probata.languages.ruby.assignments import fits, target
from probata.languages.ruby.lowering import Lowering, StatementTable, Use, drop, give_back, into, parts_of
from probata.languages.ruby.operators import matches, negated, run_binary
from probata.languages.trees import NONE, children, text

_CLAUSES = ("rescue", "else", "ensure")
_CATCH_ALL = ("StandardError", "Exception")


def _sequence(lowering: Lowering, node: Node, use: Use) -> None:
    lowering.run_all(parts_of(node), use, node)


def _guarded(lowering: Lowering, node: Node, use: Use) -> None:
    """`begin`, or a body, with any `rescue`, `else` and `ensure`."""
    parts = parts_of(node)
    own = [one for one in parts if one.type not in _CLAUSES]
    if len(own) == len(parts):
        lowering.run_all(own, use, node)
        return
    otherwise, final = (next((one for one in parts if one.type == kind), None) for kind in _CLAUSES[1:])
    with lowering.collecting() as body:
        lowering.run_all(own, drop if otherwise else use, node)
    handlers = tuple([_handler(lowering, one, use) for one in parts if one.type == "rescue"])
    rest = lowering.block(otherwise, use, node) if otherwise else ()
    lowering.emit(ir.Try(tuple(body), handlers, rest, lowering.block(final, drop, node)))


def _handler(lowering: Lowering, node: Node, use: Use) -> ir.Handler:
    named = [text(one).lstrip(":") for one in children(node.child_by_field_name("exceptions"))]
    catches = ir.Catches.SOME if named and set(named).isdisjoint(_CATCH_ALL) else ir.Catches.ERRORS
    variable = next(iter(children(node.child_by_field_name("variable"))), None)
    error = target(lowering, variable) if variable else None
    body = lowering.block(node.child_by_field_name("body"), use, node)
    return ir.Handler(error, body, catches, lowering.line(node))


def _rescued(lowering: Lowering, node: Node, use: Use) -> None:
    body, handler = (lowering.block(node.child_by_field_name(one), use, node) for one in ("body", "handler"))
    lowering.emit(ir.Try(body, (ir.Handler(None, handler, ir.Catches.ERRORS, lowering.line(node)),)))


def _condition(lowering: Lowering, node: Node) -> ir.Expr:
    test = lowering.part(node, "condition")
    return negated(test, lowering.line(node)) if node.type.startswith(("unless", "until")) else test


def _if(lowering: Lowering, node: Node, use: Use) -> None:
    arms: list[ir.Arm] = []
    link: Node | None = node
    while link and (link is node or link.type == "elsif"):
        line = lowering.line(link.child_by_field_name("condition") or link)
        test = _condition(lowering, link)
        then = link.child_by_field_name("consequence") or link.child_by_field_name("body")
        arms.append(ir.Arm(test, lowering.block(then, use, link), line))
        link = link.child_by_field_name("alternative")
    lowering.emit(ir.If(tuple(arms), lowering.block(link, use, node)))


def _choice(lowering: Lowering, node: Node, use: Use) -> None:
    """`a ? b : c` stays an expression, unless a side holds statements."""
    test, line, sides = _condition(lowering, node), lowering.line(node), []
    for side in ("consequence", "alternative"):
        with lowering.collecting() as before:
            value = lowering.part(node, side)
        sides.append((before, value))
    if use is not drop and not any(before for before, _ in sides):
        use(lowering, ir.Choice(test, sides[0][1], sides[1][1], line), node)
        return
    for before, value in sides:
        with lowering.collecting(before):
            use(lowering, value, node)
    lowering.emit(ir.If((ir.Arm(test, tuple(sides[0][0]), line),), tuple(sides[1][0])))


def _case(lowering: Lowering, node: Node, use: Use) -> None:
    value = node.child_by_field_name("value")
    subject = lowering.kept(lowering.expr(value), lowering.line(node)) if value else None
    arms = []
    for clause in (one for one in children(node) if one.type in ("when", "in_clause")):
        line = lowering.line(clause)
        if clause.type == "when":
            tests = [_when(lowering, one, subject, line) for one in clause.children_by_field_name("pattern")]
            test = tests[0] if len(tests) == 1 else ir.Op("or", tuple(tests) or (ir.Unknown(),), line)
        else:
            test = fits(lowering, clause.child_by_field_name("pattern"), subject or NONE, line)
            if guard := clause.child_by_field_name("guard"):
                test = ir.Op("and", (test, _condition(lowering, guard)), line)
        arms.append(ir.Arm(test, lowering.block(clause.child_by_field_name("body"), use, clause), line))
    otherwise = lowering.block(next((one for one in children(node) if one.type == "else"), None), use, node)
    lowering.emit(*([ir.If(tuple(arms), otherwise)] if arms else otherwise))


def _when(lowering: Lowering, pattern: Node, subject: ir.Expr | None, line: int) -> ir.Expr:
    inner = next(iter(children(pattern)), pattern)
    if subject and inner.type == "splat_argument":
        return ir.Op("in", (subject, lowering.inner(inner)), line)
    return matches(lowering, lowering.expr(inner), subject, line) if subject else lowering.expr(inner)


def _loop(lowering: Lowering, node: Node, use: Use) -> None:
    pattern = node.child_by_field_name("pattern")
    each = target(lowering, pattern) if pattern else None
    subject = (
        lowering.inner(node.child_by_field_name("value") or node) if pattern else _condition(lowering, node)
    )
    lowering.body.nexts.append(drop)
    body = lowering.block(node.child_by_field_name("body"), drop, node)
    lowering.body.nexts.pop()
    lowering.emit(ir.Loop(each, subject, body, (), lowering.line(node)))
    lowering.run_all([], use, node)


def _leave(lowering: Lowering, node: Node, use: Use) -> None:
    """Hands on the value of `return`, `next` or `break`."""
    given = children(next(iter(children(node)), None))
    if len(given) == 1 and given[0].type not in ("pair", "splat_argument"):
        use(lowering, lowering.expr(given[0]), node)
    else:
        use(lowering, lowering.inner(node), node)


def _jump(lowering: Lowering, node: Node, _: Use) -> None:
    taker = lowering.body.nexts[-1] if lowering.body.nexts else None
    _leave(lowering, node, taker or give_back)
    if taker:
        lowering.emit(ir.Continue() if node.type == "next" else ir.Break())


def _yield(lowering: Lowering, node: Node, use: Use) -> None:
    line, given = lowering.line(node), children(next(iter(children(node)), None))
    block = (
        names.read_local(lowering, names.BLOCK, line)
        if names.is_local(lowering, names.BLOCK)
        else ir.Unknown()
    )
    use(lowering, names.call(block, *map(lowering.expr, given), line=line), node)


def once(lowering: Lowering, body: Node | None, use: Use, around: Node) -> ir.Block:
    """A block that is run in place, and that `next` or `break` may leave early."""
    if not (body and any(word in (body.text or b"") for word in (b"next", b"break"))):
        return lowering.block(body, use, around)
    line = lowering.line(around)
    result = lowering.temporary(line)
    lowering.body.nexts.append(keep := drop if use is drop else into(result))
    inner = lowering.block(body, keep, around)
    lowering.body.nexts.pop()
    with lowering.collecting() as lowered:
        lowering.emit(ir.Assign((result,), NONE, line))
        lowering.emit(ir.Loop(lowering.temporary(line), ir.Const("1"), inner, (), line))
        use(lowering, result, around)
    return tuple(lowered)


STATEMENTS: StatementTable = {
    **dict.fromkeys(("program", "then", "else", "do", "ensure", "block_body", "ERROR"), _sequence),
    **dict.fromkeys(("parenthesized_statements", "begin_block", "end_block"), _sequence),
    **dict.fromkeys(("begin", "body_statement"), _guarded),
    **dict.fromkeys(("if", "unless", "if_modifier", "unless_modifier"), _if),
    **dict.fromkeys(("while", "until", "while_modifier", "until_modifier", "for"), _loop),
    **dict.fromkeys(("case", "case_match"), _case),
    **dict.fromkeys(("next", "break"), _jump),
    "return": lambda lowering, node, _: _leave(lowering, node, give_back),
    "rescue_modifier": _rescued,
    "conditional": _choice,
    "binary": run_binary,
    "yield": _yield,
}
