"""Enters the functions that a framework finds by the shape of the code around them, with no route."""

from collections.abc import Iterator
from functools import partial

from probata.catalog.models import EntryModel
from probata.flow import entries, rendering
from probata.flow.engine import Engine
from probata.flow.entities import ClassInfo, FunctionInfo
from probata.flow.frame import Frame
from probata.flow.statements import Interpreter
from probata.flow.summary import Rendering
from probata.flow.values import Value, texts_of, typed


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
    rendering.render_results(frame, view)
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
