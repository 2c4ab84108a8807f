"""Lowers calls, and the idioms that are written as calls."""

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import Form, Spread
from probata.languages.javascript import idioms, literals, pollution
from probata.languages.javascript.functions import function
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.names import (
    declare_variable,
    fresh_name,
    import_of,
    intrinsic,
    is_global,
    read_name,
    write_name,
)
from probata.languages.javascript.nodes import FUNCTIONS, bare, call, child, kind_of, sequenced
from probata.languages.javascript.specifiers import DEFAULT
from probata.languages.trees import NONE, children, last_name, text, user_of

_MUTATORS = frozenset(("push", "unshift", "splice", "add", "set", "append"))
_NOT_AWAITING = frozenset(
    (
        *("expression_statement", "variable_declarator", "assignment_expression"),
        *("if_statement", "unary_expression", "binary_expression", "ternary_expression"),
    )
)
_JOINING_TAGS = lazy.pattern(r"raw|dedent|outdent|oneLine|stripIndents?")
_QUERY_TAGS = lazy.pattern(r"(?i).*(sql|query|raw)")
# What compilers put around `require`, to give CommonJS the shape of an ECMAScript module.
_INTEROP = frozenset(
    ("__importDefault", "__importStar", "__toESM", "_interopRequireDefault", "_interopRequireWildcard")
)


def call_expression(lowering: Lowering, node: Node) -> ir.Expr:
    written = child(node, "function") or child(node, "constructor") or node.children[0]
    listed, line = node.child_by_field_name("arguments"), lowering.line(node)
    if listed and listed.type == "template_string":
        return _tagged(lowering, lowering.expr(written), listed)
    given = children(listed)
    if written.type == "import" or (written.type == "identifier" and text(written) == "require"):
        return _required(lowering, given, line)
    if written.type == "identifier" and text(written) == "await" and len(given) == 1:
        return lowering.expr(given[0])  # The grammar takes `await (a).b()` for a call of `await`.
    if node.type == "new_expression" and is_global(lowering, written, "Promise") and given:
        return _promise(lowering, bare(given[0]), line)
    if written.type == "sequence_expression":  # `(0, a.b)()`
        written = children(written)[-1]

    if (bound := _bound_function(written)) and len(given) == 1:
        return _with_this(lowering, bound, given[0])

    callee = lowering.expr(written)
    callee = ir.Field(callee, ir.CONSTRUCTOR, line) if written.type == "super" else callee
    if len(given) == 2 and given[0].type == "function_expression" and given[1].type == "this":
        arguments: tuple[ir.Argument, ...] = (
            ir.Argument(_with_this(lowering, *given)),
        )  # `forEach(f, this)`
    else:
        arguments = tuple([_argument(lowering, one) for one in given])
    if isinstance(callee, ir.Field):
        lowered = _method_call(lowering, callee, arguments, lowering.end_line(node))
    elif last_name(callee) in _INTEROP and arguments and isinstance(arguments[0].value, ir.Import):
        return _interop(arguments[0].value, last_name(callee))
    elif (keeper := _keeper(lowering, written)) and arguments:
        kept = ir.Op("either", (read_name(lowering, keeper, line), arguments[0].value), line)
        return ir.Assign((write_name(lowering, keeper, line),), kept, line)
    else:
        lowered = ir.Call(callee, arguments, line, lowering.end_line(node))
    if isinstance(lowered, ir.Call) and user_of(node) in _NOT_AWAITING:
        lowered = replace(lowered, is_unawaited=True)
    if isinstance(lowered, ir.Call) and any(_is_function(one.value) for one in lowered.arguments):
        lowered = ir.Op("calls back", (lowered,), lowered.line)
    return sequenced([*pollution.check_call(lowering, node, callee, arguments), lowered], line)


def _is_function(value: ir.Expr) -> bool:
    return isinstance(value, ir.Closure) or (isinstance(value, ir.Op) and value.operator == "inner function")


def _bound_function(callee: Node) -> Node | None:
    """The function of `function () {}.bind`."""
    is_bind = callee.type == "member_expression" and text(child(callee, "property")) == "bind"
    return inner if is_bind and kind_of(inner := child(callee, "object")) == "function_expression" else None


def _with_this(lowering: Lowering, node: Node, receiver: Node) -> ir.Expr:
    this = lowering.expr(receiver)
    return function(lowering, node, this=this if isinstance(this, ir.Name) else None)


def _argument(lowering: Lowering, node: Node) -> ir.Argument:
    return ir.Argument(
        lowering.expr(node), None, Spread.ELEMENTS if node.type == "spread_element" else Spread.NONE
    )


def _required(lowering: Lowering, given: list[Node], line: int) -> ir.Expr:
    specifier = lowering.expr(given[0]) if given else NONE
    if isinstance(specifier, ir.Const) and isinstance(specifier.value, str):
        return import_of(lowering, specifier.value, None, line)
    return intrinsic(lowering, "import", [specifier], line)


def _interop(module: ir.Import, helper: str) -> ir.Expr:
    if "Default" not in helper:
        return module
    default = ir.Item(ir.Import(f".{module.name}", module.line), ir.Const(DEFAULT))
    return ir.Op("object", (ir.Container(Form.MAP, (default,), module.line),), module.line)


