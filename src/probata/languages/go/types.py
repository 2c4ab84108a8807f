"""Go's types as the IR's classes, and the values that a type gives by itself."""

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import ClassKind, Form, FunctionKind
from probata.languages.go.lowering import Lowering, TypeDeclaration
from probata.languages.go.names import (
    NUMBERS,
    PREDECLARED,
    RECEIVER,
    declare,
    define,
    read_name,
    select_member,
    temporary,
)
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
_RULES_TAG = lazy.pattern(r'\bvalidate:"([^"]+)"')
_RULES = "<rules>"
_UNIMPLEMENTED = lazy.pattern(r"Unimplemented(\w+)(?:Server|Handler)")
SERVICE = "<service>"
"""A method that gives the start of the addresses of a type that embeds a generated server."""


def element_type(node: Node | None) -> Node | None:
    """A slice has no members of its own, so it is declared as its elements are."""
    return node.child_by_field_name("element") if node and node.type in SEQUENCES else node


def base_type(node: Node | None) -> Node | None:
    """A type without its pointers, brackets and type arguments."""
    while node and node.type in ("pointer_type", "parenthesized_type", "generic_type", "type_elem"):
        node = next(iter(children(node)), None)
    return node


def lower_type(lowering: Lowering, written: Node | None) -> ir.Expr | None:
    """None, for a type that has no members."""
    node = base_type(written)
    if node is None:
        return None
    if node.type == "type_identifier":
        return lowering.local_types.get(text(node)) or _named(lowering, text(node), lowering.line(node))
    if node.type == "qualified_type":
        package, name = (text(node.child_by_field_name(part)) for part in ("package", "name"))
        return select_member(lowering, ir.Name(package, lowering.line(node)), name, lowering.line(node))
    if node.type == "struct_type" and not lowering.is_beyond_depth(node):
        return _class(lowering, f"<struct {len(lowering.types)}>", node)
    return None


def _named(lowering: Lowering, name: str, line: int) -> ir.Name:
    read_name(lowering, name, line)
    return ir.Name(name, line)


def object_type(lowering: Lowering, node: Node | None) -> ir.Expr | None:
    return None if text(base_type(node)) in PREDECLARED else lower_type(lowering, node)


def zero_value(lowering: Lowering, node: Node | None, line: int) -> ir.Expr:
    kind = node.type if node else ""
    if kind in SEQUENCES or kind == "map_type":
        return ir.Container(Form.MAP if kind == "map_type" else Form.LIST, (), line)
    return ir.Const(_ZEROS[text(node)]) if text(node) in _ZEROS else ir.Unknown()


def as_type(lowering: Lowering, value: ir.Expr, declared: ir.Expr | None, line: int) -> ir.Expr:
    if declared is None or isinstance(value, ir.Const | ir.Container):
        return value
    return ir.Assign((temporary(lowering, line),), value, line, declared)


def type_spec(lowering: Lowering, spec: Node) -> None:
    name, node = text(spec.child_by_field_name("name")), spec.child_by_field_name("type")
    if node is None:
        return
    if lowering.scope is not lowering.top:
        lowering.local_types[name] = _class(lowering, f"{name}'{len(lowering.types)}", node)
    elif spec.type == "type_alias" and (same := lower_type(lowering, node)):
        lowering.top.body.append(
            ir.Assign((declare(lowering, name, lowering.line(spec)),), same, lowering.line(spec))
        )
    else:
        define(lowering, name, _class(lowering, name, node))


