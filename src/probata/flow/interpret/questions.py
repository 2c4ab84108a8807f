"""All that the analysis of one function may ask about the rest of the program.

Beyond the answers, a frame reads only the functions, classes and modules that it has in hand, and the
ancestors of those classes. So the same answers give the same summary, which `flow/solve/journal` relies on.
Questions and answers are hashable, and are never changed afterwards.
"""

from typing import Protocol

from probata.catalog import Libraries
from probata.catalog.rule import Rule
from probata.core import ir
from probata.flow.domain.summary import Context, Placeholders, Summary, Write
from probata.flow.domain.taint import Cell, Flow
from probata.flow.domain.values import Value
from probata.program.entities import ClassInfo, FunctionInfo, Meaning, ModuleInfo, Namespace, Variable


class OfTheProgram(Protocol):
    """What `Program` answers."""

    def name(self, module: ModuleInfo, name: str, /) -> Meaning: ...

    def imported(self, module: ModuleInfo, name: str, /) -> Meaning: ...

    def member(self, namespace: Namespace, name: str, /) -> Meaning | None: ...

    def module_of(self, namespace: Namespace, /) -> ModuleInfo | None: ...

    def included_by(self, module: ModuleInfo, /) -> tuple[ModuleInfo, ...]: ...

    def methods_named(self, name: str, /) -> tuple[FunctionInfo, ...]: ...

    def overriders(self, owner: ClassInfo, name: str, /) -> tuple[ClassInfo, ...]: ...

    def library_mixins(self, owner: ClassInfo, /) -> tuple[str, ...]: ...

    def is_a_method(self, name: str, /) -> bool: ...

    def is_mutated(self, name: str, /) -> bool: ...

    def setting(self, key: str, /) -> tuple[str, ...] | None: ...

    def charge(self, function: FunctionInfo, effort: int, /) -> None: ...

    def is_costly(self, function: FunctionInfo, /) -> bool: ...


class OfTheEngine(Protocol):
    """What `Engine` answers."""

    def summary(self, function: FunctionInfo, given: Context = ..., /) -> Summary: ...

    def passes_over(self, function: FunctionInfo, /) -> bool:
        """Whether a call with no input may be treated as unknown. If that changes, the caller is redone."""

    def is_final(self, function: FunctionInfo, /) -> bool:
        """Whether the function's general summary has been worked out."""

    def variable(self, scope: FunctionInfo, name: str, /) -> Value | None:
        """A variable of a module, a class body or a function, as others see it."""

    def outside_functions(self, module: ModuleInfo, expr: ir.Expr, /) -> Value:
        """The value of a default or a declared type."""

    def registered(self, table: Variable, /) -> Value:
        """The functions that a decorator has put in it."""

    def field_shape(self, owner: ClassInfo, name: str, /) -> Value | None:
        """What the class's own methods leave in a field, once that is settled."""

    def settle_field(self, owner: ClassInfo, name: str, shape: Value, /) -> None: ...

    def decorated(self, function: FunctionInfo, /) -> Value | None: ...

    def decorate(self, function: FunctionInfo, wrapped: Value, /) -> None: ...

    def read_shared(self, cell: Cell, value: Value, /) -> Value:
        """A value that lives in shared state, with whatever any function writes there."""

    def write_shared(self, at: Write, flow: Flow, writer: FunctionInfo, /) -> None: ...


class Analysis(OfTheEngine, Protocol):
    """With what no edit to the program changes."""

    libraries: Libraries
    rules: dict[str, Rule]
    hides_arrays: bool
    large_call_tree: int
    placeholders: Placeholders

    @property
    def program(self) -> OfTheProgram: ...
