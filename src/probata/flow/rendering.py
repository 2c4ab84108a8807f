"""Records what a call hands to a template, key by key. What the template does with it is judged later."""

from msgspec.structs import replace

from probata.catalog.models import Render
from probata.core import ir, limits
from probata.flow import containers
from probata.flow.entities import FunctionInfo, Symbol
from probata.flow.frame import Arguments, Frame
from probata.flow.summary import ITS_VALUE, Exposure, Placement, Rendering, Sink
from probata.flow.values import (
    INHERITED,
    RECEIVER,
    WRAPS,
    Partial,
    Value,
    all_flows,
    texts_of,
    typed,
    with_fields,
)

RULE = "xss"
_NOT_DATA = (RECEIVER, WRAPS, INHERITED)


def render(frame: Frame, model: Render, call: Arguments, names: list[Value], contexts: list[Value]) -> None:
    rendering = _rendering(frame, model, call, names)
    if rendering.names or model.variable:
        frame.summary.exposure = max(frame.summary.exposure, Exposure.IF_REMOTE)
        frame.summary.renderings.setdefault(rendering, set())
        for context in contexts:
            place(frame, sink_of(rendering, call.line), context)


def decorator(frame: Frame, model: Render, name: str, call: Arguments, names: list[Value]) -> Value:
    """`@template("page.html")` is called twice: with the name, and then with the view too."""
    last = call.positional[-1] if call.positional else Value()
    written = last.fields[WRAPS] if last.fields and WRAPS in last.fields else last
    views = [kind for kind in written.types if isinstance(kind, FunctionInfo)]
    if not views:
        return with_fields(typed(Partial()), {RECEIVER: typed(Symbol(name)), **dict(enumerate(names))})
    frame.summary.views += [replace(_rendering(frame, model, call, names), function=view) for view in views]
    return last


def render_results(frame: Frame, rendering: Rendering) -> None:
    """For a view that returns its template's variables, and leaves the rendering to the framework."""
    frame.summary.renderings.setdefault(rendering, set())
    for leaving in frame.analysis.summary(rendering.function).exits:
        place(frame, sink_of(rendering, leaving.line), leaving.value)


def sink_of(rendering: Rendering, line: int) -> Sink:
    keys = (rendering.model.variable,) if rendering.model.variable else ()
    return Sink(RULE, rendering.function, line, line, "page", page=Placement(rendering, keys))


def place(frame: Frame, sink: Sink, value: Value) -> None:
    page = sink.page
    assert page is not None
    if len(page.keys) > limits.FIELD_DEPTH:
        frame.hit(sink, all_flows(value))
        return
    fields = {key: inner for key, inner in (value.fields or {}).items() if key not in page.listed}
    if not page.keys:
        frame.summary.renderings.setdefault(page.rendering, set()).update(fields)
    if value.flows:
        frame.hit(replace(sink, page=replace(page, listed=page.listed.union(fields))), value.flows)
    # Printing a list shows what it holds. Printing an object need not.
    depth = len(page.keys) + 1 if value.types and value.form is None else page.depth
    for key, inner in fields.items():
        if (inner.flows or inner.fields) and key not in _NOT_DATA:
            place(frame, replace(sink, page=Placement(page.rendering, (*page.keys, key), depth)), inner)


def keywords_of(call: Arguments) -> list[Value]:
    # One mapping each, since a mapping tells only so many keys apart.
    listed = [containers.mapping({key: value}) for key, value in call.keywords.items()]
    return [*listed, *filter(None, [call.spread_keywords])]


def _rendering(frame: Frame, model: Render, call: Arguments, names: list[Value]) -> Rendering:
    choices = [
        choice
        for value in names
        for choice in (
            containers.positions(value) if value.form in (ir.Form.LIST, ir.Form.TUPLE) else [value]
        )
    ]
    for choice in choices:
        if not choice.consts:
            frame.need(choice, ITS_VALUE)
    texts = tuple([text for choice in choices for text in texts_of(choice)])
    return Rendering(model, texts, frame.function, call.line)
