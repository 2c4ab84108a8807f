"""Puts the labels `secret` and `personal` on the values that a program names so. The engine follows them."""

from collections.abc import Iterable
from functools import cached_property, partial

from msgspec.structs import replace

from probata.catalog.names import lexicon
from probata.checks.privacy.helpers import Helpers
from probata.checks.privacy.kinds import Kind, is_telling, kind_of
from probata.checks.privacy.lookups import helper_of
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import Vocabulary, name_of, text_of, words
from probata.core import ir
from probata.core.claims import Origin
from probata.core.marks import Cause
from probata.core.steps import Step, StepKind
from probata.flow.domain.taint import Flow, Source, every_step, is_wildcard, label_from
from probata.flow.domain.union import union
from probata.flow.domain.values import Instance, Value, detached, each_flow, join, join_all, map_flows
from probata.flow.interpret.hiding import CUT, callee_of, hidden_by, hiding_mark
from probata.flow.solve.observation import Observation
from probata.program.entities import FunctionInfo, Symbol

_CREDENTIALS = Vocabulary(r"(headers|cookies)$", r"cookie$")
_WHOLE_BODY = Vocabulary(r"((get )?json|form|post|body|data|values)$")
_SECURITY = Vocabulary(r"auth\w*|bearer|login|session|password|jwt|oauth|credentials?")
_ARITHMETIC = ("-", "*", "/", "//")
_NAMESAKES = 4
"""A method that more classes have is not looked into by its name alone."""
_DIGEST = Source(Origin.LOCAL, "", label="secret")
"""What a hash or a cipher gives is unreadable, whatever name it is given next."""


