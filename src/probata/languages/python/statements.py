"""Lowers Python's statements, and gathers them into a module."""

from collections.abc import Callable, Iterable, Iterator

from tree_sitter import Node

from probata.core import ir, lazy, limits
from probata.core.ir import Form
from probata.languages.python.definitions import DefinitionLowering
from probata.languages.python.expressions import children
from probata.languages.python.parsing import kinds_named
from probata.languages.python.patterns import pattern_test, sequence_test
from probata.languages.trees import NONE, last_name, text

_Statements = Iterator[ir.Statement]
_STRINGS = kinds_named("string")
_ANY_ERROR = lazy.pattern(r"(?<![\w.])(Base)?Exception\b")


class Lowering(DefinitionLowering):
    def add_top_level(self, root: Node) -> None:
        self.begin(root)
        self.scope.body.extend(self.block(root))

    def module(self, path: str) -> ir.Module:
        variables = self.module_variables()
        self.scope.definitions = {
            name: imported for name, imported in self.inner_imports.items() if name not in variables
        } | self.scope.definitions
        return self.finished(path, "python", variables)

    def block(self, node: Node | None) -> ir.Block:
        if node is None:
            return ()
        if self.depth > limits.SYNTAX_DEPTH:
            self.note_error(self.line(node), too_deep=True)
            return ()
        self.depth += 1
        statements: list[ir.Statement] = []
        for child in node.named_children:
            if lower := _BY_KIND.get(child.kind_id):
                statements += lower(self, child)
            else:
                statements.append(self.expr(child))
        self.depth -= 1
        return tuple(statements)

    def _body(self, node: Node | None, name: str = "body") -> ir.Block:
        return self.block(node.child_by_field_name(name)) if node else ()

    def _expressions(self, node: Node) -> Iterable[ir.Statement]:
        statements = []
        for child in node.children if node.child_count == 1 else children(node):
            is_docstring = child.kind_id in _STRINGS and self.source.startswith(b'"', child.start_byte)
            if not is_docstring and type(lowered := self.expr(child)) is not ir.Const:
                statements.append(lowered)
        return statements

    def _return(self, node: Node) -> Iterable[ir.Statement]:
        given = children(node)
        return (ir.Return(self.expr(given[0]) if given else NONE, self.line(node), self.end_line(node)),)

    def _raise(self, node: Node) -> _Statements:
        yield ir.Throw(self.expr(next(iter(children(node)), None)))

    def _assert(self, node: Node) -> _Statements:
        test, *message = [self.expr(child) for child in children(node)]
        yield ir.If((ir.Arm(test, (), self.line(node)),), (ir.Throw(message[0] if message else NONE),))

    def _if(self, node: Node) -> _Statements:
        arms: list[ir.Arm] = []
        otherwise: ir.Block = ()
        for clause in (node, *node.children_by_field_name("alternative")):
            if clause.type == "else_clause":
                otherwise = self._body(clause)
            else:
                test = self.part(clause, "condition")
                arms.append(ir.Arm(test, self._body(clause, "consequence"), self.line(clause)))
        yield ir.If(tuple(arms), otherwise)

    def _loop(self, node: Node) -> _Statements:
        is_for = node.type == "for_statement"
        target = self.target(node.child_by_field_name("left")) if is_for else None
        subject = self.part(node, "right" if is_for else "condition")
        otherwise = node.child_by_field_name("alternative")
        yield ir.Loop(target, subject, self._body(node), self._body(otherwise), self.line(node))

    def _try(self, node: Node) -> _Statements:
        body = self._body(node)
        handlers, otherwise, final = [], ir.Block(), ir.Block()
        for clause in children(node):
            parts = children(clause)
            if clause.type == "else_clause":
                otherwise = self._body(clause)
            elif clause.type == "finally_clause" and parts:
                final = self.block(parts[-1])
            elif clause.type.startswith("except") and parts:
                alias = parts[0].child_by_field_name("alias")
                target = self.target(alias) if alias else None
                handlers.append(ir.Handler(target, self.block(parts[-1]), _catches(parts), self.line(clause)))
        yield ir.Try(body, tuple(handlers), otherwise, final)

    def _with(self, node: Node) -> _Statements:
        swallows = False
        for item in (item for clause in node.named_children[:1] for item in children(clause)):
            value = item.child_by_field_name("value") or item
            while value.type == "parenthesized_expression" and (inner := children(value)):
                value = inner[0]
            alias = value.child_by_field_name("alias")
            manager = self.expr(value.named_children[0] if alias else value)
            entered = ir.Op("enter", (manager,), self.line(item))
            yield ir.Assign((self.target(alias),), entered, self.line(item)) if alias else entered
            swallows |= last_name(manager).startswith(("suppress", "raises", "assertRaises"))
        body = self._body(node)
        yield from (ir.Try(body, (ir.Handler(None, ()),)),) if swallows else body

    def _match(self, node: Node) -> _Statements:
        line = self.line(node)
        subjects = [self.expr(subject) for subject in node.children_by_field_name("subject")]
        value = (
            subjects[0]
            if len(subjects) == 1
            else ir.Container(Form.TUPLE, tuple(map(ir.Item, subjects)), line)
        )
        subject = ir.Name(f"<match {node.start_point[0]}>", line)
        yield ir.Assign((subject,), value, line)
        arms = []
        for case in children(node.child_by_field_name("body") or node):
            if patterns := [part for part in children(case) if part.type == "case_pattern"]:
                at = self.line(case)
                single = len(patterns) == 1
                test = (
                    pattern_test(self, patterns[0], subject)
                    if single
                    else sequence_test(self, patterns, subject, at)
                )
                if guard := case.child_by_field_name("guard"):
                    test = ir.Op("and", (test, *map(self.expr, children(guard))), at)
                arms.append(ir.Arm(test, self._body(case, "consequence"), at))
        yield ir.If(tuple(arms))

    def _declaration(self, node: Node) -> Iterable[ir.Statement]:
        if self.scope.is_function:
            names = self.scope.globals if node.type == "global_statement" else self.scope.nonlocals
            names.update(map(text, children(node)))
        return ()

    def _delete(self, node: Node) -> _Statements:
        """Deleting an item is `pop`, since it moves those after it."""
        for lowered in map(self.expr, children(node)):
            places = (
                [item.value for item in lowered.items] if isinstance(lowered, ir.Container) else [lowered]
            )
            for place in places:
                if isinstance(place, ir.Index):
                    pop = ir.Field(place.base, "pop", place.line)
                    yield ir.Call(pop, (ir.Argument(place.key),), place.line, place.line)

    def _python2_keyword(self, node: Node) -> _Statements:
        name, line = node.type.removesuffix("_statement"), self.line(node)
        arguments = tuple(ir.Argument(self.expr(child)) for child in children(node))
        yield ir.Call(ir.Name(name, line), arguments, line, self.end_line(node))


