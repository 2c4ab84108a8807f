"""Lowers calls, and the constructs that act as calls: printing, including and running a command."""

import re

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.claims import HOLE
from probata.core.ir import Spread
from probata.languages.php import blade, routes
from probata.languages.php.assignments import assign
from probata.languages.php.expressions import as_text, interpolated
from probata.languages.php.intrinsics import REWRITES, literal, sprintf
from probata.languages.php.literals import joined, text_of
from probata.languages.php.lowering import ExpressionTable, Lowering
from probata.languages.php.markup import still_open
from probata.languages.php.names import (
    INCLUDED,
    THIS,
    any_instance,
    any_method,
    bind_variable,
    builtin_call,
    class_named,
    declaration,
    field_of,
    global_name,
    read_variable,
)
from probata.languages.php.operators import called
from probata.languages.trees import children, text

NAMES = ("name", "qualified_name", "relative_name")
_RESULT_IN = {
    "preg_match": 2, "preg_match_all": 2, "exec": 1, "parse_str": 1, "mb_parse_str": 1, "proc_open": 2,
    "openssl_sign": 1, "socket_recv": 1, "sscanf": 2,
}  # fmt: skip
"""The argument, passed by reference, in which each of these leaves what it found."""
_CALLBACK_AT = {
    "array_map": 0, "call_user_func": 0, "call_user_func_array": 0, "array_filter": 1, "array_walk": 1,
    "preg_replace_callback": 1, "add_action": 1, "add_filter": 1, "add_shortcode": 1,
}  # fmt: skip
_IDENTIFIER = lazy.pattern(r"\\?\w+(\\\w+)*")


def echo(lowering: Lowering, value: ir.Expr, node: Node, construct: str = "echo") -> ir.Expr:
    """What the function has printed before is the context of what it prints now."""
    before, line = lowering.locals.printed, lowering.line(node)
    value = as_text(lowering, value)
    parts = value.parts if isinstance(value, ir.Concat) else (value,)
    lowering.locals.printed = still_open(before + "".join(_shown(part) for part in parts))
    if isinstance(value, ir.Const) and construct == "echo":
        return value
    shown = "".join(text_of(part) or "" for part in parts)
    ends_a_line = (text_of(parts[-1]) or "").endswith("\n") or _is_line_end(parts[-1])
    if construct == "echo" and lowering.enclosing and ends_a_line and "<" not in before + shown:
        construct = "echo-line"
    page = joined((ir.Const(before), value) if before else (value,), line)
    return ir.Op(
        "sent", (builtin_call(lowering, construct, page, line=line, end_line=lowering.end_line(node)),), line
    )


def _shell_command(lowering: Lowering, node: Node) -> ir.Expr:
    command = interpolated(lowering, node)
    return builtin_call(
        lowering, "shell_exec", command, line=lowering.line(node), end_line=lowering.end_line(node)
    )


def _throw(lowering: Lowering, node: Node) -> ir.Expr:
    line = lowering.line(node)
    return builtin_call(lowering, "exit", ir.Op("number", (lowering.inner(node),), line), line=line)


def _include(lowering: Lowering, node: Node) -> ir.Expr:
    path, line = lowering.inner(node), lowering.line(node)
    last = path.parts[-1] if isinstance(path, ir.Concat) else path
    check = builtin_call(lowering, "include", path, line=line, end_line=lowering.end_line(node))
    ending = literal(lowering, last) or ""
    if not re.search(r"\w\.\w+$", ending):
        return check
    return ir.Op("include", (_included_file(lowering, ending, line), ir.Unknown((check,))), line)


def _included_file(lowering: Lowering, ending: str, line: int) -> ir.Import:
    lowering.imports[INCLUDED + ending] = None
    return ir.Import(INCLUDED + ending, line)


def call_arguments(lowering: Lowering, listed: Node | None) -> tuple[ir.Argument, ...]:
    found = []
    for argument in children(listed):
        if not (parts := children(argument)):
            continue
        if parts[-1].type == "variadic_unpacking":
            found.append(ir.Argument(lowering.inner(parts[-1]), spread=Spread.ELEMENTS))
        else:
            keyword = text(argument.child_by_field_name("name")) or None
            found.append(ir.Argument(_method_named(lowering, parts[-1]) or lowering.expr(parts[-1]), keyword))
    return tuple(found)


def _method_named(lowering: Lowering, node: Node) -> ir.Expr | None:
    """`[$this, 'save']` and `[Shop::class, 'save']` each stand for a method."""
    line = lowering.line(node)
    pair = children(node) if node.type == "array_creation_expression" else []
    if len(pair) != 2 or not (name := re.fullmatch(r"""['"](\w+)['"]""", text(pair[1]))):
        return None
    if text(pair[0]) == "__CLASS__" and lowering.enclosing:
        return any_method(lowering, lowering.enclosing.itself, name[1], line)
    if text(pair[0]) == "$this":
        return field_of(lowering, read_variable(lowering, THIS, line), name[1], line)
    is_class = re.fullmatch(r"[\w\\]+::class", text(pair[0]))
    return any_method(lowering, lowering.inner(pair[0]), name[1], line) if is_class else None


def _call(lowering: Lowering, callee: ir.Expr, node: Node, line: int) -> ir.Expr:
    listed = node.child_by_field_name("arguments")
    if any(child.type == "variadic_placeholder" for child in children(listed)):
        return callee
    return ir.Call(callee, call_arguments(lowering, listed), line, lowering.end_line(node))


