"""The calls that register handlers, and the guards that they put right in front of them."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from probata.checks.protection.layers import Layer, Layers
from probata.checks.protection.syntax import bare
from probata.checks.reading.words import name_of
from probata.core import ir
from probata.core.steps import Step
from probata.core.traversal import walk
from probata.flow.domain.values import Bound
from probata.program.entities import FunctionInfo


class Registration(NamedTuple):
    caller: FunctionInfo
    call: ir.Call
    holding: ir.Expr
    """The argument that gives the handler."""

    @property
    def is_followed(self) -> bool:
        """By another function, to which it would hand the request on."""
        last = [one.value for one in self.call.arguments if not one.keyword][-1:]
        return any(one is not self.holding and not isinstance(bare(one), ir.Const) for one in last)


class Registrations:
    def __init__(self, layers: Layers) -> None:
        self._layers, self._reader, self._identities = layers, layers.reader, layers.demands.identities
        self._around, self._by_line = cache(self._functions_by_line), cache(self._calls_by_line)

    def of(self, handler: FunctionInfo, places: list[Step]) -> list[Registration]:
        # One that is registered through an unknown wrapper is known only by its signature or its class.
        calls = list(self._calls_at(places)) or self._by_second_argument.get(
            (handler.owner or handler).code.name, []
        )
        found = [
            Registration(caller, call, holding[-1])
            for caller, call in calls
            if (holding := [one.value for one in call.arguments if self._holds(caller, one.value, handler)])
        ]
        return found or [Registration(caller, call, call.arguments[-1].value) for caller, call in calls[:1]]

    def layers_of(self, registration: Registration, handler: FunctionInfo) -> Iterator[Layer]:
        """`get("/a", guard, view)`, `dependencies=[guard]`, and `path("a", login_required(view))`."""
        caller, call, holding = registration
        yield from self._layers.given_to(caller, call, holding)
        home, value = self._layers.holders.followed(caller, holding)
        for wrapper in (node for node in walk(value) if isinstance(node, ir.Call)):
            if any(self._holds(home, one.value, handler) for one in wrapper.arguments):
                yield from self._layers.of(home, wrapper, wrapper.line)
                yield from (
                    one
                    for one in self._layers.given_to(home, wrapper, wrapper.arguments[-1].value)
                    if one.guard and one.own is not handler
                )
            else:
                yield from (one for one in self._layers.given_to(home, wrapper) if one.setting)

    def _holds(self, caller: FunctionInfo, value: ir.Expr, handler: FunctionInfo) -> bool:
        named = [node for node in walk(value) if isinstance(node, ir.Name | ir.Field | ir.Closure)]
        meanings = filter(None, (self._reader.meaning(caller, node) for node in named))
        if name_of(value) == handler.code.name.rpartition(".")[2] or {handler, handler.owner} & set(meanings):
            return True
        seen = self._identities.seen(caller)
        kinds = (kind for node in (value, *named) for kind in seen.value_of(node).types)
        return any((kind.function if isinstance(kind, Bound) else kind) is handler for kind in kinds)

    def _calls_at(self, places: list[Step]) -> Iterator[tuple[FunctionInfo, ir.Call]]:
        for place in dict.fromkeys(places):
            for function in self._around(place.path).get(place.line, ()):
                calls = self._by_line(function).get(place.line, [])
                inner = {id(node) for one in calls for given in one.arguments for node in walk(given.value)}
                for call in calls:
                    if call.arguments and (call.arguments[1:] or id(call) not in inner):
                        yield function, call

    def _functions_by_line(self, path: str) -> dict[int, list[FunctionInfo]]:
        top_level, *others = self._reader.program.modules[path].functions
        found = {call.line: [top_level] for call in self._reader.body(top_level).calls}
        for function in others:
            for line in range(function.code.line, function.code.end_line + 1):
                found.setdefault(line, []).append(function)
        return found

    def _calls_by_line(self, function: FunctionInfo) -> dict[int, list[ir.Call]]:
        found: dict[int, list[ir.Call]] = {}
        for call in self._reader.body(function).calls:
            found.setdefault(call.line, []).append(call)
        return found

    @cached_property
    def _by_second_argument(self) -> dict[str, list[tuple[FunctionInfo, ir.Call]]]:
        found: dict[str, list[tuple[FunctionInfo, ir.Call]]] = {}
        for body in self._reader.bodies_with("urlpatterns"):
            for call in (call for call in body.calls if call.arguments[1:]):
                for name in set(map(name_of, walk(call.arguments[1].value))):
                    found.setdefault(name, []).append((body.function, call))
        return found
