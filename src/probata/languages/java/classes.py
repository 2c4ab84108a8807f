"""Lowers classes, interfaces, enums and records. A class's body runs the initialisers of all its fields."""

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.java import constraints, lombok, mybatis
from probata.languages.java.expressions import call_arguments, typed_assignment
from probata.languages.java.functions import (
    annotation_call,
    declare_parameters,
    lambda_,
    method_declaration,
    name_and_type,
)
from probata.languages.java.lowering import (
    OUTER,
    ClassScope,
    ExpressionTable,
    JavaScope,
    Lowering,
    Member,
    StatementTable,
)
from probata.languages.java.names import declared_type, note_change, type_at, type_named
from probata.languages.java.parsing import annotations, child_of_type, has_modifier, name_of
from probata.languages.java.types import UNTYPED, JavaType, as_array, parse_type
from probata.languages.methods import THIS
from probata.languages.trees import children, text

CLASSES = frozenset(f"{kind}_declaration" for kind in ("class", "interface", "enum", "record"))
_FIELDS = ("field_declaration", "constant_declaration")
_METHODS = ("method_declaration", "constructor_declaration")
_LOMBOK_GETTERS = frozenset(("Data", "Value", "Getter"))
_LOMBOK_SETTERS = frozenset(("Data", "Setter"))


def _local_class(lowering: Lowering, node: Node) -> None:
    if lowering.scope.owner:
        lowering.scope.owner.types[name_of(node)] = f"{lowering.scope.name}.{name_of(node)}"
    class_declaration(lowering, node)


def class_declaration(lowering: Lowering, node: Node) -> ir.Expr:
    superclass = children(node.child_by_field_name("superclass"))
    listed = node.child_by_field_name("interfaces") or child_of_type(node, "extends_interfaces")
    interfaces = [kind for types in children(listed) for kind in children(types)]
    bases = [parse_type(text(base)).name for base in (*superclass, *interfaces)]
    bases += ["Enum"] if node.type == "enum_declaration" else []
    members = _members(node.child_by_field_name("body"))
    members += lombok.generated(node, members) + mybatis.inherited(superclass, members)
    return class_(lowering, node, name_of(node), bases, members, has_superclass=bool(superclass))


def _new(lowering: Lowering, node: Node) -> ir.Expr:
    last = node.named_children[-1]
    if last.type == "class_body":
        return _anonymous_class(lowering, node, last)
    line = lowering.line(node)
    return ir.Call(
        type_named(lowering, type_at(lowering, node).name, line),
        call_arguments(lowering, node),
        line,
        lowering.end_line(node),
    )


def _anonymous_class(lowering: Lowering, node: Node, body: Node) -> ir.Expr:
    members, arguments, line = _members(body), call_arguments(lowering, node), lowering.line(node)
    if [member.type for member in members] == ["method_declaration"] and not arguments:
        return lambda_(lowering, members[0])
    name = f"<anonymous {len(lowering.scopes)}>"
    made = class_(lowering, node, name, [type_at(lowering, node).name], members, has_superclass=False)
    return ir.Call(made, arguments, line, line)


def class_(
    lowering: Lowering, node: Node, name: str, bases: list[str], members: list[Node], *, has_superclass: bool
) -> ir.Expr:
    line = lowering.line(node)
    if lowering.is_beyond_depth(node):
        return ir.Unknown()
    lowering.depth += 1
    lowered_bases = tuple([type_named(lowering, base, line) for base in bases])
    with lowering.function(name, FunctionKind.CLASS, line, lowering.end_line(node)) as scope:
        owner = scope.owner = ClassScope(scope.name, scope.owner, tuple(bases), has_superclass)
        outer, lowering.out = lowering.out, scope.body
        if owner.outer:
            owner.declared[OUTER] = ir.Name(owner.outer.name, line)
        _collect_members(lowering, node, members, owner)
        itself = ir.Argument(ir.Name(owner.name, line), "annotated")
        lowering.emit(*(annotation_call(lowering, mark, itself) for mark in annotations(node)))
        for member in members:
            _member(lowering, member, node, owner)
        if node.type == "record_declaration":
            _record(lowering, node, members, owner)
        _lombok(lowering, node, members, owner)
        _constraints(lowering, node, members, owner)
        # What an initialiser made of such an object no longer holds once a method has set it up.
        for name in sorted(owner.reconfigured & owner.variables):
            _define_field(lowering, name, ir.Unknown(), owner.fields[name].type, line, owner)
        lowering.out = outer
    lowering.depth -= 1
    lowering.classes.append(owner.lowered(lowered_bases, scope.index))
    made = lowering.definitions[scope.name] = ir.ClassValue(len(lowering.classes) - 1)
    return made


