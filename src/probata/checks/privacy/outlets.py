"""The ways by which data leaves a program."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import Vocabulary, name_of, words
from probata.core import ir
from probata.program.entities import FunctionInfo

_LEVEL = Vocabulary(
    r"(trace|debug|info|warn|warning|error|exception|critical|fatal|severe|log|print|println)f?"
)
_LOGGER = Vocabulary(r"s?log|logger|logging|logrus|console|syslog")
_FILE = Vocabulary(r"open|file|file writer|path|writer|fs")
_RESPONSE = Vocabulary(
    r"jsonify|(json|http|html|plain text|make)? ?response( (bad request|server error|not found))?",
    r"http exception|abort|flash",
)
_PAGE = Vocabulary(r"render( template( string)?| to response)?|template response")
_REPLY_NAMES = frozenset(("json", "send", "write", "end", "finish", "print", "println", "cookie"))
_REPLY = Vocabulary(
    r"(res|resp|response|reply|self|w|c|ctx)( status| get writer| wfile)? "
    r"(json|send|write|end|finish|print|println|cookie)"
)
_CLUES = ("response", "jsonify", "cookie", "httpexception", "abort(", "flash(", "render", "res.", "messages.")
_RESPONSE_OBJECTS = ("res", "reply")


class Medium(Enum):
    BODY = auto()
    COOKIE = auto()
    PAGE = auto()  # a template's variables, of which it may print only a part


class Response(NamedTuple):
    line: int
    end_line: int
    value: ir.Expr
    medium: Medium = Medium.BODY


def is_log(reader: Reader, body: Body, call: ir.Call) -> bool:
    name = words(name_of(call))
    if name == "error log":
        return True
    if name not in _LEVEL:
        return False
    if not isinstance(call.callee, ir.Field):
        # A command prints for its user, but a server's output is its log.
        return name != "print" or body.function in reader.handlers or "request" in body.function.code.mentions
    if _LOGGER.occurs_in(body.phrase(call.callee.base)):
        return True
    top = reader.body(body.function.module.top_level)
    return any(
        _LOGGER.occurs_in(top.phrase(made))
        for made in reader.assigned(top.function, name_of(call.callee.base))
    )


def is_file_write(body: Body, call: ir.Call) -> bool:
    name = words(name_of(call))
    if name in ("write text", "write bytes", "file put contents", "writerow"):
        return True
    if name == "dump":
        return len(call.arguments) > 1
    is_write = name.startswith(("write", "append file")) and isinstance(call.callee, ir.Field)
    return is_write and _FILE.occurs_in(body.phrase(call.callee))


def may_respond(reader: Reader, function: FunctionInfo) -> bool:
    return function in reader.handlers or reader.texts.says(function, *_CLUES)


def responses(reader: Reader, body: Body, *, returns: bool = False) -> Iterator[Response]:
    """With `returns`, its results are responses even if it is no route's handler."""
    function = body.function
    is_handler = function in reader.handlers
    replies = is_handler or any(parameter.name in _RESPONSE_OBJECTS for parameter in function.code.parameters)
    for call in body.calls:
        if medium := _medium(body, call, replies=replies):
            values = ir.Container(
                ir.Form.LIST, tuple(ir.Item(one.value) for one in call.arguments), call.line
            )
            yield Response(call.line, call.end_line, values, medium)
    for one in body.returns if is_handler or returns else ():
        made = body.resolved(one.value)
        if not (isinstance(made, ir.Call) and _medium(body, made, replies=replies)):
            yield Response(one.line, one.end_line, one.value)


def _medium(body: Body, call: ir.Call, *, replies: bool) -> Medium | None:
    name = words(name_of(call))
    if name == "set cookie":
        return Medium.COOKIE
    if replies and name in _REPLY_NAMES and body.phrase(call.callee) in _REPLY:
        return Medium.COOKIE if name == "cookie" else Medium.BODY
    if name in _RESPONSE or (isinstance(call.callee, ir.Field) and _is_a_message(call.callee)):
        return Medium.BODY
    is_page = name in _PAGE and (replies or name != "render" or "request" in body.function.code.mentions)
    return Medium.PAGE if is_page else None


def _is_a_message(callee: ir.Field) -> bool:
    return callee.name in ("error", "warning", "info", "success") and name_of(callee.base) == "messages"
