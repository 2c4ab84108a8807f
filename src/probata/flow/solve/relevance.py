"""In a large program, picks the functions that are worth starting from.

Input can matter only where it is read, and where that leads. So the analysis starts at the functions that
name a source, a route, a flawed call or a sink for local input, and goes on to whatever may call one that
has something to hand back. Names are enough for this, because picking a function too many costs only time.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from probata.catalog.index import ANY_TYPE, Libraries
from probata.catalog.models import AttributeModel, CallModel
from probata.catalog.rule import Rule
from probata.core import ir, limits
from probata.flow.domain.summary import Exposure, Summary
from probata.flow.domain.taint import Flow
from probata.flow.domain.values import Instance, all_flows
from probata.program.entities import ClassInfo, FunctionInfo, ModuleInfo
from probata.program.linking import Program

_SHARED_INTERFACES = ("builtins", "dbapi")
"""Types that a program may have without importing anything of that name."""


class Clue(NamedTuple):
    through: str | None = None
    """The file must import this qualified name, or something that holds it."""
    library: str | None = None
    """The file must import something of this library's."""
    is_method: bool = False
    """The name must be called as a member, and not merely mentioned."""
    beside: frozenset[str] | None = None
    """The function must mention one of these too."""
    is_typed: bool = False
    """It holds only in a language that declares types, where an object may come from any field or call."""


def clues(libraries: Libraries, rules: dict[str, Rule], imported: Collection[str]) -> dict[str, set[Clue]]:
    """By name. `imported` is every library that the program imports anywhere."""
    found: dict[str, set[Clue]] = {}
    for name, clue in (*_of_acts(libraries, rules, imported), *_of_objects(libraries)):
        found.setdefault(name, set()).add(clue)
    for alias, qualified in libraries.aliases.items():
        own = [clue._replace(is_typed=True) for clue in found.get(qualified.rpartition(".")[2], ())]
        found.setdefault(alias.rpartition(".")[2], set()).update(own)
    return found


def _of_acts(
    libraries: Libraries, rules: dict[str, Rule], imported: Collection[str]
) -> Iterator[tuple[str, Clue]]:
    """Calls that matter wherever they stand. A sink for remote input alone is reached from its source."""
    for qualified, rows in libraries.calls.items():
        owner, _, name = qualified.rpartition(".")
        library = owner.partition(".")[0]
        may_be_here = owner == ANY_TYPE or library in imported or library in _SHARED_INTERFACES
        for row in rows:
            if row.source and may_be_here:
                yield name, Clue(is_method=True, is_typed=True)
            is_local = not row.only_remote and any(rules[rule].local != "never" for rule in row.sink)
            acts = row.flag or row.route or is_local
            if _is_module(owner) and (acts or row.source):
                yield name.removesuffix("="), Clue(_needs_import(qualified), row.imports)
            elif (
                (acts or (row.source and owner == ANY_TYPE))
                and may_be_here
                and not _is_everyday(libraries, name)
            ):
                yield name.removesuffix("="), Clue(None, row.imports, is_method=True)


