"""Lowers methods, lambdas and method references."""

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import Form, FunctionKind, Spread
from probata.languages.control import ALWAYS
from probata.languages.java import constraints, mybatis
from probata.languages.java.expressions import cast, qualifier
from probata.languages.java.lowering import ClassScope, ExpressionTable, JavaScope, Lowering
from probata.languages.java.names import (
    declare,
    declared_type,
    is_static_method,
    type_at,
    type_named,
)
from probata.languages.java.parsing import annotations, child_of_type, has_modifier, name_of
from probata.languages.java.types import UNTYPED, JavaType, as_array, parse_type
from probata.languages.methods import THIS, without_receiver
from probata.languages.trees import children, text

_FOR_THE_COMPILER = frozenset(("Override", "Deprecated", "SuppressWarnings", "SafeVarargs"))
_OF_AN_INSTANCE = lazy.pattern(r"(get|is|to)[A-Z]\w*|name|trim|strip|stream|disable")


def method_declaration(lowering: Lowering, node: Node, owner: ClassScope, around: list[Node]) -> JavaScope:
    """`around` is the annotations of its class."""
    name, body = name_of(node), node.child_by_field_name("body") or mybatis.annotated_body(node)
    kind = FunctionKind.FUNCTION if has_modifier(node, "static") else FunctionKind.METHOD
    line = lowering.line(node.child_by_field_name("name") or node)
    with lowering.function(name, kind, line, lowering.end_line(node)) as scope:
        declare_parameters(lowering, children(node.child_by_field_name("parameters")))
        scope.returns = declared_type(lowering, type_at(lowering, node), line)
        scope.abstract, scope.public = body is None, not has_modifier(node, "private")
        scope.is_a_statement = mybatis.is_statement(body)
        scope.body += constraints.on_entry(lowering, node, around) if body else ()
        scope.body += (
            lowering.block([body]) if children(body) else _empty_override(lowering, name, owner, body)
        )
    lowering.add_method(owner.methods, name if node.type == "method_declaration" else ir.CONSTRUCTOR, scope)
    _annotate(lowering, node, scope, around)
    return scope


def _empty_override(lowering: Lowering, name: str, owner: ClassScope, body: Node | None) -> ir.Block:
    """An override that does nothing may switch a check off. A model knows it as `Base.name<empty>`."""
    line, member = lowering.scope.line, f"{name}<empty>"
    lowering.scope.methods.add(member)
    callees = (ir.Field(type_named(lowering, base, line), member, line) for base in owner.bases if body)
    return tuple([ir.Call(without_receiver(callee, line), (), line, line) for callee in callees])


def declare_parameters(lowering: Lowering, nodes: list[Node]) -> list[tuple[str, JavaType]]:
    scope = lowering.scope
    lowered = []
    if scope.kind is FunctionKind.METHOD:
        lowered.append(ir.Parameter(declare(lowering, THIS, UNTYPED, scope.line).name))
    named = [(node, *name_and_type(lowering, node)) for node in nodes if node.type != "receiver_parameter"]
    for node, name, kind in named:
        line = lowering.line(node)
        variable = declare(lowering, name, kind, line)
        # What a framework binds to a list of numbers is as narrow as one number.
        declared = declared_type(
            lowering, JavaType(kind.element) if JavaType(kind.element).is_number else kind, line
        )
        marks = tuple([type_named(lowering, name_of(mark), line) for mark in annotations(node)])
        gathers = Spread.ELEMENTS if node.type == "spread_parameter" else Spread.NONE
        lowered.append(
            ir.Parameter(name, declared, ir.Op("annotated", marks, line) if marks else None, gathers)
        )
        if kind.is_number:
            scope.body.append(ir.Assign((variable,), ir.Op("number", (variable,), line), line))
    scope.parameters = tuple(lowered)
    if not scope.is_lambda:
        scope.signature = tuple([kind.simple + "[]" * kind.is_array for _, _, kind in named])
    return [(name, kind) for _, name, kind in named]


def name_and_type(lowering: Lowering, node: Node) -> tuple[str, JavaType]:
    if node.type == "formal_parameter":
        return name_of(node), type_at(lowering, node)
    if declarator := child_of_type(node, "variable_declarator"):
        kind = next(child for child in children(node) if child.type != "modifiers")
        return name_of(declarator), as_array(parse_type(text(kind)))
    return text(node), UNTYPED


