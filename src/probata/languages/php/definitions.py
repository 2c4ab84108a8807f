"""Lowers functions and classes, and `new`, which may define a class."""

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind, Spread
from probata.languages.php.calls import NAMES, call_arguments, dynamic_callee
from probata.languages.php.expressions import property_name, property_of
from probata.languages.php.literals import joined, text_of
from probata.languages.php.lowering import EnclosingClass, ExpressionTable, Lowering, StatementTable
from probata.languages.php.names import (
    BUILTINS,
    THIS,
    bind_variable,
    class_named,
    declaration,
    global_name,
    qualify,
    read_variable,
)
from probata.languages.php.statements import return_value
from probata.languages.scopes import Scope
from probata.languages.trees import children, last_name, text

_PROTOCOL = {"__construct": ir.CONSTRUCTOR, "__invoke": ir.CALL, "__tostring": ir.TO_TEXT}
_NUMBERS = frozenset(("int", "float", "bool", "false", "true", "null"))


def _declaration(lowering: Lowering, node: Node) -> ir.Block:
    """Wherever it is written, a named function or class belongs to its namespace."""
    name = text(node.child_by_field_name("name"))
    outer, lowering.scope = lowering.scope, lowering.scopes[0]
    if node.type in ("function_definition", "method_declaration"):
        key, defined = declaration("function", qualify(lowering, name)), _function(lowering, node, name)
        lowering.definitions.setdefault(key, ir.Closure(defined.index))
    else:
        itself = global_name(lowering, "class", f"namespace\\{name}", lowering.line(node))
        lowering.definitions.setdefault(
            declaration("class", qualify(lowering, name)), _class(lowering, node, name, itself)
        )
    lowering.scope = outer
    return ()


def _new(lowering: Lowering, node: Node) -> ir.Expr:
    (made, *rest), line = children(node), lowering.line(node)
    if made.type == "anonymous_class":
        callee, rest = _anonymous_class(lowering, made), children(made)
    else:
        callee = class_named(lowering, made) if made.type in NAMES else dynamic_callee(lowering, made, line)
    listed = next((part for part in rest if part.type == "arguments"), None)
    return ir.Call(callee, call_arguments(lowering, listed), line, lowering.end_line(node))


def _anonymous_class(lowering: Lowering, node: Node) -> ir.Expr:
    return _class(lowering, node, f"<class {len(lowering.scopes)}>", ir.Unknown())


def _closure(lowering: Lowering, node: Node) -> ir.Expr:
    uses = [one for part in children(node) if part.type.endswith("use_clause") for one in children(part)]
    names = {text(one).lstrip("&$ \t"): one.type == "by_ref" for one in uses}
    with _function_scope(lowering, node, "<lambda>", FunctionKind.FUNCTION) as scope:
        scope.public = False
        body, line = node.child_by_field_name("body"), scope.line
        if node.type == "arrow_function":
            scope.body.append(
                ir.Return(return_value(lowering, lowering.expr(body), line), line, scope.end_line)
            )
            names = dict.fromkeys(lowering.locals.free, False)
        else:
            scope.body += lowering.block(body)
        scope.captures = {*names, *({THIS} & lowering.locals.free.keys())}
        scope.nonlocals = {name for name, is_shared in names.items() if is_shared}
    for name in sorted(scope.captures):
        read_variable(lowering, name, line)
    return ir.Closure(scope.index)


def _function(lowering: Lowering, node: Node, name: str, kind: FunctionKind = FunctionKind.FUNCTION) -> Scope:
    body = node.child_by_field_name("body")
    with _function_scope(lowering, node, name, kind) as scope:
        scope.body += lowering.block(body)
        scope.abstract = body is None
        scope.public = not {"private", "protected"} & _modifiers(node)
    return scope


