"""Sensitive data that reaches a log, a file or an address."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from probata.checks.privacy.data import Datum, data_in, data_of, leak, shown_by
from probata.checks.privacy.helpers import IsHanded
from probata.checks.privacy.kinds import Kind
from probata.checks.privacy.labels import Labels
from probata.checks.privacy.outlets import is_file_write, is_log
from probata.checks.reading.bodies import Body, entries
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import constant_text, name_of
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.report import Severity
from probata.core.steps import Step, StepKind
from probata.core.traversal import walk
from probata.flow.solve.observation import Observation
from probata.program.entities import FunctionInfo

_LOG = "sensitive-data-in-log"
_QUERY = lazy.pattern(r"(https?://|^/)\S*[?&][\w-]+=|^[?&][\w-]+=")
_ADDRESS_CLUE = lazy.pattern(r"[?&][\w-]+=|params|url_for")
_REGULATED = (Kind.PASSWORD, Kind.CARD, Kind.IDENTIFIER, Kind.HEALTH)


def claims(labels: Labels, function: FunctionInfo) -> Iterator[Claim]:
    body = labels.reader.body(function)
    found = [*_in_calls(labels, body), *_in_helpers(labels, body)]
    if _ADDRESS_CLUE.search(labels.reader.texts.of(function)):
        found += _in_addresses(labels, body)
    found.sort(key=lambda one: bool(one.traces[0].marks))
    yield from {(one.rule, one.line): one for one in reversed(found)}.values()


def may_be_handed(labels: Labels, function: FunctionInfo) -> bool:
    """Whether what it logs or writes may be a helper's sensitive result."""
    body = labels.reader.body(function)
    return labels.may_be_in(
        body, (one.value for _, call in _outlets(labels.reader, body) for one in call.arguments)
    )


def _outlets(reader: Reader, body: Body) -> Iterator[tuple[str, ir.Call]]:
    for call in (call for call in body.calls if call.arguments):
        if is_log(reader, body, call):
            yield _LOG, call
        elif is_file_write(body, call):
            yield "sensitive-data-in-file", call


def _in_calls(labels: Labels, body: Body) -> Iterator[Claim]:
    for rule, call in _outlets(labels.reader, body):
        yield from _let_out(rule, body, call, data_in(labels, body, *(one.value for one in call.arguments)))


def _in_helpers(labels: Labels, body: Body) -> Iterator[Claim]:
    """The finding stands at the call that hands the value on."""
    outlets = {id(call) for _, call in _outlets(labels.reader, body)}

    def let_out(first: ir.Call, helper: Observation, is_handed: IsHanded) -> Iterator[Claim]:
        for rule, call in _outlets(labels.reader, labels.reader.body(helper.function)):
            handed = filter(is_handed, shown_by(helper, (one.value for one in call.arguments)))
            last = helper.step(call.line, StepKind.PASSED, name_of(call))
            yield from _let_out(rule, body, first, data_of(handed), last)

    caller = labels.observed(body.function)
    for call in (call for call in caller.labelled_calls() if id(call) not in outlets):
        yield from labels.helpers.search(caller, call, partial(let_out, call))


def _let_out(rule: str, body: Body, call: ir.Call, data: list[Datum], *via: Step) -> Iterator[Claim]:
    if datum := next((one for one in data if rule == _LOG or one.kind in _REGULATED), None):
        found = leak(rule, body, datum, call.line, call.end_line, *via)
        yield replace(found, severity=Severity.LOW) if datum.kind is Kind.CONTACT else found


def _in_addresses(labels: Labels, body: Body) -> Iterator[Claim]:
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
        data = [datum for datum in data_in(labels, body, value) if datum.kind is not Kind.CONTACT]
        if data:
            found = leak("sensitive-data-in-url", body, data[0], line, line)
            yield replace(found, severity=Severity.LOW) if data[0].kind is Kind.TOKEN else found


def _splices(node: ir.Concat | ir.Op | ir.Call) -> bool:
    if isinstance(node, ir.Call):
        return name_of(node).lower() in ("format", "sprintf")
    return isinstance(node, ir.Concat) or node.operator in ("+", "%", "plus")