def _class(lowering: Lowering, name: str, node: Node) -> ir.ClassValue:
    kinds = {"struct_type": ClassKind.STRUCT, "interface_type": ClassKind.INTERFACE}
    value = ir.ClassValue(len(lowering.types))
    declared = _open_type(lowering, name, node, kinds.get(node.type, ClassKind.CONVERSION))
    lowering.depth += 1
    if node.type == "struct_type":
        for holder in children(node):
            for member in children(holder):
                _field(lowering, declared, member)
        _add_rules(lowering, declared, node)
        declared.bases.append(ir.Name(_STRUCT, lowering.line(node)))
    elif node.type == "interface_type":
        for member in children(node):
            _interface_element(lowering, declared, member)
    elif base := lower_type(lowering, node):
        declared.bases.append(base)
    lowering.depth -= 1
    return value


def receiver_type(lowering: Lowering, name: str, method: Node) -> Scope:
    """The body of a method's type, or this file's part of a type that another file declares."""
    if name not in lowering.types_by_name:
        _open_type(lowering, name, method, ClassKind.PART).bases.append(
            _named(lowering, name, lowering.line(method))
        )
    return lowering.types_by_name[name].body


def add_classes(lowering: Lowering) -> None:
    for declared in lowering.types:
        lowering.add_class(declared.body, tuple(declared.bases))
        lowering.classes[-1] = replace(lowering.classes[-1], kind=declared.kind)


def _open_type(lowering: Lowering, name: str, node: Node, kind: ClassKind) -> TypeDeclaration:
    end_line = lowering.line(node) if kind is ClassKind.PART else lowering.end_line(node)
    body = Scope(len(lowering.scopes), name, FunctionKind.CLASS, lowering.top, lowering.line(node), end_line)
    lowering.scopes.append(body)
    lowering.types.append(TypeDeclaration(body, kind))
    lowering.types_by_name[name] = lowering.types[-1]
    return lowering.types[-1]


def _field(lowering: Lowering, declared: TypeDeclaration, node: Node) -> None:
    kind = lower_type(lowering, element_type(node.child_by_field_name("type")))
    if _NARROW_TAG.search(text(node.child_by_field_name("tag"))):
        kind = ir.Op("one of", (), lowering.line(node))
    names = [text(name) for name in node.children_by_field_name("name")]
    if not names and isinstance(kind, ir.Name | ir.Field):
        declared.bases.append(kind)
        names = [kind.name]
        if service := _UNIMPLEMENTED.fullmatch(kind.name):
            _add_getter(lowering, declared, SERVICE, ir.Const(f"/{service[1]}"), node)
    declared.body.declared.update(dict.fromkeys(names, kind or ir.Unknown()))


def _add_rules(lowering: Lowering, declared: TypeDeclaration, node: Node) -> None:
    """What a validator reads from the tags of a struct's fields."""
    rules = [
        ir.Item(ir.Const(tag[1]), ir.Const(text(name)))
        for holder in children(node)
        for member in children(holder)
        if (tag := _RULES_TAG.search(text(member.child_by_field_name("tag"))))
        for name in member.children_by_field_name("name")
    ]
    if rules:
        table = ir.Container(Form.MAP, tuple(rules), lowering.line(node))
        _add_getter(lowering, declared, _RULES, table, node)


def _add_getter(lowering: Lowering, declared: TypeDeclaration, name: str, value: ir.Expr, node: Node) -> None:
    outer, lowering.scope = lowering.scope, declared.body
    with lowering.opened(name, FunctionKind.METHOD, node, (ir.Parameter(RECEIVER),)) as method:
        method.public = False
        method.body.append(ir.Return(value, method.line, method.line))
    declared.body.definitions[name] = ir.Closure(method.index)
    lowering.scope = outer


def _interface_element(lowering: Lowering, declared: TypeDeclaration, node: Node) -> None:
    if node.type == "method_elem":
        name, outer = text(node.child_by_field_name("name")), lowering.scope
        lowering.scope = declared.body
        with lowering.opened(name, FunctionKind.METHOD, node) as method:
            method.abstract = True
        declared.body.definitions[name] = ir.Closure(method.index)
        lowering.scope = outer
    elif len(children(node)) == 1 and (base := object_type(lowering, node)):
        declared.bases.append(base)