def _collect_members(lowering: Lowering, node: Node, members: list[Node], owner: ClassScope) -> None:
    """A member is in scope in the whole class, above its declaration too."""
    fields = [
        (*name_and_type(lowering, part), False) for part in children(node.child_by_field_name("parameters"))
    ]
    owner.is_static.update((name, False) for name, _, _ in fields)
    for variable in children(node.child_by_field_name("type_parameters")):
        if bounds := children(child_of_type(variable, "type_bound")):
            owner.types[text(child_of_type(variable, "type_identifier"))] = parse_type(text(bounds[0])).name
    for member in members:
        if member.type == "method_declaration":
            is_static = has_modifier(member, "static")
            owner.is_static[name_of(member)] = is_static and owner.is_static.get(name_of(member), True)
        elif member.type in CLASSES:
            owner.types[name_of(member)] = f"{owner.name}.{name_of(member)}"
        elif member.type == "enum_constant":
            fields.append((name_of(member), UNTYPED, True))
        elif member.type in _FIELDS:
            is_static = member.type == "constant_declaration" or has_modifier(member, "static")
            kind = type_at(lowering, member)
            fields += [
                (
                    name_of(one),
                    as_array(kind) if one.child_by_field_name("dimensions") else kind,
                    is_static,
                )
                for one in member.children_by_field_name("declarator")
            ]
    for name, kind, is_static in fields:
        owner.fields[name] = Member(f"{name}_" if name in owner.is_static else name, kind, is_static)


def _member(lowering: Lowering, member: Node, node: Node, owner: ClassScope) -> None:
    line = lowering.line(member)
    if member.type in _METHODS:
        method_declaration(lowering, member, owner, annotations(node))
    elif member.type in _FIELDS:
        for declarator in member.children_by_field_name("declarator"):
            _field_declaration(lowering, member, declarator, owner)
    elif member.type in CLASSES:
        _define_field(lowering, name_of(member), class_declaration(lowering, member), UNTYPED, line, owner)
    elif member.type == "enum_constant":
        made: ir.Expr = ir.Name(owner.name, line)
        if body := member.child_by_field_name("body"):
            made = class_(
                lowering, member, name_of(member), [owner.name], _members(body), has_superclass=False
            )
        _define_field(
            lowering,
            name_of(member),
            ir.Call(made, call_arguments(lowering, member), line, line),
            UNTYPED,
            line,
            owner,
        )
    elif member.type in ("static_initializer", "block"):
        lowering.emit(*lowering.block(children(member)))


def _field_declaration(lowering: Lowering, node: Node, declarator: Node, owner: ClassScope) -> None:
    field, line = owner.fields[name_of(declarator)], lowering.line(declarator)
    initial = declarator.child_by_field_name("value")
    injected = next((mark for mark in annotations(node) if name_of(mark) == "Value"), None)
    if initial or injected or field.is_static:
        value = (
            annotation_call(lowering, injected)
            if injected
            else lowering.expr(initial)
            if initial
            else ir.Unknown()
        )
        _define_field(lowering, field.key, value, field.type, line, owner)
    elif declared := declared_type(lowering, field.type, line):
        owner.declared[field.key] = declared
    if not field.is_static:
        owner.writers.setdefault(field.key, {})


def _define_field(
    lowering: Lowering, name: str, value: ir.Expr, kind: JavaType, line: int, owner: ClassScope
) -> None:
    owner.variables.add(name)
    lowering.emit(typed_assignment(lowering, (ir.Name(name, line),), value, kind, line))