def _of_objects(libraries: Libraries) -> Iterator[tuple[str, Clue]]:
    """The places where input is read, or where an object comes from whose members hold it."""
    members: dict[str, dict[str, AttributeModel | CallModel]] = {}
    for table in (libraries.attributes, libraries.calls):
        for qualified, rows in table.items():
            owner, _, name = qualified.rpartition(".")
            members.setdefault(owner, {}).update((name, row) for row in rows if row.source)

    def leading_to(kind: str | None, clue: Clue) -> Iterator[Clue]:
        owners = libraries.lineage(kind) if kind else ()
        sources = {name: row.source for owner in owners for name, row in members.get(owner, {}).items()}
        if clue.through and "remote" in sources.values():
            yield clue
        elif sources:
            yield clue._replace(beside=frozenset(sources))

    for name, parameters in libraries.parameters.items():
        yield from (
            (name, clue) for row in parameters for clue in leading_to(row.type, Clue(None, row.imports))
        )
    for qualified, attributes in libraries.attributes.items():
        owner, _, name = qualified.rpartition(".")
        for attribute in attributes if _is_module(owner) or owner == ANY_TYPE else ():
            named = Clue(_needs_import(qualified), attribute.imports)
            if attribute.source or attribute.shared:
                yield name, named
            yield from ((name, clue) for clue in leading_to(attribute.type, named))
    for qualified, calls in (*libraries.calls.items(), *((name, []) for name in members)):
        owner, _, name = qualified.rpartition(".")
        for kind in (qualified, *(call.returns for call in calls)) if _is_module(owner) else ():
            yield from ((name, clue) for clue in leading_to(kind, Clue(_needs_import(qualified))))


def _needs_import(qualified: str) -> str | None:
    return None if qualified.startswith(("builtins.", ANY_TYPE)) else qualified


def _is_module(owner: str) -> bool:
    return owner.islower()


def _is_everyday(libraries: Libraries, method: str) -> bool:
    """Strings or containers have it too, as they have `get` and `find`."""
    return any(row.op for row in libraries.calls.get(f"{ANY_TYPE}.{method}", ()))


