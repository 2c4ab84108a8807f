"""Doubts the flows that pass a sanitizer or a check whose code is not in the program.

Code that can be read is judged by what it does, whatever it is called. For the rest, the name is all there
is to go by, and it only makes a finding PARTIAL.
"""

from probata.core import lazy
from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.core.words import spoken
from probata.flow import checks
from probata.flow.frame import Arguments, Frame
from probata.flow.values import Value, marked

_CLEANS = lazy.pattern(r"\b(esc|escape|saniti[sz]e|purify|slugify)\b")
_TESTS = lazy.pattern(
    r"\b((in)?valid|validate|(un)?safe|(dis)?allowed|permitted|(il)?legal|trusted|whitelisted)\b"
)


def in_doubt(frame: Frame, name: str, call: Arguments, result: Value) -> Value:
    """`result` is that of a call which has neither code nor a model."""
    if not result.flows:
        return result
    if frame.unread is not None and _TESTS.search(spoken(name)):
        note = say("{function} is named like a check, but its code was not found", function=f"{name}()")
        mark = frame.mark(MarkKind.CONDITIONAL, call.line, note)
        for value in call.values():
            frame.unread = checks.both(frame.unread, checks.checks_on(Value(value.flows), mark))
    if not _CLEANS.search(spoken(name)):
        return result
    note = say("{function} is named like a defence, but its code was not found", function=f"{name}()")
    return marked(result, frame.mark(MarkKind.CONDITIONAL, call.line, note))
