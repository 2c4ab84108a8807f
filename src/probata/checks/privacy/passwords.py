"""Passwords that are stored as they are, or under a hash that is quick to compute."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from probata.checks.privacy.data import Datum, data_in, leak
from probata.checks.privacy.kinds import Kind, kind_of
from probata.checks.privacy.labels import Labels
from probata.checks.protection.records import records_behind
from probata.checks.reading.bodies import Body, comparisons, entries
from probata.checks.reading.reader import Reader, claim, defence
from probata.checks.reading.texts import innermost
from probata.checks.reading.words import Vocabulary, constant_text, name_of, text_of, wording, words
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.steps import Step
from probata.program.entities import ClassInfo, FunctionInfo

_PLAIN = "plaintext-password"
# MD5 and SHA-1 are reported whatever they hash, as `weak-hash`.
_FAST_HASH = lazy.pattern(r"(?i)sha-?(3[_-])?(224|256|384|512)|blake2[bs]|Sum(256|512)")
_SLOW_HASH = Vocabulary(
    r"[bs]crypt|argon \d|pbkdf \d|hashpw|kdf|hmac|pwned|breach\w*|scramble|nonce|challenge"
)
_HASHES = Vocabulary(r"\w*hash\w*|[bs]crypt|set password|make password|encrypt\w*|argon \d")
_STORES = Vocabulary(r"(get or |update or )?create|insert( one)?|update one|save")
_SQL = lazy.pattern(r"(?is)\s*(INSERT\b|UPDATE\b.*\bpass\w*\s*=|SELECT\b.*\bWHERE\b.*\bpass\w*\s*=)")
_HASHED_BY_THE_DATABASE = lazy.pattern(r"(?i)\b(crypt|hash\w*|sha\d?|md5|password)\s*\(")
_ACCOUNT = Vocabulary(r"(user|account|member|customer|login|admin|employee)s?( model)?$")
_RUNS_BY_ITSELF = Vocabulary(r"new|save|create|password$|validate|(before|pre) \w+")
_IS_NO_PASSWORD = lazy.pattern(r"[!*$]|pbkdf|[A-Z_]+$")
"""A hash, or the mark of an account that has no password."""
_WEAK_HASHER = lazy.pattern(r"\.(Unsalted)?(MD5|SHA1|Crypt)PasswordHasher")
_FOR_TESTS = Vocabulary(r"test\w*|dev|development|local|debug|ci|argv")
_KEPT = Vocabulary(r"save|commit|add|insert\w*|put")


def claims(labels: Labels, function: FunctionInfo) -> Iterator[Claim]:
    reader = labels.reader
    if not reader.texts.says(function, "pass", "pwd"):
        return
    body = reader.body(function)
    if reader.texts.says(function, "sha", "blake", "sum256", "sum512"):
        yield from _fast_hashes(labels, body)
    # One function's uses of a plain password have one cause.
    plain = (*_stored(labels, body), *_compared(labels, body))
    for found in sorted(plain, key=lambda claim: bool(claim.traces[0].marks))[:1]:
        yield _at_its_table(reader, function, found)


def weak_hashers(reader: Reader) -> Iterator[Claim]:
    """Django hashes with the first of its list. The others only read old passwords."""
    for body in reader.bodies_with("password_hashers"):
        for name, value, line in body.settings():
            is_weak = name == "PASSWORD_HASHERS" and _WEAK_HASHER.search(
                constant_text(value).partition(" ")[0]
            )
            said = [
                words(body.function.label),
                *(wording(one.condition) for one in body.tests if one.line < line),
            ]
            if is_weak and not any(map(_FOR_TESTS.occurs_in, said)):
                yield replace(
                    claim("fast-password-hash", body.function, line),
                    tried=say("The setting holds for the whole application."),
                )


def _at_its_table(reader: Reader, function: FunctionInfo, found: Claim) -> Claim:
    """The flaw is the store's, so it is shown where the table is made if this file makes it."""
    table = re.compile(rf"(?i)create table (if not exists )?\W?{re.escape(found.identity or '')}s?\b")
    lines = enumerate(reader.texts.lines(function.module), 1)
    line = next((line for line, written in lines if table.search(written)), None)
    if line is None or found.traces[0].marks:
        return found
    maker = claim(_PLAIN, innermost(function.module, line), line)
    return replace(found, line=line, end_line=line, function=maker.function)


def _password(labels: Labels, body: Body, *values: ir.Expr) -> Datum | None:
    return next((one for one in data_in(labels, body, *values) if one.kind is Kind.PASSWORD), None)


def _fast_hashes(labels: Labels, body: Body) -> Iterator[Claim]:
    if _SLOW_HASH.occurs_in(f"{words(body.function.code.name)}, {body.wording}"):
        return  # A fast hash before a slow one, or one that a protocol prescribes.
    for call in filter(partial(_is_fast_digest, body), body.calls):
        datum = _password(labels, body, *(argument.value for argument in call.arguments))
        if datum and not datum.defence:
            yield leak("fast-password-hash", body, datum, call.line, call.end_line)


