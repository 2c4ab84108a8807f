"""Respells the tests that JavaScript has several ways to write, as the one that the catalog models."""

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.javascript import pollution
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.names import intrinsic, read_name, select_member
from probata.languages.javascript.nodes import call, child
from probata.languages.trees import children, last_name, text

_FOUND = {("==", -1): False, ("<", 0): False, (">=", 0): True, (">", -1): True, ("<=", -1): False}
_SLICES = ("slice", "substr", "substring")
_PROTOTYPE = ir.Const("__proto__")
_ASSERTIONS = frozenset(("assert", "assert.ok", "invariant"))
_START = ir.Const(0)
_LENGTH = lazy.pattern(r"([\w$]+)\.length")


def negated(test: ir.Expr, line: int) -> ir.Expr:
    return ir.Op("not", (test,), line)


def equal(lowering: Lowering, subject: ir.Expr, other: ir.Expr, line: int) -> ir.Expr:
    match subject:
        case ir.Call(callee=ir.Name(name="<type name>"), arguments=(operand,)):
            return intrinsic(lowering, "typeof", (operand.value, other), line)
    if other == _PROTOTYPE or (
        isinstance(other, ir.Name) and lowering.top_level_values.get(other.name) == [_PROTOTYPE]
    ):
        is_half = [ir.Const(True)] if lowering.known.overlooks_constructors else []
        return intrinsic(lowering, "comparison", (subject, *is_half), line)
    if isinstance(other, ir.Field) and other.name == "prototype":
        reached_by = pollution.key_to(lowering, subject, line) if last_name(other.base) == "Object" else None
        if reached_by:
            return intrinsic(lowering, "comparison", (reached_by,), line)
    return (
        position(lowering, "==", subject, other)
        or _start(lowering, subject, other, line)
        or _start(lowering, other, subject, line)
        or ir.Op("==", (subject, other), line)
    )


def _method(lowering: Lowering, base: ir.Expr, name: str, argument: ir.Expr, line: int) -> ir.Expr:
    lowering.scope.methods.add(name)
    return call(select_member(lowering, base, name, line), [argument], line)


def includes(lowering: Lowering, whole: ir.Expr, sought: ir.Expr, line: int) -> ir.Expr:
    """To look for `..` among a path's parts is to look for it in the path."""
    match whole, sought:
        case ir.Call(callee=ir.Field(path, "split")), ir.Const(".."):
            whole = path
    return _method(lowering, whole, "includes", sought, line)


def assertion(lowering: Lowering, node: Node) -> ir.Statement | None:
    """`assert(a)` is `if (!a) throw`."""
    is_one = node.type == "call_expression" and text(child(node, "function")) in _ASSERTIONS
    if not is_one or not (given := children(node.child_by_field_name("arguments"))):
        return None
    return ir.If((ir.Arm(lowering.expr(given[0]), (), lowering.line(node)),), (ir.Throw(ir.Unknown()),))


def position(lowering: Lowering, sign: str, subject: ir.Expr, other: ir.Expr) -> ir.Expr | None:
    """`a.indexOf(b) >= 0` is `a.includes(b)`, and `a.search(b) >= 0` is `b.test(a)`."""
    match subject, other:
        case ir.Call(callee=ir.Field(base, name, line), arguments=(sought, *more)), ir.Const(int(at)):
            rest = [one.value for one in more]
            if (sign, at) == ("==", 0) and (name, rest) in (("indexOf", []), ("lastIndexOf", [_START])):
                return _method(lowering, base, "startsWith", sought.value, line)
            if (sign, at) in _FOUND and name in ("indexOf", "search") and not rest:
                if name == "search":
                    test = _method(lowering, sought.value, "test", base, line)
                else:
                    test = includes(lowering, base, sought.value, line)
                return test if _FOUND[sign, at] else negated(test, line)
    return None


def _start(lowering: Lowering, piece: ir.Expr, other: ir.Expr, line: int) -> ir.Expr | None:
    """`a[0] === '-'` and `a.slice(0, b.length) === b` are `a.startsWith(b)`."""
    size = len(other.value) if isinstance(other, ir.Const) and isinstance(other.value, str) else None
    match piece:
        case (
            ir.Index(base=base, key=ir.Const(0))
            | ir.Call(callee=ir.Field(base, "charAt"), arguments=(ir.Argument(ir.Const(0)),))
        ) if size == 1 and isinstance(other, ir.Const) and not str(other.value).isalnum():
            return _method(lowering, base, "startsWith", other, line)
        case ir.Call(callee=ir.Field(base, name), arguments=(ir.Argument(ir.Const(0)), end)):
            is_as_long = end.value == ir.Const(size) or (
                isinstance(end.value, ir.Op) and end.value.operands[0] == other
            )
            if name in _SLICES and is_as_long:
                return _method(lowering, base, "startsWith", other, line)
    return None


def none_filtered(lowering: Lowering, one: Node | None, other: Node | None) -> ir.Expr | None:
    """`a.filter(f).length === a.length` is `a.every(f)`, also with the first kept in a variable."""
    for kept, whole in ((one, other), (other, one)):
        listed = _LENGTH.fullmatch(text(whole))
        if kept is None or listed is None or text(child(kept, "property")) != "length":
            continue
        made = child(kept, "object")
        if made and made.type == "identifier":
            made = _declared_value(made)
        if made and text(child(made, "function")) == f"{listed[1]}.filter":
            tests = children(made.child_by_field_name("arguments"))
            line = lowering.line(kept)
            if len(tests) == 1:
                return _method(
                    lowering, read_name(lowering, listed[1], line), "every", lowering.expr(tests[0]), line
                )
    return None


def _declared_value(name: Node) -> Node | None:
    """What the statement before the one that uses a variable declares it to be."""
    statement: Node | None = name
    while statement and not statement.type.endswith("_statement"):
        statement = statement.parent
    before = statement.prev_named_sibling if statement else None
    while before and before.is_extra:
        before = before.prev_named_sibling
    own = (one for one in children(before) if text(child(one, "name")) == text(name))
    return next((child(one, "value") for one in own if one.type == "variable_declarator"), None)
