"""Passwords that are stored as they are, or under a hash that is quick to compute."""

import re
from collections.abc import Iterator
from functools import partial

from probata.core import ir
from probata.core.claims import Claim
from probata.finders.privacy.carrying import Datum, data_in, leak
from probata.finders.privacy.kinds import Kind, kind_of
from probata.finders.reading.bodies import Body, comparisons, entries
from probata.finders.reading.reader import Reader, defence
from probata.finders.reading.words import Vocabulary, constant_text, name_of, wording, words
from probata.flow.program import ClassInfo

_PLAIN = "plaintext-password"
# MD5 and SHA-1 are reported whatever they hash, as `weak-hash`.
_FAST_HASH = re.compile(r"(?i)sha-?(3[_-])?(224|256|384|512)|blake2[bs]|Sum(256|512)")
_SLOW_HASH = Vocabulary(
    r"[bs]crypt|argon \d|pbkdf \d|hashpw|kdf|hmac|pwned|breach\w*|scramble|nonce|challenge"
)
_HASHES = Vocabulary(r"\w*hash\w*|[bs]crypt|set password|make password|encrypt\w*|argon \d")
_STORES = Vocabulary(r"(get or |update or )?create|insert( one)?|update one|save")
_SQL = re.compile(r"(?is)\s*(INSERT\b|UPDATE\b.*\bpass\w*\s*=|SELECT\b.*\bWHERE\b.*\bpass\w*\s*=)")
_HASHED_BY_THE_DATABASE = re.compile(r"(?i)\b(crypt|hash\w*|sha\d?|md5|password)\s*\(")
_ACCOUNT = Vocabulary(r"(user|account|member|customer|login|admin|employee)s?( model)?$")
_RUNS_BY_ITSELF = Vocabulary(r"new|save|create|password$|validate|(before|pre) \w+")
_KEPT = Vocabulary(r"save|commit|add|insert\w*|put")


def claims(reader: Reader, body: Body) -> Iterator[Claim]:
    if "pass" not in body.wording and "pwd" not in body.wording:
        return
    yield from _fast_hashes(reader, body)
    # One function's uses of a plain password have one cause.
    plain = (*_stored(reader, body), *_compared(reader, body))
    yield from sorted(plain, key=lambda claim: bool(claim.traces[0].marks))[:1]


def _password(reader: Reader, body: Body, *values: ir.Expr) -> Datum | None:
    data = [
        datum for value in values for datum in data_in(reader, body, value) if datum.kind is Kind.PASSWORD
    ]
    return min(data, key=lambda datum: datum.defence is not None, default=None)


def _fast_hashes(reader: Reader, body: Body) -> Iterator[Claim]:
    if _SLOW_HASH.occurs_in(f"{words(body.function.code.name)}, {body.wording}"):
        return  # A fast hash before a slow one, or one that a protocol prescribes.
    for call in filter(partial(_is_fast_digest, body), body.calls):
        datum = _password(reader, body, *(argument.value for argument in call.arguments))
        if datum and not datum.defence:
            yield leak("fast-password-hash", body, datum, call.line, call.end_line)


def _is_fast_digest(body: Body, call: ir.Call) -> bool:
    if name_of(call) not in ("new", "update", "digest", "hash"):
        return _FAST_HASH.fullmatch(name_of(call)) is not None
    maker = body.resolved(call.callee.base) if isinstance(call.callee, ir.Field) else call
    said = " ".join((*body.chain(call.callee), constant_text(call), constant_text(maker)))
    return _FAST_HASH.search(said) is not None


def _stored(reader: Reader, body: Body) -> Iterator[Claim]:
    is_kept = _KEPT.occurs_in(body.wording)
    for call in body.calls:
        name, values = name_of(call), list[ir.Expr]()
        if _is_a_query(body, call):
            values = [argument.value for argument in call.arguments]
        elif (words(name) in _STORES or (is_kept and name[:1].isupper())) and _is_of_accounts(body, call):
            values = [value for key, value in entries(body, call) if _is_password_field(key)]
        if datum := _password(reader, body, *values):
            yield _in_record(reader, body, datum, call, call.line, call.end_line)
    for one in body.assignments if is_kept else ():
        if isinstance(target := one.targets[0], ir.Field) and _is_password_field(target.name):
            datum = _password(reader, body, one.value)
            if datum and datum.is_remote and name_of(target.base) not in ("self", "this"):
                yield _in_record(reader, body, datum, target.base, one.line, one.line)


def _is_a_query(body: Body, call: ir.Call) -> bool:
    """One that writes a password, or looks for it."""
    runs = call.arguments and name_of(call).lower().startswith(("exec", "query", "raw", "fetch", "run"))
    sql = constant_text(body.resolved(call.arguments[0].value)) if runs else ""
    return bool(_SQL.match(sql)) and not _HASHED_BY_THE_DATABASE.search(sql)


def _is_of_accounts(body: Body, call: ir.Call) -> bool:
    """A password for another service cannot be hashed."""
    return any(_ACCOUNT.occurs_in(words(name)) for name in body.chain(call))


def _is_password_field(name: str) -> bool:
    return kind_of(name) in (Kind.PASSWORD, Kind.PASSWORD_HASH)


def _in_record(reader: Reader, body: Body, datum: Datum, record: ir.Expr, line: int, end_line: int) -> Claim:
    """The model may hash what it is given, or the function may do so before it saves."""
    models = (reader.meaning(body.function, part) for part in body.parts(record))
    methods = [
        owner.module.functions[index]
        for model in models
        if isinstance(model, ClassInfo)
        for owner in model.lineage
        for name, index in owner.code.methods.items()
        if _RUNS_BY_ITSELF.starts(words(name))
    ]
    hashings = [(method, call) for method in methods for call in reader.body(method).calls]
    hashings += [
        (body.function, call) for call in body.calls if call.line > line and "check" not in name_of(call)
    ]
    for function, call in hashings:
        if _HASHES.occurs_in(wording(call.callee)):
            datum = datum._replace(
                defence=datum.defence or defence(function, call.line, "it is hashed before it is saved")
            )
    return leak(_PLAIN, body, datum, line, end_line)


def _compared(reader: Reader, body: Body) -> Iterator[Claim]:
    """Comparing what was sent with what is stored shows that it is stored as it was sent."""
    for test in body.decisions:
        for sent, kept in comparisons(test.condition, "=="):
            if isinstance(kept, ir.Field | ir.Index) and kind_of(name_of(kept)) is Kind.PASSWORD:
                is_fetched = body.given(kept.base) and not reader.in_request(body, kept)
                datum = _password(reader, body, sent) if is_fetched else None
                if datum and datum.is_remote and not datum.defence:
                    yield leak(_PLAIN, body, datum, test.line, test.line)
