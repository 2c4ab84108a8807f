"""The ways by which data leaves a program."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import Vocabulary, name_of, words
from probata.core import ir
from probata.flow.interpret.hiding import callee_of
from probata.program.entities import FunctionInfo

OUTLET_CLUES = ("log.", "logger", "logging.", "log::", "_log(", "console.", "print", "write", "put_contents")
"""One of these is in most functions that log or write."""

_LEVEL = Vocabulary(
    r"(trace|debug|info|warn|warning|error|exception|critical|fatal|severe|log|print)(f|w|ln| context)?",
)
_ENTRY = Vocabulary(
    r"notice|alert|emergency|verbose|fine(r|st)?|panic(f|ln)?|with( fields?)?|str|interface|msgf?"
)
"""What writes an entry, or adds to a structured one, only as a logger's method."""
_LOGGER = Vocabulary(r"s?log|logger|logging|logrus|console|syslog|zap|winston|pino")
_STANDARD_OUTPUT = Vocabulary(r"fmt|system (out|err)")
_FILE = Vocabulary(r"open|files?|path|writer|fs|os create")
_NO_FILE = Vocabulary(r"get writer|(string|response) writer")
_RESPONSE = Vocabulary(
    r"jsonify|(json|http|html|plain text|make)? ?response( (bad request|server error|not found))?",
    r"http exception|abort|flash|echo",
)
_PAGE = Vocabulary(r"render( template( string)?| to response)?|template response")
_TEMPLATED = Vocabulary(r"templated?")
_REPLY = Vocabulary(
    r"(res|resp|response|reply|self|w|c|ctx)( status| code| get writer| wfile)? "
    r"((indented )?json|send|write|end|finish|print|println|cookie|send error)",
    r"(c|ctx) string|http error|json new encoder encode|response entity (ok|.*body)",
)
_CLUES = (
    "response", "jsonify", "cookie", "httpexception", "abort(", "flash(", "render", "res.", "messages.",
    "echo ",
)  # fmt: skip
_RESPONSE_OBJECTS = ("res", "reply", "w")


class Medium(Enum):
    BODY = auto()
    COOKIE = auto()
    PAGE = auto()  # a template's variables, of which it may print only a part


class Response(NamedTuple):
    line: int
    end_line: int
    values: tuple[ir.Expr, ...]
    medium: Medium = Medium.BODY


def is_log(reader: Reader, body: Body, call: ir.Call) -> bool:
    callee = callee_of(call)
    name = words(name_of(callee))
    if name in ("error log", "syslog"):
        return True
    if name not in _LEVEL and name not in _ENTRY:
        return False
    if not isinstance(callee, ir.Field):
        return name in _LEVEL and (name != "print" or _serves(reader, body.function))
    if body.phrase(callee.base) in _STANDARD_OUTPUT:
        return name.startswith("print") and _serves(reader, body.function)
    if _LOGGER.occurs_in(body.phrase(callee.base)):
        return True
    top = reader.body(body.function.module.top_level)
    made = reader.assigned(top.function, name_of(callee.base))
    return any(_LOGGER.occurs_in(top.phrase(one)) for one in made)


def _serves(reader: Reader, function: FunctionInfo) -> bool:
    """A command prints for its user, but a server's output is its log."""
    return function in reader.handlers or "request" in function.code.mentions


def is_file_write(body: Body, call: ir.Call) -> bool:
    name = words(name_of(callee_of(call)))
    if name in ("write text", "write bytes", "file put contents", "writerow", "fwrite", "fputs", "fputcsv"):
        return True
    if name == "dump":
        return len(call.arguments) > 1
    is_write = name.startswith(("write", "append file")) and isinstance(callee_of(call), ir.Field)
    said = body.phrase(call.callee) if is_write else ""
    return _FILE.occurs_in(said) and not _NO_FILE.occurs_in(said)


def may_respond(reader: Reader, function: FunctionInfo) -> bool:
    return function in reader.handlers or reader.texts.says(function, *_CLUES)


def responses(reader: Reader, body: Body, *, returns: bool = False) -> Iterator[Response]:
    """With `returns`, its results are responses even if it is no route's handler."""
    function = body.function
    is_handler = function in reader.handlers
    known = (*(parameter.name for parameter in function.code.parameters), *function.code.captures)
    replies = is_handler or any(name in _RESPONSE_OBJECTS for name in known)
    for call in body.calls:
        if medium := _medium(body, call, replies=replies):
            yield Response(call.line, call.end_line, tuple(one.value for one in call.arguments), medium)
    for one in body.returns if is_handler or returns else ():
        made = body.resolved(one.value)
        if not (isinstance(made, ir.Call) and _medium(body, made, replies=replies)):
            yield Response(one.line, one.end_line, (one.value,), _medium_of_results(reader, function))


def _medium_of_results(reader: Reader, function: FunctionInfo) -> Medium:
    """A decorator may hand them to a template."""
    decorators = (words(name_of(one.operands[0])) for one in reader.decorators(function))
    return Medium.PAGE if any(map(_TEMPLATED.occurs_in, decorators)) else Medium.BODY


def _medium(body: Body, call: ir.Call, *, replies: bool) -> Medium | None:
    name = words(name_of(callee_of(call)))
    if name in ("set cookie", "setcookie"):
        return Medium.COOKIE
    if replies and name.startswith("fprint") and call.arguments:
        return Medium.BODY if name_of(call.arguments[0].value) == "w" else None
    if body.chain(call.callee) == ("response", "json") and call.arguments:
        return Medium.BODY
    if replies and body.phrase(call.callee) in _REPLY:
        return Medium.COOKIE if name == "cookie" else Medium.BODY
    if name in _RESPONSE or (isinstance(call.callee, ir.Field) and _is_a_message(call.callee)):
        return Medium.BODY
    is_page = name in _PAGE and (replies or name != "render" or "request" in body.function.code.mentions)
    return Medium.PAGE if is_page else None


def _is_a_message(callee: ir.Field) -> bool:
    return callee.name in ("error", "warning", "info", "success") and name_of(callee.base) == "messages"