def _annotate(lowering: Lowering, node: Node, scope: JavaScope, around: list[Node]) -> None:
    """Each is a decorator. By keyword it is told the result's type and the other annotations."""
    own = [mark for mark in annotations(node) if name_of(mark) not in _FOR_THE_COMPILER]
    if not own:
        return
    beside = {"returns": ir.Argument(ir.Const(text(node.child_by_field_name("type"))), "returns")}
    for mark in (*around, *own):
        name = name_of(mark).rpartition(".")[2]
        items = [
            ir.Item(given.value, ir.Const(given.keyword or "value")) for given in _elements(lowering, mark)
        ]
        beside[name] = ir.Argument(ir.Container(Form.MAP, tuple(items), lowering.line(mark)), name)
    for mark in own:
        decorator = annotation_call(lowering, mark, *beside.values())
        lowering.emit(ir.Op("decorate", (decorator, ir.Closure(scope.index)), decorator.line))


def annotation_call(lowering: Lowering, node: Node, *more: ir.Argument) -> ir.Call:
    line = lowering.line(node)
    return ir.Call(type_named(lowering, name_of(node), line), (*_elements(lowering, node), *more), line, line)


def _elements(lowering: Lowering, annotation: Node) -> list[ir.Argument]:
    return [
        ir.Argument(lowering.part(given, "value"), text(given.child_by_field_name("key")))
        if given.type == "element_value_pair"
        else ir.Argument(lowering.expr(given))
        for given in children(annotation.child_by_field_name("arguments"))
    ]


def lambda_(lowering: Lowering, node: Node) -> ir.Expr:
    """Also the one method of an anonymous class."""
    listed, body = node.child_by_field_name("parameters"), node.child_by_field_name("body")
    if _is_always_true(body):
        return ALWAYS  # So a model can tell a verifier that accepts anything.
    with lowering.function(
        "<lambda>", FunctionKind.FUNCTION, lowering.line(node), lowering.end_line(node)
    ) as scope:
        scope.is_lambda = True
        declare_parameters(lowering, [listed] if listed and listed.type == "identifier" else children(listed))
        if (kind := lowering.handed.get(node.id)) and len(scope.parameters) == 1:
            name = declare(lowering, scope.parameters[0].name, kind, scope.line).name
            declared = scope.parameters[0].declared or declared_type(lowering, kind, scope.line)
            scope.parameters = (ir.Parameter(name, declared),)
        outer, lowering.out = lowering.out, scope.body
        if body and body.type == "block":
            lowering.statement(body)
        else:
            lowering.emit(ir.Return(lowering.expr(body), scope.line, scope.end_line))
        lowering.out = outer
    return ir.Closure(scope.index)


def _method_reference(lowering: Lowering, node: Node) -> ir.Expr:
    """A lambda of one parameter, as nearly all are."""
    base, name, line = node.children[0], text(node.children[-1]), lowering.line(node)
    with lowering.function("<lambda>", FunctionKind.FUNCTION, line, line) as scope:
        scope.is_lambda, scope.parameters = True, (ir.Parameter("<argument>"),)
        scope.methods.add(name)
        given = ir.Name("<argument>", line)
        arguments: tuple[ir.Argument, ...] = (ir.Argument(given),)
        holder, is_class = qualifier(lowering, base)
        if name == "new":
            callee = type_named(lowering, parse_type(text(base)).name, line)
        elif not is_class:
            callee = ir.Field(holder, name, line)
        elif _OF_AN_INSTANCE.fullmatch(name) and not is_static_method(lowering, name):
            callee, arguments = ir.Field(cast(lowering, given, parse_type(text(base)), line), name, line), ()
        else:
            callee = without_receiver(ir.Field(holder, name, line), line)
        scope.body.append(ir.Return(ir.Call(callee, arguments, line, line), line, line))
    return ir.Closure(scope.index)


def _is_always_true(body: Node | None) -> bool:
    while body and body.type in ("block", "return_statement") and len(inner := children(body)) == 1:
        body = inner[0]
    return body is not None and body.type == "true"


EXPRESSIONS: ExpressionTable = {"lambda_expression": lambda_, "method_reference": _method_reference}
