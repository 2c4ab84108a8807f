"""Lowers functions, with their parameters."""

from collections.abc import Iterator

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form, FunctionKind, Spread
from probata.languages.javascript.annotations import annotation
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.names import declare_variable, fresh_name, intrinsic, reserve_scope
from probata.languages.javascript.nodes import child, has_word, kind_of
from probata.languages.javascript.patterns import bind, names_in
from probata.languages.scopes import Scope
from probata.languages.trees import NONE, children, text

ANONYMOUS = "<lambda>"
_LONGEST_NAME = 40


def parameters_of(node: Node) -> list[Node]:
    if only := node.child_by_field_name("parameter"):
        return [only]
    listed = children(node.child_by_field_name("parameters"))
    return [one for one in listed if kind_of(one.child_by_field_name("pattern")) != "this"]


def pattern_of(parameter: Node) -> Node:
    return child(parameter, "pattern") or child(parameter, "left") or parameter


def function(
    lowering: Lowering,
    node: Node,
    name: str = ANONYMOUS,
    kind: FunctionKind = FunctionKind.FUNCTION,
    *,
    this: ir.Expr | None = None,
    resolves: str | None = None,
) -> ir.Closure:
    """`resolves` is the variable that keeps what the function's first parameter is called with."""
    own_name = text(node.child_by_field_name("name")) if node.type == "function_expression" else ""
    name = own_name if own_name and name == ANONYMOUS and not lowering.at_top else name
    scope = lowering.reserved_scopes.get(node.id) or reserve_scope(lowering, name, kind, node)
    with lowering.blocks.block():
        if own_name and scope.parent and scope.parent.kind is not FunctionKind.CLASS:
            lowering.inner_functions[declare_variable(lowering, own_name, is_parameter=True)] = scope
        with lowering.inside(scope):
            _fill(lowering, node, this, resolves)
    return ir.Closure(scope.index)


def _fill(lowering: Lowering, node: Node, this: ir.Expr | None, resolves: str | None) -> None:
    scope, is_arrow = lowering.scope, node.type == "arrow_function"
    if scope.kind is not FunctionKind.FUNCTION:
        receiver = declare_variable(lowering, "this", is_parameter=True).name
        scope.parameters, lowering.this = (ir.Parameter(receiver),), None
        scope.bound[receiver] += 1
    elif not is_arrow:
        lowering.this = this or ir.Unknown()
    scope.is_async = has_word(node, "async")
    listed = parameters_of(node)
    for parameter in listed:
        for name in names_in(pattern_of(parameter)):
            declare_variable(lowering, name, is_parameter=True)
    prologue = [step for parameter in listed for step in _parameter(lowering, parameter)]
    if resolves and listed and (variable := lowering.blocks.find(text(pattern_of(listed[0])))):
        lowering.resolvers[variable] = resolves
    arguments = None if is_arrow else declare_variable(lowering, "arguments", is_parameter=True).name
    scope.returns = annotation(lowering, node.child_by_field_name("return_type"))

    body = node.child_by_field_name("body")
    if kind_of(body) == "statement_block":
        statements = lowering.statements(children(body))
    else:
        statements = [ir.Return(lowering.expr(body), lowering.line(body or node), scope.end_line)]
    if arguments in scope.used or (arguments and _is_used_inside(lowering, arguments)):
        prologue.insert(0, _gathered(scope, arguments))
    scope.body += [*prologue, *statements]
    widen_shared_variables(scope)


def _is_used_inside(lowering: Lowering, name: str) -> bool:
    return any(
        name in inner.used
        for inner in lowering.scopes[lowering.scope.index + 1 :]
        if inner.parent is lowering.scope
    )


def widen_shared_variables(scope: Scope) -> None:
    """A callback may run at any time, so the first value of a variable that it assigns decides nothing."""
    for position, statement in enumerate(scope.body):
        match statement:
            case ir.Assign(targets=(ir.Name(name=name),), value=ir.Const() as first) if name in scope.shared:
                scope.body[position] = replace(statement, value=ir.Op("loose", (first,), statement.line))


def _gathered(scope: Scope, name: str) -> ir.Assign:
    """`arguments`."""
    if not any(parameter.gathers for parameter in scope.parameters):
        scope.parameters += (ir.Parameter("...arguments", gathers=Spread.ELEMENTS),)
    given = scope.parameters[scope.kind is not FunctionKind.FUNCTION :]
    scope.bound.update((name, given[-1].name))
    items = tuple(ir.Item(ir.Name(one.name, scope.line), spread=one.gathers) for one in given)
    value = items[0].value if len(items) == 1 else ir.Container(Form.LIST, items, scope.line)
    return ir.Assign((ir.Name(name, scope.line),), value, scope.line)


def _parameter(lowering: Lowering, node: Node) -> Iterator[ir.Statement]:
    """Adds it to the scope, and gives what must be done with it before the body."""
    scope, line, pattern = lowering.scope, lowering.line(node), pattern_of(node)
    gathers = Spread.ELEMENTS if pattern.type == "rest_pattern" else Spread.NONE
    pattern = next(iter(children(pattern)), pattern) if gathers else pattern
    variable = lowering.blocks.find(text(pattern)) if pattern.type == "identifier" else None
    name = variable.name if variable else f"{{{', '.join(names_in(pattern))[:_LONGEST_NAME]}}}"
    name = fresh_name(lowering, name) if name in scope.bound else name
    given = node.child_by_field_name("value") or node.child_by_field_name("right")
    default = lowering.expr(given) if given and text(given) not in ("{}", "[]") else None
    declared = None if gathers else annotation(lowering, node.child_by_field_name("type"))
    scope.parameters += (
        ir.Parameter(name, declared, default if isinstance(default, ir.Const) else None, gathers),
    )
    scope.bound[name] += 1

    value = own = ir.Name(name, line)
    if default and not isinstance(default, ir.Const):
        yield ir.Assign((own,), ir.Op("or", (own, default), line), line)
    is_constructor = scope.name.endswith(".constructor")
    for decorator in () if is_constructor else decorators_of(lowering, node):
        # A framework supplies the parameter, and its decorator says from where.
        supplied: ir.Expr = ir.Op("|", (decorator, own), line)
        supplied = intrinsic(lowering, "supplied", [supplied], line) if declared else supplied
        yield ir.Assign((own,), supplied, line)
    if variable is None:
        yield from bind(lowering, pattern, value, line)
    elif is_constructor and _is_field(node):
        field = ir.Field(ir.Name(scope.parameters[0].name, line), text(pattern), line)
        scope.note_field_write(field)
        if declared and scope.parent:
            scope.parent.declared[field.name] = declared
        yield ir.Assign((field,), value, line)


def _is_field(parameter: Node) -> bool:
    return has_word(parameter, "accessibility_modifier") or has_word(parameter, "readonly")


def decorators_of(lowering: Lowering, node: Node) -> list[ir.Expr]:
    # Those that stand before `export` belong to that statement.
    holders = [node.parent] if node.parent and node.parent.type == "export_statement" else []
    return [
        decorator(lowering, one)
        for holder in (*holders, node)
        for one in holder.children_by_field_name("decorator")
    ]


def decorator(lowering: Lowering, node: Node) -> ir.Expr:
    return lowering.expr(children(node)[0]) if children(node) else NONE
