"""Lowers methods, constructors, accessors, lambdas and local functions."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind, Spread
from probata.languages.csharp import calls
from probata.languages.csharp.aspnet import binding
from probata.languages.csharp.declarations import Parameter, parameters_of, variables_of
from probata.languages.csharp.lowering import ExpressionTable, FunctionScope, Lowering, Typed
from probata.languages.csharp.names import converted, declare, declared_type
from probata.languages.csharp.parsing import (
    first_of_type,
    identifier,
    initial_value,
    modifiers,
    name_of,
    parts,
    value_of,
)
from probata.languages.csharp.types import UNTYPED, Type
from probata.languages.methods import THIS, without_receiver

Written = tuple[Parameter, Node]


@contextmanager
def opened(lowering: Lowering, node: Node, name: str, kind: FunctionKind) -> Iterator[FunctionScope]:
    """The scope of a function, with its type parameters and its instance."""
    line = lowering.line(node.child_by_field_name("name") or node)
    with lowering.function(name, kind, line, lowering.end_line(node)) as scope:
        if variables := variables_of(node):
            own = {one[1:]: lowering.project.variable(one, variables, lowering.place) for one in variables}
            scope.variables_of_types = scope.variables_of_types | own
        if kind is not FunctionKind.FUNCTION:
            scope.parameters = (ir.Parameter(declare(lowering, THIS, lowering.whole.type, line).name),)
        yield scope


def declare_parameters(lowering: Lowering, written: Iterable[Written], inferred: Sequence[Type] = ()) -> None:
    scope, signature = lowering.scope, []
    for position, (parameter, node) in enumerate(written):
        line, kind = lowering.line(node), lowering.resolved(parameter.type)
        kind = inferred[position] if not kind.name and position < len(inferred) else kind
        declare(lowering, parameter.name, kind, line)
        # What a framework binds to a list of numbers is as narrow as one number.
        declared = declared_type(lowering, kind.element if kind.element.is_narrow else kind, line)
        default = binding.supplier(lowering, kind, node) if parameter.type.name else None
        if parameter.is_optional and default is None:
            default = (
                given if isinstance(given := lowering.expr(initial_value(node)), ir.Const) else ir.Unknown()
            )
        gathers = Spread.ELEMENTS if "params" in parameter.modifiers else Spread.NONE
        lowered = ir.Parameter(parameter.name, declared, default, gathers, is_optional=parameter.is_optional)
        scope.parameters = (*scope.parameters, lowered)
        scope.given_back.update([parameter.name] if parameter.modifiers & {"out", "ref"} else [])
        signature.append(_spelled(kind))
    scope.signature = None if scope.is_lambda else tuple(signature)


def _spelled(kind: Type) -> str:
    name = kind.name.rpartition(".")[2]
    return f"{name}<{','.join(map(_spelled, kind.arguments))}>" if kind.arguments else name


def declare_result(lowering: Lowering, written: Node | None) -> None:
    scope = lowering.scope
    scope.result = lowering.type_at(written)
    scope.returns = declared_type(lowering, scope.result, scope.line)


def lower_body(lowering: Lowering, body: Node | None) -> Type:
    """Gives its type, if it is one expression."""
    if body is None or body.type == "block":
        lowering.statement(body)
        return UNTYPED
    value = value_of(body) if body.type == "arrow_expression_clause" else body
    if value and value.type == "throw_expression":
        lowering.emit(ir.Throw(lowering.inner(value)))
        return UNTYPED
    return returned(lowering, value, body)


def returned(lowering: Lowering, value: Node | None, at: Node) -> Type:
    given, line = lowering.typed(value, lowering.scope.result), lowering.line(at)
    lowering.emit(ir.Return(converted(given, line, lowering.scope.result), line, lowering.end_line(at)))
    return given.type


def chain_constructor(lowering: Lowering, given: Node | None, *, to_its_own: bool = False) -> None:
    """`: base(...)` or `: this(...)`."""
    if given is None:
        return
    line, passed = lowering.line(given), calls.arguments(lowering, parts(given))
    instance = ir.Name(THIS, line)
    callee: ir.Expr = ir.Field(ir.Op("super", (instance,), line), ir.CONSTRUCTOR, line)
    if to_its_own:  # Through the class, since no subclass's constructor can stand in for it.
        callee = without_receiver(ir.Field(ir.Name(lowering.place.name, line), ir.CONSTRUCTOR, line), line)
        passed.insert(0, ir.Argument(instance))
    lowering.emit(ir.Call(callee, tuple(passed), line, lowering.end_line(given)))


def _nested(lowering: Lowering, node: Node, name: str, expected: Type) -> Typed:
    listed = node.child_by_field_name("parameters") or first_of_type(node, "parameter_list")
    is_bare = listed is not None and listed.type == "implicit_parameter"
    written = [(Parameter(identifier(listed), UNTYPED), node)] if is_bare else list(parameters_of(listed))
    with opened(lowering, node, name, FunctionKind.FUNCTION) as scope:
        scope.is_lambda, scope.is_async = True, "async" in modifiers(node)
        gives_one = expected.simple == "Func"
        declare_parameters(lowering, written, expected.arguments[:-1] if gives_one else expected.arguments)
        declare_result(lowering, node.child_by_field_name("type"))
        scope.result = scope.result if scope.result.name or not gives_one else expected.argument(-1)
        result = lower_body(lowering, node.child_by_field_name("body") or first_of_type(node, "block"))
    return Typed(ir.Closure(scope.index), Type("Func", (result,)))


def local_function(lowering: Lowering, node: Node) -> ir.Statement:
    line = lowering.line(node)
    return ir.Assign(
        (ir.Name(name_of(node), line),), _nested(lowering, node, name_of(node), UNTYPED).value, line
    )


def _lambda(lowering: Lowering, node: Node) -> Typed:
    return _nested(lowering, node, "<lambda>", lowering.expected_of(node))


EXPRESSIONS: ExpressionTable = {"lambda_expression": _lambda, "anonymous_method_expression": _lambda}
