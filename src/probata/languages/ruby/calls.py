"""Lowers calls, with their arguments and their blocks."""

from collections.abc import Callable, Iterator

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind, Spread
from probata.languages.ruby import declarations, functions, names
from probata.languages.ruby.blocks import Block, run_in_place
from probata.languages.ruby.literals import mapping, text_of
from probata.languages.ruby.lowering import ExpressionTable, Lowering, StatementTable, Use
from probata.languages.ruby.messages import Message, send
from probata.languages.trees import children, last_name, text

_OF_A_FRAMEWORK = ("params", "request", "response", "session", "cookies", "headers", "flash", "current_user")
_SPREADS = {
    "splat_argument": (Spread.ELEMENTS, functions.REST),
    "hash_splat_argument": (Spread.ENTRIES, functions.OPTIONS),
}


def _identifier(lowering: Lowering, node: Node) -> ir.Expr:
    name, line = text(node), lowering.line(node)
    if names.is_local(lowering, name):
        return names.read_local(lowering, name, line)
    if lowering.is_partial and _may_be_an_unseen_variable(lowering, name):
        lowering.scope.used.add(name)
        return ir.Name(name, line)
    if _is_in_a_class_body(lowering) and declarations.declares_alone(lowering, node):
        return ir.Unknown()
    return send(lowering, Message(None, name, (), line, line))


def _may_be_an_unseen_variable(lowering: Lowering, name: str) -> bool:
    is_a_method = name in _OF_A_FRAMEWORK or name in lowering.own_methods or not name.isidentifier()
    return lowering.body.scope.name.endswith(".__") and not is_a_method


def _is_in_a_class_body(lowering: Lowering) -> bool:
    return lowering.scope.kind is FunctionKind.CLASS


def _call(lowering: Lowering, node: Node, use: Use) -> None:
    named, written = node.child_by_field_name("method"), node.child_by_field_name("receiver")
    given = children(node.child_by_field_name("arguments"))
    if written is None and _is_in_a_class_body(lowering) and declarations.declares(lowering, node):
        return
    receiver = lowering.expr(written) if written else None
    name, line = text(named) or "call", lowering.line(named or node)
    arguments = tuple(_arguments(lowering, given, line))
    ending = node.child_by_field_name("arguments") or named or node
    message = Message(receiver, name, arguments, line, max(line, lowering.end_line(ending)))
    if block := _block_of(lowering, node, given):
        if name in ("lambda", "proc") or (name == "new" and text(written) == "Proc"):
            use(lowering, _lambda(lowering, block.node), node)
            return
        if _is_in_a_class_body(lowering) and written is None and name != "routes" and not block.applied:
            handed: ir.Expr = declarations.callback(lowering, block.node)
        elif not _draws_routes(message) and run_in_place(lowering, message, block, use):
            return
        else:
            handed = _closure(lowering, block, keeps_blocks=_draws_routes(message))
        message = message._replace(arguments=(*arguments, ir.Argument(handed, names.BLOCK)))
    use(
        lowering,
        _super(lowering, message) if name == "super" and not written else send(lowering, message),
        node,
    )


def _draws_routes(message: Message) -> bool:
    return "routes" in (message.name, last_name(message.receiver or ir.Unknown()))


def _arguments(lowering: Lowering, given: list[Node], line: int) -> Iterator[ir.Argument]:
    for node in (one for one in given if one.type != "pair"):
        if node.type == "forward_argument":
            for spread, name in _SPREADS.values():
                yield ir.Argument(names.read_local(lowering, name, line), spread=spread)
        elif node.type in _SPREADS:
            spread, name = _SPREADS[node.type]
            value = lowering.inner(node) if children(node) else names.read_local(lowering, name, line)
            yield ir.Argument(value, spread=spread)
        elif node.type != "block_argument":
            yield ir.Argument(lowering.expr(node))
        elif not children(node):
            yield ir.Argument(names.read_local(lowering, names.BLOCK, line), names.BLOCK)
        elif not _applied(lowering, node):
            yield ir.Argument(lowering.inner(node), names.BLOCK)
    pairs = [one for one in given if one.type == "pair"]
    table = mapping(lowering, pairs, line)
    if all(
        (one.child_by_field_name("key") or one).type in ("hash_key_symbol", "simple_symbol") for one in pairs
    ):
        yield from (ir.Argument(item.value, text_of(item.key)) for item in table.items)
    else:
        yield ir.Argument(table)


def _block_of(lowering: Lowering, call: Node, given: list[Node]) -> Block | None:
    if node := call.child_by_field_name("block"):
        parameters = functions.parameters_of(node)
        return Block(node, parameters, None if parameters else functions.implicit_parameter(lowering, node))
    applied = _applied(lowering, given[-1]) if given and given[-1].type == "block_argument" else None
    return Block(given[-1], [], applied=applied) if applied else None


def _applied(lowering: Lowering, argument: Node) -> Callable[[ir.Expr], ir.Expr] | None:
    """What `&:name` or `&method(:name)` does with a value."""
    written, line = text(argument)[1:], lowering.line(argument)
    if written.startswith(":"):
        return lambda it: send(lowering, Message(it, written[1:], (), line, line))
    if written.startswith("method(:") and written.endswith(")"):
        return lambda it: send(lowering, Message(None, written[8:-1], (ir.Argument(it),), line, line))
    return None


def _closure(lowering: Lowering, block: Block, *, keeps_blocks: bool) -> ir.Closure:
    if block.applied is None:
        return functions.closure(lowering, block.node, keeps_blocks=keeps_blocks)
    with functions.of_one_argument(lowering, block.node) as (closure, it):
        lowering.emit(ir.Return(block.applied(it), it.line, it.line))
    return closure


def _lambda(lowering: Lowering, node: Node) -> ir.Expr:
    if _is_in_a_class_body(lowering):
        return declarations.callback(lowering, node)
    return functions.closure(lowering, node)


def _super(lowering: Lowering, message: Message) -> ir.Expr:
    name, line = lowering.body.scope.name.rpartition(".")[2], message.line
    if not lowering.body.scope.is_function or (itself := names.itself(lowering, line)) is None:
        return ir.Unknown()
    above = names.method(lowering, ir.Op("super", (itself,), line), declarations.member_name(name), line)
    return ir.Call(above, message.arguments, line, message.end_line)


def _bare_super(lowering: Lowering, node: Node) -> ir.Expr:
    """It hands on the method's own parameters."""
    line = lowering.line(node)
    given = tuple(
        ir.Argument(
            names.read_local(lowering, one.name, line), one.name if one.keyword_only else None, one.gathers
        )
        for one in lowering.body.scope.parameters[1:]
        if one.name != names.BLOCK
    )
    return _super(lowering, Message(None, "super", given, line, line))


EXPRESSIONS: ExpressionTable = {"identifier": _identifier, "lambda": _lambda, "super": _bare_super}
STATEMENTS: StatementTable = {"call": _call}
