"""Credentials and personal data that cross a network unencrypted."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from probata.checks.privacy.data import data_in, leak
from probata.checks.privacy.kinds import Kind
from probata.checks.privacy.labels import Labels
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, claim, defence
from probata.checks.reading.words import constant_text, name_of, text_of
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.messages import say
from probata.program.entities import FunctionInfo

_RULE = "cleartext-transport"
_CLEAR_ADDRESS = lazy.pattern(r"(?i)(http|ftp|ws)://([\w.-]+\.[\w-]+)")
_CLEAR_STARTS = tuple(quote + scheme for quote in "\"'`" for scheme in ("http://", "ftp://", "ws://"))
_NEARBY = lazy.pattern(r"(?i)^(localhost|127\.|0\.0\.0\.0|169\.254\.)|\.(local|localhost|svc|test)$")
_SENDS = frozenset(
    ("get", "post", "put", "patch", "delete", "request", "urlopen", "fetch", "postform", "connect")
)
_CLEAR_CLIENTS = frozenset(("FTP", "SMTP", "IMAP4", "POP3", "Telnet"))
_UPGRADES = ("starttls", "stls", "auth")


@lru_cache(maxsize=1)
def _names_a_clear_address(text: str) -> bool:
    return "://" in text and any(start in text for start in _CLEAR_STARTS)


def claims(labels: Labels, function: FunctionInfo) -> Iterator[Claim]:
    reader = labels.reader
    if not (
        reader.texts.says(function, ".login(") or _names_a_clear_address(reader.files[function.module.path])
    ):
        return
    body = reader.body(function)
    for call in body.calls:
        if name_of(call).lower() in _SENDS and _is_in_the_clear(reader, body, call):
            data = data_in(labels, body, *(argument.value for argument in call.arguments))
            datum = next((one for one in data if one.kind is not Kind.CONTACT and not one.defence), None)
            if datum:
                yield leak(_RULE, body, datum, call.line, call.end_line)
        elif name_of(call) == "login" and isinstance(call.callee, ir.Field) and call.arguments:
            yield from _login(body, call, body.chain(call.callee.base))


def _is_in_the_clear(reader: Reader, body: Body, call: ir.Call) -> bool:
    top = reader.body(body.function.module.top_level)
    for argument in call.arguments[:2]:
        start = _start(body, argument.value)
        made = reader.assigned(top.function, start.name) if isinstance(start, ir.Name) else []
        if address := _CLEAR_ADDRESS.match(text_of(_start(top, made[-1]) if made else start) or ""):
            return not _NEARBY.search(address[2])
    return False


def _start(body: Body, expr: ir.Expr) -> ir.Expr:
    expr = body.resolved(expr)
    if isinstance(expr, ir.Concat) and expr.parts:
        return _start(body, expr.parts[0])
    if isinstance(expr, ir.Op) and expr.operator in ("+", "%"):
        return _start(body, expr.operands[0])
    if isinstance(expr, ir.Call) and name_of(expr) == "format" and isinstance(expr.callee, ir.Field):
        return _start(body, expr.callee.base)
    return expr


def _login(body: Body, call: ir.Call, client: tuple[str, ...]) -> Iterator[Claim]:
    assert isinstance(call.callee, ir.Field)
    if (
        not client
        or client[-1] not in _CLEAR_CLIENTS
        or _NEARBY.search(constant_text(body.resolved(call.callee.base)))
    ):
        return
    upgrades = (one for one in body.calls if name_of(one) in _UPGRADES and one.line < call.line)
    yield replace(
        claim(_RULE, body.function, call.line, call.end_line),
        defence=next(
            (
                defence(body.function, one.line, say("the connection is upgraded to TLS first"))
                for one in upgrades
            ),
            None,
        ),
        detail=Kind.PASSWORD.detail,
        tried=say("The connection is not upgraded to TLS before the login."),
    )
