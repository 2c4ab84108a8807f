"""Brings a value to a sink or a template. Of a structured argument, only the dangerous parts arrive."""

import posixpath
import re

from msgspec.structs import replace

from probata.catalog.models import Program, Render
from probata.core import ir, lazy, limits
from probata.core.claims import HOLE, INPUT_HOLE
from probata.core.ir import Form
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.flow.domain import affixes, containers
from probata.flow.domain.summary import ITS_VALUE, Exposure, Placement, Rendering, Sink
from probata.flow.domain.taint import Flow, Flows
from probata.flow.domain.values import (
    ANY,
    INHERITED,
    KEYS,
    RECEIVER,
    WRAPS,
    Partial,
    Value,
    all_flows,
    marked,
    texts_of,
    typed,
    with_fields,
)
from probata.flow.interpret.frame import Arguments, Frame
from probata.program.entities import FunctionInfo, Symbol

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
    for leaving in frame.lookup.summary(rendering.function).exits:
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
        listed = tuple(sorted((*page.listed, *fields), key=repr))
        frame.hit(replace(sink, page=replace(page, listed=listed)), value.flows)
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


ARGUMENT_RULE = "argument-injection"
REDIRECT_RULE = "open-redirect"
_UNKNOWN_PROGRAM = say("the program must be a shell, or have an option that runs a command")
_MARKUP = lazy.pattern("html|xml|svg", re.IGNORECASE)
_CODE_IN_A_QUERY = ("$where", "$function", "$accumulator", "$expr")


def reach(frame: Frame, sink: Sink, value: Value) -> None:
    if not (value.flows or value.fields) or any(isinstance(kind, FunctionInfo) for kind in value.types):
        return
    if sink.page:
        place(frame, sink, value)
    elif sink.shape in ("argv", "command"):
        _command_line(frame, sink, value)
    elif sink.shape == "program":
        _command_line(frame, replace(sink, shape="argv"), _with_its_arguments(frame, value))
    elif sink.shape == "query":
        _query(frame, sink, value)
    elif sink.shape == "headers":
        _headers(frame, sink, value)
    else:
        frame.hit(sink, body_of(value) if sink.shape == "body" else all_flows(value))


def body_of(response: Value) -> Flows:
    """A handler's result is a body, or a tuple that starts with one. A mapping is sent as JSON."""
    if response.form is Form.TUPLE and response.fields and 0 in response.fields:
        is_markup = not any(map(_sets_another_type, containers.positions(response)[1:]))
        return (*response.flows, *body_of(response.fields[0])) if is_markup else response.flows
    return () if response.form is Form.MAP else response.flows


def _sets_another_type(headers: Value) -> bool:
    named = (value for key, value in (headers.fields or {}).items() if str(key).lower() == "content-type")
    return any((kinds := texts_of(value)) and not any(map(_MARKUP.search, kinds)) for value in named)


def chunks_of(response: Value) -> Flows:
    return all_flows(response) if containers.is_sequence(response) else response.flows


def _undecided(flow: Flow) -> bool:
    """Only a caller knows the structure of this value."""
    return isinstance(flow.root, int) and not flow.prefix


def _headers(frame: Frame, sink: Sink, pairs: Value) -> None:
    frame.hit(sink, all_flows(pairs))
    for pair in containers.positions(pairs):
        if [name.lower() for name in texts_of(frame.item(pair, 0))] == ["location"]:
            frame.hit(
                replace(sink, rule=REDIRECT_RULE, shape=None, given=None, seldom=False),
                all_flows(frame.item(pair, 1)),
            )


def _query(frame: Frame, sink: Sink, query: Value) -> None:
    frame.hit(sink, query.flows)
    for key, inner in (query.fields or {}).items():
        if key in _CODE_IN_A_QUERY or key == KEYS:
            # As code, a plain string is the danger rather than the defence.
            as_code = [flow.unmarked(MarkKind.STRINGIFIED) for flow in all_flows(inner)]
            frame.hit(replace(sink, shape=None), tuple(as_code))
        elif key != "$eq":
            _query(frame, sink, inner)


def _with_its_arguments(frame: Frame, given: Value) -> Value:
    """A program and then a list of its arguments, as one list. Options may stand in the list's place."""
    program, more = frame.item(given, 0), frame.item(given, 1)
    words = containers.sequence([program])
    is_list = containers.is_sequence(more) or (more.flows and not more.fields)
    return containers.extended(words, more, frame.item(more, ANY)) if is_list else words


def _command_line(frame: Frame, sink: Sink, command: Value) -> None:
    """A program and its arguments, with no shell between."""
    runs = replace(sink, shape=None)
    passes = replace(runs, rule=ARGUMENT_RULE)
    for flow in command.flows:
        words = affixes.fill(flow.prefix).split(" ")
        if _undecided(flow):
            frame.hit(sink, (flow,))
        elif len(words) == 1:
            frame.hit(runs, (flow,))
        elif sink.shape == "command" and (HOLE in words[0] or INPUT_HOLE in words[0]):
            frame.hit(replace(runs, given=_UNKNOWN_PROGRAM), (flow,))
        else:  # A line that is split on spaces lets the input add words of its own.
            executed = any(word in program.runs for program in _programs(frame, words[:1]) for word in words)
            frame.hit(runs if executed else passes, (flow,))

    words_given = containers.positions(command)
    if command.fields and ANY in command.fields:
        words_given.append(command.fields[ANY])
    if not words_given:
        return
    if not command.flows:
        frame.hit(runs, all_flows(words_given[0]))
    programs = _programs(frame, [text for word in words_given[:2] for text in texts_of(word)])
    harmless = bool(texts_of(words_given[0])) and not programs
    before: set[str] = set()
    previous: tuple[str, ...] = ()
    for word in words_given if command.flows else words_given[1:]:
        flows = all_flows(word)
        if any(option in program.runs for program in programs for option in previous):
            frame.hit(runs, flows)
        elif (
            flows
            and not harmless
            and not any(text in known.values for known in programs for text in previous)
        ):
            if "--" in before:
                flows = tuple([flow.marked(_options_end(frame, sink.line)) for flow in flows])
            frame.hit(replace(passes, text="^$"), flows)
        previous = texts_of(word)
        before.update(previous)


def past_the_options(frame: Frame, words: list[Value], line: int) -> list[Value]:
    """Marks what follows `--` in a list, since a helper that runs the list is not told its constants."""
    for position, word in enumerate(words):
        if word.consts == ("--",):
            ended = _options_end(frame, line)
            return [*words[:position], *(marked(later, ended) for later in words[position:])]
    return words


def _options_end(frame: Frame, line: int) -> Mark:
    return frame.mark(MarkKind.SAFE, line, say("`--` ends the options before it"), (ARGUMENT_RULE,))


def _programs(frame: Frame, commands: list[str]) -> list[Program]:
    names = (re.sub(r"[\d.]*(\.exe)?$", "", posixpath.basename(command.lower())) for command in commands)
    return [program for name in names if (program := frame.libraries.programs.get(name))]
