"""Analyses a whole program: every function, then every way into it, and gathers what reaches the sinks."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import partial

from msgspec.structs import replace

from probata.catalog.models import EntryModel, RouteModel
from probata.core import ir
from probata.core.claims import Origin
from probata.core.steps import Step
from probata.core.traversal import walk
from probata.flow.domain import containers
from probata.flow.domain.summary import Arrival, Exposure, Rendering, Sink, Summary
from probata.flow.domain.taint import LEAD, Cell, Source
from probata.flow.domain.values import RECEIVER, Bound, Registrar, Type, Value, constant, texts_of, typed
from probata.flow.interpret import members
from probata.flow.interpret.frame import Frame
from probata.flow.interpret.lookup import CallOf, SummaryOf
from probata.flow.models import sinks
from probata.flow.models.actions import actions_of
from probata.flow.solve import entries, extractors
from probata.flow.solve.engine import Engine, Handler
from probata.flow.solve.entries import makes_markup
from probata.flow.solve.lookalikes import parts_read
from probata.flow.solve.outline import outline
from probata.flow.solve.specifications import specified_handlers
from probata.program.entities import ClassInfo, FunctionInfo, ModuleInfo


def analyse(
    engine: Engine,
    documents: Mapping[str, str],
    *,
    is_library: Callable[[str], bool],
    on_file: Callable[[], None],
) -> None:
    """`is_library` tells, by a file's path, whether its public functions are open to attackers."""
    constant.cache_clear()
    modules = list(engine.program.modules.values())
    functions = [function for module in modules for function in module.functions]
    libraries = {module for module in modules if is_library(module.path)}

    def read(reader: Engine, module: ModuleInfo) -> None:
        _read(reader, module)
        if reader is engine:
            on_file()

    engine.each(modules, read)
    _enter_all(engine, functions, documents, libraries)
    while engine.share():
        engine.each(modules, _read)
        _enter_all(engine, functions, documents, libraries)


def _read(engine: Engine, module: ModuleInfo) -> None:
    """A nested function is read with the one that makes it, which knows what it captures."""
    for function in module.functions:
        if not function.is_nested:
            engine.lookup.summary(function)


def _enter_all(
    engine: Engine, functions: list[FunctionInfo], documents: Mapping[str, str], libraries: Set[ModuleInfo]
) -> None:
    entered = _enter_handlers(engine, functions)
    for handler in specified_handlers(engine, documents):
        entered.add(handler.function)
        _enter(engine, handler)
    summaries = engine.summaries()
    called = {callee for caller, one in summaries if not caller.module.is_test for callee in one.callees}
    called_by_tests = {callee for _, summary in summaries for callee in summary.callees}
    signed = [entry for entry in engine.program.libraries.entries.values() if entry.signature]
    extracting = next(
        (entry for entry in engine.program.libraries.entries.values() if entry.extractors), None
    )
    outermost = []
    for function in (function for function in functions if function not in entered):
        is_called = function in (called_by_tests if function.module.is_test else called)
        is_public = function.is_callable and function.code.public and not function.module.is_test
        if not is_called and (
            entry := _entry_by_signature(function, signed) or _entry_by_types(engine, function, extracting)
        ):
            _enter(
                engine, Handler(function, entries.as_called(engine.frame(function), function), entry, None)
            )
        elif is_public and function.module in libraries:
            outermost.append((function, Origin.REMOTE))
        elif not (is_called or function.is_nested):
            outermost.append((function, Origin.PARAMETER))
    _enter_outermost(engine, outermost)
    _enter_by_convention(engine)


