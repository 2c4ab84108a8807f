"""All that the analysis of one function may ask about the rest of the program.

Beyond the answers, a frame reads only the functions, classes and modules that it has in hand, and the
ancestors of those classes. So the same answers give the same summary, which the solver and the cache rely on.
Asking changes nothing, and an answer is never changed afterwards.
"""

from typing import Protocol

from msgspec import Struct

from probata.catalog import Libraries
from probata.catalog.rule import Rule
from probata.core import ir
from probata.core.claims import Origin
from probata.flow.domain import shared
from probata.flow.domain.bounds import widened
from probata.flow.domain.summary import NO_CONTEXT, Context, Summary
from probata.flow.domain.taint import Cell
from probata.flow.domain.values import UNKNOWN, Value
from probata.languages.language import Language
from probata.program.entities import ClassInfo, FunctionInfo, Meaning, ModuleInfo, Namespace, Variable


class Facts(Protocol):
    """What the program's text settles, before anything is run."""

    def named(self, module: ModuleInfo, name: str, /) -> tuple[Meaning, ...]: ...

    def meanings(self, module: ModuleInfo, name: str, /) -> tuple[Meaning, ...]: ...

    def member(self, namespace: Namespace, name: str, /) -> Meaning | None: ...

    def module_of(self, namespace: Namespace, /) -> ModuleInfo | None: ...

    def included_by(self, module: ModuleInfo, /) -> tuple[ModuleInfo, ...]: ...

    def methods_named(self, name: str, /) -> tuple[FunctionInfo, ...]: ...

    def overriders(self, owner: ClassInfo, name: str, /) -> tuple[ClassInfo, ...]: ...

    def library_mixins(self, owner: ClassInfo, /) -> tuple[str, ...]: ...

    def registered(self, table: Variable, /) -> tuple[FunctionInfo, ...]: ...

    def is_a_method(self, name: str, /) -> bool: ...

    def is_mutated(self, module: ModuleInfo, name: str, /) -> bool: ...

    def is_own(self, name: str) -> bool: ...
    def setting(self, key: str, /) -> tuple[str, ...] | None: ...


class SummaryOf(Struct, frozen=True, gc=False):
    function: FunctionInfo
    context: Context = NO_CONTEXT


class CallOf(Struct, frozen=True, gc=False):
    """By unknown code, with arguments that `origin` controls, or else with harmless ones."""

    function: FunctionInfo
    origin: Origin | None


class ValueOf(Struct, frozen=True, gc=False):
    """A default or a declared type."""

    module: ModuleInfo
    expr: ir.Expr


class VariableOf(Struct, frozen=True, gc=False):
    """Of a module, a class body or a function, as others see it."""

    scope: FunctionInfo
    name: str


class FieldOf(Struct, frozen=True, gc=False):
    """What these methods leave in a field of their receiver."""

    writers: tuple[FunctionInfo, ...]
    name: str


Query = SummaryOf | CallOf | ValueOf | VariableOf | FieldOf | Cell
"""Each is answered with a summary. For all but the first two, only its result says anything."""


class Asks(Protocol):
    def __call__(self, query: Query, /) -> Summary: ...


class Lookup:
    def __init__(
        self, ask: Asks, program: Facts, libraries: Libraries, rules: dict[str, Rule], language: Language
    ) -> None:
        self.ask, self.program = ask, program
        self.libraries, self.rules, self.language = libraries, rules, language

    def through(self, ask: Asks, program: Facts) -> "Lookup":
        return Lookup(ask, program, self.libraries, self.rules, self.language)

    def summary(self, function: FunctionInfo, context: Context = NO_CONTEXT) -> Summary:
        return self.ask(SummaryOf(function, context))

    def outside_functions(self, module: ModuleInfo, expr: ir.Expr) -> Value:
        return self.ask(ValueOf(module, expr)).result

    def variable(self, scope: FunctionInfo, name: str) -> Value | None:
        found = self.ask(VariableOf(scope, name)).result
        return None if found is UNKNOWN else found

    def field(self, writers: tuple[FunctionInfo, ...], name: str) -> Value:
        return self._held(FieldOf(writers, name))

    def is_transient(self, owner: ClassInfo) -> bool:
        kinds = self.libraries.transient
        return bool(kinds) and not kinds.isdisjoint(self.program.library_mixins(owner))

    def read_shared(self, cell: Cell, value: Value) -> Value:
        """A value that lives in shared state, with whatever any function writes there."""
        return shared.read(cell, value, self._held(cell))

    def _held(self, place: FieldOf | Cell) -> Value:
        answer = self.ask(place)
        for bound in answer.widened:
            widened(bound)
        return answer.result
