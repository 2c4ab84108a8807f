"""Follows the label `identity`: who sent the request."""

from msgspec.structs import replace

from probata.catalog.access_words import access_words
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import name_of
from probata.core import ir
from probata.core.claims import Origin
from probata.core.traversal import walk
from probata.flow.domain.taint import Source, label_from
from probata.flow.domain.values import Bound, Value
from probata.flow.solve.observation import Observation
from probata.program.entities import ClassInfo, FunctionInfo

_USER = Source(Origin.STORED, "user", label="identity", kind="user")
_NAMED = (ir.Name, ir.Field, ir.Index, ir.Call)


class Identities:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._tells: dict[FunctionInfo, bool] = {}

    def __call__(self, frame: Observation, expr: ir.Expr, value: Value) -> Value:
        if not isinstance(expr, _NAMED) or (value.flows and any(flow.root is _USER for flow in value.flows)):
            return value
        said = (name_of(expr), self.reader.body(frame.function).phrase(expr))
        is_named = any(map(access_words().identity.end, said))
        if is_named or (isinstance(expr, ir.Call) and any(map(self._gives_the_user, frame.callees_of(expr)))):
            return replace(value, flows=(label_from(_USER, frame.step(expr.line)),), consts=(), firm=False)
        return value

    def seen(self, function: FunctionInfo) -> Observation:
        return self.reader.observed(function, self)

    def is_the_user(self, function: FunctionInfo, expr: ir.Expr) -> bool:
        """Or something of theirs, or a helper's verdict on them. A record looked up by them is not."""
        return any(not (flow.guesses or flow.prefix) for flow in self.seen(function).labels_in(expr))

    def rests_on_the_user(self, function: FunctionInfo, expr: ir.Expr) -> bool:
        return any(map(self.seen(function).labels_in, self.reader.body(function).parts(expr)))

    def meanings(self, function: FunctionInfo, expr: ir.Expr) -> list[FunctionInfo | ClassInfo]:
        """The project's functions and classes that a name stands for, or that a call runs."""
        seen = self.seen(function)
        if isinstance(expr, ir.Call):
            return [*seen.callees_of(expr)] or self.meanings(function, expr.callee)
        if found := self.reader.meaning(function, expr):
            return [found]
        kinds = (one.function if isinstance(one, Bound) else one for one in seen.value_of(expr).types)
        return [one for one in kinds if isinstance(one, FunctionInfo | ClassInfo)]

    def _gives_the_user(self, function: FunctionInfo) -> bool:
        """By itself, and not by being handed them."""
        if function not in self._tells:
            self._tells[function] = False  # Ends a recursion.
            results = [one.value for one in self.reader.body(function).returns]
            parts = (node for result in results for node in _outermost(result))
            self._tells[function] = bool(results) and any(self.is_the_user(function, one) for one in parts)
        return self._tells[function]


def _outermost(result: ir.Expr) -> list[ir.Expr]:
    """A result, or the sides of the comparisons that it is made of."""
    if not isinstance(result, ir.Op):
        return [result]
    return [node for node in walk(result) if isinstance(node, _NAMED)]
