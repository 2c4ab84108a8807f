"""Go's types as the IR's classes, and the values that a type gives by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import ClassKind, Form, FunctionKind
from probata.languages.go.names import NUMBERS, PREDECLARED, NameLowering
from probata.languages.scopes import Scope
from probata.languages.trees import children, text

SEQUENCES = ("slice_type", "array_type", "implicit_length_array_type")
_STRUCT = "struct"
"""The base of every struct, by which the catalog says that fields keep to their types."""
_ZEROS: dict[str, ir.Scalar] = {"string": "", "bool": False, **dict.fromkeys(NUMBERS, 0)}
# Gin enforces these as it binds a request.
_NARROW_TAG = lazy.pattern(
    r'binding:"(?:[^"|]*,)?(?:oneof=[^"|]*|alpha|alphanum|numeric|number|boolean|hexadecimal|uuid\d?|ipv4)[,"]'
)


@dataclass
class Declared:
    """A type, to which methods may be added until the file ends."""

    body: Scope
    kind: ClassKind
    bases: list[ir.Expr] = field(default_factory=list)


def element(node: Node | None) -> Node | None:
    """A slice has no members of its own, so it is declared as its elements are."""
    return node.child_by_field_name("element") if node and node.type in SEQUENCES else node


def bare(node: Node | None) -> Node | None:
    """A type without its pointers, brackets and type arguments."""
    while node and node.type in ("pointer_type", "parenthesized_type", "generic_type", "type_elem"):
        node = next(iter(children(node)), None)
    return node


class TypeLowering(NameLowering):
    def __init__(self, file_lines: Sequence[int]) -> None:
        super().__init__(file_lines)
        self.local_types: dict[str, ir.Expr] = {}
        self._declared: list[Declared] = []
        self._by_name: dict[str, Declared] = {}

    def type_(self, written: Node | None) -> ir.Expr | None:
        """None, for a type that has no members."""
        node = bare(written)
        if node is None:
            return None
        if node.type == "type_identifier":
            return self.local_types.get(text(node)) or self._named(text(node), self.line(node))
        if node.type == "qualified_type":
            package, name = (text(node.child_by_field_name(part)) for part in ("package", "name"))
            return self.member(ir.Name(package, self.line(node)), name, self.line(node))
        if node.type == "struct_type" and not self.is_beyond_depth(node):
            return self.class_(f"<struct {len(self._declared)}>", node)
        return None

    def _named(self, name: str, line: int) -> ir.Name:
        self.read(name, line)
        return ir.Name(name, line)

    def object_type(self, node: Node | None) -> ir.Expr | None:
        return None if text(bare(node)) in PREDECLARED else self.type_(node)

    def zero(self, node: Node | None, line: int) -> ir.Expr:
        kind = node.type if node else ""
        if kind in SEQUENCES or kind == "map_type":
            return ir.Container(Form.MAP if kind == "map_type" else Form.LIST, (), line)
        return ir.Const(_ZEROS[text(node)]) if text(node) in _ZEROS else ir.Unknown()

    def as_type(self, value: ir.Expr, declared: ir.Expr | None, line: int) -> ir.Expr:
        if declared is None or isinstance(value, ir.Const | ir.Container):
            return value
        return ir.Assign((self.temporary(line),), value, line, declared)

    def type_spec(self, spec: Node) -> None:
        name, node = text(spec.child_by_field_name("name")), spec.child_by_field_name("type")
        if node is None:
            return
        if self.scope is not self.top:
            self.local_types[name] = self.class_(f"{name}'{len(self._declared)}", node)
        elif spec.type == "type_alias" and (same := self.type_(node)):
            self.top.body.append(ir.Assign((self.declare(name, self.line(spec)),), same, self.line(spec)))
        else:
            self.define(name, self.class_(name, node))

    def class_(self, name: str, node: Node) -> ir.ClassValue:
        kinds = {"struct_type": ClassKind.STRUCT, "interface_type": ClassKind.INTERFACE}
        value = ir.ClassValue(len(self._declared))
        declared = self._open(name, node, kinds.get(node.type, ClassKind.CONVERSION))
        self.depth += 1
        if node.type == "struct_type":
            for holder in children(node):
                for member in children(holder):
                    self._field(declared, member)
            declared.bases.append(ir.Name(_STRUCT, self.line(node)))
        elif node.type == "interface_type":
            for member in children(node):
                self._requirement(declared, member)
        elif base := self.type_(node):
            declared.bases.append(base)
        self.depth -= 1
        return value

    def owner(self, name: str, method: Node) -> Scope:
        """The body of a method's type, or this file's part of a type that another file declares."""
        if name not in self._by_name:
            self._open(name, method, ClassKind.PART).bases.append(self._named(name, self.line(method)))
        return self._by_name[name].body

    def add_classes(self) -> None:
        for declared in self._declared:
            self.add_class(declared.body, tuple(declared.bases))
            self.classes[-1] = replace(self.classes[-1], kind=declared.kind)

    def _open(self, name: str, node: Node, kind: ClassKind) -> Declared:
        end_line = self.line(node) if kind is ClassKind.PART else self.end_line(node)
        body = Scope(len(self.scopes), name, FunctionKind.CLASS, self.top, self.line(node), end_line)
        self.scopes.append(body)
        self._declared.append(Declared(body, kind))
        self._by_name[name] = self._declared[-1]
        return self._declared[-1]

    def _field(self, declared: Declared, node: Node) -> None:
        kind = self.type_(element(node.child_by_field_name("type")))
        if _NARROW_TAG.search(text(node.child_by_field_name("tag"))):
            kind = ir.Op("one of", (), self.line(node))
        names = [text(name) for name in node.children_by_field_name("name")]
        if not names and isinstance(kind, ir.Name | ir.Field):
            declared.bases.append(kind)
            names = [kind.name]
        declared.body.declared.update(dict.fromkeys(names, kind or ir.Unknown()))

    def _requirement(self, declared: Declared, node: Node) -> None:
        if node.type == "method_elem":
            name, outer = text(node.child_by_field_name("name")), self.scope
            self.scope = declared.body
            with self.opened(name, FunctionKind.METHOD, node) as method:
                method.abstract = True
            declared.body.definitions[name] = ir.Closure(method.index)
            self.scope = outer
        elif len(children(node)) == 1 and (base := self.object_type(node)):
            declared.bases.append(base)
