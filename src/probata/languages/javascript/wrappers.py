"""Unwraps the functions that only give a file a scope: one that is called at once, and a UMD factory.

What they hold is then the module's own, so that its functions need capture nothing.
"""

from typing import NamedTuple

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.javascript import exports
from probata.languages.javascript.functions import parameters_of
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.names import declare_variable
from probata.languages.javascript.nodes import FUNCTIONS, bare, child, kind_of
from probata.languages.javascript.patterns import bind
from probata.languages.javascript.specifiers import WHOLE
from probata.languages.trees import NONE, children, text

_LOOKS_FOR_A_LOADER = lazy.pattern(rb"typeof\s+(define|exports|module)\b")
_SUPPLIED = frozenset(("exports", "module", "require", "undefined", "window", "document", "global", "jQuery"))


class Inlined(NamedTuple):
    body: list[ir.Statement]
    value: ir.Expr


def inlined(lowering: Lowering, node: Node) -> Inlined | None:
    if not lowering.at_top:
        return None
    while node.type == "unary_expression":
        node = child(node, "argument") or node.children[0]
    callee = child(node, "function") if node.type == "call_expression" else None
    given = [bare(one) for one in children(node.child_by_field_name("arguments"))] if callee else []
    if callee and callee.type == "member_expression" and text(child(callee, "property")) == "call":
        callee, given = child(callee, "object"), given[1:]
    if callee is None or not _has_a_block(callee):
        return None
    factories = [one for one in given if _has_a_block(one)]
    if len(factories) != 1 or not _LOOKS_FOR_A_LOADER.search(callee.text or b""):
        return _unwrapped(lowering, callee, given)
    unwrapped = _unwrapped(lowering, factories[0], [])
    if unwrapped and unwrapped.value is not NONE:
        return Inlined(
            [*unwrapped.body, *exports.commonjs(lowering, WHOLE, unwrapped.value, lowering.line(node))], NONE
        )
    return unwrapped


def _has_a_block(node: Node) -> bool:
    return node.type in FUNCTIONS and kind_of(node.child_by_field_name("body")) == "statement_block"


def _unwrapped(lowering: Lowering, function: Node, given: list[Node]) -> Inlined | None:
    nodes, names = children(function.child_by_field_name("body")), list(map(text, parameters_of(function)))
    returns = [one for one in nodes if one.type == "return_statement"]
    is_plain = all(one.type == "identifier" for one in parameters_of(function))
    if not is_plain or function.child_by_field_name("name") or lowering.is_beyond_depth(function):
        return None
    values = [lowering.expr(one) for one in given]
    outer = lowering.function_level
    body: list[ir.Statement] = []
    with lowering.blocks.block():
        lowering.function_level = lowering.blocks.level
        for position, parameter in enumerate(parameters_of(function)):
            if names[position] not in _SUPPLIED:
                declare_variable(lowering, names[position])
                value = values[position] if position < len(values) else ir.Unknown()
                body += bind(lowering, parameter, value, lowering.line(parameter))
        body += lowering.statements([one for one in nodes if one not in returns])
        results = [lowering.expr(value) for one in returns[:1] for value in children(one)]
    lowering.function_level = outer
    return Inlined(body, results[0] if results else NONE)
