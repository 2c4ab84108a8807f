"""Lowers statements."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Catches, Form
from probata.core.traversal import walk
from probata.languages.php import rewriting
from probata.languages.php.calls import CallLowering
from probata.languages.php.intrinsics import CONTENT_TYPE, preg_match, values
from probata.languages.php.names import VARIABLE
from probata.languages.php.operators import called, negated
from probata.languages.php.trimming import as_trim
from probata.languages.trees import NONE, children, text

Lowered = Iterator[ir.Statement]

DECLARATIONS = frozenset(
    (
        "function_definition",
        "class_declaration",
        "interface_declaration",
        "trait_declaration",
        "enum_declaration",
    )
)
_BLOCKS = ("compound_statement", "colon_block", "ERROR", "program", "declare_statement")
_INERT = ("empty_statement", "php_tag", "goto_statement", "named_label_statement", "declare_directive")
_ALWAYS = ir.Const(True)
_LONGEST_FALL = 6
"""Cases that one may fall through. Each is copied into those before it."""


class StatementLowering(CallLowering):
    @abstractmethod
    def declare(self, node: Node) -> None: ...

    @abstractmethod
    def returned(self, value: ir.Expr, line: int) -> ir.Expr: ...

    def block(self, *nodes: Node | None) -> ir.Block:
        lowered: list[ir.Statement] = []
        self.depth += 1
        for node in filter(None, nodes):
            if self.is_beyond_depth(node):
                break
            if node.type in _BLOCKS:
                lowered += self.block(*children(node))
            elif node.type in DECLARATIONS or node.type == "method_declaration":
                self.declare(node)
            elif node.type not in _INERT:
                lowered += _LOWER.get(node.type, StatementLowering._expression)(self, node)
        self.depth -= 1
        return tuple(lowered)

    def _expression(self, node: Node) -> Lowered:
        for part in _sequence(children(node) if node.type == "expression_statement" else [node]):
            if part.type == "throw_expression":
                yield ir.Throw(self.inner(part))
            else:
                yield self.expr(part)

    def _echo(self, node: Node) -> Lowered:
        for part in _sequence(children(node)):
            if not isinstance(printing := self.echo(self.expr(part), node), ir.Const):
                yield printing

    def _exit(self, node: Node) -> Lowered:
        yield self.echo(self.inner(node), node, "exit")

    def _return(self, node: Node) -> Lowered:
        line = self.line(node)
        yield ir.Return(self.returned(self.inner(node), line), line, self.end_line(node))

    def _branches(self, bodies: Iterable[Sequence[Node | None]]) -> Iterator[ir.Block]:
        """Each starts from what was printed before them all. The first that goes on says what follows."""
        before, after = self.locals.printed, None
        for body in bodies:
            self.locals.printed = before
            yield (block := self.block(*body))
            if after is None and not _leaves(block):
                after = self.locals.printed
        self.locals.printed = before if after is None else after

    def _if(self, node: Node) -> Lowered:
        clauses = [node, *node.children_by_field_name("alternative")]
        while clauses[-1].type == "else_clause":
            inner = clauses[-1].child_by_field_name("body")
            if inner is None or inner.type != "if_statement":
                break
            clauses[-1:] = [inner, *inner.children_by_field_name("alternative")]
        tests: list[ir.Expr] = []

        def bodies() -> Iterator[list[Node | None]]:
            for clause in clauses:
                if clause.type != "else_clause":
                    tests.append(self.part(clause, "condition"))
                    self.locals.not_text = _found_no_string(tests[-1])
                yield [clause.child_by_field_name("body")]
                self.locals.not_text = None

        blocks = list(self._branches(bodies()))
        if _is_before_output(tests[0]):
            # The test only avoids a warning, so what follows is sent as this type.
            yield from filter(_sets_the_type, blocks[0])
        if len(blocks[0]) == 1 and isinstance(only := blocks[0][0], ir.Assign):
            blocks[0] = (as_trim(self, tests[0], only),)
        arms = map(ir.Arm, tests, blocks, map(self.line, clauses))
        yield ir.If(tuple(arms), blocks[-1] if len(blocks) > len(tests) else ())

    def _switch(self, node: Node) -> Lowered:
        line, subject = self.line(node), self.part(node, "condition")
        if not isinstance(subject, ir.Name | ir.Const):
            yield (kept := self.set_variable(f"<switch {self.depth}>", subject, line))
            subject = kept.targets[0]
        cases = children(node.child_by_field_name("body"))
        labels = [case.child_by_field_name("value") for case in cases]
        statements = (
            [*children(case)[label is not None :]] for case, label in zip(cases, labels, strict=True)
        )
        blocks = list(self._branches(statements))
        arms, options, otherwise = list[ir.Arm](), list[ir.Expr](), ir.Block()
        for position, (case, label) in enumerate(zip(cases, labels, strict=True)):
            options += [self.expr(label)] if label else []
            if label is None:
                otherwise = _falling_through(blocks[position:])
            if options and (blocks[position] or position == len(cases) - 1):
                at = self.line(case)
                arms.append(
                    ir.Arm(self.is_any_of(subject, options, at), _falling_through(blocks[position:]), at)
                )
                options = []
        choice = ir.If(tuple(arms), otherwise)
        if any(isinstance(inner, ir.Break) for inner in walk(choice)):
            yield ir.Loop(None, _ALWAYS, (choice, ir.Break()), (), line)
        else:
            yield choice

    def _body(self, node: Node, *heads: Node | None) -> ir.Block:
        return self.block(*(child for child in children(node) if child not in heads))

    def _while(self, node: Node) -> Lowered:
        test = self.part(node, "condition")
        yield ir.Loop(
            None, test, self._body(node, node.child_by_field_name("condition")), (), self.line(node)
        )

    def _do(self, node: Node) -> Lowered:
        body, line = self.block(node.child_by_field_name("body")), self.line(node)
        # A `continue` goes to the test too, so the loop may always end.
        stop = ir.If((ir.Arm(negated(self.part(node, "condition"), line), (ir.Break(),), line),))
        goes_on = any(isinstance(inner, ir.Continue) for inner in walk(body))
        yield ir.Loop(None, ir.Unknown() if goes_on else _ALWAYS, (*body, stop), (), line)

    def _for(self, node: Node) -> Lowered:
        start, condition, update = map(node.child_by_field_name, ("initialize", "condition", "update"))
        yield from self.block(start)
        test = self.expr(condition) if condition else _ALWAYS
        body, line = self._body(node, start, condition, update), self.line(node)
        counted = rewriting.counted([start, condition, update])
        if counted and (new := rewriting.replacement(body, *counted[:2])):
            array, index, skips = counted
            if not skips or array in self.locals.delimiters:
                if skips:  # What it passes over are the delimiters, each a match of their pattern.
                    kept = preg_match(
                        "preg_match", self, [self.locals.delimiters[array], self.read(array, line)], line
                    )
                    new = ir.Choice(ir.Unknown(), new, kept, line)
                yield self.set_variable(index, ir.Unknown(), line)
                yield self._refill(array, new, ir.Unknown(), line)
                return
        yield ir.Loop(None, test, body + self.block(update), (), line)

    def _refill(self, array: str, item: ir.Expr, key: ir.Expr, line: int) -> ir.Assign:
        return self.set_variable(array, ir.Container(Form.MAP, (ir.Item(item, key),), line), line)

    def _foreach(self, node: Node) -> Lowered:
        parts, line = children(node), self.line(node)
        if len(parts) < 2:
            return
        array, targets = self.expr(parts[0]), children(parts[1]) if parts[1].type == "pair" else parts[1:2]
        turn = self.bind(f"<each {self.depth}>", line)
        if len(targets) == 2:
            subject: ir.Expr = self.construct("each", array, line=line)
            given: list[ir.Expr] = [ir.Index(turn, ir.Const(at), line) for at in (0, 1)]
        else:
            subject, given = values(self, array, line), [turn]
        start = [self.assigned(target, value, line) for target, value in zip(targets, given, strict=False)]
        body, name = self.block(*parts[2:]), array.name if isinstance(array, ir.Name) else ""
        if targets[1:] and (new := rewriting.replacement(body, name, text(targets[0])[1:])):
            item = self.set_variable(f"<item {self.depth}>", new, line)
            yield ir.Loop(turn, subject, (*start, item), (), line)
            key: ir.Expr = ir.Op("kept key", (self.expr(targets[0]),), line)
            yield self._refill(name, item.targets[0], key, line)
            return
        yield ir.Loop(turn, subject, (*start, *body), (), line)
        if targets[-1].type == "by_ref" and name:
            key = self.expr(targets[0]) if targets[1:] else ir.Unknown()
            yield self._refill(name, self.expr(targets[-1]), key, line)

    def _try(self, node: Node) -> Lowered:
        body, handlers, final = self.block(node.child_by_field_name("body")), [], ir.Block()
        for clause in children(node):
            if clause.type == "catch_clause":
                name, line = text(clause.child_by_field_name("name"))[1:], self.line(clause)
                kinds = {text(kind).lstrip("\\") for kind in children(clause.child_by_field_name("type"))}
                catches = Catches.ERRORS if kinds & {"Exception", "Throwable"} else Catches.SOME
                target = self.bind(name, line) if name else None
                block = self.block(inner := clause.child_by_field_name("body"))
                # One that only prints or only explains itself has not swallowed the error unawares.
                is_silent = not block and inner is not None and not inner.named_children
                handlers.append(ir.Handler(target, block or (() if is_silent else (NONE,)), catches, line))
            elif clause.type == "finally_clause":
                final = self.block(clause.child_by_field_name("body"))
        yield ir.Try(body, tuple(handlers), (), final)

    def _global(self, node: Node) -> Lowered:
        line = self.line(node)
        for variable in children(node):
            if variable.type == "variable_name" and self.scope.is_function:
                name = text(variable)[1:]
                self.locals.declared_global.add(name)
                yield ir.Assign((self.bind(name, line),), ir.Import(VARIABLE + name, line), line)

    def _static(self, node: Node) -> Lowered:
        """It holds whatever an earlier call left in it."""
        for variable in children(node):
            value = ir.Choice(ir.Unknown(), self.part(variable, "value"), ir.Unknown(), self.line(node))
            yield self.assigned(variable.child_by_field_name("name"), value, self.line(node))

    def _unset(self, node: Node) -> Lowered:
        for place in children(node):
            if place.type == "variable_name":
                yield self.assigned(place, ir.Unknown(), self.line(node))

    def _constants(self, node: Node) -> Lowered:
        for element in children(node):
            if element.type == "const_element":
                name, *_, value = children(element)
                yield self.define(self.qualified(text(name)), self.expr(value), self.line(element))

    def _namespace(self, node: Node) -> Lowered:
        self.enter_namespace(text(node.child_by_field_name("name")))
        yield from self.block(node.child_by_field_name("body"))

    def _use(self, node: Node) -> Lowered:
        self.use(node)
        yield from ()


def _sequence(nodes: list[Node]) -> Iterator[Node]:
    pending = nodes[::-1]
    while pending:
        node = pending.pop()
        if node.type == "sequence_expression":
            pending += children(node)[::-1]
        else:
            yield node


def _found_no_string(test: ir.Expr) -> str | None:
    """The variable in `!is_string($name)`."""
    inner = test.operands[0] if isinstance(test, ir.Op) and test.operator == "not" else None
    if not isinstance(inner, ir.Call) or called(inner) != "is_string" or not inner.arguments:
        return None
    return subject.name if isinstance(subject := inner.arguments[0].value, ir.Name) else None


def _is_before_output(test: ir.Expr) -> bool:
    return isinstance(test, ir.Op) and test.operator == "not" and called(test.operands[0]) == "headers_sent"


def _sets_the_type(statement: ir.Statement) -> bool:
    return isinstance(statement, ir.Call) and any(one.keyword == CONTENT_TYPE for one in statement.arguments)


def _leaves(block: ir.Block) -> bool:
    last = block[-1] if block else NONE
    last = last.operands[0] if isinstance(last, ir.Op) else last
    return isinstance(last, ir.Return | ir.Throw) or (isinstance(last, ir.Call) and called(last) == "exit")


def _falling_through(blocks: list[ir.Block]) -> ir.Block:
    run: ir.Block = ()
    for block in [block for block in blocks if block][:_LONGEST_FALL]:
        if isinstance(block[-1], ir.Break | ir.Continue):
            return run + block[:-1]
        run += block
        if _leaves(block):
            break
    return run


_LOWER: dict[str, Callable[[Any, Node], Lowered]] = {
    "echo_statement": StatementLowering._echo,
    "exit_statement": StatementLowering._exit,
    "return_statement": StatementLowering._return,
    "if_statement": StatementLowering._if,
    "switch_statement": StatementLowering._switch,
    "while_statement": StatementLowering._while,
    "do_statement": StatementLowering._do,
    "for_statement": StatementLowering._for,
    "foreach_statement": StatementLowering._foreach,
    "try_statement": StatementLowering._try,
    "break_statement": lambda _, __: iter([ir.Break()]),
    "continue_statement": lambda _, __: iter([ir.Continue()]),
    "global_declaration": StatementLowering._global,
    "function_static_declaration": StatementLowering._static,
    "unset_statement": StatementLowering._unset,
    "const_declaration": StatementLowering._constants,
    "namespace_definition": StatementLowering._namespace,
    "namespace_use_declaration": StatementLowering._use,
}