class Labels:
    """The labeller. A source is remote if the request brought it, and stored if it is a record's field."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self.helpers = reader, Helpers()
        self._gives: dict[FunctionInfo, bool] = {}
        self._open: set[FunctionInfo] = set()

    def observed(self, function: FunctionInfo) -> Observation:
        self._open.add(function)
        observation = self.reader.observed(function, self)
        self._open.remove(function)
        return observation

    def may_be_in(self, body: Body, values: Iterable[ir.Expr]) -> bool:
        """Whether it is worth observing a function for these."""
        return any(self._may_label(body, part) for part in body.sources(*values))

    def __call__(self, frame: Observation, expr: ir.Expr, value: Value, /) -> Value:
        value = still_whole(frame, expr, value)
        if not isinstance(expr, ir.Name | ir.Field | ir.Index | ir.Call):
            return value
        body = self.reader.body(frame.function)
        if isinstance(expr, ir.Call):
            value = self._with_results(frame, body, expr, value)
        if isinstance(expr, ir.Name):
            source = self._variable(frame, body, expr, value)
        else:
            source = self._member(body, expr, value)
        is_a_variant = (
            isinstance(expr, ir.Field) and expr.name[:1].isupper() and frame.lookup.language.enforces_types
        )
        if source is None or is_a_variant or (value.firm and not source.name.isupper()):
            return value
        # What a caller handed in is labelled afresh, so that the function which names it answers for it.
        own = [flow for flow in value.flows if not _is_handed_in(flow)]
        if any(flow.root != _DIGEST for flow in own):
            return value
        line = getattr(body.given(expr), "line", expr.line)
        seed = replace(label_from(source, frame.step(line)), marks=own[0].marks if own else ())
        return replace(value, flows=(seed,))

    def _variable(self, frame: Observation, body: Body, use: ir.Name, value: Value) -> Source | None:
        given = body.given(use)
        if given is None and self._is_sent_with_a_password(body.function, use.name):
            return _source(Kind.PASSWORD, use.name, Origin.REMOTE)
        kind = _kind(body, use.name)
        if kind is None or not _may_be_data(frame, value) or (given and value.consts):
            return None
        if isinstance(given, ir.Op) and given.operator in ("not", "==", "!="):
            return None
        if isinstance(given, ir.Call) and frame.runs_own_code(given):
            handed = (flow.root for one in given.arguments for flow in frame.labels_in(one.value))
            if any(isinstance(root, Source) and root.kind == kind.value for root in handed):
                return None  # The helper's code says what became of it.
        if self.reader.in_request(body, use) is not None:
            return _source(kind, use.name, Origin.REMOTE)
        return _source(
            kind, use.name, Origin.STORED if isinstance(given, ir.Field | ir.Index) else Origin.LOCAL
        )

    def _is_sent_with_a_password(self, function: FunctionInfo, name: str) -> bool:
        """A request's body, parsed into a model that prints its fields."""
        model = self.reader.declared_model(function, name)
        fields = model.declared_fields.items() if model else ()
        return any(kind_of(field) is Kind.PASSWORD and name_of(kind) == "str" for field, (_, kind) in fields)

    def _member(self, body: Body, expr: ir.Field | ir.Index | ir.Call, value: Value) -> Source | None:
        name = _read_by(body, expr) if isinstance(expr, ir.Call) else name_of(expr)
        kind, said = _kind(body, name), words(name)
        if not (kind or _CREDENTIALS.occurs_in(said) or _WHOLE_BODY.occurs_in(said)):
            return None
        place = self.reader.in_request(body, expr)
        if name == "data" and isinstance(expr, ir.Field) and not place:  # A form field's value.
            name = name_of(expr.base)
            kind, place = _kind(body, name), ("form",)
        elif place and len(place) == 1 and not kind:
            kind = self._in_the_whole(body, said)
        is_an_initialism = self.reader.program.language.capitalises_members and not value.consts
        is_constant = name.isupper() and isinstance(expr, ir.Field) and not (place or is_an_initialism)
        if kind is None or (is_constant and body.chain(expr)[-2:-1] != ("settings",)):
            return None
        return _source(kind, name, Origin.REMOTE if place else Origin.STORED)

    def _in_the_whole(self, body: Body, said: str) -> Kind | None:
        """Of a request's headers, its cookies or its body."""
        if _CREDENTIALS.occurs_in(said):
            return Kind.TOKEN
        has_one = self.reader.texts.says(body.function, "password") and "password" in body.wording
        return Kind.PASSWORD if has_one and _WHOLE_BODY.occurs_in(said) else None

    def _with_results(self, frame: Observation, body: Body, call: ir.Call, value: Value) -> Value:
        """A summary gives back the labels of the arguments. These are the ones that the callee adds."""
        helpers = frame.callees_of(call) or list(filter(None, [helper_of(self.reader, body, call)]))
        if not helpers and not value.flows and _hides(body, call):
            digest = label_from(_DIGEST, frame.step(call.line)).marked(hiding_mark(frame, call.line))
            return replace(value, flows=(digest,))
        known = {flow.root.kind for flow in each_flow(value) if isinstance(flow.root, Source)}
        for helper in helpers:
            if helper not in self._open and self._may_give(helper):
                added = join_all(
                    map_flows(detached(one.value), partial(_returned, helper, one.line, known))
                    for one in self.observed(helper).departures
                    if not one.state.dead
                )
                value = replace(join(value, added), firm=False) if each_flow(added) else value
        return value

    def _may_give(self, function: FunctionInfo) -> bool:
        if function not in self._gives:
            self._gives[function] = False
            body = self.reader.body(function)
            self._gives[function] = self.may_be_in(body, (one.value for one in body.returns))
        return self._gives[function]

    def _may_label(self, body: Body, part: ir.Expr) -> bool:
        if not isinstance(part, ir.Call):
            return is_telling(name_of(part))
        if helper := helper_of(self.reader, body, part):
            return self._may_give(helper)
        name = name_of(callee_of(part))
        if is_telling(_read_by(body, part)) or lexicon().hiding.occur_in(name):
            return True
        namesakes = self._by_name.get(name, ())
        return len(namesakes) <= _NAMESAKES and any(map(self._may_give, namesakes))

    @cached_property
    def _by_name(self) -> dict[str, list[FunctionInfo]]:
        found: dict[str, list[FunctionInfo]] = {}
        for function in (one for module in self.reader.modules for one in module.functions):
            found.setdefault(function.code.name.rpartition(".")[2], []).append(function)
        return found


