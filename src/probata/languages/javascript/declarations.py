"""Lowers declarations, which are in sight before the place where they stand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form, FunctionKind
from probata.languages.javascript import classes, wrappers
from probata.languages.javascript.annotations import annotation
from probata.languages.javascript.functions import function
from probata.languages.javascript.patterns import bind, key_of, names_in
from probata.languages.javascript.walk import FUNCTIONS, Walk, child
from probata.languages.trees import NONE, children, text

VARIABLES = ("lexical_declaration", "variable_declaration", "using_declaration")
NAMED = (
    *("function_declaration", "generator_function_declaration"),
    *("class_declaration", "abstract_class_declaration", "enum_declaration", "internal_module"),
)


class _Function(NamedTuple):
    name: str
    node: Node
    is_constant: bool


def declared_names(node: Node) -> Iterator[str]:
    if node.type in VARIABLES:
        for declarator in children(node):
            yield from names_in(declarator.child_by_field_name("name"))
    elif node.type in NAMED:
        yield text(node.child_by_field_name("name"))


def hoist(walk: Walk, nodes: Sequence[Node]) -> None:
    """Declares a block's names, and settles which of them are classes, and which always one function."""
    functions: list[_Function] = []
    for statement in nodes:
        node = (
            child(statement, "declaration") or statement
            if statement.type == "export_statement"
            else statement
        )
        level = walk.function_level if node.type == "variable_declaration" else None
        for name in declared_names(node):
            walk.declare(name, level=level)
        if node.type in FUNCTIONS:
            functions.append(_Function(text(node.child_by_field_name("name")), node, True))
        for declarator in children(node) if node.type in VARIABLES else ():
            if (value := child(declarator, "value")) and value.type in FUNCTIONS:
                functions.append(_Function(text(child(declarator, "name")), value, level is None))

    members = classes.prototypes(nodes) if functions else {}
    for name, node, is_constant in functions:
        own, variable = members.get(name, []), walk.blocks.find(name)
        if classes.is_constructor(name, node, own):
            walk.constructors[node.id] = own
            walk.taken.update(member.statement.id for member in own)
        elif (
            is_constant and variable and walk.scope.is_function and not (own or name in walk.known.reassigned)
        ):
            walk.fixed[variable] = walk.reserved[node.id] = walk.reserve(name, FunctionKind.FUNCTION, node)


def definition(walk: Walk, node: Node, name: str, this: ir.Expr | None = None) -> ir.Expr:
    """The value of a function or a class."""
    if node.id in walk.constructors:
        return classes.from_function(walk, name, node, walk.constructors[node.id])
    return (
        function(walk, node, name, this=this) if node.type in FUNCTIONS else classes.class_(walk, node, name)
    )


def named(walk: Walk, node: Node) -> Sequence[ir.Statement]:
    identifier = node.child_by_field_name("name") or node
    value = definition(walk, node, text(identifier))
    return [value] if node.id in walk.reserved else bind(walk, identifier, value, walk.line(node))


def variables(walk: Walk, node: Node) -> Iterator[ir.Statement]:
    for declarator in children(node):
        target, value, line = child(declarator, "name"), child(declarator, "value"), walk.line(declarator)
        if target is None:
            continue
        declared = annotation(walk, declarator.child_by_field_name("type"))
        if value and (inlined := wrappers.inlined(walk, value)):
            yield from inlined.body
            lowered = inlined.value
        else:
            is_name = target.type == "identifier" and value is not None and value.type == "object"
            this = walk.read(text(target), line) if is_name else None
            lowered = walk.named(value, text(target), this) if value else NONE
        if value and value.id in walk.reserved:
            yield lowered
        else:
            yield from bind(walk, target, lowered, line, declared)


def enum(walk: Walk, node: Node) -> Sequence[ir.Statement]:
    line = walk.line(node)
    items = [
        ir.Item(walk.expr(value) if (value := child(one, "value")) else ir.Unknown(), key_of(walk, name))
        for one in children(node.child_by_field_name("body"))
        for name in [child(one, "name") or one]
    ]
    members = ir.Op("object", (ir.Container(Form.MAP, tuple(items), line),), line)
    return bind(walk, child(node, "name") or node, members, line)


def namespace(walk: Walk, node: Node) -> Iterator[ir.Statement]:
    """An object of what it declares."""
    line, nodes = walk.line(node), children(node.child_by_field_name("body"))
    inner = [child(one, "declaration") or one if one.type == "export_statement" else one for one in nodes]
    with walk.blocks.block():
        yield from walk.statements(inner)
        names = [name for one in inner for name in declared_names(one)]
        items = tuple(ir.Item(walk.read(name, line), ir.Const(name)) for name in names)
    if (name := child(node, "name")) and name.type == "identifier":
        yield from bind(walk, name, ir.Op("object", (ir.Container(Form.MAP, items, line),), line), line)
