"""Lowers Go's functions and methods, and what they return."""

from collections.abc import Iterator

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import Form, FunctionKind, Spread
from probata.languages.go import services
from probata.languages.go.assignments import escaping_names, unpack_results
from probata.languages.go.lowering import ExpressionTable, Lowered, Lowering, ParameterDecl, StatementTable
from probata.languages.go.names import RECEIVER, declare, read_name
from probata.languages.go.types import (
    as_type,
    base_type,
    element_type,
    lower_type,
    object_type,
    receiver_type,
    zero_value,
)
from probata.languages.scopes import Scope
from probata.languages.trees import NONE, children, last_name, text

_MAKES_AN_ERROR = lazy.pattern(r"New\w*|Errorf?|\w+Error")
_NAMES_AN_ERROR = lazy.pattern(r"[eE]rr[A-Z]\w*|EOF")


def _parameter_decls(node: Node | None) -> Iterator[ParameterDecl]:
    if node and node.type != "parameter_list":
        yield ParameterDecl("", node)
        return
    for declaration in children(node):
        names = [text(name) for name in declaration.children_by_field_name("name") if name.is_named]
        for name in names or [""]:
            yield ParameterDecl(
                name, declaration.child_by_field_name("type"), declaration.type.startswith("variadic")
            )


def function_declaration(lowering: Lowering, node: Node) -> None:
    name = text(node.child_by_field_name("name"))
    receiver = next(_parameter_decls(node.child_by_field_name("receiver")), None)
    lowering.escaping = escaping_names(node.child_by_field_name("body"))
    holder = lowering.scope = (
        receiver_type(lowering, text(base_type(receiver.kind)), node) if receiver else lowering.top
    )
    scope = _function(lowering, name, node, receiver)
    scope.public = name[:1].isupper()
    scope.abstract = node.child_by_field_name("body") is None
    holder.definitions.setdefault(name, ir.Closure(scope.index))
    lowering.scope, lowering.receiver = lowering.top, None
    lowering.local_types, lowering.escaping = {}, frozenset()
    if receiver:
        parts = map(node.child_by_field_name, ("parameters", "result"))
        services.offer(
            lowering, name, receiver, [one for part in parts for one in _parameter_decls(part)], node
        )


def _function_literal(lowering: Lowering, node: Node) -> ir.Expr:
    return ir.Closure(_function(lowering, "<lambda>", node, None).index)


def _function(lowering: Lowering, name: str, node: Node, receiver: ParameterDecl | None) -> Scope:
    around = lowering.results, lowering.not_nil
    kind, line = FunctionKind.METHOD if receiver else FunctionKind.FUNCTION, lowering.line(node)
    with lowering.opened(name, kind, node) as scope, lowering.blocks.block():
        parameters = [ir.Parameter(RECEIVER)] if receiver else []
        for decl in _parameter_decls(node.child_by_field_name("parameters")):
            own = decl.name if decl.name not in ("", "_") else f"_{len(parameters)}"
            declared = None if decl.gathers else lower_type(lowering, element_type(decl.kind))
            parameters.append(ir.Parameter(own, declared, gathers=Spread(decl.gathers)))
        results = _parameter_decls(node.child_by_field_name("result"))
        lowering.results = tuple([(decl, object_type(lowering, element_type(decl.kind))) for decl in results])
        lowering.not_nil = []
        scope.parameters = tuple(parameters)
        scope.returns = lowering.results[0][1] if len(lowering.results) == 1 else None
        for parameter in parameters:
            scope.bound[lowering.blocks.declare(parameter.name, scope, keeps_name=True)] += 1
        if receiver:
            lowering.receiver = (lowering.blocks.declare(receiver.name, scope, keeps_name=True), scope)
        for decl, declared in lowering.results:
            if decl.name:
                zero = NONE if text(decl.kind) == "error" else zero_value(lowering, decl.kind, line)
                zero = ir.Unknown() if decl.name in lowering.escaping else zero
                scope.body.append(ir.Assign((declare(lowering, decl.name, line),), zero, line, declared))
        scope.body += lowering.statements(children(node.child_by_field_name("body")))
    lowering.results, lowering.not_nil = around
    return scope


def _return(lowering: Lowering, node: Node) -> Lowered:
    line, results = lowering.line(node), lowering.results
    values = [lowering.expr(value) for listed in children(node) for value in children(listed)]
    values = values or [read_name(lowering, decl.name, line) for decl, _ in results if decl.name]
    before: Lowered = []
    if len(values) == 1 < len(results):
        run, values = unpack_results(lowering, values[0], len(results), line)
        before.append(run)
    if values and results and text(results[-1][0].kind) == "error" and _is_failure(lowering, values[-1]):
        # Its callers learn what was checked only if they can tell this from nil.
        before.append(values[-1])
        values[-1] = ir.Const(True)
    if len(values) < 2:
        return [*before, ir.Return(values[0] if values else NONE, line, lowering.end_line(node))]
    if len(values) == len(results):
        values = [
            as_type(lowering, value, kind, line) for value, (_, kind) in zip(values, results, strict=True)
        ]
    last_first = ir.Container(Form.TUPLE, tuple(map(ir.Item, (values[-1], *values[:-1]))), line)
    return [*before, ir.Return(last_first, line, lowering.end_line(node))]


def _is_failure(lowering: Lowering, value: ir.Expr) -> bool:
    shown = {subject.name for subject in lowering.not_nil if isinstance(subject, ir.Name)}
    if isinstance(value, ir.Call):
        given = (argument.value for argument in value.arguments)
        wraps_one = any(isinstance(one, ir.Name) and one.name in shown for one in given)
        return wraps_one or _MAKES_AN_ERROR.fullmatch(last_name(value)) is not None
    is_shown = isinstance(value, ir.Name) and value.name in shown
    return is_shown or _NAMES_AN_ERROR.fullmatch(last_name(value)) is not None


EXPRESSIONS: ExpressionTable = {"func_literal": _function_literal}
STATEMENTS: StatementTable = {"return_statement": _return}