class Relevance:
    def __init__(self, program: Program, rules: dict[str, Rule]) -> None:
        functions = [function for module in program.modules.values() for function in module.functions]
        self._by_mention: dict[str, list[FunctionInfo]] = defaultdict(list)
        self._by_module: dict[str, dict[ModuleInfo, list[FunctionInfo]]] = {}
        self.is_selective = len(functions) > limits.FUNCTIONS_READ_IN_FULL
        self.large_call_tree = (
            limits.LARGE_CALL_TREE_WHEN_SELECTIVE if self.is_selective else limits.LARGE_CALL_TREE
        )
        self._chosen = set() if self.is_selective else set(functions)
        if not self.is_selective:
            return
        self._program = program
        self._near: dict[ClassInfo | FunctionInfo, set[ModuleInfo]] = {}
        self._order = {module: position for position, module in enumerate(program.modules.values())}
        self._typed = {function.module for function in functions if function.code.signature is not None}
        imported = {library for module in program.modules.values() for library in module.libraries}
        imported.update([program.libraries.canonical(library) for library in imported])
        known = clues(program.libraries, rules, imported)
        calls = program.libraries.calls
        routes = {name.rpartition(".")[2] for name in calls if any(row.route for row in calls[name])}
        for module in program.modules.values():
            self._take_in(module, known, routes)

    def _take_in(self, module: ModuleInfo, known: dict[str, set[Clue]], routes: set[str]) -> None:
        originals, by_mention = _originals(module), self._by_mention
        possible = cache(lambda name: [clue for clue in known[name] if self._may_show(module, clue)])
        for function in module.functions:
            code = function.code
            mentions = code.mentions
            if originals:
                mentions += tuple([originals[name] for name in mentions if name in originals])
            for name in mentions:
                by_mention[name].append(function)
            for name in known.keys() & mentions:
                if any(_shows(code, name, clue) for clue in possible(name)):
                    self._chosen.add(function)
                    break
            parent = function.parent
            if (
                parent
                and _is_decorated(function)
                and (function in self._chosen or routes.intersection(parent.code.mentions))
            ):
                self._chosen.add(parent)

    def _may_show(self, module: ModuleInfo, clue: Clue) -> bool:
        return (
            (not clue.is_typed or module in self._typed)
            and (clue.library is None or clue.library in module.libraries)
            and (clue.through is None or f"{clue.through}.".startswith(self._program.outside_names(module)))
        )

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
        name = named.code.name.rpartition(".")[2]
        callers = self._by_mention.get(name, [])
        if function.code.signature is not None and not function.code.public:
            return self._mentioning(name).get(function.module, [])
        if len(callers) <= limits.COMMON_NAME or function.is_constructor:
            return callers
        near = self._modules_near(function.owner or function)
        by_module = self._mentioning(name)
        found = sorted(near & by_module.keys(), key=self._order.__getitem__)
        return [caller for module in found for caller in by_module[module]]

    def _mentioning(self, name: str) -> dict[ModuleInfo, list[FunctionInfo]]:
        if name not in self._by_module:
            self._by_module[name] = {}
            for function in self._by_mention.get(name, ()):
                self._by_module[name].setdefault(function.module, []).append(function)
        return self._by_module[name]

    def _modules_near(self, subject: ClassInfo | FunctionInfo) -> set[ModuleInfo]:
        """Those that could have it in hand: they define or name it or a relative, or import one that does."""
        if subject not in self._near:
            if isinstance(subject, ClassInfo):
                family = (subject, *subject.descendants)
                names = (member.code.name.rpartition(".")[2] for member in family)
                holders = {user.module for name in names for user in self._by_mention.get(name, ())}
                holders.update(member.module for member in family)
                inherited = {ancestor.module for ancestor in subject.lineage}
            else:
                holders, inherited = {subject.module}, set()
            importers = (self._program.importers.get(module, ()) for module in holders)
            self._near[subject] = holders.union(inherited, *importers)
        return self._near[subject]

    def choose_callers(self, function: FunctionInfo) -> list[FunctionInfo]:
        fresh = [caller for caller in self.possible_callers(function) if caller not in self._chosen]
        fresh += [one.parent for one in fresh if one.parent and _is_decorated(one)]
        self._chosen.update(fresh)
        return fresh

    def matters_to_callers(self, summary: Summary) -> bool:
        """Whether a caller that shows no clue of its own could have a finding because of it."""
        flows = list(_handed_back(summary))
        if summary.hits or any(not flow.guesses for flow in flows):
            return True
        if summary.size <= self.large_call_tree and (flows or summary.exposure is Exposure.EVEN_IF_LOCAL):
            return True
        lineage = self._program.libraries.lineage
        return any(owner in self._with_input for kind in _objects(summary) for owner in lineage(kind))

    def hands_something_back(self, summary: Summary) -> bool:
        """Input, or an object of a library's."""
        is_modelled = self._program.libraries.is_modelled
        return bool(summary.hits) or any(_handed_back(summary)) or any(map(is_modelled, _objects(summary)))

    @cached_property
    def _with_input(self) -> set[str]:
        """The types that have a source among their members."""
        libraries = self._program.libraries
        return {
            name.rpartition(".")[0]
            for table in (libraries.attributes, libraries.calls)
            for name, rows in table.items()
            if any(row.source for row in rows)
        }


def _handed_back(summary: Summary) -> Iterator[Flow]:
    written = (value for fields in summary.writes.values() for value in fields.values())
    return (flow for value in (summary.result, *written) for flow in all_flows(value) if flow.guesses <= 1)


def _objects(summary: Summary) -> Iterator[str]:
    kinds = (kind.of for kind in summary.result.types if isinstance(kind, Instance))
    return (kind for kind in kinds if isinstance(kind, str))


def _shows(code: ir.Function, name: str, clue: Clue) -> bool:
    return (not clue.is_method or name in code.methods) and (
        clue.beside is None or not clue.beside.isdisjoint(code.mentions)
    )


def _originals(module: ModuleInfo) -> dict[str, str]:
    """The own name of each thing that it imports under another."""
    return {
        name: imported.name.rpartition(".")[2]
        for name, imported in module.code.definitions.items()
        if isinstance(imported, ir.Import) and not imported.name.endswith(name)
    }


def _is_decorated(function: FunctionInfo) -> bool:
    """Then the code around it may make it a route, or put a guard before it."""
    return function.is_nested or function.code.name in function.module.code.variables
