"""Lowers C#'s statements."""

from collections.abc import Iterator

from tree_sitter import Node

from probata.core import ir
from probata.languages.control import body_of, counting_loop
from probata.languages.csharp import linq, names
from probata.languages.csharp.expressions import target
from probata.languages.csharp.functions import local_function, returned
from probata.languages.csharp.lowering import Lowering, StatementTable, Typed
from probata.languages.csharp.names import assignment, converted, declare
from probata.languages.csharp.parsing import (
    first_of_type,
    identifier,
    initial_value,
    name_of,
    of_type,
    parts,
    value_of,
)
from probata.languages.csharp.types import UNTYPED, Type
from probata.languages.trees import NONE

_LOCAL_FUNCTION = "local_function_statement"


def sequence(lowering: Lowering, nodes: list[Node]) -> None:
    """A local function can be called above its declaration, and sees the variables that stand above that."""
    functions, start = [one for one in nodes if one.type == _LOCAL_FUNCTION], len(lowering.out)
    for one in functions:
        declare(lowering, name_of(one), Type("Func", (lowering.type_at(one.child_by_field_name("type")),)), 0)
    _conditionally_compiled(lowering, iter([one for one in nodes if one.type != _LOCAL_FUNCTION]))
    lowering.out[start:start] = [local_function(lowering, one) for one in functions]


def _conditionally_compiled(lowering: Lowering, nodes: Iterator[Node], *, is_inner: bool = False) -> str:
    """Any branch of an `#if` may be the one that is built. Gives the directive that ended this one."""
    for node in nodes:
        if node.type == "preproc_if" and not lowering.is_beyond_depth(node):
            _branches(lowering, nodes, lowering.line(node))
        elif is_inner and node.type in ("preproc_elif", "preproc_else", "preproc_endif"):
            return node.type
        elif node.type != "comment":
            lowering.statement(node)
    return "preproc_endif"


def _branches(lowering: Lowering, nodes: Iterator[Node], line: int) -> None:
    outer, arms, ending = lowering.out, [], ""
    lowering.depth += 1
    while ending != "preproc_endif":
        lowering.out = []
        ending = _conditionally_compiled(lowering, nodes, is_inner=True)
        arms.append(ir.Arm(ir.Unknown(), tuple(lowering.out), line))
    lowering.depth -= 1
    lowering.out = outer
    lowering.emit(ir.If(tuple(arms[:-1]), arms[-1].body) if arms[1:] else ir.If(tuple(arms)))


def _block(lowering: Lowering, node: Node) -> None:
    lowering.scope.blocks.append({})
    sequence(lowering, node.named_children)
    lowering.scope.blocks.pop()


def _children(lowering: Lowering, node: Node) -> None:
    for child in parts(node):
        if child.type != "modifier":
            lowering.statement(child)


def _variables(lowering: Lowering, node: Node) -> None:
    written = lowering.type_at(node.child_by_field_name("type"))
    for declarator in of_type(node, "variable_declarator"):
        initial, line = initial_value(declarator), lowering.line(declarator)
        given = lowering.typed(initial, written)
        kind = written if written.name else given.type
        variable = declare(lowering, name_of(declarator), kind, line)
        if names.characters_in(given):
            lowering.alphabets[variable.name] = given.value
        lowering.emit(
            assignment(lowering, variable, kind, given, line)
            if initial
            else ir.Assign((variable,), NONE, line)
        )


def _for(lowering: Lowering, node: Node) -> None:
    starts, updates = (node.children_by_field_name(name) for name in ("initializer", "update"))
    counting_loop(
        lowering, node, [one for one in starts if one.is_named], [one for one in updates if one.is_named]
    )


def _for_each(lowering: Lowering, node: Node) -> None:
    subject, line = lowering.typed(node.child_by_field_name("right")), lowering.line(node)
    written, left = lowering.type_at(node.child_by_field_name("type")), node.child_by_field_name("left")
    kind, over = written if written.name else linq.element_of(lowering, subject.type.known), subject.value
    if subject.type.known.is_mapping:
        over = ir.Call(ir.Field(over, "<Entries>", line), (), line, line)
    lowering.scope.blocks.append({})
    typed: list[ir.Statement] = []
    if left and left.type == "identifier":
        variable: ir.Expr = declare(lowering, identifier(left), kind, line)
        if names.declared_type(lowering, kind, line):
            typed.append(assignment(lowering, variable, kind, Typed(variable, kind), line))
    else:
        variable = target(lowering, left, kind).value
    lowering.emit(ir.Loop(variable, over, (*typed, *body_of(lowering, node)), (), line))
    lowering.scope.blocks.pop()


def _try(lowering: Lowering, node: Node) -> None:
    body = body_of(lowering, node)
    handlers = tuple([_catch(lowering, one) for one in of_type(node, "catch_clause")])
    lowering.emit(ir.Try(body, handlers, (), lowering.block(parts(first_of_type(node, "finally_clause")))))


def _catch(lowering: Lowering, node: Node) -> ir.Handler:
    caught, line = first_of_type(node, "catch_declaration"), lowering.line(node)
    lowering.scope.blocks.append({})
    variable = declare(lowering, name_of(caught), UNTYPED, line) if caught and name_of(caught) else None
    handler = ir.Handler(variable, body_of(lowering, node), line=line)
    lowering.scope.blocks.pop()
    return handler


def _return(lowering: Lowering, node: Node) -> None:
    returned(lowering, value_of(node), node)


def _yield(lowering: Lowering, node: Node) -> None:
    line = lowering.line(node)
    given = converted(lowering.typed(value_of(node), lowering.scope.result.known.element), line)
    lowering.emit(ir.Yield(given, line) if parts(node) else ir.Return(NONE, line, line))


def _labelled(lowering: Lowering, node: Node) -> None:
    lowering.statement(value_of(node))


STATEMENTS: StatementTable = {
    "block": _block,
    **dict.fromkeys(
        (
            "expression_statement", "local_declaration_statement", "global_statement", "using_statement",
            "lock_statement", "fixed_statement", "checked_statement", "unsafe_statement", "ERROR",
        ),
        _children,
    ),
    _LOCAL_FUNCTION: lambda lowering, node: sequence(lowering, [node]),
    "variable_declaration": _variables,
    "for_statement": _for,
    "foreach_statement": _for_each,
    "try_statement": _try,
    "return_statement": _return,
    "yield_statement": _yield,
    "labeled_statement": _labelled,
    "goto_statement": lambda _, __: None,
    "empty_statement": lambda _, __: None,
}  # fmt: skip