def _record(lowering: Lowering, node: Node, members: list[Node], owner: ClassScope) -> None:
    """Writes the constructor and the accessors that the compiler would."""
    line = lowering.line(node)
    compact = next((one for one in members if one.type == "compact_constructor_declaration"), None)
    with lowering.function(
        name_of(node), FunctionKind.METHOD, line, lowering.end_line(compact or node)
    ) as scope:
        components = declare_parameters(lowering, children(node.child_by_field_name("parameters")))
        scope.body += lowering.block([compact.child_by_field_name("body")] if compact else [])
        scope.body += [_store(lowering, owner.fields[name], name, line) for name, _ in components]
    lowering.add_method(owner.methods, ir.CONSTRUCTOR, scope)
    for name, kind in components:
        if declared := declared_type(lowering, kind, line):
            owner.declared[owner.fields[name].key] = declared
        _accessor(lowering, name, owner.fields[name], line, owner, sets=False)


def _lombok(lowering: Lowering, node: Node, members: list[Node], owner: ClassScope) -> None:
    """Writes the getters and setters that Lombok would."""
    on_class = {name_of(mark).rpartition(".")[2] for mark in annotations(node)}
    for member in (member for member in members if member.type == "field_declaration"):
        said = on_class | ({name_of(mark) for mark in annotations(member)} - {"Value"})
        for name in map(name_of, member.children_by_field_name("declarator")):
            field, title, line = owner.fields[name], name[:1].upper() + name[1:], lowering.line(member)
            if said & _LOMBOK_GETTERS and not field.is_static:
                _accessor(lowering, f"get{title}", field, line, owner, sets=False)
            if said & _LOMBOK_SETTERS and not field.is_static:
                _accessor(lowering, f"set{title}", field, line, owner, sets=True)


def _constraints(lowering: Lowering, node: Node, members: list[Node], owner: ClassScope) -> None:
    """Writes the method that says whether its fields are as their annotations demand."""
    fields = [(part, part) for part in children(node.child_by_field_name("parameters"))] + [
        (member, one) for member in members for one in member.children_by_field_name("declarator")
    ]
    line = lowering.line(node)
    tests = [
        test
        for member, one in fields
        if (field := owner.fields.get(name_of(one)))
        for test in constraints.tests_of(lowering, member, ir.Field(ir.Name(THIS, line), field.key, line))
    ]
    if tests:
        with lowering.function(constraints.MEETS, FunctionKind.METHOD, line, line) as scope:
            declare_parameters(lowering, [])
            scope.members.update(field.key for field in owner.fields.values())
            scope.methods.update((constraints.MEETS, constraints.ADMITS))
            scope.public = False
            scope.body.append(_returning(scope, constraints.all_of(tests, line)))
        lowering.add_method(owner.methods, constraints.MEETS, scope)


def _accessor(
    lowering: Lowering, name: str, field: Member, line: int, owner: ClassScope, *, sets: bool
) -> None:
    if name in owner.methods:
        return
    with lowering.function(name, FunctionKind.METHOD, line, line) as scope:
        declare_parameters(lowering, [])
        if sets:
            scope.parameters, scope.signature = (*scope.parameters, ir.Parameter("value")), ("",)
            scope.body += [_store(lowering, field, "value", line), _returning(scope, ir.Name(THIS, line))]
        else:
            scope.returns = declared_type(lowering, field.type, line)
            scope.body.append(_returning(scope, ir.Field(ir.Name(THIS, line), field.key, line)))
    lowering.add_method(owner.methods, name, scope)


def _store(lowering: Lowering, field: Member, parameter: str, line: int) -> ir.Statement:
    place = ir.Field(ir.Name(THIS, line), field.key, line)
    note_change(lowering, place)
    return ir.Assign((place,), ir.Name(parameter, line), line)


def _returning(scope: JavaScope, value: ir.Expr) -> ir.Return:
    return ir.Return(value, scope.line, scope.line)


def _members(body: Node | None) -> list[Node]:
    found = []
    for member in children(body):
        found += children(member) if member.type in ("enum_body_declarations", "ERROR") else [member]
    return found


EXPRESSIONS: ExpressionTable = {"object_creation_expression": _new}
STATEMENTS: StatementTable = dict.fromkeys(CLASSES, _local_class)
