"""Lowers classes, structs, records, interfaces and enums. A class's body runs all its initialisers."""

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.csharp import names
from probata.languages.csharp.aspnet import actions, binding
from probata.languages.csharp.constants import attributes_of
from probata.languages.csharp.declarations import Declaration, method_parameters, parameters_of
from probata.languages.csharp.functions import (
    chain_constructor,
    declare_parameters,
    declare_result,
    lower_body,
    opened,
)
from probata.languages.csharp.lowering import ClassScope, Lowering
from probata.languages.csharp.names import declared_type, key_of
from probata.languages.csharp.parsing import (
    TYPES,
    first_of_type,
    initial_value,
    members_of,
    modifiers,
    name_of,
    of_type,
    parts,
)
from probata.languages.csharp.types import Type
from probata.languages.methods import THIS

_METHODS = frozenset(
    f"{kind}_declaration"
    for kind in ("method", "constructor", "destructor", "operator", "conversion_operator")
)


def type_declaration(lowering: Lowering, node: Node) -> None:
    pending = [node]
    for one in pending:
        if declared := lowering.place.unit.declarations.get(one.start_byte):
            members = members_of(one)
            class_(lowering, one, declared, members)
            pending += (member for member in members if member.type in TYPES)
        else:
            lowering.note_error(lowering.line(one), too_deep=True)


def class_(lowering: Lowering, node: Node, declared: Declaration, members: list[Node]) -> None:
    line, outer = lowering.line(node), lowering.owner
    owner = lowering.owner = ClassScope(declared)
    with lowering.function(declared.name, FunctionKind.CLASS, line, lowering.end_line(node)) as scope:
        bases = _bases(lowering, line)
        actions.annotate_class(lowering, node)
        _of_other_parts(lowering, line)
        _primary_constructor(lowering, node)
        for member in members:
            _member(lowering, member)
    writers = {name: tuple(indexes) for name, indexes in owner.writers.items()}
    variables = frozenset(owner.variables)
    lowering.classes.append(
        ir.Class(declared.name, bases, scope.index, owner.methods, variables, owner.declared, writers)
    )
    lowering.definitions[declared.name] = ir.ClassValue(len(lowering.classes) - 1)
    lowering.owner = outer


def _bases(lowering: Lowering, line: int) -> tuple[ir.Expr, ...]:
    whole = lowering.whole
    if at := whole.parts.index(lowering.place):
        return (names.part_named(lowering, whole.parts[at - 1], line),)
    kinds = (
        [Type("System.Enum")] if whole.kind == "enum" else [one for one, _ in lowering.project.bases(whole)]
    )
    written = [names.type_named(lowering, kind, line) for kind in dict.fromkeys(kinds) if kind.name]
    return (*written, *actions.implied_bases(lowering, line))


def _of_other_parts(lowering: Lowering, line: int) -> None:
    """A part's methods use the fields of those that inherit from it."""
    parts_of_it = lowering.whole.parts
    for part in parts_of_it[parts_of_it.index(lowering.place) + 1 :]:
        for member in (one for one in part.members if one.parameters is None and not one.is_static):
            if declared := declared_type(lowering, lowering.project.resolve(member.type, part), line):
                lowering.owner.declared[key_of(member)] = declared


def _primary_constructor(lowering: Lowering, node: Node) -> None:
    """Each of its parameters is kept in a field."""
    if (listed := first_of_type(node, "parameter_list")) is None:
        return
    written, bases = list(parameters_of(listed)), first_of_type(node, "base_list")
    with opened(lowering, listed, name_of(node), FunctionKind.METHOD) as scope:
        declare_parameters(lowering, written)
        chain_constructor(
            lowering,
            first_of_type(first_of_type(bases, "primary_constructor_base_type") or bases, "argument_list"),
        )
        for parameter, at in written:
            line = lowering.line(at)
            place = ir.Field(ir.Name(THIS, line), parameter.name, line)
            names.note_change(lowering, place)
            lowering.emit(ir.Assign((place,), ir.Name(parameter.name, line), line))
    lowering.add_method(lowering.owner.methods, ir.CONSTRUCTOR, scope)
    for parameter, at in written:
        _declare_field(lowering, parameter.name, lowering.resolved(parameter.type), lowering.line(at))


