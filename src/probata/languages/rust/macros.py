"""Lowers the uses of macros, whose arguments the grammar leaves as bare tokens.

The standard library's are read as what they expand to. Any other is a call, of all that can be read as an
expression among its tokens.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form, OnFailure
from probata.languages.numbers import allocation
from probata.languages.rust.calls import demanded, failure
from probata.languages.rust.formatting import formatted
from probata.languages.rust.lowering import ExpressionTable, Lowering, leave
from probata.languages.rust.names import identifier, macro_value, method_call, read_name, segments
from probata.languages.rust.parsing import STRINGS, parse, string
from probata.languages.rust.patterns import negated
from probata.languages.trees import NONE, children, text

_SEPARATORS = frozenset((",", ";", "=>", ":"))
_FORMATTING = frozenset(
    ("print", "println", "eprint", "eprintln", "anyhow", "eyre", "trace", "debug", "info", "warn", "error")
)
"""Libraries' macros that are given one formatted text."""


@contextmanager
def parsed_from(lowering: Lowering, start: Node) -> Iterator[None]:
    """While a text that was parsed apart is lowered. It starts on the row of this node."""
    outer = lowering.first_row
    lowering.first_row += start.start_point[0]
    yield
    lowering.first_row = outer


def statements_in(code: str) -> list[Node] | None:
    root = parse(f"fn f() {{ {code}\n}}")
    return None if root.has_error else children(root.children[0].child_by_field_name("body"))


def _expressions_in(code: str) -> list[Node] | None:
    """Those of a list with commas."""
    found = statements_in(f"f({code}\n)")
    call = found[0] if found and len(found) == 1 and found[0].type == "call_expression" else None
    return children(call.child_by_field_name("arguments")) if call else None


def _inside(tree: Node) -> list[Node]:
    return [one for one in tree.children[1:-1] if not one.is_extra]


def _code_of(tree: Node, tokens: list[Node]) -> str:
    start, end = tokens[0].start_byte - tree.start_byte, tokens[-1].end_byte - tree.start_byte
    return (tree.text or b"")[start:end].decode(errors="replace")


def _pieces(tree: Node, separators: frozenset[str]) -> list[list[Node]]:
    runs = groupby(_inside(tree), lambda token: token.type in separators)
    return [list(run) for is_a_separator, run in runs if not is_a_separator]


def _arguments(lowering: Lowering, tree: Node) -> list[ir.Argument]:
    if (whole := _expressions_in(text(tree)[1:-1])) is not None:
        with parsed_from(lowering, tree):
            return [_argument(lowering, one) for one in whole]
    return [one for piece in _pieces(tree, _SEPARATORS) for one in _of_piece(lowering, tree, piece)]


def _argument(lowering: Lowering, node: Node) -> ir.Argument:
    name = node.child_by_field_name("left") if node.type == "assignment_expression" else None
    if name and name.type == "identifier":
        return ir.Argument(lowering.perhaps(node.child_by_field_name("right")), identifier(name))
    return ir.Argument(lowering.perhaps(node))


def _of_piece(lowering: Lowering, tree: Node, tokens: list[Node]) -> list[ir.Argument]:
    if lowering.is_beyond_depth(tokens[0]):
        return []
    lowering.depth += 1
    if parsed := _expressions_in(_code_of(tree, tokens)):
        with parsed_from(lowering, tokens[0]):
            found = [_argument(lowering, one) for one in parsed]
    else:
        found = [one for token in tokens for one in _of_token(lowering, tree, token, is_alone=not tokens[1:])]
    lowering.depth -= 1
    return found


def _of_token(lowering: Lowering, tree: Node, token: Node, *, is_alone: bool) -> list[ir.Argument]:
    if token.type == "token_tree":
        is_a_block = text(token).startswith("{") and not is_alone
        return _of_piece(lowering, tree, [token]) if is_a_block else _arguments(lowering, token)
    is_a_variable = token.type == "identifier" and lowering.blocks.find(text(token))
    return [ir.Argument(read_name(lowering, text(token), lowering.line(token)))] if is_a_variable else []


def _invocation(lowering: Lowering, node: Node) -> ir.Expr:
    path, tree, line = segments(node.child_by_field_name("macro")), node.children[-1], lowering.line(node)
    is_own = f"{path[-1]}!" in lowering.keys
    if not is_own and (expand := _EXPANSIONS.get(path[-1])):
        return expand(lowering, tree)
    arguments = _arguments(lowering, tree)
    if not is_own and path[-1] in _FORMATTING:
        start = next((at for at, one in enumerate(arguments) if _is_a_template(one)), 0)
        arguments = [ir.Argument(formatted(lowering, arguments[start:], line)), *arguments[:start]]
    return ir.Call(macro_value(lowering, path, line), tuple(arguments), line, lowering.end_line(node))


def _is_a_template(argument: ir.Argument) -> bool:
    return (
        isinstance(argument.value, ir.Const)
        and isinstance(argument.value.value, str)
        and not argument.keyword
    )


def _values(lowering: Lowering, tree: Node) -> list[ir.Expr]:
    return [one.value for one in _arguments(lowering, tree)]


def _format(lowering: Lowering, tree: Node) -> ir.Expr:
    return formatted(lowering, _arguments(lowering, tree), lowering.line(tree))


def _concat(lowering: Lowering, tree: Node) -> ir.Expr:
    parts = _values(lowering, tree)
    texts = [str(one.value) for one in parts if isinstance(one, ir.Const)]
    return (
        ir.Const("".join(texts)) if len(texts) == len(parts) else ir.Concat(tuple(parts), lowering.line(tree))
    )


