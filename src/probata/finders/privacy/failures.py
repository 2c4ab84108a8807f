"""Stack traces that are sent to the client."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.core.claims import Claim
from probata.finders.privacy.carrying import holds
from probata.finders.privacy.outlets import responses
from probata.finders.reading.reader import Reader, claim, defence
from probata.finders.reading.words import Vocabulary, wording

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


def claims(reader: Reader) -> Iterator[Claim]:
    for body in reader.bodies_with(
        "format_exc", "format_tb", "format_stack", ".stack", "stacktrace", "traceasstring"
    ):
        sent = {
            one.line: one
            for one in responses(reader, body)
            if any(holds(body, one.value, name) for name in _TRACES)
        }
        for response in sent.values():
            tests = (
                test
                for test in body.tests
                if test.line <= response.end_line and _DEVELOPMENT.occurs_in(wording(test.condition))
            )
            yield replace(
                claim("stack-trace-exposure", body.function, response.line, response.end_line),
                defence=next(
                    (defence(body.function, test.line, "it is sent only in development") for test in tests),
                    None,
                ),
                tried="No test of a debug setting stands before it.",
            )