def _enter_outermost(engine: Engine, functions: list[tuple[FunctionInfo, Origin]]) -> None:
    """Calls the functions that only unknown code calls, where that could bring anything to a sink."""
    lookup = engine.lookup
    summaries = [lookup.summary(function) for function, _ in functions]
    exposures, calls = engine.exposures(), []
    for (function, origin), summary in zip(functions, summaries, strict=True):
        least = (
            Exposure.IF_REMOTE if origin is Origin.REMOTE or parts_read(function) else Exposure.EVEN_IF_LOCAL
        )
        exposure = max(exposures.get(SummaryOf(one), Exposure.NONE) for one in _with_its_readers(function))
        if (exposure >= least and not function.module.is_test) or (
            origin is Origin.REMOTE and makes_markup(function)
        ):
            calls.append(CallOf(function, origin))
        elif (
            summary.hits
            or (exposure and function.owner and lookup.ask(Cell(function.owner)).result.fields)
            or entries.decorated(lookup, function)
        ):
            calls.append(CallOf(function, None))
    engine.each(calls, lambda caller, call: caller.lookup.ask(call))


def _with_its_readers(function: FunctionInfo) -> list[FunctionInfo]:
    """What a constructor keeps in a field is exposed to the other methods."""
    if function.owner is None or not function.is_constructor:
        return [function]
    methods = (owner.method(name) for owner in function.owner.lineage for name in owner.code.methods)
    return [function, *filter(None, methods)]


def _enter_handlers(engine: Engine, functions: list[FunctionInfo]) -> set[FunctionInfo]:
    """One that has a route is entered by it. The handlers of a class are entered even with none."""
    done: set[object] = set()
    routed: dict[FunctionInfo, set[Type]] = {}
    waiting: list[tuple[Handler, tuple[Value, ...]]] = []

    def enter(
        handler: Value, entry: EntryModel, registrar: Registrar | None, at: FunctionInfo, *before: Value
    ) -> None:
        for function, callee in list(entries.handlers(engine.frame(at), handler, entry)):
            classes = members.class_of(containers.item(callee, RECEIVER)).types
            if registrar:
                routed.setdefault(function, set()).update(_with_ancestors(classes) or [function])
            elif not routed.setdefault(function, set()).isdisjoint((function, *classes)):
                continue
            if (
                way := (function, registrar, frozenset(outline(Summary(callee), in_detail=True)))
            ) not in done:
                done.add(way)
                waiting.append((Handler(function, callee, entry, registrar), before))

    def enter_waiting() -> None:
        engine.each(waiting, lambda caller, one: _enter(caller, *one))
        waiting.clear()

    models = engine.program.libraries.entries
    known = 0
    # A handler may register others, as that of a connection does for its events.
    while known < len(
        found := [(at, one) for at, summary in engine.summaries() for one in summary.registrations]
    ):
        known = len(found)
        for at, one in found:
            enter(one.handler, models[one.registrar.route.entry], one.registrar, at, *one.before)
        enter_waiting()
    have_routes = {function.owner for function in routed}
    owners = [function.owner for function in functions if function.owner and function is function.owner.body]
    served = [(owner, entry) for owner in owners for entry in _entries_for(engine, owner.library_lineage)]
    for owner, entry in served:
        for route in (
            _listed_routes(engine, owner, entry) if entry.tables and owner not in have_routes else ()
        ):
            enter(typed(owner), entry, route, owner.body)
    for owner, entry in served:
        enter(typed(owner), entry, None, owner.body)
    for action, entry, registrar in actions_of(engine.program.libraries, owners):
        if action not in routed:
            enter(entries.as_called(engine.frame(action), action), entry, registrar, action)
    enter_waiting()
    return set(routed)


def _with_ancestors(classes: Iterable[Type]) -> list[ClassInfo]:
    return [ancestor for one in classes if isinstance(one, ClassInfo) for ancestor in one.lineage]


def _listed_routes(engine: Engine, owner: ClassInfo, entry: EntryModel) -> Iterator[Registrar]:
    """The rows for a class in the tables of its own module, which unseen code hands to the framework."""
    at = Step(owner.module.path, owner.body.code.line)
    for table in engine.lookup.summary(owner.module.top_level).scope.values():
        for row in containers.positions(table) if containers.is_sequence(table) else ():
            if containers.is_sequence(row) and owner in containers.item(row, 1).types:
                yield Registrar(RouteModel(entry=entry.id), texts_of(containers.item(row, 0)), at)


