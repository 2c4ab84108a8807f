"""Lowers a `macro_rules!` definition to a function, whose parameters are its metavariables."""

import re

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import FunctionKind, Spread
from probata.languages.rust.control import run_statements
from probata.languages.rust.functions import function_scope
from probata.languages.rust.lowering import Lowering, returned
from probata.languages.rust.macros import parsed_from, statements_in
from probata.languages.rust.names import declare
from probata.languages.rust.parsing import TOKENS
from probata.languages.scopes import Scope
from probata.languages.trees import children, text

_METAVARIABLE = lazy.pattern(r"\$(\w+)\s*:|\$\s*\(")
_REPEATED = lazy.pattern(r"\s*[^\s\w*+?()]{0,2}\s*[*+?]")
_ARGUMENTS = "arguments"


def macro_function(lowering: Lowering, name: str, node: Node) -> Scope:
    """Any of its rules may be the one that a use matches."""
    rules = [one for one in children(node) if one.type == "macro_rule"]
    with function_scope(lowering, name, FunctionKind.FUNCTION, node) as scope:
        scope.parameters = (ir.Parameter(declare(lowering, _ARGUMENTS), gathers=Spread.ELEMENTS),)
        scope.public, lowering.is_a_macro = False, True
        arms = [ir.Arm(ir.Unknown(), _rule(lowering, one), lowering.line(one)) for one in rules]
        scope.body += [ir.If(tuple(arms[:-1]))] * bool(arms[1:])
        scope.body += arms[-1].body if arms else ()
    return scope


def _rule(lowering: Lowering, rule: Node) -> ir.Block:
    body, line = rule.child_by_field_name("right"), lowering.line(rule)
    given = ir.Name(_ARGUMENTS, line)
    statements = statements_in(_as_plain_code(text(body)[1:-1]))
    if body is None or statements is None:
        return (ir.Return(ir.Call(ir.Unknown(), (ir.Argument(given),), line, line), line, line),)
    with lowering.apart() as lowered, lowering.blocks.block():
        position: int | None = 0
        for found in _METAVARIABLE.finditer(text(rule.child_by_field_name("left"))):
            if found[1] is None:
                position = None  # From a repetition on, a metavariable may be any argument.
                continue
            value = ir.Index(given, ir.Unknown() if position is None else ir.Const(position), line)
            lowered.append(ir.Assign((ir.Name(declare(lowering, f"_{found[1]}"), line),), value, line))
            position = None if position is None else position + 1
        with parsed_from(lowering, body):
            run_statements(lowering, statements, returned)
    return tuple(lowered)


def _as_plain_code(body: str) -> str:
    """With `_name` for each `$name`, and each repetition written once."""
    pieces, opened, end = list[str](), list[bool](), 0
    for token in TOKENS.finditer(body):
        before, word = body[end : token.start()], token[0]
        end = max(end, token.end())
        if word == "(":
            opened.append(before.rstrip().endswith("$"))
            if opened[-1]:
                before, word = before.rstrip()[:-1], ""
        elif word == ")" and opened and opened.pop():
            sign = _REPEATED.match(body, end)
            word, end = "", sign.end() if sign else end
        pieces += (_without_dollars(before), word)
    return "".join(pieces) + _without_dollars(body[end:])


def _without_dollars(code: str) -> str:
    return re.sub(r"\$(?=\w)", "_", code.replace("$crate", "crate"))
