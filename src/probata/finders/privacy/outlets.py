"""The ways by which data leaves a program."""

from collections.abc import Iterator
from typing import NamedTuple

from probata.core import ir
from probata.finders.reading.bodies import Body
from probata.finders.reading.reader import Reader
from probata.finders.reading.words import Vocabulary, name_of, words

_LEVEL = Vocabulary(
    r"(trace|debug|info|warn|warning|error|exception|critical|fatal|severe|log|print|println)f?"
)
_LOGGER = Vocabulary(r"s?log|logger|logging|logrus|console|syslog")
_FILE = Vocabulary(r"open|file|file writer|path|writer|fs")
_RESPONSE = Vocabulary(r"jsonify|(json|http|html|plain text|make)? ?response|set cookie")
_REPLY = Vocabulary(
    r"(res|resp|response|reply|self|w|c|ctx)( status| get writer| wfile)? "
    r"(json|send|write|end|finish|print|println|cookie)"
)


class Response(NamedTuple):
    line: int
    end_line: int
    value: ir.Expr
    is_cookie: bool = False


def is_log(reader: Reader, body: Body, call: ir.Call) -> bool:
    name = words(name_of(call))
    if name == "error log":
        return True
    if name not in _LEVEL:
        return False
    if not isinstance(call.callee, ir.Field):
        # A command prints for its user, but a server's output is its log.
        return name != "print" or body.function in reader.handlers or "request" in body.function.code.mentions
    top = reader.body(body.function.module.top_level)
    made = reader.assigned(top.function, name_of(call.callee.base))
    return any(_LOGGER.occurs_in(said) for said in (body.phrase(call.callee.base), *map(top.phrase, made)))


def is_file_write(body: Body, call: ir.Call) -> bool:
    name = words(name_of(call))
    if name in ("write text", "write bytes", "file put contents", "writerow"):
        return True
    if name == "dump":
        return len(call.arguments) > 1
    is_write = name.startswith(("write", "append file")) and isinstance(call.callee, ir.Field)
    return is_write and _FILE.occurs_in(body.phrase(call.callee))


def responses(reader: Reader, body: Body) -> Iterator[Response]:
    is_handler = body.function in reader.handlers
    for call in body.calls:
        is_reply = is_handler and body.phrase(call.callee) in _REPLY
        if is_reply or words(name_of(call)) in _RESPONSE:
            values = ir.Container(
                ir.Form.LIST, tuple(ir.Item(one.value) for one in call.arguments), call.line
            )
            yield Response(call.line, call.end_line, values, "cookie" in name_of(call).lower())
    for one in body.returns if is_handler else ():
        yield Response(one.line, one.end_line, one.value)
