"""Says PHP's own functions in the terms that the engine knows: its operators, and its order of operands."""

from collections.abc import Callable
from functools import partial

from probata.core import ir
from probata.core.ir import Form, Spread
from probata.languages.php.literals import bare_pattern, formatted, joined, text_of
from probata.languages.php.lowering import Lowering
from probata.languages.php.names import SUPERGLOBALS, builtin_call, read_variable
from probata.languages.php.operators import called, negated
from probata.languages.php.requests import item
from probata.languages.trees import NONE

Rewrite = Callable[[Lowering, list[ir.Expr], int], ir.Expr | None]
"""From a call's positional arguments and its line. None leaves the call as it is."""

CONTENT_TYPE = "content_type"
_MOST_REPLACEMENTS = 40


def literal(lowering: Lowering, expr: ir.Expr) -> str | None:
    """A text that is written here, or that this variable or class constant was given."""
    if isinstance(expr, ir.Name):
        return lowering.locals.literals.get(expr.name)
    if isinstance(expr, ir.Field) and lowering.enclosing and expr.base == lowering.enclosing.itself:
        return lowering.enclosing.literals.get(expr.name)
    return text_of(expr)


def values(lowering: Lowering, array: ir.Expr, line: int) -> ir.Expr:
    """To the engine, the elements of a mapping are its keys."""
    is_list = isinstance(array, ir.Container) and array.form is Form.LIST
    return array if is_list else builtin_call(lowering, "array_values", array, line=line)