def still_whole(frame: Observation, expr: ir.Expr, value: Value) -> Value:
    """The value with only the labels that are surely in it, each as if it were the labelled value itself.

    So a member that is read from it later shows as a path, and is not taken for the whole.
    """
    if not (value.flows or value.fields):
        return value
    if isinstance(expr, ir.Op) and expr.operator in _ARITHMETIC:
        return replace(value, flows=())
    if isinstance(expr, ir.Op) and expr.operator == "and":
        value = replace(value, flows=frame.value_of(expr.operands[-1]).flows)
    holder = _holder(frame, expr)
    of_the_holder = {flow.root for flow in holder.flows} if holder else ()
    own = (flow for flow in value.flows if not flow.path and flow.root not in of_the_holder)
    is_returned = isinstance(expr, ir.Call) and frame.runs_own_code(expr)
    value = map_flows(replace(value, flows=tuple(own)), partial(_if_whole, frame, is_returned))
    return replace(value, flows=union((), value.flows))


def _is_handed_in(flow: Flow) -> bool:
    return any(step.kind is StepKind.PASSED for step in every_step(flow.trail))


def _holder(frame: Observation, expr: ir.Expr) -> Value | None:
    """What a library's getter reads one entry of."""
    if isinstance(expr, ir.Call) and isinstance(expr.callee, ir.Field) and expr.arguments:
        is_getter = words(expr.callee.name).startswith("get") and not frame.runs_own_code(expr)
        return frame.value_of(expr.callee.base) if is_getter and expr.callee.name != "getBytes" else None
    return None


def _if_whole(frame: Observation, is_returned: bool, flow: Flow) -> Flow | None:
    """A mark against injection, such as that of `int()`, hides nothing."""
    root = flow.root
    if flow.guesses or not (isinstance(root, Source) and root.label) or not all(map(is_wildcard, flow.path)):
        return None
    causes = {mark.cause: mark for mark in flow.marks}
    if Cause.ABSENT in causes:
        return None
    hidden = hidden_by(flow)
    if not hidden and is_returned and (split := causes.get(Cause.SPLIT)):
        hidden = replace(hiding_mark(frame, split.line, CUT), path=split.path)
    return Flow(root, marks=(hidden,) if hidden else (), trail=flow.trail)


def _returned(helper: FunctionInfo, line: int, known: set[str], flow: Flow) -> Flow | None:
    root = flow.root
    assert isinstance(root, Source)
    is_an_argument = root.origin is Origin.LOCAL and any(
        one.name == root.name for one in helper.code.parameters
    )
    if is_an_argument or root.kind in known:
        return None
    return flow.through(Step(helper.module.path, line, StepKind.RETURNED, helper.code.name))


def _hides(body: Body, call: ir.Call) -> bool:
    return lexicon().hiding.occur_in(" ".join(body.chain(call.callee)[-2:]))


def _read_by(body: Body, call: ir.Call) -> str:
    """The member that a getter reads: `password`, of `get("password")` or `getPassword()`."""
    name = name_of(call)
    if call.arguments:
        key = text_of(call.arguments[0].value)
        return key if key and body.chain(call)[-1:] == (key,) else ""
    if not (isinstance(call.callee, ir.Field) and words(name).startswith("get ")):
        return ""
    return name if words(name) == "get json" else name[3:].lstrip("_")


def _may_be_data(frame: Observation, value: Value) -> bool:
    """It is no container, function, class or module."""
    return not value.form and all(
        isinstance(kind, Instance) or (isinstance(kind, Symbol) and kind.name not in frame.module.libraries)
        for kind in value.types
    )


def _kind(body: Body, name: str) -> Kind | None:
    """A bare `token` is as likely to be a parser's."""
    if words(name) == "token" and _SECURITY.occurs_in(f"{words(body.function.code.name)}, {body.wording}"):
        return Kind.TOKEN
    return kind_of(name)


def _source(kind: Kind, name: str, origin: Origin) -> Source:
    return Source(origin, name, label=lexicon().labels[kind.value], kind=kind.value)