def _is_fast_digest(body: Body, call: ir.Call) -> bool:
    if name_of(call) not in ("new", "update", "digest", "hash"):
        return _FAST_HASH.fullmatch(name_of(call)) is not None
    maker = body.resolved(call.callee.base) if isinstance(call.callee, ir.Field) else call
    said = " ".join((*body.chain(call.callee), constant_text(call), constant_text(maker)))
    return _FAST_HASH.search(said) is not None


def _stored(labels: Labels, body: Body) -> Iterator[Claim]:
    reader = labels.reader
    is_kept = any(_KEPT.occurs_in(words(name_of(call))) for call in body.calls)
    for call in body.calls:
        name, values = name_of(call), list[ir.Expr]()
        if _is_a_query(body, call):
            values = [argument.value for argument in call.arguments]
        elif (words(name) in _STORES or (is_kept and name[:1].isupper())) and _is_of_accounts(body, call):
            values = [value for key, value in entries(body, call) if _is_password_field(key)]
            values += _given_in_order(reader, body, call)
        if datum := _password(labels, body, *values):
            yield _in_record(reader, body, datum, call, call.line, call.end_line)
    for one in body.assignments:
        target, value = one.targets[0], body.resolved(one.value)
        if is_kept and isinstance(target, ir.Field) and _is_password_field(target.name):
            datum = _password(labels, body, one.value)
            if (
                text_of(value)
                and _is_of_accounts(body, target.base)
                and not _IS_NO_PASSWORD.match(text_of(value) or "")
            ):
                written = (Step(body.function.module.path, one.line),)
                datum = Datum(Kind.PASSWORD, target.name, written, is_remote=True, is_stored=False)
            if datum and datum.is_remote and name_of(target.base) not in ("self", "this"):
                yield _in_record(reader, body, datum, target.base, one.line, one.line)
        elif (
            isinstance(target, ir.Index) and isinstance(value, ir.Container) and _is_of_accounts(body, target)
        ):
            fields = (item.value for item in value.items if _is_password_field(text_of(item.key) or ""))
            if (datum := _password(labels, body, *fields)) and datum.is_remote:
                yield _in_record(reader, body, datum, target.base, one.line, one.line)


def _given_in_order(reader: Reader, body: Body, call: ir.Call) -> list[ir.Expr]:
    """The arguments of a model's constructor, which may hash them."""
    is_model = isinstance(reader.meaning(body.function, call), ClassInfo)
    return [argument.value for argument in call.arguments if is_model and not argument.keyword]


def _store(reader: Reader, body: Body, record: ir.Expr) -> str:
    calls = (part for part in body.parts(record) if isinstance(part, ir.Call))
    found = (records_behind(reader, body, call) for call in calls)
    return next((records.name.replace(" ", "_") for records in found if records), "user")


def _is_a_query(body: Body, call: ir.Call) -> bool:
    """One that writes a password, or looks for it."""
    runs = call.arguments and name_of(call).lower().startswith(("exec", "query", "raw", "fetch", "run"))
    sql = constant_text(body.resolved(call.arguments[0].value)) if runs else ""
    return bool(_SQL.match(sql)) and not _HASHED_BY_THE_DATABASE.search(sql)


def _is_of_accounts(body: Body, record: ir.Expr) -> bool:
    """A password for another service cannot be hashed."""
    return any(_ACCOUNT.occurs_in(words(name)) for name in body.chain(record))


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
    if all(method.owner in getattr(body.function.owner, "lineage", ()) for method in methods):
        methods += reader.program.methods_named("password=")  # Its model is not known, and may be any.
    hashings = [(method, call) for method in methods for call in reader.body(method).calls]
    hashings += [
        (body.function, call) for call in body.calls if call.line > line and "check" not in name_of(call)
    ]
    for function, call in hashings:
        if _HASHES.occurs_in(wording(call.callee)):
            datum = datum._replace(
                defence=datum.defence or defence(function, call.line, say("it is hashed before it is saved"))
            )
    return replace(leak(_PLAIN, body, datum, line, end_line), identity=_store(reader, body, record))


def _compared(labels: Labels, body: Body) -> Iterator[Claim]:
    """Comparing what was sent with what is stored shows that it is stored as it was sent."""
    reader = labels.reader
    for test in body.decisions:
        for sent, kept in comparisons(test.condition, "=="):
            if isinstance(kept, ir.Field | ir.Index) and kind_of(name_of(kept)) is Kind.PASSWORD:
                is_fetched = body.given(kept.base) and not reader.in_request(body, kept)
                datum = _password(labels, body, sent) if is_fetched else None
                if datum and datum.is_remote and not datum.defence:
                    found = leak(_PLAIN, body, datum, test.line, test.line)
                    yield replace(found, identity=_store(reader, body, kept.base))