def dynamic_callee(lowering: Lowering, node: Node | None, line: int) -> ir.Expr:
    """A function or class that a value names."""
    return builtin_call(lowering, "callable", lowering.expr(node), line=line)


def _function_call(lowering: Lowering, node: Node) -> ir.Expr:
    function, line = node.child_by_field_name("function"), lowering.line(node)
    if function is None or function.type not in NAMES:
        return _call(lowering, dynamic_callee(lowering, function, line), node, line)
    call = _call(lowering, global_name(lowering, "function", text(function), line), node, line)
    if not isinstance(call, ir.Call) or any(one.keyword or one.spread for one in call.arguments):
        return call
    name, given = called(call), [argument.value for argument in call.arguments]
    if (at := _CALLBACK_AT.get(name, len(given))) < len(given):
        if _IDENTIFIER.fullmatch(written := text_of(given[at]) or ""):
            given[at] = global_name(lowering, "function", "\\" + written.lstrip("\\"), line)
        call = replace(call, arguments=tuple(map(ir.Argument, given)))
    places = [children(one)[-1] for one in children(node.child_by_field_name("arguments")) if children(one)]
    result = given and _with_side_effects(lowering, name, call, places, node)
    if not result and name in REWRITES and len(given) >= REWRITES[name][0]:
        result = REWRITES[name][1](lowering, given, line)
    if (at := _RESULT_IN.get(name, len(given))) < len(given):
        return assign(lowering, places[at], result or call, line)
    return result or call


def _with_side_effects(
    lowering: Lowering, name: str, call: ir.Call, places: list[Node], node: Node
) -> ir.Expr | None:
    """A function that prints, or that changes the caller's variables."""
    given, line = [argument.value for argument in call.arguments], call.line
    if name in ("die", "exit"):
        return echo(lowering, given[0], node, "exit")
    if name == "printf":
        return echo(lowering, sprintf(lowering, given, line), node)
    if name == "settype" and text_of(given[-1]) not in ("string", "array", "object", None):
        return assign(lowering, places[0], ir.Op("number", (given[0],), line), line)
    if name in ("array_push", "array_unshift") and len(given) > 1:
        adding = ir.Field(given[0], "<append>", line)
        return ir.Unknown(tuple(ir.Call(adding, (one,), line, line) for one in call.arguments[1:]))
    if name == "define" and len(given) > 1 and (constant := text_of(given[0])):
        return define_constant(lowering, constant, given[1], line)
    if name == "view" and (template := text_of(given[0])):
        file = _included_file(lowering, f"views/{template.replace('.', '/')}{blade.SUFFIX}", line)
        return ir.Op("render", (file, *given[1:2]), line)
    if name in ("app", "resolve") and text(places[0]).endswith("::class"):
        return any_instance(lowering, given[0], line)
    return None


def define_constant(lowering: Lowering, qualified: str, value: ir.Expr, line: int) -> ir.Expr:
    name = declaration("const", qualified.replace("\\", "."))
    if lowering.scope.is_function:
        return ir.Assign((ir.Name(name, line),), value, line)
    return ir.Assign((bind_variable(lowering, name, line),), value, line)


def _method_call(lowering: Lowering, node: Node) -> ir.Expr:
    name, scope = node.child_by_field_name("name"), node.child_by_field_name("scope")
    line = lowering.line(name or node)
    base = _static_receiver(lowering, scope, line) if scope else lowering.part(node, "object")
    if name is None or name.type != "name":
        return _call(
            lowering, builtin_call(lowering, "member", base, lowering.expr(name), line=line), node, line
        )
    method = ir.CONSTRUCTOR if text(name).lower() == "__construct" else text(name)
    lowering.scope.methods.add(method)
    with routes.inside_group(lowering, method, base, node.child_by_field_name("arguments")):
        call = _call(lowering, field_of(lowering, base, method, line), node, line)
    if (
        method == "with"
        and isinstance(base, ir.Op)
        and base.operator == "render"
        and isinstance(call, ir.Call)
    ):
        given = [argument.value for argument in call.arguments]
        more = [ir.Container(ir.Form.MAP, (ir.Item(given[1], given[0]),), line)] if given[1:] else given
        return replace(base, operands=(*base.operands, *more))
    return routes.written_out(lowering, method, base, call) if isinstance(call, ir.Call) else call


def _static_receiver(lowering: Lowering, scope: Node, line: int) -> ir.Expr:
    """In a method, `self::` and `parent::` keep the instance."""
    word = text(scope).lower()
    if word not in ("self", "static", "parent") or THIS not in lowering.scope.bound:
        return class_named(lowering, scope)
    this = read_variable(lowering, THIS, line)
    return ir.Op("super", (this,), line) if word == "parent" else this


def _shown(part: ir.Expr) -> str:
    known = text_of(part)
    return HOLE if known is None else known


def _is_line_end(expr: ir.Expr) -> bool:
    return isinstance(expr, ir.Name) and expr.name.lstrip("\\") == "PHP_EOL"


EXPRESSIONS: ExpressionTable = {
    "function_call_expression": _function_call,
    "member_call_expression": _method_call,
    "nullsafe_member_call_expression": _method_call,
    "scoped_call_expression": _method_call,
    "include_expression": _include,
    "include_once_expression": _include,
    "require_expression": _include,
    "require_once_expression": _include,
    "print_intrinsic": lambda lowering, node: echo(lowering, lowering.inner(node), node),
    "shell_command_expression": _shell_command,
    "throw_expression": _throw,
}
