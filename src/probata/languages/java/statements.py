"""Lowers Java's statements."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.control import body_of, breakable_block, counting_loop
from probata.languages.java.expressions import call_arguments, typed_assignment
from probata.languages.java.lowering import Lowering, StatementTable
from probata.languages.java.names import declare, this_object, type_at, type_of_place
from probata.languages.java.parsing import LATE_CONSTRUCTOR, child_of_type, name_of
from probata.languages.java.types import UNTYPED, JavaType, as_array
from probata.languages.methods import without_receiver
from probata.languages.trees import children, text


def _children(lowering: Lowering, node: Node) -> None:
    for child in children(node):
        lowering.statement(child)


def _variables(lowering: Lowering, node: Node) -> None:
    kind = type_at(lowering, node)
    for declarator in node.children_by_field_name("declarator"):
        _variable(
            lowering, declarator, as_array(kind) if declarator.child_by_field_name("dimensions") else kind
        )


def _variable(lowering: Lowering, node: Node, kind: JavaType) -> None:
    initial, line = node.child_by_field_name("value"), lowering.line(node)
    name = declare(lowering, name_of(node), kind, line)
    lowering.emit(
        typed_assignment(lowering, (name,), lowering.expr(initial), kind if initial else UNTYPED, line)
    )


def _for(lowering: Lowering, node: Node) -> None:
    counting_loop(lowering, node, node.children_by_field_name("init"), node.children_by_field_name("update"))


def _for_each(lowering: Lowering, node: Node) -> None:
    subject, kind, line = lowering.part(node, "value"), type_at(lowering, node), lowering.line(node)
    if kind.name == "var":
        kind = JavaType(type_of_place(lowering, subject).element)
    lowering.scope.blocks.append({})
    name = declare(lowering, name_of(node), kind, line)
    typed = [typed_assignment(lowering, (name,), name, kind, line)] if kind.class_name else []
    lowering.emit(ir.Loop(name, subject, (*typed, *body_of(lowering, node)), (), line))
    lowering.scope.blocks.pop()


def _labelled(lowering: Lowering, node: Node) -> None:
    inner = node.named_children[-1]
    if inner.type == "block":
        lowering.emit(breakable_block(lowering.block([inner]), lowering.line(node)))
    elif inner.type != "identifier":
        lowering.statement(inner)


def _try(lowering: Lowering, node: Node) -> None:
    resources = children(node.child_by_field_name("resources"))
    body = lowering.block([*resources, node.child_by_field_name("body")])
    handlers = [_catch(lowering, child) for child in node.named_children if child.type == "catch_clause"]
    final = lowering.block(children(child_of_type(node, "finally_clause")))
    lowering.emit(ir.Try(body, tuple(handlers), (), final))


def _resource(lowering: Lowering, node: Node) -> None:
    if name_of(node):
        _variable(lowering, node, type_at(lowering, node))


def _catch(lowering: Lowering, node: Node) -> ir.Handler:
    caught = child_of_type(node, "catch_formal_parameter")
    lowering.scope.blocks.append({})
    target = declare(lowering, name_of(caught), UNTYPED, lowering.line(node)) if caught else None
    handler = ir.Handler(target, body_of(lowering, node))
    lowering.scope.blocks.pop()
    return handler


def _return(lowering: Lowering, node: Node) -> None:
    value = lowering.inner(node)
    lowering.emit(ir.Return(value, lowering.line(node), lowering.end_line(node)))


def _expression_statement(lowering: Lowering, node: Node) -> None:
    call = child_of_type(node, "method_invocation")
    if call and name_of(call) == LATE_CONSTRUCTOR:
        _constructor_call(lowering, call, "object")
    else:
        _children(lowering, node)


def _constructor_call(lowering: Lowering, node: Node, field: str = "constructor") -> None:
    line, owner, arguments = lowering.line(node), lowering.scope.owner, call_arguments(lowering, node)
    callee: ir.Expr = ir.Field(lowering.part(node, field), ir.CONSTRUCTOR, line)
    if owner and text(node.child_by_field_name(field)) == "this":
        # Through the class, since no subclass's constructor can stand in for it.
        callee = without_receiver(ir.Field(ir.Name(owner.name, line), ir.CONSTRUCTOR, line), line)
        arguments = (ir.Argument(this_object(lowering, line)), *arguments)
    lowering.emit(ir.Call(callee, arguments, line, lowering.end_line(node)))


STATEMENTS: StatementTable = {
    "block": lambda lowering, node: lowering.emit(*lowering.block(children(node))),
    "constructor_body": _children,
    "expression_statement": _expression_statement,
    "synchronized_statement": _children,
    "ERROR": _children,
    "local_variable_declaration": _variables,
    "for_statement": _for,
    "enhanced_for_statement": _for_each,
    "labeled_statement": _labelled,
    "try_statement": _try,
    "try_with_resources_statement": _try,
    "resource": _resource,
    "return_statement": _return,
    "explicit_constructor_invocation": _constructor_call,
    "assert_statement": lambda _, __: None,  # Assertions are off unless asked for, so they defend nothing.
    ";": lambda _, __: None,
}
