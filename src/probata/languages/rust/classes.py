"""Lowers Rust's structs, enums, traits and `impl` blocks to the IR's classes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import ClassKind, Form, FunctionKind
from probata.languages.rust.attributes import as_a_call, decorate
from probata.languages.rust.functions import function, function_scope
from probata.languages.rust.lowering import Lowering, TypeDeclaration
from probata.languages.rust.names import OWN, identifier, method_call, path_value, resolved, segments
from probata.languages.rust.parsing import Attributed, attribute_name, attributed, settings_in
from probata.languages.rust.types import generics_of, lower_type
from probata.languages.scopes import Scope
from probata.languages.trees import children, compact, text

# The bases by which the catalog says that fields keep to their types, and that an enum holds no text.
_STRUCT = "struct"
_PLAIN_ENUM = "enum"
_PARSER = "<parse>"
_CHECKED = "<checked>"
"""Wraps the type of a field whose attributes have it checked or parsed by other code."""
_CHECKS_TEXT = lazy.pattern(
    r"(?:validate|garde|field)\(.*(?:regex|pattern|custom|contain|alphanumeric|\bip|validate=)"
    r"|serde\(.*\b(?:deserialize_)?with=",
    re.DOTALL,
)


def declare(lowering: Lowering, name: str, node: Node) -> None:
    lowering.top.definitions[name] = ir.ClassValue(len(lowering.types))
    kind = ClassKind.CLASS if node.type == "trait_item" else ClassKind.STRUCT
    lowering.types_by_name[name] = _opened(lowering, name, node, kind)


def _opened(lowering: Lowering, name: str, node: Node, kind: ClassKind) -> TypeDeclaration:
    line = lowering.line(node)
    end_line = line if kind is ClassKind.PART else lowering.end_line(node)
    lowering.scopes.append(
        Scope(len(lowering.scopes), name, FunctionKind.CLASS, lowering.top, line, end_line)
    )
    lowering.types.append(TypeDeclaration(lowering.scopes[-1], kind))
    return lowering.types[-1]


def add_classes(lowering: Lowering) -> None:
    for declared in lowering.types:
        lowering.add_class(declared.body, tuple(declared.bases))
        lowering.classes[-1] = replace(lowering.classes[-1], kind=declared.kind)


@contextmanager
def _inside(
    lowering: Lowering, declared: TypeDeclaration, node: Node, itself: ir.Expr | None
) -> Iterator[None]:
    with generics_of(lowering, node):
        lowering.generics["Self"] = itself
        lowering.scope, lowering.out = declared.body, declared.body.body
        yield
        lowering.scope, lowering.out = lowering.top, lowering.top.body


def fill(lowering: Lowering, declared: TypeDeclaration, item: Attributed) -> None:
    node, body = item.node, item.node.child_by_field_name("body")
    itself = ir.Name(declared.body.name, lowering.line(node))
    with _inside(lowering, declared, node, itself):
        if node.type == "trait_item":
            bounds = (lower_type(lowering, one) for one in children(node.child_by_field_name("bounds")))
            declared.bases += filter(None, bounds)
            _add_members(lowering, declared, body)
        elif node.type == "enum_item":
            _add_variants(lowering, declared, body, itself)
        else:
            _add_fields(lowering, declared, body, itself.line)
            _add_parser(lowering, declared, item)
            if template := item.attribute("template"):
                _render_when_made(lowering, declared, template)


def _add_fields(lowering: Lowering, declared: TypeDeclaration, body: Node | None, line: int) -> None:
    """Those of a tuple struct are named `0`, `1` and so on."""
    declared.bases.append(ir.Name(_STRUCT, line))
    fields = (one for one in attributed(children(body)) if one.node.type != "visibility_modifier")
    for position, (node, attributes) in enumerate(fields):
        is_named = node.type == "field_declaration"
        kind = lower_type(lowering, node.child_by_field_name("type") if is_named else node, is_parsed=True)
        name = identifier(node.child_by_field_name("name")) if is_named else str(position)
        if any(_CHECKS_TEXT.match(compact(one)) for one in attributes):
            kind = ir.Op("applied", (ir.Name(_CHECKED, line), kind or ir.Unknown()), lowering.line(node))
        declared.body.declared[name] = kind or ir.Unknown()


def _add_parser(lowering: Lowering, declared: TypeDeclaration, item: Attributed) -> None:
    """Serde makes a type that says `try_from` or `from` by that conversion."""
    settings = {key for one in item.attributes if attribute_name(one) == "serde" for key in settings_in(one)}
    for conversion in settings & {"try_from", "from"}:
        with function_scope(lowering, _PARSER, FunctionKind.FUNCTION, item.node) as scope:
            line = scope.line
            scope.parameters, scope.public = (ir.Parameter("text"),), False
            made = method_call(
                lowering, ir.Name(declared.body.name, line), conversion, [ir.Name("text", line)], line
            )
            scope.body.append(ir.Return(made, line, line))
        declared.body.definitions[_PARSER] = ir.Closure(scope.index)


def _add_variants(lowering: Lowering, declared: TypeDeclaration, body: Node | None, enum: ir.Name) -> None:
    """One that holds data is a subclass, and any other an object of the enum."""
    variants = [one for one in children(body) if one.type == "enum_variant"]
    is_plain = not any(one.child_by_field_name("body") for one in variants)
    declared.bases.append(ir.Name(_PLAIN_ENUM if is_plain else _STRUCT, enum.line))
    for variant in variants:
        name, line = identifier(variant.child_by_field_name("name")), lowering.line(variant)
        if fields := variant.child_by_field_name("body"):
            _add_variable(declared, name, ir.ClassValue(len(lowering.types)), None, line)
            subclass = _opened(lowering, f"{enum.name}.{name}", variant, ClassKind.STRUCT)
            subclass.bases.append(enum)
            _add_fields(lowering, subclass, fields, line)
        else:
            _add_variable(declared, name, ir.Unknown(), enum, line)


def _add_variable(owner: TypeDeclaration, name: str, value: ir.Expr, kind: ir.Expr | None, line: int) -> None:
    owner.body.bound[name] += 1
    owner.body.body.append(ir.Assign((ir.Name(name, line),), value, line, kind))


def _render_when_made(lowering: Lowering, declared: TypeDeclaration, attribute: Node) -> None:
    """A struct that derives a template is made to be rendered, often by the framework and out of sight."""
    names, line = list(declared.body.declared), lowering.line(attribute)
    with function_scope(lowering, ir.CONSTRUCTOR, FunctionKind.METHOD, attribute) as scope:
        scope.parameters, scope.public = tuple(map(ir.Parameter, ("self", *names))), False
        variables = tuple([ir.Item(ir.Name(name, line), ir.Const(name)) for name in names])
        call, context = as_a_call(lowering, attribute), ir.Container(Form.MAP, variables, line)
        scope.body.append(replace(call, arguments=(*call.arguments, ir.Argument(context, "context"))))
    declared.body.definitions[ir.CONSTRUCTOR] = ir.Closure(scope.index)
    declared.kind = ClassKind.CLASS


def implement(lowering: Lowering, node: Node) -> None:
    """Adds to a type of this file, or makes a part of one that another declares."""
    written, line = segments(node.child_by_field_name("type")) or ("",), lowering.line(node)
    path = resolved(lowering, written)
    with generics_of(lowering, node):
        is_for_any = written[0] in lowering.generics
        itself = None if is_for_any else path_value(lowering, written, line)
    if path[0] != OWN or not (declared := lowering.types_by_name.get(path[1])):
        name = "::".join(path)
        if not (declared := lowering.types_by_name.get(name)):
            declared = lowering.types_by_name[name] = _opened(lowering, written[-1], node, ClassKind.PART)
            declared.bases.append(itself or ir.Unknown())
    if trait := segments(node.child_by_field_name("trait")):
        declared.bases.append(path_value(lowering, trait, line))
    with _inside(lowering, declared, node, itself):
        _add_members(lowering, declared, node.child_by_field_name("body"), is_public=bool(trait))


def _add_members(
    lowering: Lowering, declared: TypeDeclaration, body: Node | None, *, is_public: bool = True
) -> None:
    for item in attributed(children(body)):
        node, name = item.node, identifier(item.node.child_by_field_name("name"))
        if node.type in ("function_item", "function_signature_item"):
            method = function(lowering, name, item)
            method.public = is_public or text(node).startswith("pub ")
            _add_method(declared, name, method)
            decorate(lowering, item, method)
        elif node.type == "const_item" and node.child_by_field_name("value"):
            kind = lower_type(lowering, node.child_by_field_name("type"))
            _add_variable(declared, name, lowering.part(node, "value"), kind, lowering.line(node))


def _add_method(owner: TypeDeclaration, name: str, method: Scope) -> None:
    """Where several traits give a type a method of one name, as each `From` does, a call may mean any."""
    closure, line = ir.Closure(method.index), method.line
    if (first := owner.body.definitions.setdefault(name, closure)) is not closure:
        earlier = ir.Name(name, line) if owner.body.bound[name] else first
        owner.body.bound[name] += 1
        _add_variable(owner, name, ir.Op("either", (earlier, closure), line), None, line)
