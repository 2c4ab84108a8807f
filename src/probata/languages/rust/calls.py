"""Lowers Rust's calls, and `?`.

An `Option` or a `Result` is its value, or nothing where it has none. So what a validator has checked by the
time it returns `Ok` is what holds where its result is true.
"""

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir
from probata.core.ir import OnFailure
from probata.languages.rust.expressions import operation
from probata.languages.rust.lowering import ControlTable, ExpressionTable, Lowering, Use, leave, returned
from probata.languages.rust.names import declare, identifier, method_call, segments
from probata.languages.rust.parsing import attributed
from probata.languages.rust.patterns import is_absent, negated
from probata.languages.rust.types import lower_type, type_arguments
from probata.languages.trees import NONE, children, text, user_of

TYPE_ARGUMENT = "T"
"""The keyword under which a call is given its one type argument."""
_SAME = frozenset(("as_ref", "as_mut", "as_deref", "as_deref_mut", "cloned", "copied", "to_owned", "ok"))
_COMPARING = {"eq": "==", "ne": "!="}
_GIVES_AN_ERROR = frozenset(("ok_or", "ok_or_else", "map_err", "context", "with_context"))
_LINKS = 24
"""So many calls of a chain make one expression of the IR."""


def failure(error: ir.Expr, line: int) -> ir.Expr:
    """What `Err(error)` is."""
    return ir.Op("last", (error, NONE), line)


def _method_of(node: Node) -> Node | None:
    """The `a.b` of a call `a.b()` or `a.b::<T>()`."""
    callee = node.child_by_field_name("function") if node.type == "call_expression" else None
    if callee and callee.type == "generic_function":
        callee = callee.child_by_field_name("function")
    return callee if callee and callee.type == "field_expression" else None


def _name_of(method: Node | None) -> str:
    return identifier(method.child_by_field_name("field")) if method else ""


def _given(node: Node) -> list[Node]:
    return [one.node for one in attributed(children(node.child_by_field_name("arguments")))]


def _call(lowering: Lowering, node: Node) -> ir.Expr:
    """A chain of methods is read link by link, since a router's may be hundreds long."""
    links: list[tuple[Node, Node]] = []
    start: Node | None = node
    while start and (method := _method_of(start)):
        links.append((start, method))
        start = method.child_by_field_name("value")
    if not links:
        return _as_used(_function_call(lowering, node), node)
    value = lowering.expr(start)
    for count, (link, method) in enumerate(reversed(links), 1):
        value = _method_call(lowering, link, method, value)
        if count % _LINKS == 0:
            value = lowering.held(value, lowering.line(node))
    return _as_used(value, node)


def _as_used(value: ir.Expr, node: Node) -> ir.Expr:
    """An `async` function does nothing for a caller that does not await it."""
    if isinstance(value, ir.Call) and user_of(node) == "await_expression":
        return replace(value, is_unawaited=False)
    return value


def _function_call(lowering: Lowering, node: Node) -> ir.Expr:
    written, given, line = node.child_by_field_name("function"), _given(node), lowering.line(node)
    name = segments(written)[-1] if written and written.type != "parenthesized_expression" else ""
    if name in ("Some", "Ok") and len(given) == 1:
        value = lowering.expr(given[0])
        # A caller's test for a failure is not decided by it.
        return ir.Op("loose", (value,), line) if isinstance(value, ir.Const) else value
    if name == "Err" and len(given) == 1:
        return failure(lowering.expr(given[0]), line)
    callee = lowering.expr(written)
    if isinstance(callee, ir.Field):
        lowering.scope.methods.add(callee.name)
    arguments = [ir.Argument(lowering.expr(one)) for one in given]
    return _written_as(lowering, node, ir.Call(callee, tuple(arguments), line, line))