def _write(lowering: Lowering, tree: Node) -> ir.Expr:
    arguments, line = _arguments(lowering, tree), lowering.line(tree)
    written = formatted(lowering, arguments[1:], line)
    return method_call(lowering, arguments[0].value, "write_str", [written], line) if arguments else written


def _vec(lowering: Lowering, tree: Node) -> ir.Expr:
    values, line = _values(lowering, tree), lowering.line(tree)
    if any(token.type == ";" for token in tree.children):
        return allocation(values[1:], ir.Unknown(tuple(values[:1])), line)
    return ir.Container(Form.LIST, tuple(map(ir.Item, values)), line)


def _matches(lowering: Lowering, tree: Node) -> ir.Expr:
    tokens = _inside(tree)
    tokens = tokens[:-1] if tokens and tokens[-1].type == "," else tokens
    # A comma may also stand among the subject's type arguments.
    for comma in (at for at, token in enumerate(tokens[:-1]) if at and token.type == ","):
        subject, pattern = _code_of(tree, tokens[:comma]), _code_of(tree, tokens[comma + 1 :])
        if parsed := statements_in(f"if let {pattern} = ({subject}) {{}}") or statements_in(
            f"match ({subject}) {{ {pattern} => true, _ => false }}"
        ):
            with parsed_from(lowering, tokens[0]):
                return _test_of(lowering, children(parsed[0])[0])
    return ir.Unknown()


def _test_of(lowering: Lowering, branch: Node) -> ir.Expr:
    """The condition of the first arm that it lowers to."""
    with lowering.apart() as statements:
        lowering.run(branch, lambda _, __, ___: None)
    if not statements or not isinstance(statements[-1], ir.If):
        return ir.Unknown()
    lowering.out += statements[:-1]
    return statements[-1].arms[0].test


def _document(lowering: Lowering, tree: Node) -> ir.Expr:
    """As `json!({"key": value})` and `context! { key: value, other }` write one."""
    tokens, line = _inside(tree), lowering.line(tree)
    if lowering.is_beyond_depth(tree):
        return ir.Unknown()
    if text(tree).startswith("(") and [one.type for one in tokens] == ["token_tree"]:
        tree = tokens[0]
    entries = _pieces(tree, frozenset(","))
    lowering.depth += 1
    if text(tree).startswith("{") or any(entry[1:] and entry[1].type in (":", "=>") for entry in entries):
        found = ir.Container(Form.MAP, tuple([_entry(lowering, tree, one) for one in entries]), line)
    else:
        found = ir.Container(
            Form.LIST, tuple([ir.Item(_element(lowering, tree, one)) for one in entries]), line
        )
    lowering.depth -= 1
    return (
        found.items[0].value if text(tree).startswith("(") and found.form is Form.LIST and entries else found
    )


def _entry(lowering: Lowering, tree: Node, tokens: list[Node]) -> ir.Item:
    key = string(text(tokens[0])) if tokens[0].type in STRINGS else text(tokens[0])
    is_keyed = tokens[2:] and tokens[1].type in (":", "=>")
    return ir.Item(_element(lowering, tree, tokens[2:] if is_keyed else tokens), ir.Const(key))


def _element(lowering: Lowering, tree: Node, tokens: list[Node]) -> ir.Expr:
    if [one.type for one in tokens] == ["token_tree"] and not text(tokens[0]).startswith("("):
        return _document(lowering, tokens[0])
    values = [one.value for one in _of_piece(lowering, tree, tokens)]
    return values[0] if len(values) == 1 else ir.Unknown(tuple(values))


def _panic(lowering: Lowering, tree: Node) -> ir.Expr:
    lowering.emit(ir.Throw(ir.Unknown(tuple(_values(lowering, tree)))))
    return NONE


def _bail(lowering: Lowering, tree: Node) -> ir.Expr:
    leave(lowering, failure(ir.Unknown(tuple(_values(lowering, tree))), lowering.line(tree)), tree)
    return NONE


def _assert(lowering: Lowering, tree: Node) -> ir.Expr:
    line = lowering.line(tree)
    for test in _values(lowering, tree)[:1]:
        lowering.emit(ir.If((ir.Arm(negated(test, line), (ir.Throw(NONE),), line),)))
    return NONE


def _ensure(lowering: Lowering, tree: Node) -> ir.Expr:
    (test, *reasons), line = _values(lowering, tree) or [NONE], lowering.line(tree)
    with lowering.apart() as body:
        leave(lowering, failure(ir.Unknown(tuple(reasons)), line), tree)
    lowering.emit(ir.If((ir.Arm(negated(test, line), tuple(body), line),)))
    return NONE


def _try(lowering: Lowering, tree: Node) -> ir.Expr:
    return demanded(lowering, _first(lowering, tree), OnFailure.RETURNS, lowering.line(tree))


def _first(lowering: Lowering, tree: Node) -> ir.Expr:
    return next(iter(_values(lowering, tree)), NONE)


_EXPANSIONS: dict[str, Callable[[Lowering, Node], ir.Expr]] = {
    **dict.fromkeys(("format", "format_args", "formatdoc", "formatcp", "format_compact"), _format),
    **dict.fromkeys(("concat", "concatcp"), _concat),
    **dict.fromkeys(("write", "writeln", "writedoc"), _write),
    **dict.fromkeys(("vec", "smallvec"), _vec),
    "matches": _matches,
    **dict.fromkeys(("json", "doc", "context"), _document),
    **dict.fromkeys(("panic", "unreachable", "unimplemented", "todo"), _panic),
    "bail": _bail,
    "assert": _assert,
    "ensure": _ensure,
    **dict.fromkeys(("try", "try_outcome"), _try),
    **dict.fromkeys(("dbg", "indoc", "pin"), _first),
}
EXPRESSIONS: ExpressionTable = {"macro_invocation": _invocation}
