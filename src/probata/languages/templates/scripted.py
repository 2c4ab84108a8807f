"""Finds the variables that a JavaScript expression shows, for the dialects that embed one."""

from probata.core import lazy
from probata.languages.templates.expressions import Tag, within
from probata.languages.templates.nodes import Bind, Bindings, Expression, Node, Print, Section

_CONDITION = lazy.pattern(r"[^?]*\?(?![.?])")
# `JSON.stringify` leaves `</script>` as it is.
_SHOWS_ITS_ARGUMENT = lazy.pattern(r"\b(JSON\.stringify|String|decodeURIComponent)(?=\()|\blocals\.")
_OR = lazy.pattern(r"\|\||\?\?")
_PROPERTY = lazy.pattern(r"([\w$]+)\s*(?::\s*([^,}]+))?")


def shown(source: str, path: str, line: int) -> Expression:
    source = source.partition(" //")[0]
    if condition := _CONDITION.match(source):
        source = source[condition.end() :].replace(":", " or ")
    source = _OR.sub(" or ", _SHOWS_ITS_ARGUMENT.sub("", source)).replace("&&", " and ").replace("?.", ".")
    return Tag(source, path, line).expression()


def printed(value: Expression, path: str, line: int, *, escapes: bool) -> Node:
    """A layout's `body` is the page that it frames, which is read on its own."""
    is_layout = "layout" in path.lower()
    value = tuple(read for read in value if not (is_layout and read.variable == "body" and not read.keys))
    return Section([Print(value, line)], line, escapes=escapes)


def each(name: str, source: str, path: str, line: int) -> Bind:
    return Bind(((name, within(shown(source, path, line), (None,))),))


def properties(source: str, path: str, line: int) -> Bindings:
    """Those of an object that is written out."""
    return tuple((name, shown(value or name, path, line)) for name, value in _PROPERTY.findall(source))
