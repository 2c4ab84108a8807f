"""Tells which variable a name stands for, across functions and files, so that its uses can be joined."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from probata.checks.protection.identity import Identities
from probata.checks.protection.syntax import bare
from probata.checks.reading.words import name_of
from probata.core import ir
from probata.program.entities import FunctionInfo, Meaning, Namespace, Variable

CallGraph = Mapping[FunctionInfo, Mapping[FunctionInfo, None]]
_EXPORTS = ("<exports>", "default")
_ALIASES = 6


class Holder(NamedTuple):
    """A variable, a parameter or a field."""

    scope: FunctionInfo
    """For a field, the body of its class."""
    name: str

    @property
    def position(self) -> int | None:
        """Among a call's arguments, if it is a parameter."""
        names = [one.name for one in self.scope.code.parameters[self.scope.takes_receiver :]]
        return names.index(self.name) if self.name in names else None


class Holders:
    def __init__(self, identities: Identities, graph: CallGraph) -> None:
        self._identities, self._reader, self._graph = identities, identities.reader, graph
        self.values, self.calls_of = cache(self._values), cache(self._calls_of)

    def of(self, function: FunctionInfo, expr: ir.Expr) -> Holder | None:
        """One that only passes another on, as an import or an export does, is that other."""
        holder = self._written(function, bare(expr))
        for _ in range(_ALIASES):
            given = self.values(holder) if holder else []
            other = self._written(given[0][0], bare(given[0][1])) if len(given) == 1 else None
            if other is None:
                break
            holder = other
        return holder

    def followed(self, function: FunctionInfo, expr: ir.Expr) -> tuple[FunctionInfo, ir.Expr]:
        """The value of a variable that is given only one, and else the expression itself."""
        holder = self.of(function, expr)
        given = self.values(holder) if holder else []
        return (given[0][0], bare(given[0][1])) if len(given) == 1 else (function, bare(expr))

    def meaning(self, function: FunctionInfo, expr: ir.Expr) -> Meaning | None:
        if isinstance(expr, ir.Import):
            return self._reader.program.imported(function.module, expr.name)
        return self._reader.resolve(function, expr)

    def _written(self, function: FunctionInfo, expr: ir.Expr) -> Holder | None:
        if isinstance(expr, ir.Name) and (local := self._local(function, expr.name)):
            return local
        if isinstance(expr, ir.Field) and isinstance(expr.base, ir.Name):
            receiver = self._local(function, expr.base.name)
            if receiver and receiver.position is None and receiver.scope.takes_receiver:
                owner = receiver.scope.owner
                is_own = owner and receiver.name == receiver.scope.code.parameters[0].name
                return Holder(owner.body, expr.name) if owner and is_own else None
        meaning = self.meaning(function, expr)
        if isinstance(meaning, Variable):
            return Holder(meaning.module.top_level, meaning.name)
        module = self._reader.program.module_of(meaning) if isinstance(meaning, Namespace) else None
        exports = (Holder(module.top_level, name) for name in _EXPORTS if module)
        return next(filter(self.values, exports), None)

    def _local(self, function: FunctionInfo | None, name: str) -> Holder | None:
        while function and function.is_callable:
            is_a_parameter = any(one.name == name for one in function.code.parameters)
            if is_a_parameter or (name not in function.code.captures and self.values(Holder(function, name))):
                return Holder(function, name)
            function = function.parent
        return None

    def _values(self, holder: Holder) -> list[tuple[FunctionInfo, ir.Expr]]:
        """What it is assigned, or as a parameter is passed, each with the function that does so."""
        scope, name = holder
        if (position := holder.position) is not None:
            calls = self.calls_of(scope)
            return [(by, call.arguments[position].value) for by, call in calls if call.arguments[position:]]
        writers = scope.owner.writers.get(name, []) if scope.owner and not scope.is_callable else []
        return [
            (function, one.value)
            for function in (scope, *writers)
            for one in self._reader.body(function).assignments
            if name_of(one.targets[0]) == name and isinstance(one.targets[0], ir.Name) == (function is scope)
        ]

    def _calls_of(self, function: FunctionInfo) -> list[tuple[FunctionInfo, ir.Call]]:
        return list(self._calls_in(self.callers.get(function, []), function))

    def _calls_in(
        self, callers: list[FunctionInfo], function: FunctionInfo
    ) -> Iterator[tuple[FunctionInfo, ir.Call]]:
        for caller in (one for one in callers if not one.module.is_test and one is not function):
            calls = self._reader.body(caller).calls
            yield from (
                (caller, call) for call in calls if self._identities.callees(caller, call) == [function]
            )

    @cached_property
    def callers(self) -> dict[FunctionInfo, list[FunctionInfo]]:
        found: dict[FunctionInfo, list[FunctionInfo]] = {}
        for caller in sorted(self._graph, key=lambda one: (one.module.path, one.code.line, one.code.name)):
            for callee in self._graph[caller]:
                found.setdefault(callee, []).append(caller)
        return found
