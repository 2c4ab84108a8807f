"""Sensitive data in a response: a field, a whole record with such a field, or the server's own secrets."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from probata.checks.privacy import codes, machine
from probata.checks.privacy.data import arriving, data_in, leak
from probata.checks.privacy.kinds import Kind, kind_of
from probata.checks.privacy.labels import Labels
from probata.checks.privacy.lookups import FETCHES, collection, model_of
from probata.checks.privacy.outlets import Medium, Response, may_respond, responses
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import claim
from probata.checks.reading.topics import RECOVERY
from probata.checks.reading.words import Vocabulary, constant_text, name_of, text_of, wording, words
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.messages import Message, say, sentences
from probata.core.report import Severity
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo

_RULE = "sensitive-data-in-response"
_NEVER_SENT = (Kind.PASSWORD, Kind.PASSWORD_HASH, Kind.CARD, Kind.IDENTIFIER)
_STORES = frozenset(("objects", "query", "session", "db"))
_UNPACKS = frozenset(("vars", "model_to_dict", "asdict", "serialize"))
_SELECT = lazy.pattern(r"(?i)\s*SELECT\s+([\w*., ]+?)\s+FROM\s+[`\"]?(\w+)")
_NARROWS = Vocabulary(r"pop|select|exclude|only|defer|omit|attributes|projection|with entities|delete")
_SENDS_A_CODE = Vocabulary(r"((re)?send|request) (otp|sms|(verification |login )?code)")
_RESET_SECRET = say("The secret that resets a password is shown to whoever asked for the reset.")
_ONE_TIME_CODE = say("The one-time code is shown to whoever asked for it to be sent.")
_RECOVERY_SECRET = Vocabulary(r"(token|otp|pin|code|link|url)$")
_MAKES_ONE = Vocabulary(r"token \w+|uuid \d|hexdigest|rand\w*|choices?|generate \w+|make token|dumps|encode")
_AS_IT_IS = say("Nothing masks it or leaves it out.")


def claims(labels: Labels, telling: list[FunctionInfo]) -> Iterator[Claim]:
    """`telling` are the functions that name sensitive data."""
    reader, search = labels.reader, _Search(labels)
    for function in dict.fromkeys((*reader.handlers, *telling)):
        if may_respond(reader, function):
            body = reader.body(function)
            found = (search.within(body, response) for response in responses(reader, body))
            yield from {one.line: one for one in reversed(list(filter(None, found)))}.values()


class _Search:
    def __init__(self, labels: Labels) -> None:
        self._labels, self._reader = labels, labels.reader
        self._returned: dict[FunctionInfo, Kind | None] = {}

    def within(self, body: Body, response: Response) -> Claim | None:
        line, end_line, values, medium = response
        is_telling = medium is not Medium.PAGE and self._labels.may_be_in(body, values)
        for datum in data_in(self._labels, body, *values) if is_telling else ():
            if datum.kind in _NEVER_SENT and (datum.is_stored or medium is Medium.COOKIE):
                return leak(_RULE, body, datum, line, end_line)
        if body.function not in self._reader.handlers or medium is Medium.COOKIE:
            return None
        sent = partial(arriving, self._reader, body, values)
        found = claim(_RULE, body.function, line, end_line)
        if sent(partial(machine.is_secret, body)):
            return replace(found, detail=machine.SECRETS, tried=_AS_IT_IS)
        if (detail := self._recovery(body)) and sent(partial(_is_a_new_secret, body)):
            return replace(found, detail=detail, tried=_AS_IT_IS)
        if medium is Medium.BODY and codes.is_in(body, values):
            return replace(found, detail=_ONE_TIME_CODE, tried=_AS_IT_IS)
        if medium is Medium.PAGE or self._is_filtered(body.function):
            return None
        if sent(partial(machine.is_described, body)):
            return replace(found, detail=machine.DESCRIBED, tried=_AS_IT_IS, severity=Severity.LOW)
        if kind := self._in_records(body, values):
            return replace(
                found,
                detail=sentences(say("Whole records are sent, with every field."), kind.detail),
                precondition=say("nothing must leave the field out when the record is serialised"),
            )
        return None

    def _recovery(self, body: Body) -> Message | None:
        """What is said of a handler that makes a token for whoever names an account, and shows it."""
        if RECOVERY.occurs_in(self._said(body)):
            return _RESET_SECRET
        return _ONE_TIME_CODE if _SENDS_A_CODE.occurs_in(self._said(body)) else None

    def _said(self, body: Body) -> str:
        paths = (
            path
            for one in self._reader.handlers[body.function]
            if one.registrar
            for path in one.registrar.paths
        )
        return ", ".join(map(words, (body.function.code.name, *paths)))

    def _is_filtered(self, function: FunctionInfo) -> bool:
        """The framework passes its result through a schema."""
        decorators = wording(*(one.operands[0] for one in self._reader.decorators(function)))
        declared = function.code.returns
        is_typed = (
            declared and function.module.code.language == "python" and "response" not in wording(declared)
        )
        return bool(is_typed) or "response model" in decorators or "marshal" in decorators

    def _in_records(self, body: Body, values: tuple[ir.Expr, ...]) -> Kind | None:
        in_record = partial(self._in_record, body)
        return next(map(in_record, arriving(self._reader, body, values, in_record)), None)

    def _in_record(self, body: Body, piece: ir.Expr) -> Kind | None:
        record, is_unpacked = _unpacked(body, piece)
        if kind := self._in_a_table(body, record):
            return kind
        if not isinstance(record, ir.Call):
            return None
        helper = self._reader.meaning(body.function, record)
        if record.arguments and (selected := self._selected(body, record)):
            kind = selected
        elif isinstance(helper, FunctionInfo):
            kind = self._returned_by(helper)
        else:
            kind = self._fetched(body, record, is_unpacked=is_unpacked)
        return kind if kind and not _NARROWS.occurs_in(body.wording.replace("select related", "")) else None

    def _returned_by(self, helper: FunctionInfo) -> Kind | None:
        if helper not in self._returned:
            self._returned[helper] = None
            body = self._reader.body(helper)
            sent = (one for one in responses(self._reader, body, returns=True) if one.medium is Medium.BODY)
            self._returned[helper] = self._in_records(
                body, tuple(value for one in sent for value in one.values)
            )
        return self._returned[helper]

    def _selected(self, body: Body, call: ir.Call) -> Kind | None:
        found = _SELECT.match(constant_text(body.resolved(call.arguments[0].value)))
        if found and found[1] == "*":
            is_of_accounts = found[2].lower().removesuffix("s") in ("user", "account")
            return Kind.PASSWORD_HASH if is_of_accounts and self._reader.texts.has("password") else None
        return _gravest(column.strip() for column in found[1].split(",")) if found else None

    def _in_a_table(self, body: Body, record: ir.Expr) -> Kind | None:
        """A mapping or a list of records that the module keeps, or one of its records."""
        if isinstance(record, ir.Call) and name_of(record) in ("get", "values"):
            record = record.callee.base if isinstance(record.callee, ir.Field) else record
        elif isinstance(record, ir.Index) and not isinstance(record.key, ir.Const):
            record = record.base
        if not isinstance(record, ir.Name) or body.given(record) or _NARROWS.occurs_in(body.wording):
            return None
        tables = self._reader.assigned(body.function.module.top_level, record.name)
        maps = (node for node in walk(tuple(tables)) if isinstance(node, ir.Container))
        # A schema names the field too, and describes it with a mapping.
        fields = (item for one in maps for item in one.items if not isinstance(item.value, ir.Container))
        return _gravest(text_of(item.key) or "" for item in fields)

    def _fetched(self, body: Body, call: ir.Call, *, is_unpacked: bool) -> Kind | None:
        name = name_of(call)
        is_of_a_mapping = name in ("get", "values") and _STORES.isdisjoint(body.chain(call)[:-1])
        if (
            words(name) not in FETCHES
            or is_of_a_mapping
            or any(_names_columns(part) for part in body.parts(call))
        ):
            return None
        if name.startswith(("fetch", "exec", "query")):
            runs = [one for one in body.calls if one.arguments and name_of(one).startswith(("exec", "query"))]
            last = next((one for one in reversed(runs) if one.line <= call.end_line), None)
            if last and (selected := self._selected(body, last)):
                return selected
        records = model_of(self._reader, body, call)
        if isinstance(records, ClassInfo):
            kinds = (
                kind_of(name)
                for owner in records.lineage
                for name in (*owner.code.variables, *owner.code.declared)
            )
            found = set(kinds) | (
                {Kind.PASSWORD_HASH} if "AbstractUser" in " ".join(records.library_lineage) else set()
            )
            kind = next((kind for kind in _NEVER_SENT if kind in found), None)
            return Kind.PASSWORD_HASH if kind is Kind.PASSWORD else kind
        is_djangos = body.chain(call)[:2] == ("User", "objects") and (is_unpacked or name == "values")
        return Kind.PASSWORD_HASH if is_djangos else None


def _is_a_new_secret(body: Body, piece: ir.Expr) -> bool:
    made, said = body.resolved(piece), words(piece.name) if isinstance(piece, ir.Name) else ""
    is_named = _RECOVERY_SECRET.occurs_in(said) and not said.startswith(("csrf", "access", "session"))
    return is_named and isinstance(made, ir.Call) and _MAKES_ONE.occurs_in(wording(made))


def _gravest(names: Iterable[str]) -> Kind | None:
    kinds = set(map(kind_of, names))
    return next((kind for kind in _NEVER_SENT if kind in kinds), None)


def _unpacked(body: Body, piece: ir.Expr) -> tuple[ir.Expr, bool]:
    if isinstance(piece, ir.Field) and piece.name == "__dict__":
        return collection(body, piece.base), True
    if isinstance(piece, ir.Call) and name_of(piece) in _UNPACKS and piece.arguments:
        is_whole = not any(argument.keyword for argument in piece.arguments)
        if is_whole:
            return collection(body, piece.arguments[-1].value), True
    given = body.given(piece)
    is_element = isinstance(given, ir.Index) and isinstance(given.key, ir.Unknown)
    return (collection(body, piece) if is_element else piece), False


def _names_columns(part: ir.Expr) -> bool:
    if not isinstance(part, ir.Call) or not part.arguments:
        return False
    first = part.arguments[0].value
    is_member = isinstance(first, ir.Field) and name_of(first.base)[:1].isupper()
    return (name_of(part) == "values" and bool(text_of(first))) or (name_of(part) == "query" and is_member)
