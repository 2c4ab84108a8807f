"""The analysis of one function while it is under way."""

from __future__ import annotations

from abc import ABC, abstractmethod

from msgspec import Struct
from msgspec.structs import replace

from probata.catalog.rule import Rule
from probata.core import ir, limits
from probata.core.claims import HOLE, Origin
from probata.core.marks import Cause, Mark, MarkKind
from probata.core.messages import Message
from probata.core.steps import Step, StepKind
from probata.flow.domain import affixes, containers, guards, shared
from probata.flow.domain.state import State
from probata.flow.domain.summary import NO_CONTEXT, Arrival, Context, Input, Shape, Sink, Summary, Write
from probata.flow.domain.taint import LEAD, Flow, Flows, Key, Source
from probata.flow.domain.union import union
from probata.flow.domain.values import (
    AMBIENT,
    NOTHING,
    UNKNOWN,
    Checks,
    Type,
    Value,
    constants,
    each_flow,
    inputs_of,
    join,
    thinned,
)
from probata.flow.interpret.lookup import Lookup
from probata.program.entities import FunctionInfo


class Arguments(Struct, gc=False):
    """The arguments of one call. A place is where a value came from, so that changes to it can go back."""

    line: int
    end_line: int
    positional: list[Value] = []
    keywords: dict[str, Value] = {}
    spread: Value | None = None
    """Further positional arguments, of unknown number."""
    spread_keywords: Value | None = None
    receiver: Value | None = None
    receiver_place: ir.Expr | None = None
    places: dict[int | str, ir.Expr] = {}
    is_unawaited: bool = False

    def at(self, position: int, keyword: str = "") -> Value | None:
        return self.positional[position] if position < len(self.positional) else self.keywords.get(keyword)

    def add_spread(self, value: Value) -> None:
        if self.spread is None and value.closed and containers.is_sequence(value) and not value.flows:
            self.positional += containers.positions(value)
        else:
            self.spread = value if self.spread is None else containers.shuffled(join(self.spread, value))

    def add_spread_keywords(self, value: Value) -> None:
        listed = (value.fields or {}).items() if value.form is ir.Form.MAP else ()
        self.keywords |= {key: inner for key, inner in listed if isinstance(key, str) and key.isidentifier()}
        if not value.closed or value.flows:
            self.spread_keywords = join(self.spread_keywords or NOTHING, value)

    def values(self) -> list[Value]:
        values = [*self.positional, *self.keywords.values()]
        if self.spread is not None:
            values.append(self.spread)
        if self.spread_keywords is not None:
            values.append(self.spread_keywords)
        return values