def _enter(engine: Engine, handler: Handler, before: tuple[Value, ...] = ()) -> None:
    if not handler.entry.mapped_elsewhere:
        for served in list(_adapted(handler)) or [handler]:
            engine.routes.setdefault((served.function, served.registrar), served)
    function, callee, entry, registrar, _ = handler
    engine.enter(
        function,
        partial(entries.enter_handler, callee=callee, entry=entry, registrar=registrar, before=before),
    )


def _adapted(handler: Handler) -> Iterator[Handler]:
    """The functions to which a wrapper's closure hands the request on. They are the route's own."""
    function, captured = handler.function, handler.callee.fields or {}
    own = [one.name for one in function.code.parameters]
    around = function.module.functions if captured else ()
    bodies = tuple(one.code.body for one in around if function in (one, one.parent))
    for call in (node for body in bodies for node in walk(body) if isinstance(node, ir.Call)):
        given = [one.value.name if isinstance(one.value, ir.Name) else None for one in call.arguments]
        name = call.callee.name if isinstance(call.callee, ir.Name) else ""
        if name in captured and name not in function.makers and not set(own).isdisjoint(given):
            # One that takes other arguments than the framework gives is known by its declarations alone.
            entry = handler.entry if given[:1] == own[:1] else replace(handler.entry, takes=(), rest=None)
            for kind in captured[name].types:
                if isinstance(inner := kind.function if isinstance(kind, Bound) else kind, FunctionInfo):
                    yield handler._replace(
                        function=inner, callee=replace(captured[name], types=(kind,)), entry=entry
                    )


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


def _entry_by_types(engine: Engine, function: FunctionInfo, entry: EntryModel | None) -> EntryModel | None:
    """A handler may be registered out of sight, as by a macro."""
    is_free = entry and not (function.takes_receiver or function.is_nested)
    return entry if is_free and extractors.takes_a_request(engine.lookup, function) else None


def _enter_by_convention(engine: Engine) -> None:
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
        yield from entries.handlers(engine.frame(maker), typed(maker.owner), entry)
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
    names = texts_of(engine.lookup.variable(namer.body, str(entry.render.name)) or Value())
    for name in entry.methods if names else ():
        for ancestor in owner.lineage:
            if method := ancestor.method(name):
                yield Rendering(entry.render, names, method, method.code.line)


def arrivals(engine: Engine) -> list[Arrival]:
    """Each flow's root is a Source."""
    every = [arrival for _, summary in engine.summaries() for arrival in summary.arrivals]
    found = list({_way(arrival): arrival for arrival in reversed(every)}.values())[::-1]
    # A body tries what it decorates with no instance and no request, and so without what runs first.
    handled = {(arrival.at, arrival.flow.root) for arrival in found if arrival.entry.is_callable}
    found = [
        one for one in found if not _only_tries(engine, one.entry) or (one.at, one.flow.root) not in handled
    ]
    seen = {(arrival.at, arrival.flow.root) for arrival in found}
    # A remote flow that no entry point took still counts: its function is reached in a way that was not seen.
    return found + [
        Arrival(at, flow, function)
        for function, summary in engine.summaries()
        for at, flows in summary.hits.items()
        for flow in flows
        if isinstance(at, Sink) and isinstance(flow.root, Source) and (at, flow.root) not in seen
    ]


def _way(arrival: Arrival) -> object:
    """Each of a function's summaries finds its own guessed input again."""
    flow = arrival.flow
    told = (flow.root, flow.path, flow.prefix, flow.suffix, flow.marks, flow.guesses, flow.exact, flow.cut)
    return arrival.at, arrival.entry, flow if flow.is_remote and flow.guesses < LEAD else told


def _only_tries(engine: Engine, function: FunctionInfo) -> bool:
    """Where each request runs a script afresh, its top level is an entry point too."""
    return not function.is_callable and (
        function.owner is not None or not engine.program.language.starts_afresh
    )