def _catches(clause: list[Node]) -> ir.Catches:
    if len(clause) == 1:
        return ir.Catches.UNSAID
    return ir.Catches.ERRORS if _ANY_ERROR.search(text(clause[0])) else ir.Catches.SOME


_STATEMENTS: dict[str, Callable[[Lowering, Node], Iterable[ir.Statement]]] = {
    "expression_statement": Lowering._expressions,
    "return_statement": Lowering._return,
    "raise_statement": Lowering._raise,
    "assert_statement": Lowering._assert,
    "if_statement": Lowering._if,
    "for_statement": Lowering._loop,
    "while_statement": Lowering._loop,
    "try_statement": Lowering._try,
    "with_statement": Lowering._with,
    "match_statement": Lowering._match,
    "global_statement": Lowering._declaration,
    "nonlocal_statement": Lowering._declaration,
    "delete_statement": Lowering._delete,
    "print_statement": Lowering._python2_keyword,
    "exec_statement": Lowering._python2_keyword,
    "function_definition": Lowering.definition,
    "class_definition": Lowering.definition,
    "decorated_definition": Lowering.definition,
    "import_statement": Lowering.import_,
    "import_from_statement": Lowering.import_,
    "block": Lowering.block,
    "ERROR": Lowering.block,
    "break_statement": lambda _, __: (ir.Break(),),
    "continue_statement": lambda _, __: (ir.Continue(),),
    **dict.fromkeys(
        ("pass_statement", "future_import_statement", "type_alias_statement", "comment", "line_continuation"),
        lambda _, __: (),
    ),
}
_BY_KIND = {kind: lower for name, lower in _STATEMENTS.items() for kind in kinds_named(name)}
