"""Lowers operators, variables, constants and indexing."""

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import Form
from probata.languages.numbers import arithmetic
from probata.languages.ruby import names
from probata.languages.ruby.literals import REGEX, text_of
from probata.languages.ruby.lowering import ExpressionTable, Lowering, Use, drop
from probata.languages.trees import NONE, children, last_name, text

ANSWERS = frozenset(
    ("render", "redirect_to", "redirect_back", "redirect_back_or_to", "head", "send_data", "send_file")
)
"""The methods by which a controller answers. Each gives a true value."""
_CONNECTIVES = {"&&": "and", "and": "and", "||": "or", "or": "or"}
_SAME = ("==", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "|")


def negated(test: ir.Expr, line: int) -> ir.Expr:
    is_a_negation = isinstance(test, ir.Op) and test.operator == "not"
    return test.operands[0] if isinstance(test, ir.Op) and is_a_negation else ir.Op("not", (test,), line)


def binary(lowering: Lowering, sign: str, left: ir.Expr, right: ir.Expr, line: int) -> ir.Expr:
    if sign in _CONNECTIVES or sign == "+":
        sign = _CONNECTIVES.get(sign, sign)
        is_a_run = isinstance(left, ir.Op) and left.operator == sign
        return ir.Op(
            sign, (*left.operands, right) if isinstance(left, ir.Op) and is_a_run else (left, right), line
        )
    if sign in _SAME:
        return ir.Op(sign, (left, right), line)
    if sign in ("!=", "!~"):
        return ir.Op("not", (binary(lowering, f"={sign[1]}", left, right, line),), line)
    if sign == "=~":
        return match(lowering, names.call(names.method(lowering, left, "match", line), right, line=line))
    if sign == "===":
        return matches(lowering, left, right, line)
    if sign == "<<":
        return appended(lowering, left, right, line)
    return _shared(lowering, left, right, line) if sign == "&" else arithmetic(sign, (left, right), line)


def match(lowering: Lowering, search: ir.Call) -> ir.Expr:
    """`$1` is a group of the last one."""
    if not lowering.reads_matches:
        return search
    return ir.Assign((names.bind_local(lowering, names.LAST_MATCH, search.line),), search, search.line)


def matches(lowering: Lowering, pattern: ir.Expr, subject: ir.Expr, line: int) -> ir.Expr:
    """`pattern === subject`, as `when` tests it."""
    if REGEX in (text_of(pattern) or ""):
        return binary(lowering, "=~", pattern, subject, line)
    if isinstance(pattern, ir.Const):
        return ir.Op("==", (subject, pattern), line)
    return names.call(names.kernel("<case>", line), pattern, subject, line=line)


def appended(lowering: Lowering, holder: ir.Expr, more: ir.Expr, line: int) -> ir.Expr:
    """To a string or to an array, which only the engine can tell apart."""
    place = holder.targets[0] if isinstance(holder, ir.Assign) else holder
    if isinstance(place, ir.Name) and names.is_local(lowering, written := place.name.partition("'")[0]):
        place = names.bind_local(lowering, written, line)
    elif not isinstance(place, ir.Field | ir.Index):
        lowering.scope.note_change(holder)
        return names.call(names.method(lowering, holder, "push", line), more, line=line)
    return ir.Assign((place,), names.call(names.kernel("<append>", line), holder, more, line=line), line)


def _shared(lowering: Lowering, left: ir.Expr, right: ir.Expr, line: int) -> ir.Expr:
    """Of two arrays, what is in both."""
    if any(isinstance(one, ir.Const) for one in (left, right)):
        return arithmetic("&", (left, right), line)
    if isinstance(left, ir.Container) or last_name(left)[-1:].isupper():
        left, right = right, left
    each = lowering.temporary(line)
    clauses = (ir.Clause(each, left), ir.Clause(None, ir.Op("in", (each, right), line)))
    return ir.Comprehension(Form.LIST, ir.Item(each), clauses, line)