def _member(lowering: Lowering, node: Node) -> None:
    if node.type in _METHODS:
        _method(lowering, node)
    elif node.type in ("field_declaration", "event_field_declaration"):
        listed = first_of_type(node, "variable_declaration")
        kind = lowering.type_at(listed and listed.child_by_field_name("type"))
        for one in of_type(listed, "variable_declarator"):
            _field(lowering, one, kind, is_open=not modifiers(node) & {"readonly", "const"})
    elif node.type in ("property_declaration", "indexer_declaration"):
        _property(lowering, node)
    elif node.type.endswith("_statement"):  # What a syntax error has cut off from its method.
        lowering.statement(node)


def _method(lowering: Lowering, node: Node) -> None:
    words, body, name = modifiers(node), node.child_by_field_name("body"), name_of(node) or "<operator>"
    is_a_constructor, written = node.type == "constructor_declaration", method_parameters(node)
    if is_a_constructor and "static" in words:
        lowering.emit(*lowering.block([body] if body and body.type == "block" else parts(body)))
        return
    is_static = "static" in words or any("this" in one.modifiers for one, _ in written[:1])
    with opened(lowering, node, name, FunctionKind.FUNCTION if is_static else FunctionKind.METHOD) as scope:
        declare_parameters(lowering, written)
        declare_result(lowering, node.child_by_field_name("returns") or node.child_by_field_name("type"))
        scope.abstract, scope.public = body is None, not words.isdisjoint(("public", "protected"))
        if chained := first_of_type(node, "constructor_initializer"):
            to_its_own = any(child.type == THIS for child in chained.children)
            chain_constructor(lowering, first_of_type(chained, "argument_list"), to_its_own=to_its_own)
        endpoints = actions.endpoints_of(lowering, node) if body and not is_a_constructor else []
        actions.enter(lowering, node, written, endpoints)
        _generated_pattern(lowering, node)
        lower_body(lowering, body)
        actions.leave(lowering, endpoints)
    lowering.add_method(lowering.owner.methods, ir.CONSTRUCTOR if is_a_constructor else name, scope)
    actions.register(lowering, node, scope, endpoints)


def _generated_pattern(lowering: Lowering, node: Node) -> None:
    """The compiler writes the body of a method with `[GeneratedRegex]`."""
    scope = lowering.scope
    for mark in (one for one in attributes_of(node) if one.name == "GeneratedRegex"):
        pattern = ir.Const(lowering.project.text(next(iter(mark.given("", "pattern")), ()), lowering.place))
        made = names.library_call(lowering, "System.Text.RegularExpressions.Regex", scope.line, pattern)
        lowering.emit(ir.Return(made, scope.line, scope.line))
        scope.abstract = False


def _key(lowering: Lowering, node: Node) -> str:
    return next(map(key_of, lowering.whole.members.get(name_of(node), ())), name_of(node))


def _field(lowering: Lowering, node: Node, kind: Type, *, is_open: bool, key: str = "") -> None:
    """How it starts says nothing of a field that anyone may set, unless the whole class shares it."""
    key, line, initial = key or _key(lowering, node), lowering.line(node), initial_value(node)
    member = next(iter(lowering.whole.members.get(name_of(node), ())), None)
    is_static = member is not None and member.is_static
    is_anyones = is_open and member is not None and "public" in member.modifiers
    given = lowering.typed(initial, kind)
    if is_static or (initial and not is_anyones and not _is_nothing(given.value)):
        lowering.owner.variables.add(key)
        given = given if initial else given._replace(value=ir.Unknown())
        lowering.emit(names.assignment(lowering, ir.Name(key, line), kind, given, line))
    else:
        lowering.emit(*[ir.Unknown((given.value,))] * (not _is_nothing(given.value)))
        _declare_field(lowering, key, kind, line)
    if not is_static:
        lowering.owner.writers.setdefault(key, {})


