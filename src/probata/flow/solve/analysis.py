"""Analyses a whole program: every function, then every way into it, and gathers what reaches the sinks."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from probata.catalog.models import EntryModel, RouteModel
from probata.core.claims import Origin
from probata.core.errors import UnparsableError
from probata.core.steps import Step
from probata.flow.domain import containers
from probata.flow.domain.summary import Arrival, Exposure, Rendering, Sink, Summary
from probata.flow.domain.taint import Cell, Source
from probata.flow.domain.values import Registrar, Value, texts_of, typed
from probata.flow.interpret.frame import Frame
from probata.flow.interpret.statements import Interpreter
from probata.flow.models import sinks
from probata.flow.solve import entries
from probata.flow.solve.engine import Engine, Handler
from probata.flow.solve.entries import makes_markup
from probata.program.entities import ClassInfo, FunctionInfo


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
                yield Registrar(RouteModel(entry=entry.id), texts_of(containers.item(row, 0)), at)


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


if TYPE_CHECKING:
    from probata.languages.yaml_tree import Node

_NARROW = ("integer", "number", "boolean")
_CONTROLLERS = ("x-openapi-router-controller", "x-swagger-router-controller")


def specified_handlers(engine: Engine, documents: Mapping[str, str]) -> Iterator[Handler]:
    modules = engine.program.modules.values()
    for entry in engine.program.libraries.entries.values():
        if entry.specified and any(entry.imports in module.libraries for module in modules):
            for path, text in documents.items():
                if path.endswith((".yaml", ".yml", ".json")) and "operationId" in text:
                    yield from _of_document(engine, entry, path, text)


def _of_document(engine: Engine, entry: EntryModel, path: str, text: str) -> Iterator[Handler]:
    from probata.languages.yaml_tree import read_yaml

    try:
        documents = read_yaml(text)
    except UnparsableError:
        return  # Then the framework cannot load it either.
    for document in documents:
        for address, item in document["paths"].entries.items():
            for operation in item.entries.values():
                places = (node[key].text for node in (operation, item) for key in _CONTROLLERS)
                name = f"{next(filter(None, places), '')}.{operation['operationId'].text}".lstrip(".")
                demands = operation["security"] if "security" in operation else document["security"]
                is_guarded = bool(list(demands)) and all(demand.entries for demand in demands)
                for function in _named(engine, name):
                    at = Step(function.module.path, function.code.line)
                    registrar = Registrar(RouteModel(entry=entry.id), (_typed(address, item, operation),), at)
                    callee = entries.as_called(Interpreter(engine, function), function)
                    guard = Step(path, demands.key_line) if is_guarded else None
                    yield Handler(function, callee, entry, registrar, guard)


def _named(engine: Engine, name: str) -> Iterator[FunctionInfo]:
    """The document does not say which folder its names start from."""
    stem, _, last = name.replace(":", ".").rpartition(".")
    endings = tuple(f"/{stem.replace('.', '/')}{rest}." for rest in ("", "/__init__"))
    for module in engine.program.modules.values() if stem else ():
        if f"/{module.path.rpartition('.')[0]}.".endswith(endings):
            yield from (function for function in module.functions if function.code.name == last)


def _typed(address: str, *holders: "Node") -> str:
    """The address with each parameter that holds no free text written `{name:narrow}`, in it or after it."""
    for parameter in (parameter for holder in holders for parameter in holder["parameters"]):
        schema, name = parameter["schema"] or parameter, parameter["name"].text
        if schema["type"].text in _NARROW or "enum" in schema:
            plain, typed = f"{{{name}}}", f"{{{name}:narrow}}"
            address = address.replace(plain, typed) if plain in address else f"{address}?{typed}"
    return address


def enter_by_convention(engine: Engine) -> None:
    models = engine.program.libraries.entries.values()
    wrappers = {entry.wraps: entry for entry in models if entry.wraps}
    rendered = [entry for entry in models if entry.render]
    views = [view for _, summary in engine.summaries() for view in summary.views]
    for module in engine.program.modules.values():
        for function in module.functions:
            first = function.code.parameters[function.takes_receiver :][:1]
            if first and (entry := wrappers.get(first[0].name)):
                for handler, callee in list(_made_by(engine, function, entry)):
                    enter = partial(entries.enter_handler, callee=callee, entry=entry, registrar=None)
                    engine.enter(handler, enter)
        views += [
            view for owner in module.classes for entry in rendered for view in _views_of(engine, owner, entry)
        ]
    for view in dict.fromkeys(views):
        engine.enter(view.function, partial(_render, view=view))


def _render(frame: Frame, view: Rendering) -> None:
    sinks.render_results(frame, view)
    entries.arrive(frame, None)


def _made_by(engine: Engine, maker: FunctionInfo, entry: EntryModel) -> Iterator[tuple[FunctionInfo, Value]]:
    if maker.is_constructor and maker.owner:
        yield from entries.handlers(Interpreter(engine, maker), typed(maker.owner), entry)
    elif not maker.owner:
        yield from ((inner, typed(inner)) for inner in maker.module.functions if inner.parent is maker)


def _views_of(engine: Engine, owner: ClassInfo, entry: EntryModel) -> Iterator[Rendering]:
    """A class that names its template in one member, and returns the variables from another."""
    if (
        entry.render is None
        or not owner.library_lineage
        or not (namer := owner.definer(str(entry.render.name)))
    ):
        return
    lineage = engine.program.libraries.lineage
    if not any(name in entry.bases for base in owner.library_lineage for name in lineage(base)):
        return
    names = texts_of(engine.variable(namer.body, str(entry.render.name)) or Value())
    for name in entry.methods if names else ():
        for ancestor in owner.lineage:
            if method := ancestor.method(name):
                yield Rendering(entry.render, names, method, method.code.line)


def arrivals(engine: Engine) -> list[Arrival]:
    """Each flow's root is a Source."""
    found = [arrival for _, summary in engine.summaries() for arrival in summary.arrivals]
    # A class's body tries its decorated methods with no instance, and so without the hooks that run first.
    handled = {(arrival.at, arrival.flow.root) for arrival in found if arrival.entry.is_callable}
    found = [one for one in found if not _is_a_class(one.entry) or (one.at, one.flow.root) not in handled]
    seen = {(arrival.at, arrival.flow.root) for arrival in found}
    # A remote flow that no entry point took still counts: its function is reached in a way that was not seen.
    return found + [
        Arrival(at, flow, function)
        for function, summary in engine.summaries()
        for at, flows in summary.hits.items()
        for flow in flows
        if isinstance(at, Sink) and isinstance(flow.root, Source) and (at, flow.root) not in seen
    ]


def _is_a_class(function: FunctionInfo) -> bool:
    return function.owner is not None and function is function.owner.body
