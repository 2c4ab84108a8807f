"""Card numbers and identity numbers that are stored as they are."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.privacy.data import data_in, leak
from probata.checks.privacy.kinds import Kind, kind_of
from probata.checks.privacy.labels import Labels
from probata.checks.reading.bodies import Body, entries
from probata.checks.reading.reader import Reader, claim, defence
from probata.checks.reading.texts import innermost
from probata.checks.reading.words import Vocabulary, name_of, wording, words
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.report import Severity
from probata.flow.interpret.hiding import HIDDEN

_RULE = "plaintext-sensitive-column"
_CLUES = ("card", "cc_n", "ccn", "cvv", "cvc", "ssn", "social", "passport", "national")
_COLUMN = Vocabulary(r"(mapped )?column|(char|text|string|(big )?integer) field")
_ENCRYPTED = Vocabulary(r"\w*crypt\w*|fernet|cipher|vault|tokeni[sz]\w+")
_NO_TABLE = Vocabulary(r"forms?|serializers?|schema")
_IN_A_TABLE = lazy.pattern(r"(?i)(?:^|[(,])\s*[`\"]?(\w+)[`\"]?\s+(?:text|varchar|char|int)")
_UNLESS = say("the value must not be encrypted, or replaced by a token, before it is stored")


def claims(labels: Labels) -> Iterator[Claim]:
    reader = labels.reader
    declared: set[str] = set()
    bodies = [
        body for body in reader.bodies_with(*_CLUES, accept=_kind) if "migrations" not in body.function.label
    ]
    for body in bodies:
        for name, value, line in _columns(body):
            declared.add(name)
            found = _claim(reader, body, name, line)
            if _ENCRYPTED.occurs_in(wording(value)):
                found = replace(found, defence=defence(body.function, line, say("the column is encrypted")))
            yield found
    for mention in reader.texts.mentions(*_CLUES):
        for name in filter(_kind, _IN_A_TABLE.findall(mention.written)):
            function = innermost(mention.module, mention.line)
            if reader.texts.says(function, "create table"):
                declared.add(name)
                yield _claim(reader, reader.body(function), name, mention.line)
    for body in bodies:
        yield from _stored(labels, body, declared)


def _kind(name: str) -> Kind | None:
    kind = kind_of(name)
    return kind if kind in (Kind.CARD, Kind.IDENTIFIER) else None


def _columns(body: Body) -> Iterator[tuple[str, ir.Expr, int]]:
    owner = body.function.owner
    if not owner or owner.body is not body.function or _NO_TABLE.occurs_in(wording(*owner.code.bases)):
        return
    for one in body.assignments:
        name = name_of(one.targets[0])
        if _kind(name) and isinstance(one.value, ir.Call) and _COLUMN.occurs_in(words(name_of(one.value))):
            yield name, one.value, one.line


def _claim(reader: Reader, body: Body, name: str, line: int) -> Claim:
    kind = _kind(name)
    assert kind
    ciphers = (
        defence(mention.module.top_level, mention.line, HIDDEN)
        for mention in reader.texts.mentions("encrypt(", "encrypt_")
        if name in mention.written.partition("#")[0]
    )
    return replace(
        claim(_RULE, body.function, line),
        detail=kind.detail,
        precondition=_UNLESS,
        defence=next(ciphers, None),
        severity=None if kind is Kind.CARD else Severity.LOW,
    )


def _stored(labels: Labels, body: Body, declared: set[str]) -> Iterator[Claim]:
    """Where the model is not in sight, what the client sent is seen to go into it."""
    for call in (
        call for call in body.calls if name_of(call) in ("add", "create", "insert_one", "insertOne")
    ):
        made = [part for part in body.parts(call) if isinstance(part, ir.Call)]
        fields = (entry for one in made for entry in entries(body, one))
        values = (value for key, value in fields if _kind(key) is Kind.CARD and key not in declared)
        datum = next((one for one in data_in(labels, body, *values) if one.is_remote), None)
        if datum and body.chain(call)[0] != "stripe":
            yield leak(_RULE, body, datum, call.line, call.end_line)