def _is_nothing(value: ir.Expr) -> bool:
    return value in (ir.Const(None), ir.Unknown())


def _declare_field(lowering: Lowering, key: str, kind: Type, line: int) -> None:
    lowering.owner.declared[key] = declared_type(lowering, kind, line) or ir.Unknown()


def _property(lowering: Lowering, node: Node) -> None:
    kind, name = lowering.type_at(node.child_by_field_name("type")), name_of(node) or ir.GET_ITEM
    accessors = {name_of(one): one for one in parts(node.child_by_field_name("accessors"))}
    getter = first_of_type(node, "arrow_expression_clause") or _body(accessors.get("get"))
    setter = _body(accessors.get("set") or accessors.get("init"))
    if source := binding.bound_property(lowering, node, kind):
        with opened(lowering, node, name, FunctionKind.GETTER) as scope:
            declare_result(lowering, node.child_by_field_name("type"))
            lowering.emit(ir.Return(source, scope.line, scope.line))
        lowering.owner.methods[name] = scope.index
    elif kind.simple.endswith("DbSet") or not (getter or setter):
        _field(lowering, node, kind, is_open=len(accessors) > 1)
    else:
        _accessors(lowering, node, kind, getter, setter)


def _body(accessor: Node | None) -> Node | None:
    return accessor and accessor.child_by_field_name("body")


def _accessors(lowering: Lowering, node: Node, kind: Type, getter: Node | None, setter: Node | None) -> None:
    name, line = name_of(node) or ir.GET_ITEM, lowering.line(node)
    keys, backing = list(parameters_of(node.child_by_field_name("parameters"))), f"{name}'"
    if "static" in modifiers(node):
        _static_accessors(lowering, node, kind, getter, setter)
        return
    with opened(lowering, node, name, FunctionKind.METHOD if keys else FunctionKind.GETTER) as scope:
        declare_parameters(lowering, keys)
        declare_result(lowering, node.child_by_field_name("type"))
        scope.backing, scope.signature = backing, None
        lower_body(lowering, getter)
        lowering.emit(*[ir.Return(ir.Field(ir.Name(THIS, line), backing, line), line, line)] * (not getter))
    lowering.owner.methods[name] = scope.index
    if setter:
        with opened(lowering, node, f"{name}=", FunctionKind.METHOD) as scope:
            declare_parameters(lowering, keys)
            scope.parameters = (
                *scope.parameters,
                ir.Parameter(names.declare(lowering, "value", kind, line).name),
            )
            scope.backing, scope.signature = backing, None
            lower_body(lowering, setter)
        lowering.owner.methods[f"{name}="] = scope.index


def _static_accessors(
    lowering: Lowering, node: Node, kind: Type, getter: Node | None, setter: Node | None
) -> None:
    """The engine calls no getter of a class, so the class's body runs it once."""
    name, line = name_of(node), lowering.line(node)
    with opened(lowering, node, name, FunctionKind.FUNCTION) as scope:
        declare_result(lowering, node.child_by_field_name("type"))
        lower_body(lowering, getter)
    lowering.owner.variables.add(name)
    value = ir.Op("loose", (ir.Call(ir.Closure(scope.index), (), line, line),), line)
    # One that always throws must not end the body.
    lowering.emit(ir.If((ir.Arm(ir.Unknown(), (ir.Assign((ir.Name(name, line),), value, line),), line),)))
    if setter:
        with opened(lowering, node, f"{name}=", FunctionKind.FUNCTION) as scope:
            scope.parameters = (ir.Parameter(names.declare(lowering, "value", kind, line).name),)
            lower_body(lowering, setter)
