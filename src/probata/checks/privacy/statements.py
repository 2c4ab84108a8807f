"""A database driver that is told to print every statement, with the values in it."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.reading.bodies import entries
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.words import Vocabulary, name_of, wording, words
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say

_PRINTS = Vocabulary(r"print|write|log\w*|debug|info")
_DEVELOPMENT = Vocabulary(r"debug|dev|development|local|test\w*|verbose|examples?|docs?")
_ON = ir.Const(True)


def claims(reader: Reader) -> Iterator[Claim]:
    for body in reader.bodies_with("set_trace_callback", "sqlalchemy_echo", "echo=true"):
        lines = [line for name, value, line in body.settings() if name == "SQLALCHEMY_ECHO" and value == _ON]
        for call in body.calls:
            name, named = name_of(call), dict(entries(body, call))
            traces = name == "set_trace_callback" and _PRINTS.occurs_in(
                wording(*(one.value for one in call.arguments))
            )
            if traces or (
                name.endswith("_engine") and named.get("echo") == _ON and "hide_parameters" not in named
            ):
                lines.append(call.line)
        for line in lines:
            conditions = [wording(test.condition) for test in body.tests if test.line < line]
            if not any(map(_DEVELOPMENT.occurs_in, (words(body.function.label), *conditions))):
                yield replace(
                    claim("query-logging", body.function, line),
                    precondition=say("a statement must carry sensitive data"),
                )
