"""In a large program, picks the functions that are worth starting from.

Input can matter only where it is read, and where that leads. So the analysis starts at the functions that
name a source, a route, a flawed call or a sink for local input, and goes on to whatever may call one that
has something to hand back. Names are enough for this, because picking a function too many costs only time.
"""

from collections.abc import Iterator

from probata.catalog.index import ANY_TYPE, Libraries
from probata.catalog.rule import Rule
from probata.core import ir, limits
from probata.flow.program import FunctionInfo, Program
from probata.flow.summary import Exposure, Summary
from probata.flow.values import Instance, all_flows


class Relevance:
    def __init__(self, program: Program, rules: dict[str, Rule]) -> None:
        functions = [function for module in program.modules.values() for function in module.functions]
        self._by_mention: dict[str, list[FunctionInfo]] = {}
        self.is_selective = len(functions) > limits.FUNCTIONS_READ_IN_FULL
        self._chosen = set() if self.is_selective else set(functions)
        if not self.is_selective:
            return
        imported = {ANY_TYPE}.union(*(module.libraries for module in program.modules.values()))
        telling = _telling_names(program.libraries, rules, imported)
        for function in functions:
            libraries = function.module.libraries
            for name in _mentions(function):
                self._by_mention.setdefault(name, []).append(function)
                if name in telling and (ANY_TYPE in telling[name] or not libraries.isdisjoint(telling[name])):
                    self._chosen.add(function)
            if function.parent and _is_decorated(function):
                self._chosen.add(function.parent)

    def is_chosen(self, function: FunctionInfo) -> bool:
        return function in self._chosen

    def is_worth_reading(self, function: FunctionInfo) -> bool:
        """For a call that passes no input. A short function often just makes an object or a constant."""
        code = function.code
        return (
            function in self._chosen
            or function.is_nested
            or code.end_line - code.line < limits.SHORT_FUNCTION
        )

    def possible_callers(self, function: FunctionInfo) -> list[FunctionInfo]:
        named = function.owner if function.is_constructor and function.owner else function
        return self._by_mention.get(named.code.name.rpartition(".")[2], [])

    def choose_callers(self, function: FunctionInfo) -> list[FunctionInfo]:
        fresh = [caller for caller in self.possible_callers(function) if caller not in self._chosen]
        self._chosen.update(fresh)
        return fresh


def matters_to_callers(summary: Summary) -> bool:
    if (
        summary.hits
        or all_flows(summary.result)
        or any(any(map(all_flows, fields.values())) for fields in summary.writes.values())
    ):
        return True
    if (
        any(isinstance(kind, Instance) and isinstance(kind.of, str) for kind in summary.result.types)
        and not summary.result.form
    ):
        return True
    return summary.exposure is Exposure.EVEN_IF_LOCAL and summary.size <= limits.LARGE_CALL_TREE


def _mentions(function: FunctionInfo) -> Iterator[str]:
    definitions = function.module.code.definitions
    for name in function.code.mentions:
        yield name
        if isinstance(imported := definitions.get(name), ir.Import) and not imported.name.endswith(name):
            yield imported.name.rpartition(".")[2]


def _is_decorated(function: FunctionInfo) -> bool:
    """A decorator may be a route, under a name as common as `get`."""
    return function.is_nested or function.code.name in function.module.code.variables


def _telling_names(libraries: Libraries, rules: dict[str, Rule], imported: set[str]) -> dict[str, set[str]]:
    """Each name, with the libraries of which a file must import one for the name to count."""
    telling: dict[str, set[str]] = {name: {ANY_TYPE} for name in libraries.parameters}
    for qualified, rows in libraries.calls.items():
        owner, _, name = qualified.rpartition(".")
        for row in rows:
            if row.source or row.flag or row.route or any(rules[rule].local != "never" for rule in row.sink):
                is_everyday = any(known.op for known in libraries.calls.get(f"{ANY_TYPE}.{name}", ()))
                is_function = owner.islower() and owner != "builtins"
                if is_function or not is_everyday:
                    library = row.imports or (owner.partition(".")[0] if is_function else ANY_TYPE)
                    if is_function or owner.partition(".")[0] in imported or owner == "builtins":
                        telling.setdefault(name.removesuffix("="), set()).add(library)
    for qualified, attributes in libraries.attributes.items():
        owner, _, name = qualified.rpartition(".")
        for attribute in attributes:
            if (owner.islower() or owner == ANY_TYPE) and (
                attribute.source or attribute.type or attribute.shared
            ):
                telling.setdefault(name, set()).add(attribute.imports or owner.partition(".")[0])
    return telling
