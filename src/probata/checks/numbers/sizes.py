"""A number from a request that sets how much memory or time the server spends."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.numbers.chosen import Activation
from probata.checks.reading.bodies import comparisons
from probata.checks.reading.reader import claim
from probata.checks.reading.words import name_of, text_of
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.report import Severity
from probata.core.traversal import walk

_TAKE_A_SIZE = frozenset(
    ("sleep", "urandom", "token_bytes", "token_hex", "token_urlsafe", "randbytes", "factorial", "zeros")
) | {"alloc", "allocUnsafe", "randomBytes", "repeat"}
_TAKE_A_SIZE_OR_DATA = frozenset(("bytes", "bytearray", "Array"))


def claims(scope: Activation) -> Iterator[Claim]:
    slight = dict(_slight(scope))
    for line, size, must_be_numeric in (*_sizes(scope), *((*page, False) for page in slight.items())):
        chosen = scope.chosen(size)
        if chosen and (chosen.is_numeric or not must_be_numeric):
            yield replace(
                claim("unbounded-size", scope.function, line),
                defence=chosen.ceiling,
                severity=Severity.LOW if line in slight else None,
                precondition=say("nothing before the handler must limit the number"),
            )


def _sizes(scope: Activation) -> Iterator[tuple[int, ir.Expr, bool]]:
    """Each with its line, and whether it is a size only if it is known to be a number."""
    for node in walk(scope.function.code.body):
        if isinstance(node, ir.Loop) and (count := _turns(node.subject)):
            yield node.line, count, False
        elif isinstance(node, ir.Loop) and node.target is None:
            yield from ((node.line, end, True) for _, end in comparisons(node.subject, "<", "<="))
        elif isinstance(node, ir.Op) and node.operator == "**" and _has_long_integers(scope):
            yield node.line, node.operands[-1], True
        elif isinstance(node, ir.Comprehension):
            counts = filter(None, (_turns(clause.value) for clause in node.clauses if clause.target))
            yield from ((node.line, count, False) for count in counts)
        elif isinstance(node, ir.Op) and node.operator == "*" and len(node.operands) == 2:
            for repeated, times in (node.operands, node.operands[::-1]):
                if text_of(repeated) or isinstance(repeated, ir.Container):
                    yield node.line, times, False
        elif isinstance(node, ir.Call) and node.arguments:
            name = name_of(node)
            if name in _TAKE_A_SIZE | _TAKE_A_SIZE_OR_DATA and not scope.reader.meaning(scope.function, node):
                yield node.line, node.arguments[0].value, name not in _TAKE_A_SIZE
            elif name == "resize" or scope.body.chain(node.callee)[-2:] == ("Image", "new"):
                sides = (scope.body.resolved(one.value) for one in node.arguments[:2])
                pairs = (one for one in sides if isinstance(one, ir.Container))
                yield from ((node.line, side.value, True) for one in pairs for side in one.items)


def _has_long_integers(scope: Activation) -> bool:
    """A power of a float soon overflows, and costs nothing."""
    is_python = scope.function.module.code.language == "python"
    return is_python and not scope.reader.texts.says(scope.function, "float", "rate")


def _slight(scope: Activation) -> Iterator[tuple[int, ir.Expr]]:
    """A page of records is at most the whole table."""
    calls = (call for call in scope.body.calls if name_of(call) == "limit" and len(call.arguments) == 1)
    return ((call.line, call.arguments[0].value) for call in calls)


def _turns(subject: ir.Expr) -> ir.Expr | None:
    """The end of a range that has a fixed start. One page of a long list has not."""
    if not isinstance(subject, ir.Call) or name_of(subject) not in ("range", "xrange"):
        return None
    *start, end = [argument.value for argument in subject.arguments[:2]] or [ir.Unknown()]
    return end if all(isinstance(one, ir.Const) for one in start) else None
