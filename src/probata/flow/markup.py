"""The markup that a library returns, which its callers will put in a page as it is."""

from probata.core import ir, lazy
from probata.core.messages import say
from probata.core.traversal import walk
from probata.flow import rendering
from probata.flow.entities import FunctionInfo
from probata.flow.frame import Frame
from probata.flow.invocation import Invocation
from probata.flow.state import State
from probata.flow.summary import Sink

# By name, since `<Order 7>` is how an object describes itself.
_TAG = (
    r"<(a|b|button|code|div|em|form|h[1-6]|iframe|img|input|label|li|option|p|pre|script|select|span|strong"
    r"|sup|table|td|textarea|th|title|tr|ul)(>|\s[^<>]*=)"
)
_HAS_A_TAG = lazy.pattern(_TAG).search
_SHOWN = say("a caller must put the result in a page")


def makes_markup(function: FunctionInfo) -> bool:
    texts = (node.value for node in walk(function.code.body) if isinstance(node, ir.Const))
    return any(isinstance(text, str) and _HAS_A_TAG(text) for text in texts)


def return_markup(frame: Frame, invocation: Invocation) -> None:
    for leaving in invocation.summary.exits:
        frame.state = State({}, leaving.checks)
        sink = Sink(rendering.RULE, frame.function, leaving.line, leaving.end_line, "body", _TAG, _SHOWN)
        frame.hit(sink, invocation.value(leaving.value).flows)
