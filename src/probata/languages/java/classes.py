"""Lowers classes, interfaces, enums and records. A class's body runs the initialisers of all its fields."""

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.java.functions import FunctionLowering
from probata.languages.java.names import as_array
from probata.languages.java.parsing import annotations, child_of_type, has_modifier, name_of
from probata.languages.java.scopes import OUTER, THIS, ClassScope, JavaScope, Member
from probata.languages.java.statements import CLASSES
from probata.languages.java.types import UNTYPED, Written, written
from probata.languages.trees import children, text

_FIELDS = ("field_declaration", "constant_declaration")
_METHODS = ("method_declaration", "constructor_declaration")
_LOMBOK_GETTERS = frozenset(("Data", "Value", "Getter"))
_LOMBOK_SETTERS = frozenset(("Data", "Setter"))


class ClassLowering(FunctionLowering):
    def local_class(self, node: Node) -> None:
        if self.scope.owner:
            self.scope.owner.types[name_of(node)] = f"{self.scope.name}.{name_of(node)}"
        self.class_declaration(node)

    def class_declaration(self, node: Node) -> ir.Expr:
        superclass = children(node.child_by_field_name("superclass"))
        listed = node.child_by_field_name("interfaces") or child_of_type(node, "extends_interfaces")
        interfaces = [kind for types in children(listed) for kind in children(types)]
        bases = [written(text(base)).name for base in (*superclass, *interfaces)]
        bases += ["Enum"] if node.type == "enum_declaration" else []
        members = _members(node.child_by_field_name("body"))
        return self.class_(node, name_of(node), bases, members, has_superclass=bool(superclass))

    def anonymous(self, node: Node, body: Node) -> ir.Expr:
        members, arguments, line = _members(body), self.arguments(node), self.line(node)
        if [member.type for member in members] == ["method_declaration"] and not arguments:
            return self.lambda_(members[0])
        name = f"<anonymous {len(self.scopes)}>"
        made = self.class_(node, name, [self.type_at(node).name], members, has_superclass=False)
        return ir.Call(made, arguments, line, line)

    def class_(
        self, node: Node, name: str, bases: list[str], members: list[Node], *, has_superclass: bool
    ) -> ir.Expr:
        line = self.line(node)
        if self.is_beyond_depth(node):
            return ir.Unknown()
        self.depth += 1
        lowered_bases = tuple([self.type_named(base, line) for base in bases])
        with self.function(name, FunctionKind.CLASS, line, self.end_line(node)) as scope:
            owner = scope.owner = ClassScope(scope.name, scope.owner, tuple(bases), has_superclass)
            outer, self.out = self.out, scope.body
            if owner.outer:
                owner.declared[OUTER] = ir.Name(owner.outer.name, line)
            self._survey(node, members, owner)
            for member in members:
                self._member(member, node, owner)
            if node.type == "record_declaration":
                self._record(node, members, owner)
            self._lombok(node, members, owner)
            # What an initialiser made of such an object no longer holds once a method has set it up.
            for name in sorted(owner.reconfigured & owner.variables):
                self._define(name, ir.Unknown(), owner.fields[name].type, line, owner)
            self.out = outer
        self.depth -= 1
        self.classes.append(owner.lowered(lowered_bases, scope.index))
        made = self.definitions[scope.name] = ir.ClassValue(len(self.classes) - 1)
        return made

    def _survey(self, node: Node, members: list[Node], owner: ClassScope) -> None:
        """A member is in scope in the whole class, above its declaration too."""
        fields = [(*self.parameter(part), False) for part in children(node.child_by_field_name("parameters"))]
        owner.is_static.update((name, False) for name, _, _ in fields)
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
                kind = self.type_at(member)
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

    def _member(self, member: Node, node: Node, owner: ClassScope) -> None:
        line = self.line(member)
        if member.type in _METHODS:
            self.method_declaration(member, owner, annotations(node))
        elif member.type in _FIELDS:
            for declarator in member.children_by_field_name("declarator"):
                self._field_declaration(member, declarator, owner)
        elif member.type in CLASSES:
            self._define(name_of(member), self.class_declaration(member), UNTYPED, line, owner)
        elif member.type == "enum_constant":
            made: ir.Expr = ir.Name(owner.name, line)
            if body := member.child_by_field_name("body"):
                made = self.class_(
                    member, name_of(member), [owner.name], _members(body), has_superclass=False
                )
            self._define(
                name_of(member), ir.Call(made, self.arguments(member), line, line), UNTYPED, line, owner
            )
        elif member.type in ("static_initializer", "block"):
            self.emit(*self.block(children(member)))

    def _field_declaration(self, node: Node, declarator: Node, owner: ClassScope) -> None:
        field, line = owner.fields[name_of(declarator)], self.line(declarator)
        initial = declarator.child_by_field_name("value")
        injected = next((mark for mark in annotations(node) if name_of(mark) == "Value"), None)
        if initial or injected or field.is_static:
            value = self.annotation(injected) if injected else self.expr(initial) if initial else ir.Unknown()
            self._define(field.key, value, field.type, line, owner)
        elif declared := self.declared(field.type, line):
            owner.declared[field.key] = declared
        if not field.is_static:
            owner.writers.setdefault(field.key, {})

    def _define(self, name: str, value: ir.Expr, kind: Written, line: int, owner: ClassScope) -> None:
        owner.variables.add(name)
        self.emit(self.assignment((ir.Name(name, line),), value, kind, line))

    def _record(self, node: Node, members: list[Node], owner: ClassScope) -> None:
        """Writes the constructor and the accessors that the compiler would."""
        line = self.line(node)
        compact = next((one for one in members if one.type == "compact_constructor_declaration"), None)
        with self.function(name_of(node), FunctionKind.METHOD, line, self.end_line(compact or node)) as scope:
            components = self.parameters(children(node.child_by_field_name("parameters")))
            scope.body += self.block([compact.child_by_field_name("body")] if compact else [])
            scope.body += [self._store(owner.fields[name], name, line) for name, _ in components]
        self.add_method(ir.CONSTRUCTOR, scope, owner)
        for name, kind in components:
            if declared := self.declared(kind, line):
                owner.declared[owner.fields[name].key] = declared
            self._accessor(name, owner.fields[name], line, owner, sets=False)

    def _lombok(self, node: Node, members: list[Node], owner: ClassScope) -> None:
        """Writes the getters and setters that Lombok would."""
        on_class = {name_of(mark).rpartition(".")[2] for mark in annotations(node)}
        for member in (member for member in members if member.type == "field_declaration"):
            said = on_class | ({name_of(mark) for mark in annotations(member)} - {"Value"})
            for name in map(name_of, member.children_by_field_name("declarator")):
                field, title, line = owner.fields[name], name[:1].upper() + name[1:], self.line(member)
                if said & _LOMBOK_GETTERS and not field.is_static:
                    self._accessor(f"get{title}", field, line, owner, sets=False)
                if said & _LOMBOK_SETTERS and not field.is_static:
                    self._accessor(f"set{title}", field, line, owner, sets=True)

    def _accessor(self, name: str, field: Member, line: int, owner: ClassScope, *, sets: bool) -> None:
        if name in owner.methods:
            return
        with self.function(name, FunctionKind.METHOD, line, line) as scope:
            self.parameters([])
            if sets:
                scope.parameters, scope.signature = (*scope.parameters, ir.Parameter("value")), ("",)
                scope.body += [self._store(field, "value", line), _returning(scope, ir.Name(THIS, line))]
            else:
                scope.returns = self.declared(field.type, line)
                scope.body.append(_returning(scope, ir.Field(ir.Name(THIS, line), field.key, line)))
        self.add_method(name, scope, owner)

    def _store(self, field: Member, parameter: str, line: int) -> ir.Statement:
        place = ir.Field(ir.Name(THIS, line), field.key, line)
        self.note_change(place)
        return ir.Assign((place,), ir.Name(parameter, line), line)


def _returning(scope: JavaScope, value: ir.Expr) -> ir.Return:
    return ir.Return(value, scope.line, scope.line)


def _members(body: Node | None) -> list[Node]:
    found = []
    for member in children(body):
        found += children(member) if member.type in ("enum_body_declarations", "ERROR") else [member]
    return found
