"""Analyses a whole program: every function, then every way into it."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from probata.catalog.models import EntryModel, Route
from probata.core.claims import Origin
from probata.core.steps import Step
from probata.flow import containers, entries
from probata.flow.engine import Engine, Handler
from probata.flow.entities import ClassInfo, FunctionInfo
from probata.flow.markup import makes_markup
from probata.flow.specifications import specified_handlers
from probata.flow.statements import Interpreter
from probata.flow.summary import Exposure, Summary
from probata.flow.taint import Cell
from probata.flow.values import Registrar, Value, texts_of, typed


def analyse(
    engine: Engine,
    documents: Mapping[str, str],
    *,
    is_library: Callable[[str], bool],
    on_file: Callable[[], None],
) -> None:
    """`is_library` tells, by a file's path, whether its public functions are open to attackers."""
    functions: list[FunctionInfo] = []
    libraries = {module for module in engine.program.modules.values() if is_library(module.path)}
    for module in engine.program.modules.values():
        for function in module.functions:
            if module in libraries or engine.relevance.is_chosen(function):
                engine.read(_outermost(function))
        if not engine.relevance.is_selective:
            engine.settle()
        functions += module.functions
        on_file()
    _read_callers(engine)

    entered = _enter_handlers(engine, functions)
    for handler in specified_handlers(engine, documents):
        entered.add(handler.function)
        _enter(engine, handler)
    called = {
        callee
        for caller, summary in engine.summaries()
        if not caller.module.is_test
        for callee in summary.callees
    }
    called_by_tests = {callee for _, summary in engine.summaries() for callee in summary.callees}
    signed = [entry for entry in engine.program.libraries.entries.values() if entry.signature]
    outermost = []
    for function in functions:
        is_called = function in (called_by_tests if function.module.is_test else called)
        if function in entered:
            continue
        entry = None if is_called else _entry_by_signature(function, signed)
        if entry and not _has_unread_callers(engine, function):
            callee = entries.as_called(Interpreter(engine, function), function)
            _enter(engine, Handler(function, callee, entry, None))
            continue
        is_public = function.is_callable and function.code.public and not function.module.is_test
        if is_public and function.module in libraries:
            outermost.append((function, Origin.REMOTE))
        elif not (is_called or function.is_nested) and engine.was_read(function):
            outermost += [] if _has_unread_callers(engine, function) else [(function, Origin.PARAMETER)]
    _enter_outermost(engine, outermost)


def _has_unread_callers(engine: Engine, function: FunctionInfo) -> bool:
    callers = engine.relevance.possible_callers(function)
    return not all(engine.was_read(_outermost(caller)) for caller in callers)


def _outermost(function: FunctionInfo) -> FunctionInfo:
    """A nested function is read with the one that makes it, which knows what it captures."""
    while function.is_nested and function.parent:
        function = function.parent
    return function


def _read_callers(engine: Engine) -> None:
    """Goes on from each function that has something to hand back, until there is none left."""
    relevance, asked, weighed = engine.relevance, set[FunctionInfo](), set[Summary]()

    def callers() -> list[FunctionInfo]:
        telling: dict[FunctionInfo, None] = {}
        for unit in engine.units:
            if not (unit.summary in weighed or unit.function in asked or unit.given.tracked):
                weighed.add(unit.summary)
                if relevance.matters_to_callers(unit.summary):
                    telling[unit.function] = None
        asked.update(telling)
        return [caller for function in telling for caller in relevance.choose_callers(function)]

    # Stale summaries wait for as long as there is more to read, so that each is redone once for many causes.
    while relevance.is_selective:
        if not (fresh := callers()):
            engine.settle()
            if not (fresh := callers()):
                break
        for caller in fresh:
            engine.read(_outermost(caller))