def _method_call(lowering: Lowering, node: Node, method: Node, receiver: ir.Expr) -> ir.Expr:
    name, given = _name_of(method), _given(node)
    line = lowering.line(method.child_by_field_name("field") or node)
    if not given and (name in _SAME or (name == "clone" and not isinstance(receiver, ir.Call))):
        return receiver
    if name in ("is_none", "is_err", "is_some", "is_ok") and not given:
        test = is_absent(receiver, line)
        return test if name in ("is_none", "is_err") else negated(test, line)
    if (name, len(given)) in (("unwrap", 0), ("expect", 1)):
        return demanded(lowering, receiver, OnFailure.STOPS, line)
    arguments = [lowering.expr(one) for one in given]
    if name in _COMPARING and len(given) == 1:
        return operation(_COMPARING[name], (receiver, *arguments), line)
    if name == "unwrap_or" and len(given) == 1:
        return ir.Op("or", (receiver, *arguments), line)
    if name.startswith(("push", "insert", "extend", "append")):
        lowering.scope.note_change(receiver)
    return _written_as(lowering, node, method_call(lowering, receiver, name, arguments, line))


def _written_as(lowering: Lowering, node: Node, call: ir.Call) -> ir.Call:
    """With its type argument."""
    given = type_arguments(node.child_by_field_name("function"))
    kind = lower_type(lowering, given[0], is_parsed=True) if len(given) == 1 else None
    return replace(
        call,
        arguments=(*call.arguments, ir.Argument(kind, TYPE_ARGUMENT)) if kind else call.arguments,
        end_line=lowering.end_line(node),
        is_unawaited=True,
    )


def demanded(lowering: Lowering, value: ir.Expr, on_failure: OnFailure, line: int) -> ir.Expr:
    """The value, of an `Option` or a `Result` without which the function does not go on."""
    if isinstance(value, ir.Call):
        return replace(value, on_failure=on_failure)
    if not isinstance(value, ir.Name):
        return value
    way_out = ir.Return(NONE, line, line) if on_failure is OnFailure.RETURNS else ir.Throw(NONE)
    lowering.emit(ir.If((ir.Arm(is_absent(value, line), (way_out,), line),)))
    return value


def _try(lowering: Lowering, node: Node) -> ir.Expr:
    operand = children(node)[0]
    if _name_of(_method_of(operand)) in _GIVES_AN_ERROR:
        return _or_an_error(lowering, operand)
    return demanded(lowering, lowering.expr(operand), OnFailure.RETURNS, lowering.line(node))


def _or_an_error(lowering: Lowering, call: Node) -> ir.Expr:
    """`user.ok_or(Unauthorized)?` is a test, and a way out that says why."""
    method = _method_of(call)
    assert method
    line = lowering.line(method.child_by_field_name("field") or call)
    value = lowering.held(lowering.part(method, "value"), line)
    with lowering.apart() as body, lowering.blocks.block():
        errors = [_error(lowering, one) for one in _given(call)]
        leave(lowering, failure(errors[0] if errors else NONE, line), call)
    lowering.emit(ir.If((ir.Arm(is_absent(value, line), tuple(body), line),)))
    return value


def _error(lowering: Lowering, node: Node) -> ir.Expr:
    """An error, or the result of the closure that makes one."""
    if node.type != "closure_expression":
        return lowering.expr(node)
    line = lowering.line(node)
    for parameter in children(node.child_by_field_name("parameters")):
        name = declare(lowering, text(parameter.child_by_field_name("pattern") or parameter))
        lowering.emit(ir.Assign((ir.Name(name, line),), ir.Unknown(), line))
    return lowering.part(node, "body")


def _used(lowering: Lowering, node: Node, use: Use) -> None:
    """To return `user.ok_or(Unauthorized)` is to make the same test as `?` would."""
    is_returned = use in (returned, leave)
    if is_returned and (future := _boxed_future(node)):
        lowering.run(future, returned)
    elif is_returned and _name_of(_method_of(node)) in _GIVES_AN_ERROR:
        use(lowering, _or_an_error(lowering, node), node)
    else:
        use(lowering, _call(lowering, node), node)


def _boxed_future(call: Node) -> Node | None:
    """The block in `Box::pin(async { .. })` or `async { .. }.boxed()`."""
    if method := _method_of(call):
        inner = method.child_by_field_name("value") if _name_of(method).startswith("boxed") else None
    else:
        is_pinned = segments(call.child_by_field_name("function"))[-2:] == ("Box", "pin")
        inner = next(iter(_given(call)), None) if is_pinned else None
    return inner if inner and inner.type == "async_block" else None


EXPRESSIONS: ExpressionTable = {"call_expression": _call, "try_expression": _try}
CONTROL: ControlTable = {"call_expression": _used}