@contextmanager
def _function_scope(lowering: Lowering, node: Node, name: str, kind: FunctionKind) -> Iterator[Scope]:
    written = children(node.child_by_field_name("parameters"))
    parameters = tuple([_parameter(lowering, one) for one in written])
    receiver = (ir.Parameter(THIS),) if kind is FunctionKind.METHOD else ()
    result = node.child_by_field_name("return_type")
    returns = _type(lowering, result)
    with lowering.opened(name, kind, node, receiver + parameters) as scope:
        scope.returns = returns
        if _is_a_number(result) and "bool" not in text(result).lower():
            lowering.returns_a_number.add(scope)
        for parameter, source in zip(parameters, written, strict=True):
            scope.body += _on_entry(lowering, parameter, source)
        yield scope
        # A function sees no variable of the script's, whatever it has not assigned yet.
        unset = (ir.Name(one, scope.line) for one in lowering.locals.free if one not in scope.captures)
        scope.body[:0] = [ir.Assign((one,), ir.Unknown(), scope.line) for one in unset]


def _parameter(lowering: Lowering, node: Node) -> ir.Parameter:
    default = node.child_by_field_name("default_value")
    declared = _type(lowering, node.child_by_field_name("type"))
    if declared and not _is_scalar(node.child_by_field_name("type")):
        # A framework that calls a handler builds such an argument. The request does not supply it.
        declared = ir.Op("annotated", (declared, ir.Import(f"{BUILTINS}.object", 1)), lowering.line(node))
    return ir.Parameter(
        text(node.child_by_field_name("name")).lstrip("&$ \t"),
        declared,
        lowering.expr(default) if default else None,
        Spread.ELEMENTS if node.type == "variadic_parameter" else Spread.NONE,
    )


def _on_entry(lowering: Lowering, parameter: ir.Parameter, node: Node) -> Iterator[ir.Statement]:
    line, kind = lowering.line(node), node.child_by_field_name("type")
    variable = ir.Name(parameter.name, line)
    if node.child_by_field_name("reference_modifier"):
        lowering.by_reference.setdefault(lowering.scope, []).append(parameter.name)
    elif _is_a_number(kind) and not parameter.gathers and "bool" not in text(kind).lower():
        yield ir.Assign((variable,), ir.Op("number", (variable,), line), line)
    if node.type == "property_promotion_parameter" and lowering.scope.parent:
        place = property_of(lowering, ir.Name(THIS, line), parameter.name, line)
        lowering.scope.note_field_write(place)
        if declared := _type(lowering, kind):
            lowering.scope.parent.declared[place.name] = declared
        yield ir.Assign((place,), variable, line)


def _type(lowering: Lowering, node: Node | None) -> ir.Expr | None:
    if _is_a_number(node):
        assert node
        return ir.Import(f"{BUILTINS}.int", lowering.line(node))
    named = [
        class_named(lowering, children(one)[0]) for one in _alternatives(node) if one.type == "named_type"
    ]
    if node is None or not named:
        return None
    return named[0] if len(named) == 1 else ir.Op("annotated", tuple(named), lowering.line(node))


def _class(lowering: Lowering, node: Node, name: str, itself: ir.Expr) -> ir.ClassValue:
    members, parts = children(node.child_by_field_name("body")), children(node)

    def listed(holders: list[Node], kind: str) -> list[ir.Expr]:
        names = (one for holder in holders if holder.type == kind for one in children(holder))
        return [class_named(lowering, one) for one in names if one.type != "use_list"]

    parents = listed(parts, "base_clause")
    bases = [*listed(members, "use_declaration"), *parents, *listed(parts, "class_interface_clause")]
    if node.type == "enum_declaration":
        bases.append(global_name(lowering, "class", "\\UnitEnum", lowering.line(node)))
    methods = [member for member in members if member.type == "method_declaration"]
    names = frozenset(text(method.child_by_field_name("name")) for method in methods)
    outer = lowering.enclosing
    lowering.enclosing = EnclosingClass(itself, parents[0] if parents else ir.Unknown(), names)
    prefixes = [call for call in _attributes(lowering, node) if last_name(call) == "Route"]
    routes: list[ir.Statement] = []
    with lowering.opened(name, FunctionKind.CLASS, node) as scope:
        scope.body += (call for call in _attributes(lowering, node) if last_name(call) != "Route")
        for member in members:
            scope.body += _data_member(lowering, member, lowering.enclosing)
        for method in methods:
            routes += _method(lowering, method, itself, prefixes)
        if node.type == "class_declaration" and not bases and ir.TO_TEXT not in scope.definitions:
            _add_default_to_string(lowering, node.child_by_field_name("name") or node)
    lowering.enclosing = outer
    lowering.scopes[0].body += routes
    return lowering.add_class(scope, tuple(bases))


