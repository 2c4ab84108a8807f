"""Lowers Java's statements."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence

from tree_sitter import Node

from probata.core import ir
from probata.languages.java.expressions import ExpressionLowering
from probata.languages.java.names import as_array, without_receiver
from probata.languages.java.parsing import LATE_CONSTRUCTOR, child_of_type, name_of
from probata.languages.java.types import UNTYPED, Written
from probata.languages.trees import children, text

CLASSES = frozenset(f"{kind}_declaration" for kind in ("class", "interface", "enum", "record"))
ALWAYS = ir.Const(True)


class StatementLowering(ExpressionLowering):
    def __init__(self, file_lines: Sequence[int]) -> None:
        super().__init__(file_lines)
        self.out: list[ir.Statement] = []
        """The block being written. An expression that needs statements puts them here, ahead of its own."""

    @abstractmethod
    def local_class(self, node: Node) -> None: ...

    @abstractmethod
    def switch(self, node: Node, result: ir.Name | None = None) -> None: ...

    @abstractmethod
    def yield_(self, node: Node) -> None: ...

    def block(self, nodes: Iterable[Node | None]) -> ir.Block:
        outer, self.out = self.out, []
        self.scope.blocks.append({})
        for node in nodes:
            self.statement(node)
        self.scope.blocks.pop()
        lowered, self.out = tuple(self.out), outer
        return lowered

    def statement(self, node: Node | None) -> None:
        if node is None or self.is_beyond_depth(node):
            return
        self.depth += 1
        if lower := _STATEMENTS.get(node.type):
            lower(self, node)
        else:
            self.emit(self.expr(node))
        self.depth -= 1

    def emit(self, *statements: ir.Statement) -> None:
        self.out += statements

    def _body(self, node: Node, name: str = "body") -> ir.Block:
        return self.block([node.child_by_field_name(name)])

    def _each(self, node: Node) -> None:
        for child in children(node):
            self.statement(child)

    def _variables(self, node: Node) -> None:
        kind = self.type_at(node)
        for declarator in node.children_by_field_name("declarator"):
            self._variable(
                declarator, as_array(kind) if declarator.child_by_field_name("dimensions") else kind
            )

    def _variable(self, node: Node, kind: Written) -> None:
        initial, line = node.child_by_field_name("value"), self.line(node)
        name = self.declare(name_of(node), kind, line)
        self.emit(self.assignment((name,), self.expr(initial), kind if initial else UNTYPED, line))

    def _if(self, node: Node) -> None:
        arms = []
        rest: Node | None = node
        while rest and rest.type == "if_statement":
            arms.append(
                ir.Arm(self.part(rest, "condition"), self._body(rest, "consequence"), self.line(rest))
            )
            rest = rest.child_by_field_name("alternative")
        self.emit(ir.If(tuple(arms), self.block([rest]) if rest else ()))

    def _loop_test(self, node: Node) -> ir.Expr:
        test = self.part(node, "condition") if node.child_by_field_name("condition") else ALWAYS
        # A jump to a label leaves only the innermost loop here, so a labelled one must be able to end.
        is_labelled = node.parent is not None and node.parent.type == "labeled_statement"
        return ir.Unknown() if test == ALWAYS and is_labelled else test

    def _while(self, node: Node) -> None:
        self.emit(ir.Loop(None, self._loop_test(node), self._body(node), (), self.line(node)))

    def _do(self, node: Node) -> None:
        body, line = self._body(node), self.line(node)
        leave = ir.If((ir.Arm(self._loop_test(node), (), line),), (ir.Break(),))
        self.emit(ir.Loop(None, ALWAYS, (*body, leave), (), line))

    def _for(self, node: Node) -> None:
        self.scope.blocks.append({})
        for start in node.children_by_field_name("init"):
            self.statement(start)
        test, steps = self._loop_test(node), self.block(node.children_by_field_name("update"))
        # A `continue` would skip the steps, and the counter would seem to keep its first value.
        counters = [
            ir.Assign(
                step.targets, ir.Choice(ir.Unknown(), step.targets[0], ir.Unknown(), step.line), step.line
            )
            for step in steps
            if isinstance(step, ir.Assign) and isinstance(step.targets[0], ir.Name)
        ]
        self.emit(*counters, ir.Loop(None, test, (*self._body(node), *steps), (), self.line(node)))
        self.scope.blocks.pop()

    def _for_each(self, node: Node) -> None:
        subject, kind, line = self.part(node, "value"), self.type_at(node), self.line(node)
        if kind.name == "var":
            kind = Written(self.type_of_place(subject).element)
        self.scope.blocks.append({})
        name = self.declare(name_of(node), kind, line)
        typed = [self.assignment((name,), name, kind, line)] if kind.class_name else []
        self.emit(ir.Loop(name, subject, (*typed, *self._body(node)), (), line))
        self.scope.blocks.pop()

    def _labelled(self, node: Node) -> None:
        inner = node.named_children[-1]
        if inner.type == "block":
            self.emit(once(self.block([inner]), self.line(node)))
        elif inner.type != "identifier":
            self.statement(inner)

    def _try(self, node: Node) -> None:
        resources = children(node.child_by_field_name("resources"))
        body = self.block([*resources, node.child_by_field_name("body")])
        handlers = [self._catch(child) for child in node.named_children if child.type == "catch_clause"]
        final = self.block(children(child_of_type(node, "finally_clause")))
        self.emit(ir.Try(body, tuple(handlers), (), final))

    def _resource(self, node: Node) -> None:
        if name_of(node):
            self._variable(node, self.type_at(node))

    def _catch(self, node: Node) -> ir.Handler:
        caught = child_of_type(node, "catch_formal_parameter")
        self.scope.blocks.append({})
        target = self.declare(name_of(caught), UNTYPED, self.line(node)) if caught else None
        handler = ir.Handler(target, self._body(node))
        self.scope.blocks.pop()
        return handler

    def _return(self, node: Node) -> None:
        value = self.expr(next(iter(children(node)), None))
        self.emit(ir.Return(value, self.line(node), self.end_line(node)))

    def _expression_statement(self, node: Node) -> None:
        call = child_of_type(node, "method_invocation")
        if call and name_of(call) == LATE_CONSTRUCTOR:
            self._other_constructor(call, "object")
        else:
            self._each(node)

    def _other_constructor(self, node: Node, field: str = "constructor") -> None:
        line, owner, arguments = self.line(node), self.scope.owner, self.arguments(node)
        callee: ir.Expr = ir.Field(self.part(node, field), ir.CONSTRUCTOR, line)
        if owner and text(node.child_by_field_name(field)) == "this":
            # Through the class, since no subclass's constructor can stand in for it.
            callee = without_receiver(ir.Field(ir.Name(owner.name, line), ir.CONSTRUCTOR, line), line)
            arguments = (ir.Argument(self.this(line)), *arguments)
        self.emit(ir.Call(callee, arguments, line, self.end_line(node)))


def once(body: ir.Block, line: int) -> ir.Loop:
    """A block that `break` can leave."""
    return ir.Loop(None, ALWAYS, (*body, ir.Break()), (), line)


_STATEMENTS: dict[str, Callable[[StatementLowering, Node], None]] = {
    "block": lambda self, node: self.emit(*self.block(children(node))),
    "constructor_body": StatementLowering._each,
    "expression_statement": StatementLowering._expression_statement,
    "synchronized_statement": StatementLowering._each,
    "ERROR": StatementLowering._each,
    "local_variable_declaration": StatementLowering._variables,
    "if_statement": StatementLowering._if,
    "while_statement": StatementLowering._while,
    "do_statement": StatementLowering._do,
    "for_statement": StatementLowering._for,
    "enhanced_for_statement": StatementLowering._for_each,
    "labeled_statement": StatementLowering._labelled,
    "try_statement": StatementLowering._try,
    "try_with_resources_statement": StatementLowering._try,
    "resource": StatementLowering._resource,
    "return_statement": StatementLowering._return,
    "explicit_constructor_invocation": StatementLowering._other_constructor,
    "throw_statement": lambda self, node: self.emit(ir.Throw(self.expr(next(iter(children(node)), None)))),
    "break_statement": lambda self, _: self.emit(ir.Break()),
    "continue_statement": lambda self, _: self.emit(ir.Continue()),
    "assert_statement": lambda _, __: None,  # Assertions are off unless asked for, so they defend nothing.
    ";": lambda _, __: None,
    "switch_expression": lambda self, node: self.switch(node),
    "yield_statement": lambda self, node: self.yield_(node),
    **dict.fromkeys(CLASSES, lambda self, node: self.local_class(node)),
}
