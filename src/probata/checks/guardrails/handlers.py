"""Handlers that catch too much, or do nothing with what they catch."""

from collections.abc import Iterator

from probata.core import ir, lazy
from probata.core.messages import Message, say
from probata.core.traversal import walk

_TIDIES_UP = lazy.pattern(
    r"(?i)close|shutdown|disconnect|unlink|remove|rmtree|kill|terminate|cancel|rollback|quit"
)
_SWALLOWS = say("The handler neither logs, raises nor recovers, and what it guards is no mere tidying up.")
_BARE = say("The handler does not raise the error again.")


def careless_handlers(function: ir.Function) -> Iterator[tuple[str, int, Message]]:
    """Each one's rule and line, and what was looked for."""
    for attempt in _attempts(function.body):
        for handler in attempt.handlers:
            if handler.catches is ir.Catches.SOME:
                continue
            if (
                all(map(_does_nothing, handler.body))
                and not attempt.otherwise
                and not _is_best_effort(attempt)
            ):
                yield "swallowed-error", handler.line, _SWALLOWS
            elif handler.catches is ir.Catches.UNSAID and not _raises(handler):
                yield "bare-except", handler.line, _BARE


def _attempts(block: ir.Block) -> Iterator[ir.Try]:
    """Only statements are visited, which is several times faster than a whole walk."""
    pending = [block]
    while pending:
        for statement in pending.pop():
            if isinstance(statement, ir.If):
                pending += [*(arm.body for arm in statement.arms), statement.otherwise]
            elif isinstance(statement, ir.Loop):
                pending += [statement.body, statement.otherwise]
            elif isinstance(statement, ir.Try):
                yield statement
                handled = (handler.body for handler in statement.handlers)
                pending += [statement.body, *handled, statement.otherwise, statement.final]


def _does_nothing(statement: ir.Statement) -> bool:
    return isinstance(statement, ir.Continue) or statement == ir.Unknown()


def _is_best_effort(attempt: ir.Try) -> bool:
    """An optional import, or letting go of something that may be gone already."""
    return all(
        (isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Import))
        or (isinstance(statement, ir.Call) and _TIDIES_UP.search(getattr(statement.callee, "name", "")))
        for statement in attempt.body
    )


def _raises(handler: ir.Handler) -> bool:
    return any(
        isinstance(node, ir.Throw) or (isinstance(node, ir.Name | ir.Field) and node.name == "reraise")
        for node in walk(handler.body)
    )
