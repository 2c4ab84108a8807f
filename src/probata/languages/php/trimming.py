"""Finds `rtrim` written out by hand: a `substr` that drops the last slash which a test has just found."""

from msgspec.structs import replace

from probata.core import ir
from probata.languages.php.literals import text_of
from probata.languages.php.lowering import Lowering
from probata.languages.php.names import builtin_call
from probata.languages.php.operators import called

_LAST = ir.Const(-1)


def as_trim(lowering: Lowering, test: ir.Expr, value: ir.Expr) -> ir.Expr:
    """Any other piece of a text loses the text before it, and the checks made on the whole."""
    if isinstance(value, ir.Assign):
        return replace(value, value=as_trim(lowering, test, value.value))
    subject = _subject(value, "substr", ir.Const(0), _LAST)
    if subject is None or not (endings := _endings(test, subject.name)):
        return value
    return builtin_call(lowering, "rtrim", subject, ir.Const(endings), line=subject.line)


def _subject(call: ir.Expr, function: str, *rest: ir.Expr) -> ir.Name | None:
    """The variable that stands first, if this is a call of that function with those other arguments."""
    if not isinstance(call, ir.Call) or called(call) != function or not call.arguments:
        return None
    first, *others = (argument.value for argument in call.arguments)
    return first if isinstance(first, ir.Name) and tuple(others) == rest else None


def _endings(test: ir.Expr, variable: str) -> str:
    """The slashes, one of which the variable ends in if the test holds."""
    if isinstance(test, ir.Op) and test.operator == "or":
        each = [_endings(option, variable) for option in test.operands]
        return "".join(each) if all(each) else ""
    if isinstance(test, ir.Op) and test.operator == "==":
        subject, ending = _subject(test.operands[0], "substr", _LAST), test.operands[1]
    elif isinstance(test, ir.Call) and test.arguments:
        ending = test.arguments[-1].value
        subject = _subject(test, "str_ends_with", ending)
    else:
        return ""
    # Were it a quote, a check on the rest would say nothing of the whole.
    slash = text_of(ending) or ""
    return slash if subject and subject.name == variable and slash in ("/", "\\") else ""