def _promise(lowering: Lowering, executor: Node, line: int) -> ir.Expr:
    """A promise is taken for its value, which is whatever `resolve` is given."""
    if executor.type not in FUNCTIONS:
        return ir.Unknown((lowering.expr(executor),))
    keeper = fresh_name(lowering, "<resolved>")
    declare_variable(lowering, keeper)
    start = ir.Assign((write_name(lowering, keeper, line),), ir.Op("loose", (NONE,), line), line)
    run = ir.Op(
        "calls back",
        (intrinsic(lowering, "later", [function(lowering, executor, resolves=keeper)], line),),
        line,
    )
    return sequenced([start, run, read_name(lowering, keeper, line)], line)


def _keeper(lowering: Lowering, callee: Node) -> str | None:
    variable = (
        lowering.blocks.find(text(callee)) if lowering.resolvers and kind_of(callee) == "identifier" else None
    )
    return lowering.resolvers.get(variable) if variable else None


def _method_call(
    lowering: Lowering, callee: ir.Field, arguments: tuple[ir.Argument, ...], end_line: int
) -> ir.Expr:
    name, line = callee.name, callee.line
    if name in ("call", "apply", "bind") and (indirect := _indirect(lowering, callee, arguments, end_line)):
        return indirect
    lowering.scope.methods.add(name)
    if name == "get" and arguments[1:] and _is_a_path(arguments[0].value):
        # Every map has a `get`, so in a large program that name would not show this to be a route.
        lowering.scope.members.add("all")
        lowering.scope.methods.add("all")
    if name in _MUTATORS:
        lowering.scope.note_change(callee.base)
    if name == "includes" and len(arguments) == 1 and not arguments[0].spread:
        return idioms.includes(lowering, callee.base, arguments[0].value, line)
    if name == "shift" and not arguments:
        return ir.Call(ir.Field(callee.base, "pop", line), (ir.Argument(ir.Const(0)),), line, end_line)
    if name == "push" and (len(arguments) > 1 or any(one.spread for one in arguments)):
        elements = tuple(ir.Item(one.value, spread=one.spread) for one in arguments)
        return call(
            ir.Field(callee.base, "<push all>", line), [ir.Container(Form.LIST, elements, line)], line
        )
    return ir.Call(callee, arguments, line, end_line)


def _is_a_path(value: ir.Expr) -> bool:
    return isinstance(value, ir.Const) and str(value.value).startswith(("/", "*"))


def _indirect(
    lowering: Lowering, callee: ir.Field, arguments: tuple[ir.Argument, ...], end_line: int
) -> ir.Expr | None:
    """`f.call(it, a)` is `f(a)`. Other methods of these names are given text or data first."""
    target, line = callee.base, callee.line
    if not arguments or arguments[0].spread:
        return None
    receiver, rest = arguments[0].value, arguments[1:]
    is_this = isinstance(receiver, ir.Name) and receiver.name.startswith("this")
    if callee.name == "apply":
        rest = tuple(ir.Argument(one.value, None, Spread.ELEMENTS) for one in rest[:1])
    is_borrowed = isinstance(target, ir.Field) and (
        last_name(target.base) == "prototype" or isinstance(target.base, ir.Container | ir.Op)
    )
    if isinstance(target, ir.Field) and is_borrowed and callee.name != "bind" and not is_this:
        return _method_call(lowering, ir.Field(receiver, target.name, line), rest, end_line)
    is_plain = isinstance(receiver, ir.Name | ir.Unknown) and not (callee.name == "bind" and rest)
    if not (is_this or is_plain or receiver == NONE):
        return None
    if callee.name == "bind":
        return intrinsic(lowering, "bind", [target, *(one.value for one in rest)], line) if rest else target
    if is_this and lowering.scope.name.endswith(".constructor") and last_name(target)[:1].isupper():
        target = ir.Field(ir.Op("super", (receiver,), line), ir.CONSTRUCTOR, line)
    return ir.Call(target, rest, line, end_line)


def template_parts(lowering: Lowering, node: Node) -> list[ir.Expr]:
    parts: list[ir.Expr] = []
    for piece in children(node):
        if piece.type == "template_substitution":
            parts += map(lowering.expr, children(piece))
        elif parts and isinstance(last := parts[-1], ir.Const) and isinstance(last.value, str):
            parts[-1] = ir.Const(last.value + literals.string(text(piece)))
        else:
            parts.append(ir.Const(literals.string(text(piece))))
    return parts


def _tagged(lowering: Lowering, tag: ir.Expr, template: Node) -> ir.Expr:
    parts, line = template_parts(lowering, template), lowering.line(template)
    values = tuple([part for part in parts if not isinstance(part, ir.Const)])
    is_builtin = isinstance(tag, ir.Field) and last_name(tag.base) == "String"
    if _JOINING_TAGS.fullmatch(last_name(tag)) and (is_builtin or last_name(tag) != "raw"):
        return ir.Concat(tuple(parts), line)
    if _QUERY_TAGS.fullmatch(last_name(tag)):
        return ir.Op("template", values, line) if values else ir.Unknown()
    texts = ir.Container(
        Form.LIST, tuple(ir.Item(part) for part in parts if isinstance(part, ir.Const)), line
    )
    return call(tag, (texts, *values), line)
