"""Lowers functions and classes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind, Spread
from probata.languages.php.literals import joined, text_of
from probata.languages.php.names import BUILTINS, THIS, Enclosing, declaration
from probata.languages.php.statements import StatementLowering
from probata.languages.scopes import Scope
from probata.languages.trees import children, last_name, text

_PROTOCOL = {"__construct": ir.CONSTRUCTOR, "__invoke": ir.CALL, "__tostring": ir.TO_TEXT}
_NUMBERS = frozenset(("int", "float", "bool", "false", "true", "null"))


class DefinitionLowering(StatementLowering):
    def __init__(self, file_lines: Sequence[int], code: str) -> None:
        super().__init__(file_lines, code)
        self.by_reference: dict[Scope, list[str]] = {}
        """The parameters through which a function changes its caller's variables."""
        self._returns_a_number: set[Scope] = set()

    def returned(self, value: ir.Expr, line: int) -> ir.Expr:
        is_test = isinstance(value, ir.Const | ir.Op)
        return (
            ir.Op("number", (value,), line) if self.scope in self._returns_a_number and not is_test else value
        )

    def declare(self, node: Node) -> None:
        """Wherever it is written, a named function or class belongs to its namespace."""
        name = text(node.child_by_field_name("name"))
        outer, self.scope = self.scope, self.scopes[0]
        if node.type in ("function_definition", "method_declaration"):
            key, defined = declaration("function", self.qualified(name)), self._function(node, name)
            self.definitions.setdefault(key, ir.Closure(defined.index))
        else:
            itself = self.named("class", f"namespace\\{name}", self.line(node))
            self.definitions.setdefault(
                declaration("class", self.qualified(name)), self._class(node, name, itself)
            )
        self.scope = outer

    def anonymous_class(self, node: Node) -> ir.Expr:
        return self._class(node, f"<class {len(self.scopes)}>", ir.Unknown())

    def closure(self, node: Node) -> ir.Expr:
        uses = [one for part in children(node) if part.type.endswith("use_clause") for one in children(part)]
        names = {text(one).lstrip("&$ \t"): one.type == "by_ref" for one in uses}
        with self._callable(node, "<lambda>", FunctionKind.FUNCTION) as scope:
            scope.public = False
            body, line = node.child_by_field_name("body"), scope.line
            if node.type == "arrow_function":
                scope.body.append(ir.Return(self.returned(self.expr(body), line), line, scope.end_line))
                names = dict.fromkeys(self.locals.inherited, False)
            else:
                scope.body += self.block(body)
            scope.captures = {*names, *({THIS} & self.locals.inherited.keys())}
            scope.nonlocals = {name for name, is_shared in names.items() if is_shared}
        for name in sorted(scope.captures):
            self.read(name, line)
        return ir.Closure(scope.index)

    def _function(self, node: Node, name: str, kind: FunctionKind = FunctionKind.FUNCTION) -> Scope:
        body = node.child_by_field_name("body")
        with self._callable(node, name, kind) as scope:
            scope.body += self.block(body)
            scope.abstract = body is None
            scope.public = not {"private", "protected"} & _modifiers(node)
        return scope

    @contextmanager
    def _callable(self, node: Node, name: str, kind: FunctionKind) -> Iterator[Scope]:
        written = children(node.child_by_field_name("parameters"))
        parameters = tuple(map(self._parameter, written))
        receiver = (ir.Parameter(THIS),) if kind is FunctionKind.METHOD else ()
        result = node.child_by_field_name("return_type")
        returns = self._type(result)
        with self.opened(name, kind, node, receiver + parameters) as scope:
            scope.returns = returns
            if _is_a_number(result) and "bool" not in text(result).lower():
                self._returns_a_number.add(scope)
            for parameter, source in zip(parameters, written, strict=True):
                scope.body += self._on_entry(parameter, source)
            yield scope
            # A function sees no variable of the script's, whatever it has not assigned yet.
            unset = (ir.Name(one, scope.line) for one in self.locals.inherited if one not in scope.captures)
            scope.body[:0] = [ir.Assign((one,), ir.Unknown(), scope.line) for one in unset]

    def _parameter(self, node: Node) -> ir.Parameter:
        default, declared = (
            node.child_by_field_name("default_value"),
            self._type(node.child_by_field_name("type")),
        )
        if declared and not _is_scalar(node.child_by_field_name("type")):
            # A framework that calls a handler builds such an argument. The request does not supply it.
            declared = ir.Op("annotated", (declared, ir.Import(f"{BUILTINS}.object", 1)), self.line(node))
        return ir.Parameter(
            text(node.child_by_field_name("name")).lstrip("&$ \t"),
            declared,
            self.expr(default) if default else None,
            Spread.ELEMENTS if node.type == "variadic_parameter" else Spread.NONE,
        )

    def _on_entry(self, parameter: ir.Parameter, node: Node) -> Iterator[ir.Statement]:
        line, kind = self.line(node), node.child_by_field_name("type")
        variable = ir.Name(parameter.name, line)
        if node.child_by_field_name("reference_modifier"):
            self.by_reference.setdefault(self.scope, []).append(parameter.name)
        elif _is_a_number(kind) and not parameter.gathers and "bool" not in text(kind).lower():
            yield ir.Assign((variable,), ir.Op("number", (variable,), line), line)
        if node.type == "property_promotion_parameter" and self.scope.parent:
            place = self.property_of(ir.Name(THIS, line), parameter.name, line)
            self.scope.note_field_write(place)
            if declared := self._type(kind):
                self.scope.parent.declared[place.name] = declared
            yield ir.Assign((place,), variable, line)

    def _type(self, node: Node | None) -> ir.Expr | None:
        if _is_a_number(node):
            assert node
            return ir.Import(f"{BUILTINS}.int", self.line(node))
        named = [
            self.class_named(children(one)[0]) for one in _alternatives(node) if one.type == "named_type"
        ]
        if node is None or not named:
            return None
        return named[0] if len(named) == 1 else ir.Op("annotated", tuple(named), self.line(node))

    def _class(self, node: Node, name: str, itself: ir.Expr) -> ir.ClassValue:
        members, parts = children(node.child_by_field_name("body")), children(node)

        def listed(holders: list[Node], kind: str) -> list[ir.Expr]:
            names = (one for holder in holders if holder.type == kind for one in children(holder))
            return [self.class_named(one) for one in names if one.type != "use_list"]

        parents = listed(parts, "base_clause")
        bases = [*listed(members, "use_declaration"), *parents, *listed(parts, "class_interface_clause")]
        if node.type == "enum_declaration":
            bases.append(self.named("class", "\\UnitEnum", self.line(node)))
        methods = [member for member in members if member.type == "method_declaration"]
        names = frozenset(text(method.child_by_field_name("name")) for method in methods)
        outer, self.enclosing = (
            self.enclosing,
            Enclosing(itself, parents[0] if parents else ir.Unknown(), names),
        )
        prefixes = [call for call in self._attributes(node) if last_name(call) == "Route"]
        routes: list[ir.Statement] = []
        with self.opened(name, FunctionKind.CLASS, node) as scope:
            for member in members:
                scope.body += self._data_member(member, self.enclosing)
            for method in methods:
                routes += self._method(method, itself, prefixes)
            if node.type == "class_declaration" and not bases and ir.TO_TEXT not in scope.definitions:
                self._without_text(node.child_by_field_name("name") or node)
        self.enclosing = outer
        self.scopes[0].body += routes
        return self.add_class(scope, tuple(bases))

    def _without_text(self, place: Node) -> None:
        """With no `__toString`, putting an object in a string is an error, so none of it gets there."""
        with self.opened("__toString", FunctionKind.METHOD, place, (ir.Parameter(THIS),)) as method:
            method.public = False
            method.body.append(ir.Return(ir.Unknown(), method.line, method.line))
        self.scope.definitions[ir.TO_TEXT] = ir.Closure(method.index)
        self.scope.bound[ir.TO_TEXT] = 1

    def _data_member(self, node: Node, enclosing: Enclosing) -> Iterator[ir.Statement]:
        declared = (
            self._type(node.child_by_field_name("type")) if node.type == "property_declaration" else None
        )
        for element in children(node):
            if element.type not in ("const_element", "property_element"):
                continue
            line, (first, *rest) = self.line(element), children(element)
            name = text(first) if first.type == "name" else self.property_name(text(first)[1:])
            if declared and "static" not in _modifiers(node):
                self.scope.declared[name] = declared
            if rest or "static" in _modifiers(node):
                value = self.expr(rest[-1]) if rest else ir.Unknown()
                if first.type == "name" and (literal := text_of(value)) is not None:
                    enclosing.literals[name] = literal
                kept = ir.Unknown() if declared and value == ir.Const(None) else value
                yield ir.Assign((self.bind(name, line),), kept, line, declared)

    def _method(self, node: Node, owner: ir.Expr, prefixes: list[ir.Call]) -> Iterator[ir.Statement]:
        """Gives the statements that register it, if its attributes make it a route."""
        written, line = text(node.child_by_field_name("name")), self.line(node)
        kind = FunctionKind.FUNCTION if "static" in _modifiers(node) else FunctionKind.METHOD
        name = _PROTOCOL.get(written.lower(), written)
        self.scope.definitions[name] = ir.Closure(self._function(node, written, kind).index)
        self.scope.bound[name] = 1
        for route in self._attributes(node):
            if last_name(route) == "Route":
                path = joined([one.arguments[0].value for one in (*prefixes, route) if one.arguments], line)
                instance = ir.Assign((ir.Name("<instance>", line),), ir.Unknown(), line, declared=owner)
                arguments = (ir.Argument(path), ir.Argument(ir.Field(instance, name, line)))
                self.scopes[0].used.add("Route")
                self.scopes[0].methods.add("Route")
                yield ir.Call(route.callee, arguments, route.line, route.end_line)

    def _attributes(self, node: Node) -> Iterator[ir.Call]:
        for group in children(node.child_by_field_name("attributes")):
            for attribute in children(group):
                if parts := children(attribute):
                    arguments = self.arguments(attribute.child_by_field_name("parameters"))
                    yield ir.Call(
                        self.class_named(parts[0]), arguments, self.line(group), self.end_line(group)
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
