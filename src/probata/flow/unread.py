"""Notes the calls that are named like defences and could not be read. They only raise a doubt."""

from probata.core import lazy, limits
from probata.core.marks import MarkKind
from probata.core.words import spoken
from probata.flow import checks
from probata.flow.frame import Arguments, Frame
from probata.flow.values import Value, marked

_CLEANS = lazy.pattern(r"\b(esc|escape|saniti[sz]e|purify|quote|slugify)\b")
_TESTS = lazy.pattern(
    r"\b((in)?valid|validate|(un)?safe|(dis)?allowed|permitted|(il)?legal|trusted|whitelisted)\b"
)


def perhaps_cleaned(frame: Frame, name: str, result: Value, line: int) -> Value:
    """The result of an unknown call."""
    if not result.flows or not _CLEANS.search(spoken(name)):
        return result
    note = f"{name}() is named like a defence, but its code was not found"
    return marked(result, frame.mark(MarkKind.CONDITIONAL, line, note))


def note_test(frame: Frame, name: str, call: Arguments, result: Value, size: int | None) -> None:
    """A call in a condition. `size` is the statements in the project's code that it ran, if it ran any."""
    if result.facts or result.firm or (size is not None and size <= limits.PLAIN_TEST):
        return
    given = [value for value in call.values() if value.flows]
    if given and name not in frame.libraries.method_names and _TESTS.search(spoken(name)):
        note = f"{name}() is named like a check, but what it lets through could not be told"
        mark = frame.mark(MarkKind.CONDITIONAL, call.line, note)
        for value in given:
            frame.unread = checks.both(frame.unread or {}, checks.checks_on(Value(value.flows), mark))