def run_binary(lowering: Lowering, node: Node, use: Use) -> None:
    chain = [node]
    while (
        (first := chain[-1].child_by_field_name("left"))
        and first.type == "binary"
        and _continues(node, first)
    ):
        chain.append(first)
    value = lowering.expr(first)
    for link in reversed(chain):
        sign, line = text(link.child_by_field_name("operator")), lowering.line(link)
        with lowering.collecting() as before:
            right = lowering.part(link, "right")
        is_alone = use is drop and link is node and isinstance(right, ir.Call | ir.Assign)
        if sign in _CONNECTIVES and (before or is_alone):
            is_needed = use is not drop or link is not node
            value = _branched(lowering, _CONNECTIVES[sign], value, (before, right), line, is_needed=is_needed)
        else:
            lowering.emit(*before)
            value = binary(lowering, sign, value, right, line)
    use(lowering, value, node)


def _continues(node: Node, first: Node) -> bool:
    """These become one operation however long they run."""
    signs = {text(one.child_by_field_name("operator")) for one in (node, first)}
    return len(signs) == 1 and signs <= {"+", *_CONNECTIVES}


def _branched(
    lowering: Lowering,
    sign: str,
    left: ir.Expr,
    right: tuple[list[ir.Statement], ir.Expr],
    line: int,
    *,
    is_needed: bool,
) -> ir.Expr:
    """`a or return`: the right side holds statements, which run only if the left does not decide."""
    before, value = right
    if sign == "and" and isinstance(left, ir.Call) and last_name(left) in ANSWERS:
        lowering.emit(left, *before)
        return value
    result = lowering.temporary(line) if is_needed else None
    test = ir.Assign((result,), left, line) if result else left
    if isinstance(left, ir.Assign) and isinstance(left.targets[0], ir.Name | ir.Field) and not result:
        lowering.emit(left)
        test = left.targets[0]
    has_left = bool(before) and isinstance(before[-1], ir.Return | ir.Throw | ir.Break | ir.Continue)
    last = () if has_left else (ir.Assign((result,), value, line) if result else value,)
    lowering.emit(ir.If((ir.Arm(test if sign == "and" else negated(test, line), (*before, *last), line),)))
    return result or NONE


def _unary(lowering: Lowering, node: Node) -> ir.Expr:
    sign, line = text(node.child_by_field_name("operator")), lowering.line(node)
    if sign == "defined?":
        return ir.Unknown()
    operand = lowering.part(node, "operand")
    if sign in ("!", "not"):
        return ir.Op("not", (operand,), line)
    if sign == "-" and isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
        return ir.Const(-operand.value)
    return operand if sign == "+" or text_of(operand) else ir.Op("minus", (ir.Const(0), operand), line)


def _index(lowering: Lowering, node: Node) -> ir.Expr:
    base, line, keys = lowering.part(node, "object"), lowering.line(node), children(node)[1:]
    if len(keys) == 1 and keys[0].type == "range":
        ends = (lowering.part(keys[0], "begin"), lowering.part(keys[0], "end"))
        return ir.Op("slice", (base, ends[0], NONE if ends[1] == ir.Const(-1) else ends[1], NONE), line)
    if len(keys) == 1 and keys[0].type not in ("regex", "splat_argument", "pair"):
        return ir.Index(base, lowering.expr(keys[0]), line)
    return names.call(names.method(lowering, base, "slice", line), *map(lowering.expr, keys), line=line)


def _marked(lowering: Lowering, node: Node) -> ir.Expr:
    name, line = text(node), lowering.line(node)
    if name[0] == "$" and (name[1:].isdecimal() or name in ("$~", "$&")) and name != "$0":
        if not names.is_local(lowering, names.LAST_MATCH):
            return ir.Unknown()
        found = names.read_local(lowering, names.LAST_MATCH, line)
        return ir.Index(found, ir.Const(int(name[1:4])), line) if name[1:].isdecimal() else found
    return ir.Import("STDIN", line) if name == "$stdin" else names.marked_variable(lowering, name, line)


def _constant(lowering: Lowering, node: Node) -> ir.Expr:
    line = lowering.line(node)
    if written := names.spelling(node):
        return names.constant(lowering, written, line)
    scope, name = node.child_by_field_name("scope"), text(node.child_by_field_name("name"))
    if text(scope) in ("self", "self.class"):
        return names.constant(lowering, name, line)
    return names.member(lowering, lowering.expr(scope), name, line)


EXPRESSIONS: ExpressionTable = {
    **dict.fromkeys(("instance_variable", "class_variable", "global_variable"), _marked),
    **dict.fromkeys(("constant", "scope_resolution"), _constant),
    "unary": _unary,
    "element_reference": _index,
    "self": lambda lowering, node: names.itself(lowering, lowering.line(node)) or ir.Unknown(),
}
