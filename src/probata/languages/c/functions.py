"""Lowers C's functions and macros. A macro with parameters is a function that may assign to each."""

import re

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import FunctionKind, Spread
from probata.languages.c.declarators import Declared, Shape, declared_by
from probata.languages.c.lowering import Lowered, Lowering, StatementTable
from probata.languages.c.names import EXTRA_ARGUMENTS, LIBRARY, declare, intrinsic
from probata.languages.c.parsing import parsed
from probata.languages.c.pointers import Pointers
from probata.languages.scopes import Scope
from probata.languages.trees import children, text

_ADDRESSED = lazy.pattern(r"(?<![&\w)\]])&\s*+\(?(\w+)|\)&(\w+)")
_AIMED = lazy.pattern(r"(?<![\w*>.])(\w++)\s*+(?:[-+]?=(?!=)|\+\+|--)|(?:\+\+|--)(\w+)|\*(\w+)(?:\+\+|--)")
_PASTED = lazy.pattern(r",\s*##\s*|\s*##\s*|#\s*(\w+)")
_PLAIN_NUMBER = lazy.pattern(r"[\d\s()<|+*-]*(?:0[xX][\da-fA-F]+)?[uUlL)\s]*")
_TWO_DOTS = lazy.pattern(r"[=!]= ?'\.'(?s:.{1,400}?)[=!]= ?'\.'")
"""It may deal with `..` a character at a time, which is more than the engine can read."""
_EXTRA = Declared(EXTRA_ARGUMENTS, Shape("va_list"))


def _function(lowering: Lowering, node: Node) -> Lowered:
    body = node.child_by_field_name("body")
    own = next(iter(declared_by(node)), None)
    if not (own and own.parameters) or lowering.scope is not lowering.top:
        return lowering.statements([body])  # A macro that stands for the head of a block.
    old_style = {
        one.name: one for said in children(node) if said.type == "declaration" for one in declared_by(said)
    }
    parameters = [
        _EXTRA
        if one.type == "variadic_parameter"
        else next(iter(declared_by(one)), old_style.get(text(one), Declared(text(one), Shape())))
        for one in children(own.parameters)
        if text(one) != "void"
    ]
    with lowering.opened(own.name, FunctionKind.FUNCTION, node) as scope, lowering.blocks.block():
        _enter(lowering, parameters, text(body))
        if own.name in ("main", "wmain", "_tmain") and parameters[1:]:
            arguments = ir.Import(f"{LIBRARY}.<arguments>", scope.line)
            scope.body.append(ir.Assign((ir.Name(parameters[1].name, scope.line),), arguments, scope.line))
        if _TWO_DOTS.search(text(body)):
            texts = [ir.Name(one.name, scope.line) for one in parameters if one.shape.is_text]
            scope.body += [intrinsic("dots", (one,), scope.line) for one in texts]
        scope.body += lowering.statements([body])
    scope.public = not any(
        text(one) == "static" for one in node.children if one.type == "storage_class_specifier"
    )
    return _leave(lowering, own.name, scope)


def _enter(lowering: Lowering, parameters: list[Declared], code: str) -> None:
    """An output that the body aims elsewhere is a second variable, since its caller sees only the writes."""
    scope, aimed = lowering.scope, {name for found in _AIMED.findall(code) for name in found}
    lowering.pointers = Pointers()
    lowering.addressed = frozenset(name for found in _ADDRESSED.findall(code) for name in found)
    outputs = []
    for position, parameter in enumerate(parameters):
        name = declare(lowering, parameter._replace(name=parameter.name or f"_{position}"), keeps_name=True)
        scope.bound[name] += 1
        if parameter.shape.is_an_output and name in aimed:
            given = ir.Name(f"{name}'", scope.line)
            scope.body.append(ir.Assign((ir.Name(name, scope.line),), given, scope.line))
            lowering.pointers.aim(name, given)
            scope.bound[name := given.name] += 1
        outputs += [name] if parameter.shape.is_an_output or not parameter.shape.kind else []
        gathers = parameter.shape.is_arguments and position == len(parameters) - 1
        scope.parameters += (ir.Parameter(name, gathers=Spread(gathers)),)
    lowering.outputs[scope] = tuple(outputs)


def _leave(lowering: Lowering, name: str, scope: Scope) -> Lowered:
    lowering.pointers, lowering.addressed = Pointers(), frozenset()
    lowering.meanings.setdefault(name, []).append(ir.Closure(scope.index))
    return []


def _body_of(macro: Node, extra: str = "") -> tuple[Node | None, int]:
    """As the block of a function, and the row on which it starts."""
    value = macro.child_by_field_name("value")
    if value is None:
        return None, 0
    code = re.sub(r"\\(?=\r?\n)", "", text(value))
    code = _PASTED.sub(
        lambda found: '""' if found[1] else "," * found[0].startswith(",") + "\n" * found[0].count("\n"), code
    )
    code = re.sub(rf"\b{extra}\b", EXTRA_ARGUMENTS, code) if extra else code
    function = children(parsed(f"void _() {{ {code}\n; }}"))[0]
    return function.child_by_field_name("body"), value.start_point[0]


def _only_expression(body: Node | None) -> Node | None:
    statements = children(body)
    is_one = (
        len(statements) == 1 and statements[0].type == "expression_statement" and not statements[0].has_error
    )
    return next(iter(children(statements[0])), None) if is_one else None


def _macro(lowering: Lowering, node: Node) -> Lowered:
    name = text(node.child_by_field_name("name"))
    if (value := _only_expression(_body_of(node)[0])) is None:
        return []
    if lowering.scope is lowering.top and not _PLAIN_NUMBER.fullmatch(text(value)) and text(value) != name:
        with lowering.on_lines([lowering.line(node)] * (value.end_point[0] + 1)):
            lowering.meanings.setdefault(name, []).append(lowering.expr(value))
    lowering.macros.setdefault(name, []).append(value)
    return []


def _macro_with_parameters(lowering: Lowering, node: Node) -> Lowered:
    name = text(node.child_by_field_name("name"))
    written = [
        one.strip(" \t\r\n\\") for one in text(node.child_by_field_name("parameters"))[1:-1].split(",")
    ]
    body, row = _body_of(node, written[-1].removesuffix("...").strip() if written[-1].endswith("...") else "")
    if (
        body is None
        or lowering.scope is not lowering.top
        or re.search(rf"\b{re.escape(name)}\s*\(", text(body))
    ):
        return []
    parameters = [_EXTRA if one.endswith("...") else Declared(one, Shape()) for one in written if one]
    lines = lowering.file_lines[row : row + body.end_point[0]]
    with lowering.opened(name, FunctionKind.FUNCTION, node) as scope, lowering.blocks.block():
        _enter(lowering, parameters, text(body))
        with lowering.on_lines([*lines, *lines[-1:]]):
            value = _only_expression(body)
            scope.body += (
                [ir.Return(lowering.expr(value), lines[0], lines[-1])]
                if value
                else lowering.statements([body])
            )
    scope.public = False
    return _leave(lowering, name, scope)


def _include(lowering: Lowering, node: Node) -> Lowered:
    lowering.imports[text(node.child_by_field_name("path"))[1:-1]] = None
    return []


STATEMENTS: StatementTable = {
    "function_definition": _function,
    "preproc_def": _macro,
    "preproc_function_def": _macro_with_parameters,
    "preproc_include": _include,
    "linkage_specification": lambda lowering, node: lowering.statements([node.child_by_field_name("body")]),
    "declaration_list": lambda lowering, node: lowering.statements(children(node)),
}
