"""Walks the trees of one file, and gathers what it finds into a module."""

from collections.abc import Sequence

from msgspec import msgpack
from tree_sitter import Node

from probata.core import ir
from probata.languages.javascript import conventions, declarations
from probata.languages.javascript.expressions import lower_expression, object_
from probata.languages.javascript.functions import loosen
from probata.languages.javascript.public import exported_functions
from probata.languages.javascript.statements import lower_statements
from probata.languages.javascript.walk import FUNCTIONS, Surprises, Walk, bare
from probata.languages.trees import children


def lower_trees(
    path: str, roots: Sequence[Node], file_lines: Sequence[int], error_row: int | None
) -> ir.Module:
    lowering = _Lowering(path, file_lines, Surprises())
    lowering.run(roots)
    if lowering.learnt != Surprises():
        lowering = _Lowering(path, file_lines, lowering.learnt)
        lowering.run(roots)
    if error_row is not None:
        lowering.note_error(file_lines[error_row])
    # Cases that fall through and patterns use a node in several places, and readers tell nodes by identity.
    return msgpack.decode(msgpack.encode(lowering.module()), type=ir.Module)


class _Lowering(Walk):
    def lower_expression(self, node: Node) -> ir.Expr:
        return lower_expression(self, node)

    def statements(self, nodes: Sequence[Node]) -> list[ir.Statement]:
        return lower_statements(self, nodes)

    def named(self, node: Node, name: str, this: ir.Expr | None = None) -> ir.Expr:
        node = bare(node)
        if node.type not in (*FUNCTIONS, "class", "object") or self.is_beyond_depth(node):
            return self.expr(node)
        self.depth += 1
        value = (
            object_(self, node, this)
            if node.type == "object"
            else declarations.definition(self, node, name, this)
        )
        self.depth -= 1
        return value

    def run(self, roots: Sequence[Node]) -> None:
        statements = [statement for root in roots for statement in self.statements(children(root))]
        self.scope.body += [*statements, *self.last, *conventions.registrations(self)]
        self.learnt.clashes = self.aliases & self.free

    def module(self) -> ir.Module:
        loosen(self.scope)
        for index in exported_functions(self):
            self.scopes[index].public = True
        self._hand_captures_on()
        self._see_through_aliases()
        return self.finished(self.path, "javascript", self.module_variables())

    def _see_through_aliases(self) -> None:
        """An export that is another name for a definition is that definition."""
        top, variables = self.scope, self.module_variables()
        for name, values in self.exports.items():
            match values:
                case [ir.Name(name=own)] if name in self.aliases and own in top.definitions:
                    top.definitions[name] = top.definitions[own]
                    top.decorated.update([name] if own in variables else [])

    def _hand_captures_on(self) -> None:
        """A function that names an inner function makes its closure, and so needs all that it captures."""
        pending = self.scopes
        while pending:
            for scope in pending:
                scope.capture_free_names()
            pending = []
            for scope, named in self.refers_to.items():
                wanted = {name for function in named for name in function.captures}
                if not wanted <= scope.used:
                    scope.used |= wanted
                    pending.append(scope)
        # What an inner function assigns, it assigns in each function that calls it on the way out.
        for scope in reversed(self.scopes):
            if scope.parent:
                scope.parent.nonlocals |= scope.nonlocals & scope.parent.captures
