"""Lowers Go's control flow."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from tree_sitter import Node

from probata.core import ir
from probata.languages.go.assignments import AssignmentLowering, specs
from probata.languages.go.expressions import as_test, operation
from probata.languages.trees import children, last_name, text

Lowered = list[ir.Statement]


class StatementLowering(AssignmentLowering):
    def __init__(self, file_lines: Sequence[int]) -> None:
        super().__init__(file_lines)
        self.not_nil: list[ir.Expr] = []
        """What the conditions around this point have shown not to be nil."""
        self._breaks = 0

    @abstractmethod
    def return_(self, node: Node) -> Lowered: ...

    def statements(self, nodes: Iterable[Node | None]) -> Lowered:
        lowered: Lowered = []
        for node in nodes:
            if node and not self.is_beyond_depth(node):
                self.depth += 1
                lower = _LOWER.get(node.type)
                lowered += lower(self, node) if lower else [self.expr(node)]
                self.depth -= 1
        return lowered

    def _block(self, node: Node | None) -> Lowered:
        with self.blocks.block():
            return self._inline(node)

    def _inline(self, node: Node | None) -> Lowered:
        return self.statements(children(node))

    def _expression(self, node: Node) -> Lowered:
        value = self.expr(next(iter(children(node)), None))
        if isinstance(value, ir.Call) and isinstance(value.callee, ir.Name) and last_name(value) == "panic":
            return [ir.Throw(ir.Unknown(tuple([argument.value for argument in value.arguments])))]
        return [value]

    def _later(self, node: Node) -> Lowered:
        """What `go` and `defer` call has neither checked anything nor ended the program by the next line."""
        return [ir.If((ir.Arm(ir.Unknown(), tuple(self._expression(node)), self.line(node)),))]

    def _types(self, node: Node) -> Lowered:
        for spec in specs(node):
            self.type_spec(spec)
        return []

    def _if(self, node: Node) -> Lowered:
        arms: list[ir.Arm] = []
        with self.blocks.block():
            before = self.statements([node.child_by_field_name("initializer")])
            rest: Node | None = node
            while rest and (
                not arms or (rest.type == node.type and not rest.child_by_field_name("initializer"))
            ):
                test = as_test(self.part(rest, "condition"))
                with self._assuming(test):
                    body = self._block(rest.child_by_field_name("consequence"))
                arms.append(ir.Arm(test, tuple(body), self.line(rest)))
                rest = rest.child_by_field_name("alternative")
            return [*before, ir.If(tuple(arms), tuple(self.statements([rest])))]

    @contextmanager
    def _assuming(self, test: ir.Expr) -> Iterator[None]:
        known = len(self.not_nil)
        for part in test.operands if isinstance(test, ir.Op) and test.operator == "and" else (test,):
            match part:
                case ir.Op("not", (ir.Op("==", (subject, ir.Const(None))),)):
                    self.not_nil.append(subject)
        yield
        del self.not_nil[known:]

    def _for(self, node: Node) -> Lowered:
        head = next((child for child in children(node) if child.type != "block"), None)
        line, breaks = self.line(node), self._breaks
        with self.blocks.block():
            if head and head.type == "range_clause":
                lowered = self._range(head, node)
            else:
                start, test, step = None, head, None
                if head and head.type == "for_clause":
                    start, test, step = map(head.child_by_field_name, ("initializer", "condition", "update"))
                lowered = self.statements([start])
                holds = as_test(self.expr(test)) if test else ir.Const(True)
                body = self.statements([node.child_by_field_name("body"), step])
                lowered.append(ir.Loop(None, holds, tuple(body), (), line))
        self._breaks = breaks
        return lowered

    def _range(self, head: Node, node: Node) -> Lowered:
        line, subject = self.line(node), self.part(head, "right")
        declares = any(child.type == ":=" for child in head.children)
        names = children(head.child_by_field_name("left"))
        targets = [self.target(name, declares=declares) for name in names]
        before: Lowered = []
        start: Lowered = []
        if names and text(names[0]) != "_":
            before, subject = [ir.Assign((held := self.temporary(line),), subject, line)], held
            start = [ir.Assign((targets[0],), ir.Field(subject, ir.ANY_KEY, line), line)]
        body = start + self._block(node.child_by_field_name("body"))
        element = targets[1] if targets[1:] else self.temporary(line)
        return [*before, ir.Loop(element, ir.Field(subject, ir.VALUES, line), tuple(body), (), line)]

    def _switch(self, node: Node) -> Lowered:
        """Also a switch on a type, and a `select`."""
        line, breaks = self.line(node), self._breaks
        with self.blocks.block():
            before = self.statements([node.child_by_field_name("initializer")])
            subject = self.part(node, "value") if node.child_by_field_name("value") else None
            if subject and not isinstance(subject, ir.Name):
                before.append(ir.Assign((held := self.temporary(line),), subject, line))
                subject = held
            cases = [child for child in children(node) if child.type.endswith("_case")]
            arms = [self._case(case, subject, node.child_by_field_name("alias")) for case in cases]
        for position in reversed(range(len(cases) - 1)):
            if (
                _body_of(cases[position])[-1:]
                and _body_of(cases[position])[-1].type == "fallthrough_statement"
            ):
                arm = arms[position]
                arms[position] = ir.Arm(arm.test, (*arm.body, *arms[position + 1].body), arm.line)
        pairs = list(zip(cases, arms, strict=True))
        choice: ir.Statement = ir.If(
            tuple([arm for case, arm in pairs if case.type != "default_case"]),
            next((arm.body for case, arm in pairs if case.type == "default_case"), ()),
        )
        if self._breaks > breaks:  # Only a loop can be left in the middle.
            choice = ir.Loop(None, ir.Const(True), (choice, ir.Break()), (), line)
        self._breaks = breaks
        return [*before, choice]

    def _case(self, case: Node, subject: ir.Expr | None, alias: Node | None) -> ir.Arm:
        line = self.line(case)
        tests = [self.expr(value) for value in children(case.child_by_field_name("value"))]
        tests = [operation("==", (subject, test), line) if subject else as_test(test) for test in tests]
        if subject and len(tests) > 1 and (words := _words(tests)):
            tests = [ir.Op("in", (subject, ir.Container(ir.Form.LIST, words, line)), line)]
        test = ir.Op("or", tuple(tests), line) if tests[1:] else tests[0] if tests else ir.Unknown()
        with self.blocks.block(), self._assuming(test):
            body = self.statements([case.child_by_field_name("communication")])
            if alias and subject:
                declared = self.object_type(case.child_by_field_name("type"))
                body.append(ir.Assign((self.declare(text(alias), line),), subject, line, declared))
            nodes = _body_of(case)
            body += self.statements(nodes[:-1] if nodes and text(nodes[-1]) == "break" else nodes)
        return ir.Arm(test, tuple(body), line)

    def _break(self, node: Node) -> Lowered:
        self._breaks += not children(node)
        return [ir.Break()]


def _words(tests: list[ir.Expr]) -> tuple[ir.Item, ...]:
    """The strings that these comparisons are with, if all are with strings."""
    others = [test.operands[1] for test in tests if isinstance(test, ir.Op)]
    are_words = all(
        isinstance(one, ir.Const) and isinstance(one.value, str) and one.value[1:] for one in others
    )
    return tuple(map(ir.Item, others)) if are_words else ()


def _body_of(case: Node) -> list[Node]:
    return next((children(child) for child in children(case) if child.type == "statement_list"), [])


_LOWER: dict[str, Callable[[Any, Node], Lowered]] = {
    "block": StatementLowering._block,
    **dict.fromkeys(("statement_list", "labeled_statement", "ERROR"), StatementLowering._inline),
    "expression_statement": StatementLowering._expression,
    **dict.fromkeys(
        ("assignment_statement", "short_var_declaration", "receive_statement"), StatementLowering.assignment
    ),
    **dict.fromkeys(("inc_statement", "dec_statement"), StatementLowering.step),
    "send_statement": StatementLowering.send,
    **dict.fromkeys(("var_declaration", "const_declaration"), StatementLowering.declaration),
    "type_declaration": StatementLowering._types,
    **dict.fromkeys(("go_statement", "defer_statement"), StatementLowering._later),
    "if_statement": StatementLowering._if,
    "for_statement": StatementLowering._for,
    **dict.fromkeys(
        ("expression_switch_statement", "type_switch_statement", "select_statement"),
        StatementLowering._switch,
    ),
    "return_statement": lambda lowering, node: lowering.return_(node),
    "break_statement": StatementLowering._break,
    "continue_statement": lambda _, __: [ir.Continue()],
    **dict.fromkeys(
        ("empty_statement", "fallthrough_statement", "goto_statement", "label_name"), lambda _, __: []
    ),
}
