"""Stack traces, and the text of errors, that are sent to the client."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from probata.checks.privacy.data import arriving
from probata.checks.privacy.outlets import Response, may_respond, responses
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, claim, defence
from probata.checks.reading.words import Vocabulary, name_of, wording
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo

_TRACE_CLUES = ("format_exc", "format_tb", "stack", "traceasstring")
_TRACES = (
    "format_exc",
    "format_exception",
    "format_tb",
    "format_stack",
    "stack",
    "getStackTrace",
    "getTraceAsString",
    "Stack",
)
_DEVELOPMENT = Vocabulary(r"debug|development|dev|testing")
# The errors of one's own, and of validation, are worded for the user. These are not.
_CATCHES_INTERNALS = lazy.pattern(
    r"(?i)(except\b|catch\s*\()[^:{\n]*?"
    r"(\b(base)?exception|throwable|(sql\w*|database|db|mongo|operational|integrity|programming|os|io|pdo"
    r"|calledprocess|\.)(error|exception))\b(?!\.)[^:{\n]*\w\s*[:)]|catch\s*\(\w+\)"
)
_HANDLES_ANY = lazy.pattern(r"(errorhandler|exception_handler)\((500|Exception)\)")
_ITS_TEXT = frozenset(("message", "msg", "args", "orig", "output", "stderr", "getMessage", "__dict__"))


def claims(reader: Reader) -> Iterator[Claim]:
    texts, traced = reader.texts, set()
    for function in texts.functions_with(*_TRACE_CLUES):
        if may_respond(reader, function) or _error_parameters(reader, function):
            body = reader.body(function)
            sent = responses(reader, body, returns=bool(_error_parameters(reader, function)))
            for response in _one_a_line(one for one in sent if _holds_a_trace(reader, body, one)):
                traced.add((function.module.path, response.line))
                yield _claim("stack-trace-exposure", body, response)
    hooks = texts.mentions("errorhandler(", "exception_handler(")
    candidates = [*reader.handlers, *(one for mention in hooks for one in mention.module.functions)]
    for function in dict.fromkeys(candidates):
        errors = _error_parameters(reader, function)
        if errors or _CATCHES_INTERNALS.search(texts.of(function)):
            found = _details(reader, reader.body(function), errors, returns=bool(errors))
            yield from (one for one in found if (one.path, one.line) not in traced)
        for inner in _on_rejection(reader, function):
            found = _details(reader, reader.body(inner), [inner.code.parameters[0].name], returns=False)
            yield from (one for one in found if (one.path, one.line) not in traced)


def _on_rejection(reader: Reader, function: FunctionInfo) -> Iterator[FunctionInfo]:
    """The functions that it gives to a promise's `catch`."""
    calls = reader.body(function).calls if ".catch(" in reader.texts.of(function) else ()
    given = (one.value for call in calls if name_of(call) == "catch" for one in call.arguments)
    inner = (function.module.functions[one.function] for one in given if isinstance(one, ir.Closure))
    return (one for one in inner if one.code.parameters)


def _one_a_line(sent: Iterator[Response]) -> Iterator[Response]:
    return iter({one.line: one for one in sent}.values())


def _holds_a_trace(reader: Reader, body: Body, response: Response) -> bool:
    def is_a_trace(piece: ir.Expr) -> bool:
        return name_of(piece) in _TRACES and reader.meaning(body.function, piece) is None

    return bool(arriving(reader, body, response.values, is_a_trace))


def _error_parameters(reader: Reader, function: FunctionInfo) -> list[str]:
    """Of a function that answers for every error that nothing else has caught."""
    code = function.code
    above = "".join(reader.texts.lines(function.module)[max(0, code.line - 3) : code.line - 1])
    return [code.parameters[-1].name] if code.parameters and _HANDLES_ANY.search(above) else []


def _details(reader: Reader, body: Body, errors: list[str], *, returns: bool) -> Iterator[Claim]:
    lines = reader.texts.lines(body.function.module)
    scopes = [(name, body.function.code.body) for name in errors]
    for catch in body.catches:
        line = catch.line or getattr(catch.target, "line", 0)
        if catch.target and line and _CATCHES_INTERNALS.search(lines[line - 1]):
            scopes.append((name_of(catch.target), catch.body))
    sent = list(responses(reader, body, returns=returns)) if scopes else []
    for name, block in scopes:
        aliases = (one for one in block if isinstance(one, ir.Assign) and isinstance(one.value, ir.Name))
        names = {name, *(name_of(one.targets[0]) for one in aliases if name_of(one.value) == name)}
        uses = {id(node) for node in walk(block) if isinstance(node, ir.Name) and node.name in names}
        is_its_text = partial(_is_the_text_of, uses)
        showing = (one for one in sent if arriving(reader, body, one.values, is_its_text))
        if response := next(showing, None):
            yield replace(
                _claim("error-detail-exposure", body, response),
                precondition=say("an error's text must hold something that the client should not learn"),
            )
        for call in body.calls:
            if _compiles_a_template(call) and arriving(reader, body, (call.arguments[0].value,), is_its_text):
                yield replace(
                    claim("template-injection", body.function, call.line, call.end_line),
                    precondition=say("the error's text must repeat some of the request"),
                )


def _compiles_a_template(call: ir.Call) -> bool:
    return bool(call.arguments) and name_of(call) in ("render_template_string", "from_string")


def _is_the_text_of(uses: set[int], piece: ir.Expr) -> bool:
    member = piece.callee if isinstance(piece, ir.Call) else piece
    return id(member.base if isinstance(member, ir.Field) and member.name in _ITS_TEXT else piece) in uses


def _claim(rule: str, body: Body, response: Response) -> Claim:
    tests = (
        test
        for test in body.tests
        if test.line <= response.end_line and _DEVELOPMENT.occurs_in(wording(test.condition))
    )
    return replace(
        claim(rule, body.function, response.line, response.end_line),
        defence=next(
            (defence(body.function, test.line, say("it is sent only in development")) for test in tests), None
        ),
        tried=say("No test of a debug setting stands before it."),
    )
