"""Lowers Go's functions and methods, and what they return."""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import Form, FunctionKind, Spread
from probata.languages.go.assignments import changed_unseen
from probata.languages.go.names import RECEIVER
from probata.languages.go.statements import Lowered, StatementLowering
from probata.languages.go.types import bare, element
from probata.languages.scopes import Scope
from probata.languages.trees import NONE, children, last_name, text

_MAKES_AN_ERROR = lazy.pattern(r"New\w*|Errorf?|\w+Error")
_NAMES_AN_ERROR = lazy.pattern(r"[eE]rr[A-Z]\w*|EOF")


class _Slot(NamedTuple):
    """A parameter or a result."""

    name: str
    kind: Node | None
    gathers: bool = False


def _slots(node: Node | None) -> Iterator[_Slot]:
    if node and node.type != "parameter_list":
        yield _Slot("", node)
        return
    for declaration in children(node):
        names = [text(name) for name in declaration.children_by_field_name("name") if name.is_named]
        for name in names or [""]:
            yield _Slot(
                name, declaration.child_by_field_name("type"), declaration.type.startswith("variadic")
            )


class FunctionLowering(StatementLowering):
    _results: tuple[tuple[_Slot, ir.Expr | None], ...] = ()

    def function(self, node: Node) -> None:
        name = text(node.child_by_field_name("name"))
        receiver = next(_slots(node.child_by_field_name("receiver")), None)
        self.unsettled = changed_unseen(node.child_by_field_name("body"))
        holder = self.scope = self.owner(text(bare(receiver.kind)), node) if receiver else self.top
        scope = self._function(name, node, receiver)
        scope.public = name[:1].isupper()
        scope.abstract = node.child_by_field_name("body") is None
        holder.definitions.setdefault(name, ir.Closure(scope.index))
        self.scope, self.receiver, self.local_types, self.unsettled = self.top, None, {}, frozenset()

    def function_literal(self, node: Node) -> ir.Expr:
        return ir.Closure(self._function("<lambda>", node, None).index)

    def _function(self, name: str, node: Node, receiver: _Slot | None) -> Scope:
        around = self._results, self.not_nil
        kind, line = FunctionKind.METHOD if receiver else FunctionKind.FUNCTION, self.line(node)
        with self.opened(name, kind, node) as scope, self.blocks.block():
            parameters = [ir.Parameter(RECEIVER)] if receiver else []
            for slot in _slots(node.child_by_field_name("parameters")):
                own = slot.name if slot.name not in ("", "_") else f"_{len(parameters)}"
                declared = None if slot.gathers else self.type_(element(slot.kind))
                parameters.append(ir.Parameter(own, declared, gathers=Spread(slot.gathers)))
            results = _slots(node.child_by_field_name("result"))
            self._results, self.not_nil = (
                tuple([(slot, self.object_type(element(slot.kind))) for slot in results]),
                [],
            )
            scope.parameters = tuple(parameters)
            scope.returns = self._results[0][1] if len(self._results) == 1 else None
            for parameter in parameters:
                scope.bound[self.blocks.declare(parameter.name, scope, keeps_name=True)] += 1
            if receiver:
                self.receiver = (self.blocks.declare(receiver.name, scope, keeps_name=True), scope)
            for slot, declared in self._results:
                if slot.name:
                    zero = NONE if text(slot.kind) == "error" else self.zero(slot.kind, line)
                    zero = ir.Unknown() if slot.name in self.unsettled else zero
                    scope.body.append(ir.Assign((self.declare(slot.name, line),), zero, line, declared))
            scope.body += self.statements(children(node.child_by_field_name("body")))
        self._results, self.not_nil = around
        return scope

    def return_(self, node: Node) -> Lowered:
        line, results = self.line(node), self._results
        values = [self.expr(value) for listed in children(node) for value in children(listed)]
        values = values or [self.read(slot.name, line) for slot, _ in results if slot.name]
        before: Lowered = []
        if len(values) == 1 < len(results):
            run, values = self.results(values[0], len(results), line)
            before.append(run)
        if values and results and text(results[-1][0].kind) == "error" and self._is_failure(values[-1]):
            # Its callers learn what was checked only if they can tell this from nil.
            before.append(values[-1])
            values[-1] = ir.Const(True)
        if len(values) < 2:
            return [*before, ir.Return(values[0] if values else NONE, line, self.end_line(node))]
        if len(values) == len(results):
            values = [
                self.as_type(value, kind, line) for value, (_, kind) in zip(values, results, strict=True)
            ]
        verdict_first = ir.Container(Form.TUPLE, tuple(map(ir.Item, (values[-1], *values[:-1]))), line)
        return [*before, ir.Return(verdict_first, line, self.end_line(node))]

    def _is_failure(self, value: ir.Expr) -> bool:
        shown = {subject.name for subject in self.not_nil if isinstance(subject, ir.Name)}
        if isinstance(value, ir.Call):
            given = (argument.value for argument in value.arguments)
            wraps_one = any(isinstance(one, ir.Name) and one.name in shown for one in given)
            return wraps_one or _MAKES_AN_ERROR.fullmatch(last_name(value)) is not None
        is_shown = isinstance(value, ir.Name) and value.name in shown
        return is_shown or _NAMES_AN_ERROR.fullmatch(last_name(value)) is not None