class Frame(ABC):
    def __init__(self, lookup: Lookup, function: FunctionInfo, context: Context = NO_CONTEXT) -> None:
        self.lookup, self.program, self.libraries = lookup, lookup.program, lookup.libraries
        self.function = function
        self.module = function.module
        self.given: dict[Input, Shape] = dict(context.shapes)
        self.context, self.tracked = context, context.tracked
        self.follows_labels = context.follows_labels
        self.summary = Summary()
        self.state = State({}, {})
        self.closures: dict[FunctionInfo, bool] = {}
        """The functions that it makes, and whether it has called each."""
        self.assigned: list[list[tuple[str, Value]]] = []
        """For each `try` under way, everything that its body has assigned."""
        self.members: dict[tuple[Value, str], Value] = {}
        """Members already read that hold no input, and so read the same on every line."""
        self.outer_names: dict[str, Value] = {}
        """Likewise, names that stand for a function, a class, a module or something of a library's."""
        self.getters: list[tuple[Type, ...]] = []
        self.unsent: Sink | None = None
        """The last response body that it made, until it returns."""
        self.inputs: list[str] = []
        self.unread: Checks | None = None
        """While it reads the test of an `if`, what validators that could not be read were given."""
        self.calls = 0
        """How many of the project's functions it has called."""
        self.sizes: dict[FunctionInfo, int] = {}
        self.effort = 0
        """The statements that it has run, and the fields and flows that it has moved."""
        self._untracked: dict[Input, Value] = {}

    @abstractmethod
    def evaluate(self, expr: ir.Expr) -> Value: ...

    @abstractmethod
    def call(self, callee: Value, arguments: Arguments) -> Value: ...

    @abstractmethod
    def assign(self, target: ir.Expr, value: Value) -> None: ...

    def step(self, line: int, kind: StepKind = StepKind.PLACE, subject: str = "", holder: str = "") -> Step:
        return Step(self.module.path, line, kind, subject, holder)

    def mark(
        self,
        kind: MarkKind,
        line: int,
        note: Message,
        detail: tuple[str, ...] = (),
        cause: Cause | None = None,
    ) -> Mark:
        return Mark(kind, self.module.path, line, note, detail, cause)

    def narrowing(self, mark: Mark) -> Mark:
        """That a value holds no free text clears it of injection, and leaves it what its label says."""
        is_total = self.follows_labels and mark.kind is MarkKind.SAFE and not mark.detail
        return replace(mark, kind=MarkKind.NARROWED) if is_total else mark

    def set_variable(self, name: str, value: Value) -> None:
        if value.fields and self.effort > limits.EFFORT:
            value = thinned(value)
        elif value.fields:
            self.effort += value.weight + len(each_flow(value))
        self.state.variables[name] = value
        if self.state.dead is None:
            for log in self.assigned:
                log.append((name, value))

    def untracked(self, source: Input) -> Value:
        """An input of which nothing is known."""
        if (value := self._untracked.get(source)) is None:
            text = affixes.placeholder(len(self._untracked))
            value = self._untracked[source] = Value(text=text, home=source)
            self.summary.placeholders.append(source)
        return value

    def item(self, value: Value, key: Key) -> Value:
        if value.fields is None and not value.flows:
            if value.home is None:
                return UNKNOWN
            root, path = value.home
            if isinstance(root, int) and len(path) < limits.FIELD_DEPTH and not self.given:
                return self.untracked((root, (*path, key)))
        elif value.fields and ir.FILLED in value.fields and key not in value.fields:
            return self.item(value.fields[ir.FILLED], key)
        found = containers.item(value, key)
        return UNKNOWN if found is NOTHING else self.as_known(found)

    def as_known(self, value: Value) -> Value:
        """A freshly read value, with the checks that it has passed and the shape that the caller gave it."""
        if value.flows and (passed := self.state.checks):
            flows = tuple(
                [
                    guards.checked(flow, passed) if (flow.root, flow.path, flow.part) in passed else flow
                    for flow in value.flows
                ]
            )
            value = value if flows == value.flows else replace(value, flows=flows)
        if (value.home or value.flows) and (self.given or value.text == HOLE):
            for source in inputs_of(value):
                value = self._as_input(value, source)
        return value

    def _as_input(self, value: Value, source: Input) -> Value:
        alone = value.home is not None and not value.consts
        if alone and value.text == HOLE:
            value = replace(value, text=self.untracked(source).text)
        if self.given and (shape := self.given.get(source)):
            types, consts = shape
            if consts and alone:
                return replace(
                    constants(consts, firm=not source[1]), flows=value.flows, types=types, home=value.home
                )
            return replace(value, types=types if alone else tuple(dict.fromkeys((*value.types, *types))))
        return value

    def has_called(self, callee: FunctionInfo, summary: Summary, inputs: list[Value]) -> None:
        self.calls += 1
        self.sizes[callee] = summary.size

    def need(self, value: Value, what: str) -> None:
        """Notes that callers who know this about the value should get a summary of their own."""
        for source in inputs_of(value) if value.home or value.flows else ():
            self.summary.needs.setdefault(source, set()).add(what)

    def excuse(self, mark: Mark) -> None:
        """Clears later flows into the rules that the mark names, and the response body still unsent."""
        self.state.assume({AMBIENT: (mark,)})
        if (at := self.unsent) and at.rule in mark.detail:
            summary, total = self.summary, replace(mark, detail=())
            if at in summary.hits:
                summary.hits[at] = tuple([flow.marked(total) for flow in summary.hits[at]])
            summary.arrivals = [
                replace(arrival, flow=arrival.flow.marked(total)) if arrival.at == at else arrival
                for arrival in summary.arrivals
            ]

    def hit(self, at: Sink | Write, flows: Flows) -> None:
        pending: list[Flow] = []
        excuses = [self.state.dead] if self.state.dead else []
        if isinstance(at, Sink) and AMBIENT in self.state.checks:
            excuses += [
                replace(mark, detail=()) for mark in self.state.checks[AMBIENT] if at.rule in mark.detail
            ]
        for flow in flows:
            for excuse in excuses:
                flow = flow.marked(excuse)
            root = flow.root
            if isinstance(root, int):
                pending.append(flow)
            elif isinstance(at, Write):
                if kept := shared.left(at, flow, self.function):
                    self.summary.shares[at] = union(self.summary.shares.get(at, ()), (kept,))
            elif root.origin is Origin.REMOTE and flow.guesses < LEAD:
                pending.append(flow)
            elif (
                matters(rule := self.lookup.rules[at.rule], root)
                or root.store in at.stored
                or self._is_second_order(rule, flow)
            ):
                self.summary.arrivals.append(Arrival(at, flow, self.function))
        if flows and isinstance(at, Sink) and at.shape == "body" and at.function is self.function:
            self.unsent = at
        if pending:
            self.summary.hits[at] = union(self.summary.hits.get(at, ()), pending)

    def _is_second_order(self, rule: Rule, flow: Flow) -> bool:
        """Text from a store that goes, with no guess on the way, after other text."""
        if not flow.prefix or flow.guesses > 1 or not (rule.local == "spliced" or rule.grammar == "html"):
            return False
        assert isinstance(flow.root, Source)
        return any(row.is_text for row in self.libraries.calls.get(flow.root.name.partition("@")[0], ()))


def matters(rule: Rule, source: Source) -> bool:
    if source.origin is Origin.STORED:
        return source.store in rule.stored
    return source.origin is Origin.REMOTE or rule.local != "never"
