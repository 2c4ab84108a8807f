"""Tells which sensitive values an expression holds in readable form."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probata.checks.privacy.kinds import Kind, kind_of
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, claim, defence
from probata.checks.reading.words import Vocabulary, name_of, text_of, words
from probata.core import ir
from probata.core.claims import Claim, Origin, Trace
from probata.core.marks import Mark
from probata.core.messages import Message, say
from probata.core.report import Evidence
from probata.core.steps import Step, StepKind

_KEEPS_IT = Vocabulary(
    r"str|string|repr|format|sprintf|join|concat|append|to string|strip|trim|lower|upper|dict|list",
    r"dumps|stringify|jsonify|encode|decode|bytes|get bytes|(urlsafe )?b \d+ encode",
    r"quote( plus)?|urlencode|encode uri( component)?",
)
_HIDES_IT = Vocabulary(
    r"\w*hash\w*|sha \d+|md 5|(hex)?digest|kdf|make password|generate from password",
    r"mask\w*|redact\w*|encrypt\w*|obfuscate|anonymi[sz]e|scrub",
)
_CREDENTIALS = Vocabulary(r"(headers|cookies)$")
_WHOLE_BODY = Vocabulary(r"((get )?json|form|post|body|data|values)$")
_SECURITY = Vocabulary(r"auth\w*|bearer|login|session|password|jwt|oauth|credentials?")
HIDDEN = say("it is hashed, masked or encrypted first")


class Datum(NamedTuple):
    kind: Kind
    name: str
    line: int
    """Where it is read."""
    is_remote: bool
    is_stored: bool
    """It is a field of some record, and not what the request brought."""
    defence: Mark | None = None


def data_in(reader: Reader, body: Body, expr: ir.Expr) -> list[Datum]:
    """The gravest first, and those that are still readable before those that are hidden."""
    order = list(Kind)
    found = _Search(reader, body).within(expr)
    return sorted(found, key=lambda datum: (datum.defence is not None, order.index(datum.kind)))


def holds(body: Body, expr: ir.Expr, name: str) -> bool:
    """Whether a parameter, or the result of a call of this name, stands in an expression unchanged."""
    return any(name_of(body.resolved(piece)) == name for piece in pieces_of(body, expr))


def pieces_of(body: Body, expr: ir.Expr) -> Iterator[ir.Expr]:
    """All that stands in an expression unchanged, through variables, text and containers."""
    pending, seen = [expr], set()
    for part in pending:
        if id(part) in seen:
            continue
        seen.add(id(part))
        yield part
        if isinstance(part, ir.Name):
            given = body.given(part)
            pending += [given] if given else []
            pending += body.added_to(part) if given and isinstance(body.resolved(part), ir.Container) else []
        elif isinstance(part, ir.Call):
            pending += _operands(part) if _keeps_it(part) else ()
        else:
            pending += _pieces(part)


def leak(rule: str, body: Body, datum: Datum, line: int, end_line: int, *via: Step) -> Claim:
    function = body.function
    steps = (
        Step(function.module.path, datum.line),
        *via,
        Step(function.module.path, line, StepKind.SINK),
    )
    marks = (datum.defence,) if datum.defence else ()
    trace = Trace(
        origin=Origin.REMOTE,
        source=datum.name,
        entry=function.label,
        steps=steps,
        prefix="",
        suffix="",
        marks=marks,
    )
    return replace(
        claim(rule, function, line, end_line),
        evidence=Evidence.TRACED,
        traces=(trace,),
        detail=datum.kind.detail,
    )


class _Search:
    def __init__(self, reader: Reader, body: Body) -> None:
        self._reader, self._body = reader, body
        self._seen: set[int] = set()

    @property
    def _speaks_of_a_password(self) -> bool:
        return self._reader.texts.says(self._body.function, "password") and "password" in self._body.wording

    def within(self, expr: ir.Expr | None) -> Iterator[Datum]:
        if expr is None or id(expr) in self._seen:
            return
        self._seen.add(id(expr))
        if isinstance(expr, ir.Name):
            yield from self._variable(expr)
        elif isinstance(expr, ir.Field | ir.Index):
            yield from self._member(expr, name_of(expr))
        elif isinstance(expr, ir.Call):
            yield from self._call(expr)
        elif isinstance(expr, ir.Op) and expr.operator == "slice":
            yield from self._hidden(expr.operands[:1], expr.line, say("only a part of it is kept"))
        else:
            yield from (datum for inner in _pieces(expr) for datum in self.within(inner))

    def _variable(self, use: ir.Name) -> Iterator[Datum]:
        given = self._body.given(use)
        inner = list(self.within(given))
        if isinstance(given, ir.Container):
            inner += [datum for added in self._body.added_to(use) for datum in self.within(added)]
        is_fixed = isinstance(given, ir.Const | ir.Container | ir.Closure) or (
            isinstance(given, ir.Op) and given.operator in ("not", "==")
        )
        if inner or is_fixed:
            yield from inner
        elif given is None and self._is_sent_with_a_password(use.name):
            yield Datum(Kind.PASSWORD, use.name, self._body.function.code.line, True, False)
        elif kind := self._kind(use.name):
            line = getattr(given, "line", self._body.function.code.line)
            is_hidden = isinstance(self._body.resolved(use), ir.Call) and _HIDES_IT.occurs_in(
                self._body.phrase(use)
            )
            hidden = defence(self._body.function, line, HIDDEN) if is_hidden else None
            is_remote = self._reader.in_request(self._body, use) is not None
            is_stored = isinstance(given, ir.Field | ir.Index) and not is_remote
            yield Datum(
                kind,
                use.name,
                line if given or self._body.function.parent else use.line,
                is_remote,
                is_stored,
                hidden,
            )

    def _is_sent_with_a_password(self, name: str) -> bool:
        """A request's body, parsed into a model that prints its fields."""
        model = self._reader.declared_model(self._body.function, name)
        fields = model.declared_fields.items() if model else ()
        return any(kind_of(field) is Kind.PASSWORD and name_of(kind) == "str" for field, (_, kind) in fields)

    def _member(self, expr: ir.Field | ir.Index | ir.Call, name: str) -> Iterator[Datum]:
        body = self._body
        place = self._reader.in_request(body, expr)
        kind = self._kind(name)
        if name == "data" and isinstance(expr, ir.Field) and not place:  # A form field's value.
            name = name_of(expr.base)
            kind, place = self._kind(name), ("form",)
        elif place and len(place) == 1 and _CREDENTIALS.occurs_in(words(name)):
            kind = Kind.TOKEN
        elif place and len(place) == 1 and _WHOLE_BODY.occurs_in(words(name)) and self._speaks_of_a_password:
            kind = Kind.PASSWORD
        is_constant = (
            name.isupper()
            and isinstance(expr, ir.Field)
            and body.chain(expr)[-2:-1] != ("settings",)
            and not place
        )
        if kind and not is_constant:
            yield Datum(kind, name, expr.line, place is not None, place is None, self._overwritten(expr))

    def _overwritten(self, member: ir.Expr) -> Mark | None:
        """`user.password = hashed(user.password)` stands above."""
        body = self._body
        for one in body.assignments if isinstance(member, ir.Field | ir.Index) else ():
            is_it = one.line < getattr(member, "line", 0) and name_of(one.targets[0]) == name_of(member)
            if (
                is_it
                and body.chain(one.targets[0]) == body.chain(member)
                and _HIDES_IT.occurs_in(body.phrase(one.value))
            ):
                return defence(body.function, one.line, HIDDEN)
        return None

    def _call(self, call: ir.Call) -> Iterator[Datum]:
        name = words(name_of(call))
        operands = _operands(call)
        key = text_of(call.arguments[0].value) if call.arguments else None
        if _HIDES_IT.occurs_in(name):
            yield from self._hidden(operands, call.line, HIDDEN)
        elif _keeps_it(call):
            yield from (datum for operand in operands for datum in self.within(operand))
        elif key and self._body.chain(call)[-1:] == (key,):
            yield from self._member(call, key)
        elif operands and name.startswith("get ") and not call.arguments:
            yield from self._member(
                call, name_of(call)[3:].lstrip("_") if name != "get json" else name_of(call)
            )

    def _hidden(self, operands: tuple[ir.Expr, ...], line: int, note: Message) -> Iterator[Datum]:
        mark = defence(self._body.function, line, note)
        return (datum._replace(defence=mark) for operand in operands for datum in self.within(operand))

    def _kind(self, name: str) -> Kind | None:
        """A bare `token` is as likely to be a parser's."""
        if words(name) == "token" and _SECURITY.occurs_in(
            f"{words(self._body.function.code.name)}, {self._body.wording}"
        ):
            return Kind.TOKEN
        return kind_of(name)


def _keeps_it(call: ir.Call) -> bool:
    is_signed = isinstance(call.callee, ir.Field) and name_of(call.callee.base).lower() == "jwt"
    return words(name_of(call)) in _KEEPS_IT and not is_signed


def _operands(call: ir.Call) -> tuple[ir.Expr, ...]:
    receiver = [call.callee.base] if isinstance(call.callee, ir.Field) else []
    return (*receiver, *(argument.value for argument in call.arguments))


def _pieces(expr: ir.Expr) -> tuple[ir.Expr, ...]:
    if isinstance(expr, ir.Concat):
        return expr.parts
    if isinstance(expr, ir.Op):
        return expr.operands if expr.operator in ("+", "%", "or", "enter", "object") else ()
    if isinstance(expr, ir.Container):
        return tuple(item.value for item in expr.items)
    if isinstance(expr, ir.Comprehension):
        return (expr.item.value,)
    return (expr.then, expr.otherwise) if isinstance(expr, ir.Choice) else ()
