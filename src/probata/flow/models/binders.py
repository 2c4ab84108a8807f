"""A builder of queries that has neither code nor a model, and is given a value beside a column's name."""

from msgspec.structs import replace

from probata.core import lazy
from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.core.words import spoken
from probata.flow.domain.values import marked, texts_of
from probata.flow.interpret.frame import Arguments, Frame

_BINDS = lazy.pattern(r"((and|or) )?(set|where|having|bind|eq|filter)\b")
_COLUMN = lazy.pattern(r"[A-Za-z_][\w.]*|.*(\?|[$:@]\w+).*")
"""A name, or a condition with a placeholder."""


def maybe_bound(frame: Frame, name: str, call: Arguments) -> Arguments:
    """The arguments, with a doubt on those that such a call would keep out of a query's text."""
    texts = (text for value in call.positional for text in texts_of(value))
    if not (call.positional[1:] and _BINDS.match(spoken(name)) and any(map(_COLUMN.fullmatch, texts))):
        return call
    note = say(
        "{function} is given it beside a column's name, and its code was not found", function=f"{name}()"
    )
    doubt = frame.mark(MarkKind.CONDITIONAL, call.line, note, ("sql-injection",))
    return replace(call, positional=[marked(value, doubt) for value in call.positional])
