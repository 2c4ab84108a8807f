"""Lowers what gives things their names: functions, classes and imports."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import FunctionKind, Spread
from probata.languages.python.expressions import ExpressionLowering, children
from probata.languages.trees import Opened, last_name

_PROTOCOL = {
    "__init__": ir.CONSTRUCTOR,
    "__call__": ir.CALL,
    "__getitem__": ir.GET_ITEM,
    "__setitem__": ir.SET_ITEM,
    "__enter__": ir.ENTER,
    "__aenter__": ir.ENTER,
    "__iter__": ir.ITERATE,
    "__aiter__": ir.ITERATE,
    "__str__": ir.TO_TEXT,
}
_METHOD_KINDS = {
    "staticmethod": FunctionKind.FUNCTION,
    "classmethod": FunctionKind.CLASS_METHOD,
    "setter": FunctionKind.METHOD,
    "deleter": FunctionKind.METHOD,
    **dict.fromkeys(("property", "cached_property", "reify", "hybrid_property"), FunctionKind.GETTER),
}
_DECLARATIONS_ONLY = frozenset(("abstractmethod", "overload"))
_MUTABLE = frozenset(("list", "dict", "set", "bytearray", "defaultdict", "OrderedDict", "Counter", "deque"))
_HIDDEN = lazy.pattern(r"(?:^|\.)_[^.]*+(?<!__)")
_GATHERS = {"list_splat_pattern": Spread.ELEMENTS, "dictionary_splat_pattern": Spread.ENTRIES}


class DefinitionLowering(ExpressionLowering):
    def __init__(self, file_lines: Sequence[int]) -> None:
        super().__init__(file_lines)
        self.inner_imports: dict[str, ir.Import] = {}

    @abstractmethod
    def block(self, node: Node | None) -> ir.Block: ...

    def lambda_(self, node: Node) -> ir.Expr:
        parameters = self._parameters(node.child_by_field_name("parameters"))
        with self._scope("<lambda>", FunctionKind.FUNCTION, node, parameters) as scope:
            scope.body.append(ir.Return(self.part(node, "body"), scope.line, scope.end_line))
        return ir.Closure(scope.index)

    def definition(self, node: Node) -> Iterator[ir.Statement]:
        decorators: list[tuple[ir.Expr, int]] = []
        if node.type == "decorated_definition":
            for child in children(node):
                if child.type == "decorator":
                    decorators.append((self.expr(next(iter(children(child)), None)), self.line(child)))
            node = node.child_by_field_name("definition") or node
        name, line = self.text(node.child_by_field_name("name")), self.line(node)
        said = [last_name(decorator) for decorator, _ in decorators]
        if "overload" in said:
            return

        defined = (
            self._class(node, name) if node.type == "class_definition" else self._function(node, name, said)
        )
        if self.scope.kind is FunctionKind.CLASS:
            name = f"{name}=" if "setter" in said else f"del {name}" if "deleter" in said else name
            name = _PROTOCOL.get(name, name)
        self.scope.definitions[name] = defined
        value: ir.Expr = defined
        for decorator, at in reversed(decorators):
            if last_name(decorator) not in _METHOD_KINDS and last_name(decorator) not in _DECLARATIONS_ONLY:
                value = ir.Op("decorate", (decorator, value), at)
                self.scope.decorated.add(name)
        yield ir.Assign((self.bind(ir.Name(name, line)),), value, line)

    def _function(self, node: Node, name: str, decorators: list[str]) -> ir.Closure:
        kind = FunctionKind.FUNCTION
        if self.scope.kind is FunctionKind.CLASS:
            plain = FunctionKind.CLASS_METHOD if name == "__new__" else FunctionKind.METHOD
            kind = next((_METHOD_KINDS[said] for said in decorators if said in _METHOD_KINDS), plain)
        parameters = self._parameters(node.child_by_field_name("parameters"))
        returns = self.annotation(node.child_by_field_name("return_type"))
        with self._scope(name, kind, node, parameters) as scope:
            scope.returns = returns
            scope.body.extend(self.block(node.child_by_field_name("body")))
            scope.abstract = _is_placeholder(scope.body) and (bool(scope.body) or name != "__init__")
        return ir.Closure(scope.index)

    def _class(self, node: Node, name: str) -> ir.ClassValue:
        listed = node.child_by_field_name("superclasses")
        named = [base for base in children(listed) if base.type != "keyword_argument"] if listed else []
        bases = tuple(base.base if isinstance(base, ir.Index) else base for base in map(self.expr, named))
        with self._scope(name, FunctionKind.CLASS, node, ()) as scope:
            scope.body.extend(self.block(node.child_by_field_name("body")))
        return self.add_class(scope, bases)

    def _scope(
        self, name: str, kind: FunctionKind, node: Node, parameters: tuple[ir.Parameter, ...]
    ) -> Opened:
        is_nested = self.scope.is_function
        opened = self.opened(name, kind, node, parameters)
        self.scope.public = not (is_nested or _HIDDEN.search(self.scope.name))
        return opened

    def _parameters(self, node: Node | None) -> tuple[ir.Parameter, ...]:
        parameters = []
        keyword_only = False
        for child in children(node) if node else ():
            if child.type == "identifier":
                parameters.append(ir.Parameter(self.text(child), keyword_only=keyword_only))
            elif child.type == "keyword_separator":
                keyword_only = True
            elif child.type != "positional_separator":
                wrapped = child.type.endswith("_parameter") and child.named_child_count
                name = child.named_children[0] if wrapped else child
                written = child.child_by_field_name("value")
                gathers = _GATHERS.get(name.type, Spread.NONE)
                declared = self.annotation(child.child_by_field_name("type"))
                default = self.expr(written) if written else None
                parameters.append(
                    ir.Parameter(
                        self.text(name).lstrip("* "),
                        None if gathers else declared,
                        default,
                        gathers,
                        keyword_only,
                        _is_mutable(default),
                    )
                )
                keyword_only |= gathers is Spread.ELEMENTS
        return tuple(parameters)

    def import_(self, node: Node) -> Iterator[ir.Statement]:
        line = self.line(node)
        source = self._dotted(node.child_by_field_name("module_name"))
        if any(child.type == "wildcard_import" for child in node.named_children):
            self.imports[source] = None
            self.wildcards.append(ir.Import(source, line))
        stem = source if source.endswith(".") or not source else f"{source}."
        for item in node.children_by_field_name("name"):
            name = self._dotted(item.child_by_field_name("name") or item)
            self.imports[stem + name] = None
            if alias := self.text(item.child_by_field_name("alias")):
                imported = ir.Import(stem + name, line)
            else:
                alias = name.partition(".")[0]
                imported = ir.Import(stem + alias, line)
            if alias and self.scope.definitions.get(alias) is None:
                self.scope.definitions[alias] = imported
                self.inner_imports.setdefault(alias, imported)
            elif (
                isinstance(known := self.scope.definitions.get(alias), ir.Import)
                and known.name == imported.name
            ):
                self.scope.bound[alias] -= 1  # `import a.b` and `import a.c` bind one thing.
            if alias:
                yield ir.Assign((self.bind(ir.Name(alias, line)),), imported, line)

    def _dotted(self, node: Node | None) -> str:
        return "".join(self.text(node).replace("\\", "").split())


def _is_mutable(value: ir.Expr | None) -> bool:
    if isinstance(value, ir.Container | ir.Comprehension):
        return value.form is not ir.Form.TUPLE
    return isinstance(value, ir.Call) and last_name(value) in _MUTABLE


def _is_placeholder(body: list[ir.Statement]) -> bool:
    """Whether a body only stands in for one that is written elsewhere."""
    match body:
        case [] | [ir.Unknown(children=())]:
            return True
        case [ir.Throw(value=error)]:
            return last_name(error).startswith("NotImplemented")
    return False
