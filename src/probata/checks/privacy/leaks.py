"""Sensitive data that reaches a log, a file or an address."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.privacy.carrying import data_in, holds, leak
from probata.checks.privacy.kinds import Kind, kind_of
from probata.checks.privacy.outlets import is_file_write, is_log
from probata.checks.reading.bodies import Body, entries
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import constant_text, name_of
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.report import Severity
from probata.core.steps import Step, StepKind
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo

_LOG = "sensitive-data-in-log"
_QUERY = lazy.pattern(r"(https?://|^/)\S*[?&][\w-]+=|^[?&][\w-]+=")
_ADDRESS_CLUE = lazy.pattern(r"[?&][\w-]+=|params|url_for")
_REGULATED = (Kind.PASSWORD, Kind.CARD, Kind.IDENTIFIER, Kind.HEALTH)
_HOPS = 3


def claims(reader: Reader, function: FunctionInfo) -> Iterator[Claim]:
    found = list(_in_calls(reader, reader.body(function)))
    if _ADDRESS_CLUE.search(reader.texts.of(function)):
        found += _in_addresses(reader, reader.body(function))
    yield from {(one.rule, one.line): one for one in reversed(found)}.values()


def _in_calls(reader: Reader, body: Body) -> Iterator[Claim]:
    for call in (call for call in body.calls if call.arguments and _may_let_out(reader, body, call)):
        for position, argument in enumerate(call.arguments):
            data = data_in(reader, body, argument.value)
            outlet = _outlet(reader, body, call, argument.keyword or position, _HOPS) if data else None
            if outlet and (outlet[0] == _LOG or data[0].kind in _REGULATED):
                found = leak(outlet[0], body, data[0], call.line, call.end_line, *outlet[1])
                yield replace(found, severity=Severity.LOW) if data[0].kind is Kind.CONTACT else found


def _may_let_out(reader: Reader, body: Body, call: ir.Call) -> bool:
    is_outlet = is_log(reader, body, call) or is_file_write(body, call)
    return is_outlet or isinstance(reader.meaning(body.function, call), FunctionInfo)


def _outlet(
    reader: Reader, body: Body, call: ir.Call, slot: int | str, hops: int
) -> tuple[str, tuple[Step, ...]] | None:
    """The rule that an argument of this call falls under, with the steps through the project's helpers."""
    if is_log(reader, body, call):
        return _LOG, ()
    if is_file_write(body, call):
        return "sensitive-data-in-file", ()
    helper = reader.meaning(body.function, call) if hops else None
    if not isinstance(helper, FunctionInfo):
        return None
    parameters = [parameter.name for parameter in helper.code.parameters[helper.takes_receiver :]]
    name = slot if isinstance(slot, str) else parameters[min(slot, len(parameters) - 1)] if parameters else ""
    # A parameter that says what it holds is reported in the helper itself.
    if kind_of(name):
        return None
    inner = reader.body(helper)
    for onward in inner.calls:
        for position, argument in enumerate(onward.arguments):
            if holds(inner, argument.value, name) and (
                outlet := _outlet(reader, inner, onward, argument.keyword or position, hops - 1)
            ):
                return outlet[0], (
                    Step(helper.module.path, onward.line, StepKind.PASSED, name_of(onward)),
                    *outlet[1],
                )
    return None


def _in_addresses(reader: Reader, body: Body) -> Iterator[Claim]:
    """A token in a link is how resets and many services work, so it is only noted."""
    spliced = (
        node
        for node in walk(body.function.code.body)
        if isinstance(node, ir.Concat | ir.Op | ir.Call) and _splices(node)
    )
    values: list[tuple[int, ir.Expr]] = [
        (node.line, node) for node in spliced if _QUERY.search(constant_text(node).replace(" ", ""))
    ]
    for call in body.calls:
        if (name := name_of(call)) in ("get", "post", "put", "delete", "request", "url_for"):
            values += [
                (call.line, value)
                for key, value in entries(body, call)
                if key == "params" or name == "url_for"
            ]
    for line, value in values:
        data = [datum for datum in data_in(reader, body, value) if datum.kind is not Kind.CONTACT]
        if data:
            found = leak("sensitive-data-in-url", body, data[0], line, line)
            yield replace(found, severity=Severity.LOW) if data[0].kind is Kind.TOKEN else found


def _splices(node: ir.Concat | ir.Op | ir.Call) -> bool:
    if isinstance(node, ir.Call):
        return name_of(node).lower() in ("format", "sprintf")
    return isinstance(node, ir.Concat) or node.operator in ("+", "%")
