"""C's ways of testing text, as the tests that they mean."""

from probata.core import ir
from probata.languages.c.names import intrinsic
from probata.languages.characters import held_by
from probata.languages.trees import NONE, last_name

_ZEROS = (ir.Const(0), NONE)
_LENGTHS = ("strlen", "wcslen")
_DIFFERS = ("strcmp", "wcscmp", "strcasecmp", "wcscasecmp", "stricmp", "_stricmp", "_wcsicmp", "g_strcmp0")
_STARTS_OTHERWISE = ("strncmp", "wcsncmp", "strncasecmp", "strnicmp", "_strnicmp", "memcmp")
_FINDS = {
    **dict.fromkeys(("strchr", "strrchr", "strstr", "wcschr", "wcsrchr", "wcsstr", "index"), "contains"),
    **dict.fromkeys(("strpbrk", "wcspbrk"), "contains-any"),
}


def negated(value: ir.Expr, line: int) -> ir.Expr:
    return ir.Op("not", (value,), line)


def compared(sign: str, left: ir.Expr, right: ir.Expr, line: int) -> ir.Expr:
    if test := _of_a_character(sign, left, right, line):
        return test
    if sign not in ("==", "!="):
        return ir.Op(sign, (left, right), line)
    if isinstance(left, ir.Const) or last_name(left) in _LENGTHS:
        left, right = right, left
    if right in _ZEROS and not isinstance(left, ir.Const):
        return negated(left if sign == "==" else negated(left, line), line)
    is_the_length = isinstance(right, ir.Call) and last_name(right) in _LENGTHS and right.arguments
    others = (
        has_others(right.arguments[0].value, left, line)
        if isinstance(right, ir.Call) and is_the_length
        else None
    )
    equal = negated(others, line) if others else ir.Op("==", (left, right), line)
    return equal if sign == "==" else negated(equal, line)


def has_others(subject: ir.Expr, span: ir.Expr, line: int) -> ir.Expr | None:
    """That `strspn` or `strcspn` stops short of the end of the text."""
    match span:
        case ir.Call(ir.Name(name), (ir.Argument(measured), ir.Argument(listed))) if measured == subject:
            if name in ("strspn", "wcsspn"):
                # Where the test fails, that says nothing of the characters.
                are_all = ir.Op("and", (ir.Op("is among", (subject, listed), line), ir.Unknown()), line)
                return negated(are_all, line)
            if name in ("strcspn", "wcscspn"):
                return intrinsic("contains-any", (subject, listed), line)
    return None


def as_a_test(call: ir.Call) -> ir.Expr:
    """A call whose result says something of the text that it was given."""
    name, line = call.callee.name if isinstance(call.callee, ir.Name) else "", call.line
    match [argument.value for argument in call.arguments]:
        case [first, second] if name in _DIFFERS:
            pair = (second, first) if isinstance(first, ir.Const) else (first, second)
            return negated(intrinsic("equals", pair, line), line)
        case [ir.Const(str()) as listed, character] if _FINDS.get(name) == "contains":
            return ir.Op("is among", (character, listed), line)
        case [first, second] if name in _FINDS:
            return ir.Op("or", (call, intrinsic(_FINDS[name], (first, second), line)), line)
        case [first, second, count] if name in _STARTS_OTHERWISE:
            if start := _start(first, second, count) or _start(second, first, count):
                return negated(intrinsic("starts-with", start, line), line)
    return call


def _start(subject: ir.Expr, start: ir.Expr, count: ir.Expr) -> tuple[ir.Expr, ir.Expr] | None:
    match start, count:
        case ir.Const(str(written)), ir.Const(int(length)):
            return subject, ir.Const(written[:length])
        case _, ir.Call(ir.Name("strlen" | "wcslen"), (ir.Argument(measured),)):
            return (subject, start) if measured == start else None
        case _, ir.Name() | ir.Field() | ir.Op("minus"):
            return None if isinstance(subject, ir.Const) else (subject, start)
    return None


def _of_a_character(sign: str, left: ir.Expr, right: ir.Expr, line: int) -> ir.Expr | None:
    """The first character of a text is left to the engine, which knows that as how the text starts."""
    for variable, other, is_left in ((left, right, True), (right, left, False)):
        is_a_character = (
            isinstance(other, ir.Const) and isinstance(other.value, str) and len(other.value) == 1
        )
        if isinstance(other, ir.Const) and is_a_character and not isinstance(variable, ir.Const | ir.Index):
            held = held_by(sign, str(other.value), is_left=is_left)
            return ir.Op("is among", (variable, ir.Const(held)), line)
    return None
