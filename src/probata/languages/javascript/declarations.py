"""Lowers declarations, which are in sight before the place where they stand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form, FunctionKind
from probata.languages.javascript import classes, wrappers
from probata.languages.javascript.annotations import annotation
from probata.languages.javascript.functions import function
from probata.languages.javascript.lowering import DefinitionTable, Lowering
from probata.languages.javascript.names import declare_variable, read_name, reserve_scope
from probata.languages.javascript.nodes import FUNCTIONS, child
from probata.languages.javascript.patterns import bind, key_of, names_in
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


def hoist(lowering: Lowering, nodes: Sequence[Node]) -> None:
    """Declares a block's names, and settles which of them are classes, and which always one function."""
    functions: list[_Function] = []
    for statement in nodes:
        node = (
            child(statement, "declaration") or statement
            if statement.type == "export_statement"
            else statement
        )
        level = lowering.function_level if node.type == "variable_declaration" else None
        for name in declared_names(node):
            declare_variable(lowering, name, level=level)
        if node.type in FUNCTIONS:
            functions.append(_Function(text(node.child_by_field_name("name")), node, True))
        for declarator in children(node) if node.type in VARIABLES else ():
            if (value := child(declarator, "value")) and value.type in FUNCTIONS:
                functions.append(_Function(text(child(declarator, "name")), value, level is None))

    members = classes.prototypes(nodes) if functions else {}
    for name, node, is_constant in functions:
        own, variable = members.get(name, []), lowering.blocks.find(name)
        if classes.is_constructor(name, node, own):
            lowering.constructors[node.id] = own
            lowering.consumed.update(member.statement.id for member in own)
        elif (
            is_constant
            and variable
            and lowering.scope.is_function
            and not (own or name in lowering.known.reassigned)
        ):
            lowering.inner_functions[variable] = lowering.reserved_scopes[node.id] = reserve_scope(
                lowering, name, FunctionKind.FUNCTION, node
            )


def definition(lowering: Lowering, node: Node, name: str, this: ir.Expr | None = None) -> ir.Expr:
    """The value of a function or a class."""
    if node.id in lowering.constructors:
        return classes.from_function(lowering, name, node, lowering.constructors[node.id])
    return (
        function(lowering, node, name, this=this)
        if node.type in FUNCTIONS
        else classes.class_(lowering, node, name)
    )


def named(lowering: Lowering, node: Node) -> Sequence[ir.Statement]:
    identifier = node.child_by_field_name("name") or node
    value = definition(lowering, node, text(identifier))
    return (
        [value]
        if node.id in lowering.reserved_scopes
        else bind(lowering, identifier, value, lowering.line(node))
    )


def variables(lowering: Lowering, node: Node) -> Iterator[ir.Statement]:
    for declarator in children(node):
        target, value, line = child(declarator, "name"), child(declarator, "value"), lowering.line(declarator)
        if target is None:
            continue
        declared = annotation(lowering, declarator.child_by_field_name("type"))
        if value and (inlined := wrappers.inlined(lowering, value)):
            yield from inlined.body
            lowered = inlined.value
        else:
            is_name = target.type == "identifier" and value is not None and value.type == "object"
            this = read_name(lowering, text(target), line) if is_name else None
            lowered = lowering.named(value, text(target), this) if value else NONE
        if value and value.id in lowering.reserved_scopes:
            yield lowered
        else:
            yield from bind(lowering, target, lowered, line, declared)


def enum(lowering: Lowering, node: Node) -> Sequence[ir.Statement]:
    line = lowering.line(node)
    items = [
        ir.Item(
            lowering.expr(value) if (value := child(one, "value")) else ir.Unknown(), key_of(lowering, name)
        )
        for one in children(node.child_by_field_name("body"))
        for name in [child(one, "name") or one]
    ]
    members = ir.Op("object", (ir.Container(Form.MAP, tuple(items), line),), line)
    return bind(lowering, child(node, "name") or node, members, line)


def namespace(lowering: Lowering, node: Node) -> Iterator[ir.Statement]:
    """An object of what it declares."""
    line, nodes = lowering.line(node), children(node.child_by_field_name("body"))
    inner = [child(one, "declaration") or one if one.type == "export_statement" else one for one in nodes]
    with lowering.blocks.block():
        yield from lowering.statements(inner)
        names = [name for one in inner for name in declared_names(one)]
        items = tuple(ir.Item(read_name(lowering, name, line), ir.Const(name)) for name in names)
    if (name := child(node, "name")) and name.type == "identifier":
        yield from bind(lowering, name, ir.Op("object", (ir.Container(Form.MAP, items, line),), line), line)


DEFINITIONS: DefinitionTable = dict.fromkeys((*FUNCTIONS, "class"), definition)