def sprintf(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr:
    template, *rest = given
    # A translation keeps the layout of the text that it is given.
    inner = template.arguments[0].value if isinstance(template, ir.Call) and template.arguments else NONE
    if (written := literal(lowering, template)) is not None or "%" in (written := text_of(inner) or ""):
        return formatted(written, rest, line)
    return ir.Op("%", (template, ir.Container(Form.TUPLE, tuple(map(ir.Item, rest)), line)), line)


def _has_key(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr:
    return ir.Op("in", (given[0], builtin_call(lowering, "array_keys", given[1], line=line)), line)


def _isset(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr:
    tests = [
        _has_key(lowering, [one.key, one.base], line)
        if isinstance(one, ir.Index) and not isinstance(one.key, ir.Const)
        else negated(ir.Op("==", (one, NONE), line), line)
        for one in given
    ]
    return tests[0] if len(tests) == 1 else ir.Op("and", tuple(tests), line)


def _implode(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr:
    separator, array = given[:2] if len(given) > 1 else (ir.Const(""), given[0])
    if text_of(array) is not None:
        separator, array = array, separator
    return builtin_call(lowering, "implode", separator, values(lowering, array, line), line=line)


def _listed(expr: ir.Expr) -> list[ir.Expr] | None:
    is_plain = isinstance(expr, ir.Container) and not any(one.spread for one in expr.items)
    if not isinstance(expr, ir.Container) or not is_plain or len(expr.items) > _MOST_REPLACEMENTS:
        return None
    return [one.value for one in expr.items]


def _written_out(lowering: Lowering, expr: ir.Expr) -> ir.Expr:
    """The array of texts that a variable holds, or its keys."""
    if isinstance(expr, ir.Name):
        return lowering.locals.tables.get(expr.name, expr)
    if isinstance(expr, ir.Call) and expr.arguments and called(expr) in ("array_keys", "array_values"):
        table = _written_out(lowering, expr.arguments[0].value)
        if isinstance(table, ir.Container) and _listed(table):
            keys = tuple(ir.Item(one.key or NONE) for one in table.items)
            return ir.Container(Form.LIST, keys, expr.line) if called(expr) == "array_keys" else table
    return expr


def _pairs(lowering: Lowering, old: ir.Expr, new: ir.Expr) -> list[tuple[ir.Expr, ir.Expr]]:
    """Each of several texts to find is replaced in turn."""
    old, new = _written_out(lowering, old), _written_out(lowering, new)
    olds, news = _listed(old), _listed(new)
    if olds is None:
        return [(old, new)]
    return list(zip(olds, [*news, *[ir.Const("")] * len(olds)] if news else [new] * len(olds), strict=False))


def _str_replace(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr:
    subject = given[2]
    for old, new in _pairs(lowering, given[0], given[1]):
        subject = builtin_call(lowering, "str_replace", subject, old, new, line=line)
    return subject


def _strtr(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr | None:
    if not _listed(table := _written_out(lowering, given[1])):
        return None
    return _str_replace(
        lowering, [builtin_call(lowering, "array_keys", table, line=line), table, given[0]], line
    )


def _pattern(lowering: Lowering, expr: ir.Expr) -> ir.Expr:
    bare = bare_pattern(literal(lowering, expr) or "")
    return ir.Unknown((expr,)) if bare is None else ir.Const(bare)


def _preg_replace(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr:
    subject = given[2]
    for old, new in _pairs(lowering, given[0], given[1]):
        subject = builtin_call(
            lowering, "preg_replace", _pattern(lowering, old), new, subject, *given[3:4], line=line
        )
    return subject


def _preg_callback(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr:
    return builtin_call(
        lowering, "preg_replace_callback", _pattern(lowering, given[0]), *given[1:4], line=line
    )


def preg_match(name: str, lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr:
    call = builtin_call(lowering, name, _pattern(lowering, given[0]), given[1], line=line)
    if len(given) != 3:  # Flags may order the result by match.
        return call
    return ir.Call(call.callee, (*call.arguments, ir.Argument(ir.Const(True), "<by group>")), line, line)


def _filter_input(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr | None:
    array = given[0].name.lstrip("\\").removeprefix("INPUT") if isinstance(given[0], ir.Name) else ""
    if array not in SUPERGLOBALS:
        return None
    return builtin_call(
        lowering,
        "filter_var",
        item(lowering, read_variable(lowering, array, line), given[1], line),
        *given[2:],
        line=line,
    )


def _compact(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr:
    listed = [text_of(inner) for one in given for inner in _listed(one) or [one]]
    items = (ir.Item(read_variable(lowering, name, line), ir.Const(name)) for name in listed if name)
    return ir.Container(Form.MAP, tuple(items), line)


def _array_merge(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr | None:
    if any(isinstance(one, ir.Container) and one.form is Form.MAP for one in given):
        return ir.Container(Form.MAP, tuple(ir.Item(one, spread=Spread.ENTRIES) for one in given), line)
    merged = given[0]
    for more in given[1:_MOST_REPLACEMENTS]:
        merged = ir.Choice(ir.Unknown(), merged, more, line)
    return merged if len(given) <= _MOST_REPLACEMENTS else None


def _array_map(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr:
    return builtin_call(
        lowering, "array_map", given[0], *(values(lowering, one, line) for one in given[1:]), line=line
    )


def _curl_options(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr | None:
    if not isinstance(table := given[1], ir.Container):
        return None
    options = [(one.key, one.value) for one in table.items if isinstance(one.key, ir.Name)]
    return ir.Unknown(
        tuple(
            builtin_call(lowering, "curl_setopt", given[0], key, value, line=key.line)
            for key, value in options
        )
    )


def _cookie(name: str, lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr | None:
    """An array of options says by name what the later arguments would."""
    if not isinstance(options := given[-1], ir.Container):
        return None
    call = builtin_call(lowering, name, *given[:-1], line=line)
    named = (ir.Argument(one.value, key.lower()) for one in options.items if (key := text_of(one.key)))
    return ir.Call(call.callee, (*call.arguments, *named), line, line)


def _header(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr | None:
    """A content type is set apart from its header's name, so that a caller may be the one to give it."""
    first, *rest = given[0].parts if isinstance(given[0], ir.Concat) else (given[0],)
    name, _, kind = (text_of(first) or "").partition(":")
    if name.lower() != "content-type" or not (kind.strip() or rest):
        return None
    stated = joined((ir.Const(kind.lstrip()), *rest), line) if kind.strip() else rest[0]
    call = builtin_call(lowering, "header", *given, line=line)
    return ir.Call(call.callee, (*call.arguments, ir.Argument(stated, CONTENT_TYPE)), line, line)


def _stream_context(lowering: Lowering, given: list[ir.Expr], line: int) -> ir.Expr:
    """A model can name the items of an argument, but not those of an item."""
    return builtin_call(
        lowering, "stream_context_create", ir.Index(given[0], ir.Const("ssl"), line), line=line
    )


REWRITES: dict[str, tuple[int, Rewrite]] = {
    "isset": (1, _isset),
    "empty": (1, lambda _, given, line: negated(given[0], line)),
    "is_null": (1, lambda _, given, line: ir.Op("==", (given[0], NONE), line)),
    "in_array": (
        2,
        lambda lowering, given, line: ir.Op("in", (given[0], values(lowering, given[1], line)), line),
    ),
    "array_key_exists": (2, _has_key),
    "str_contains": (2, lambda _, given, line: ir.Op("in", (given[1], given[0]), line)),
    "hash_equals": (2, lambda _, given, line: ir.Op("==", (given[1], given[0]), line)),
    "sprintf": (1, sprintf),
    "implode": (1, _implode),
    "join": (1, _implode),
    "explode": (
        2,
        lambda lowering, given, line: builtin_call(
            lowering, "explode", given[1], given[0], *given[2:], line=line
        ),
    ),
    "str_replace": (3, _str_replace),
    "str_ireplace": (3, _str_replace),
    "strtr": (2, _strtr),
    "preg_replace": (3, _preg_replace),
    "preg_replace_callback": (3, _preg_callback),
    "preg_match": (2, partial(preg_match, "preg_match")),
    "preg_match_all": (2, partial(preg_match, "preg_match_all")),
    "filter_input": (2, _filter_input),
    "compact": (1, _compact),
    "array_merge": (1, _array_merge),
    "array_replace": (1, _array_merge),
    "array_map": (2, _array_map),
    "header": (1, _header),
    "setcookie": (3, partial(_cookie, "setcookie")),
    "setrawcookie": (3, partial(_cookie, "setrawcookie")),
    "session_set_cookie_params": (1, partial(_cookie, "session_set_cookie_params")),
    "curl_setopt_array": (2, _curl_options),
    "stream_context_create": (1, _stream_context),
}
"""By the function's name, with the fewest arguments that it needs."""
