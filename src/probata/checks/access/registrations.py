"""The calls that register handlers, and the guards that they and their groups put in front."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from probata.checks.access.layers import Layer, Layers
from probata.checks.access.middleware import Cover, covers
from probata.checks.reading.bodies import entries
from probata.checks.reading.words import name_of, text_of
from probata.core import ir
from probata.core.steps import Step
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo

_GROUPS = ("group", "with", "middleware")


class Registration(NamedTuple):
    caller: FunctionInfo
    call: ir.Call


class Registrations:
    def __init__(self, layers: Layers) -> None:
        self.layers, self._reader = layers, layers.reader

    @cached_property
    def covers(self) -> list[Cover]:
        return covers(self.layers)

    def of(self, handler: FunctionInfo, places: list[Step]) -> list[Registration]:
        found = list(self._calls_at(places))
        if len(found) > 1:  # Several routes may be written on one line.
            found = [one for one in found if self._is_given(handler, one)] or found
        # One that is registered through an unknown wrapper is known only by its signature or its class.
        return found or self._by_second_argument.get((handler.owner or handler).code.name, [])

    def layers_of(self, registration: Registration, handler: FunctionInfo) -> Iterator[Layer]:
        """`path("a", login_required(view))`, `get("/a", guard, view)`, and `dependencies=[guard]`."""
        caller, call = registration
        for value in (argument.value for argument in call.arguments):
            calls = (node for node in walk(value) if isinstance(node, ir.Call))
            wrappers = [node.callee for node in calls if name_of(node) != "as_view"]
            for expr in wrappers if self._holds(caller, value, handler) else [value]:
                yield self.layers.of(caller, expr, call.line)
        for after in self._reader.body(caller).calls:
            if name_of(after) == "middleware" and any(node is call for node in walk(after.callee)):
                yield from self._given_to(caller, after)

    def groups_of(self, registration: Registration) -> Iterator[Layer]:
        """`r.Group("/a", guard)`, `r.With(guard)`, and `middleware("auth")->group(…)` around it."""
        caller, call = registration
        yield from self._on_the_way_to(caller, call.callee)
        while caller.parent:
            closure = ir.Closure(caller.module.functions.index(caller))
            for around in self._reader.body(caller.parent).calls:
                if any(argument.value == closure for argument in around.arguments):
                    yield from self._on_the_way_to(caller.parent, around)
            caller = caller.parent

    def is_on_a_given_router(self, registration: Registration) -> bool:
        caller, call = registration
        start = self._reader.body(caller).chain(call.callee)[:1]
        is_given = any((parameter.name,) == start for parameter in caller.code.parameters)
        return is_given and caller.module.code.language != "python"

    def is_middleware(self, handler: FunctionInfo, registration: Registration) -> bool:
        """It is given beside the route's own handler, which comes last."""
        caller, call = registration
        meanings = [self._reader.meaning(caller, one.value) for one in call.arguments if not one.keyword]
        *before, last = meanings or [None]
        return handler in before and handler is not last and isinstance(last, FunctionInfo)

    def _on_the_way_to(self, caller: FunctionInfo, expr: ir.Expr) -> Iterator[Layer]:
        body = self._reader.body(caller)
        while isinstance(expr := body.resolved(expr), ir.Field | ir.Call):
            if isinstance(expr, ir.Call) and name_of(expr).lower() in _GROUPS:
                yield from self._given_to(caller, expr)
            expr = expr.callee if isinstance(expr, ir.Call) else expr.base

    def _given_to(self, caller: FunctionInfo, call: ir.Call) -> Iterator[Layer]:
        values = [one.value for one in call.arguments if not isinstance(one.value, ir.Closure)]
        named = [value for key, value in entries(self._reader.body(caller), call) if key == "middleware"]
        for value in values:
            yield self.layers.of(caller, value, call.line)
        for node in walk(tuple(values if name_of(call) == "middleware" else named)):
            if isinstance(node, ir.Const) and (name := text_of(node)):
                yield self.layers.of(caller, ir.Name(name, call.line), call.line)

    def _is_given(self, handler: FunctionInfo, registration: Registration) -> bool:
        return any(
            self._holds(registration.caller, one.value, handler) for one in registration.call.arguments
        )

    def _holds(self, caller: FunctionInfo, value: ir.Expr, handler: FunctionInfo) -> bool:
        named = (node for node in walk(value) if isinstance(node, ir.Name | ir.Field | ir.Closure))
        meanings = filter(None, (self._reader.meaning(caller, node) for node in named))
        is_named = name_of(value) == handler.code.name.rpartition(".")[2]
        return is_named or not {handler, handler.owner}.isdisjoint(meanings)

    def _calls_at(self, places: list[Step]) -> Iterator[Registration]:
        for place in places:
            for function in self._reader.program.modules[place.path].functions:
                if function.code.line <= place.line <= function.code.end_line:
                    calls = (call for call in self._reader.body(function).calls if call.line == place.line)
                    yield from (Registration(function, call) for call in calls if call.arguments[1:])

    @cached_property
    def _by_second_argument(self) -> dict[str, list[Registration]]:
        found: dict[str, list[Registration]] = {}
        for body in self._reader.bodies_with("urlpatterns"):
            for call in (call for call in body.calls if call.arguments[1:]):
                for name in set(map(name_of, walk(call.arguments[1].value))):
                    found.setdefault(name, []).append(Registration(body.function, call))
        return found