def _add_default_to_string(lowering: Lowering, place: Node) -> None:
    """With no `__toString`, putting an object in a string is an error, so none of it gets there."""
    with lowering.opened("__toString", FunctionKind.METHOD, place, (ir.Parameter(THIS),)) as method:
        method.public = False
        method.body.append(ir.Return(ir.Unknown(), method.line, method.line))
    lowering.scope.definitions[ir.TO_TEXT] = ir.Closure(method.index)
    lowering.scope.bound[ir.TO_TEXT] = 1


def _data_member(lowering: Lowering, node: Node, enclosing: EnclosingClass) -> Iterator[ir.Statement]:
    declared = (
        _type(lowering, node.child_by_field_name("type")) if node.type == "property_declaration" else None
    )
    for element in children(node):
        if element.type not in ("const_element", "property_element"):
            continue
        line, (first, *rest) = lowering.line(element), children(element)
        name = text(first) if first.type == "name" else property_name(lowering, text(first)[1:])
        if declared and "static" not in _modifiers(node):
            lowering.scope.declared[name] = declared
        if rest or "static" in _modifiers(node):
            value = lowering.expr(rest[-1]) if rest else ir.Unknown()
            if first.type == "name" and (literal := text_of(value)) is not None:
                enclosing.literals[name] = literal
            kept = ir.Unknown() if declared and value == ir.Const(None) else value
            yield ir.Assign((bind_variable(lowering, name, line),), kept, line, declared)


def _method(
    lowering: Lowering, node: Node, owner: ir.Expr, prefixes: list[ir.Call]
) -> Iterator[ir.Statement]:
    """Gives the statements that register it, if its attributes make it a route."""
    written, line = text(node.child_by_field_name("name")), lowering.line(node)
    kind = FunctionKind.FUNCTION if "static" in _modifiers(node) else FunctionKind.METHOD
    name = _PROTOCOL.get(written.lower(), written)
    method = lowering.scope.definitions[name] = ir.Closure(_function(lowering, node, written, kind).index)
    lowering.scope.bound[name] = 1
    for route in _attributes(lowering, node):
        if last_name(route) == "Route":
            path = joined([one.arguments[0].value for one in (*prefixes, route) if one.arguments], line)
            instance = ir.Assign((ir.Name("<instance>", line),), ir.Unknown(), line, declared=owner)
            arguments = (ir.Argument(path), ir.Argument(ir.Field(instance, name, line)))
            lowering.scopes[0].used.add("Route")
            lowering.scopes[0].methods.add("Route")
            yield ir.Call(route.callee, arguments, route.line, route.end_line)
        else:
            lowering.scope.body.append(ir.Op("decorate", (route, method), route.line))


def _attributes(lowering: Lowering, node: Node) -> Iterator[ir.Call]:
    for group in children(node.child_by_field_name("attributes")):
        for attribute in children(group):
            if parts := children(attribute):
                arguments = call_arguments(lowering, attribute.child_by_field_name("parameters"))
                yield ir.Call(
                    class_named(lowering, parts[0]), arguments, lowering.line(group), lowering.end_line(group)
                )


def _modifiers(node: Node) -> set[str]:
    return {text(child).lower() for child in node.named_children if child.type.endswith("_modifier")}


def _alternatives(node: Node | None) -> list[Node]:
    found, pending = [], [node] if node else []
    for one in pending:
        if one.type in ("named_type", "primitive_type"):
            found.append(one)
        else:
            pending += children(one)
    return found


def _is_a_number(node: Node | None) -> bool:
    kinds = _alternatives(node)
    return bool(kinds) and all(text(kind).lower() in _NUMBERS for kind in kinds)


def _is_scalar(node: Node | None) -> bool:
    return any(kind.type == "primitive_type" and text(kind).lower() != "null" for kind in _alternatives(node))


EXPRESSIONS: ExpressionTable = {
    "anonymous_function": _closure,
    "arrow_function": _closure,
    "object_creation_expression": _new,
}
STATEMENTS: StatementTable = {
    "function_definition": _declaration,
    **{f"{kind}_declaration": _declaration for kind in ("method", "class", "interface", "trait", "enum")},
}