def _enter_outermost(engine: Engine, functions: list[tuple[FunctionInfo, Origin]]) -> None:
    """Calls the functions that only unknown code calls, where that could bring anything to a sink."""
    later = []
    for function, origin in functions:
        least = Exposure.IF_REMOTE if origin is Origin.REMOTE else Exposure.EVEN_IF_LOCAL
        is_exposed = not function.module.is_test and _exposure(engine, function) >= least
        if is_exposed or (origin is Origin.REMOTE and makes_markup(function)):
            engine.enter(function, partial(entries.enter_function, origin=origin))
        else:
            later.append(function)
    for function in later:
        summary = engine.summary(function)
        has_fields = (
            summary.exposure and function.owner and engine.shared.holds_something(Cell(function.owner))
        )
        if summary.hits or has_fields or engine.decorated(function):
            engine.enter(function, partial(entries.enter_function, origin=None))


def _exposure(engine: Engine, function: FunctionInfo) -> Exposure:
    """What a method keeps in a field is exposed to the other methods."""
    summary = engine.summary(function)
    if function.owner is None or not function.is_constructor:
        return summary.exposure
    methods = (owner.method(name) for owner in function.owner.lineage for name in owner.code.methods)
    return max(
        [
            summary.exposure,
            *(engine.summary(method).exposure for method in methods if method and engine.was_read(method)),
        ]
    )


def _enter_handlers(engine: Engine, functions: list[FunctionInfo]) -> set[FunctionInfo]:
    entered: set[FunctionInfo] = set()
    done: set[tuple[FunctionInfo, object]] = set()

    def enter(handler: Value, entry: EntryModel, registrar: Registrar | None, at: FunctionInfo) -> None:
        for function, callee in list(entries.handlers(Interpreter(engine, at), handler, entry)):
            if (function, registrar) not in done and (registrar or function not in entered):
                done.add((function, registrar))
                entered.add(function)
                _enter(engine, Handler(function, callee, entry, registrar))

    models = engine.program.libraries.entries
    for function, summary in list(engine.summaries()):
        for registration in summary.registrations:
            registrar = registration.registrar
            enter(registration.handler, models[registrar.route.entry], registrar, function)
    for body in (function for function in functions if function.owner and function is function.owner.body):
        assert body.owner is not None
        for entry in _entries_for(engine, body.owner.library_lineage):
            is_unrouted = entry.tables and not any(function.owner is body.owner for function in entered)
            listed = list(_listed_routes(engine, body.owner, entry)) if is_unrouted else []
            for route in listed:
                enter(typed(body.owner), entry, route, body)
            enter(typed(body.owner), entry, None, body)
    return entered


def _listed_routes(engine: Engine, owner: ClassInfo, entry: EntryModel) -> Iterator[Registrar]:
    """The rows for a class in the tables of its own module, which unseen code hands to the framework."""
    at = Step(owner.module.path, owner.body.code.line)
    for table in engine.summary(owner.module.top_level).scope.values():
        for row in containers.positions(table) if containers.is_sequence(table) else ():
            if containers.is_sequence(row) and owner in containers.item(row, 1).types:
                yield Registrar(Route(entry=entry.id), texts_of(containers.item(row, 0)), at)


def _enter(engine: Engine, handler: Handler) -> None:
    if not handler.entry.mapped_elsewhere:
        engine.routes.append(handler)
    function, callee, entry, registrar, _ = handler
    engine.enter(function, partial(entries.enter_handler, callee=callee, entry=entry, registrar=registrar))


def _entries_for(engine: Engine, bases: list[str]) -> Iterator[EntryModel]:
    libraries = engine.program.libraries
    lineage = {name for base in bases for name in libraries.lineage(base)}
    return (
        entry
        for entry in (libraries.entries.values() if lineage else ())
        if not lineage.isdisjoint(entry.bases)
    )


def _entry_by_signature(function: FunctionInfo, signed: list[EntryModel]) -> EntryModel | None:
    parameters = function.code.parameters[function.takes_receiver :]
    for entry in signed if parameters else ():
        if (
            len(parameters) >= len(entry.signature)
            and entry.signature[0] in ("*", parameters[0].name)
            and (entry.imports is None or entry.imports in function.module.libraries)
            and all(
                wanted in ("*", one.name) for wanted, one in zip(entry.signature, parameters, strict=False)
            )
            and (entry.files is None or (re.search(entry.files, function.module.path) and not function.owner))
        ):
            return entry
    return None
