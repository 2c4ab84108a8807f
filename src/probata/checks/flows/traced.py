"""Turns the flows that arrive at sinks into claims."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from probata.catalog.rule import Rule
from probata.checks.flows.archives import size_check
from probata.checks.flows.doubts import doubts_about
from probata.checks.flows.workers import is_to_a_worker
from probata.core import limits
from probata.core.claims import HOLE, INPUT_HOLE, Claim, Origin, Trace
from probata.core.marks import Cause, Mark, MarkKind
from probata.core.messages import say
from probata.core.report import Evidence, Severity
from probata.core.steps import KEEPING, Step, StepKind
from probata.flow.domain import affixes
from probata.flow.domain.shared import is_relayed
from probata.flow.domain.summary import Arrival, Sink
from probata.flow.domain.taint import (
    LEAD,
    WHOLE,
    Flow,
    Source,
    every_step,
    is_spliced_as_it_ends,
    is_wildcard,
    steps,
)
from probata.flow.models import sinks as rendering
from probata.flow.solve.engine import Engine
from probata.program.entities import FunctionInfo

_INCLUSION = "file-inclusion"
_OWN_PATH = say("the route must accept a path that starts with `//`")


def traced_claims(engine: Engine, arrivals: Iterable[Arrival], pages: Collection[Step]) -> Iterator[Claim]:
    """`pages` are the calls whose templates were read. What passes through one is claimed in the template."""
    sinks: dict[tuple[str, str, int], tuple[Sink, dict[Trace, None]]] = {}
    for arrival in arrivals:
        sink = arrival.at
        if sink.page or (
            sink.rule == rendering.RULE and any(at in pages for at in steps(arrival.flow.trail))
        ):
            continue
        trace = _where_the_sink_counts(sink, trace_of(engine, arrival))
        if trace and _is_alleged(engine, sink, arrival.flow, trace) and not is_to_a_worker(engine, arrival):
            if _is_of_unknown_origin(engine, sink, trace):
                trace = replace(trace, is_unlikely=True)
            if check := size_check(engine, arrival):
                trace = replace(trace, marks=(*trace.marks, check))
            sinks.setdefault((sink.rule, sink.function.module.path, sink.line), (sink, {}))[1][trace] = None
    graph = engine.call_graph() if sinks else {}
    callers = Counter(callee for caller in graph if not caller.module.is_test for callee in graph[caller])
    for sink, traces in sinks.values():
        function = sink.function
        yield Claim(
            rule=sink.rule,
            evidence=Evidence.TRACED,
            path=function.module.path,
            line=sink.line,
            end_line=sink.end_line,
            function=function.code.name if function.code.parent is not None else None,
            traces=tuple(traces),
            is_in_a_shared_helper=callers[_named_around(function)] > 1,
            in_test=function.module.is_test,
        )


def _named_around(function: FunctionInfo) -> FunctionInfo:
    """A callback, such as a promise's, is a part of the function that makes it."""
    while function.is_nested and function.parent and function.code.name.endswith(">"):
        function = function.parent
    return function


def trace_of(engine: Engine, arrival: Arrival) -> Trace:
    sink, flow, source = arrival.at, arrival.flow, arrival.flow.root
    assert isinstance(source, Source)
    at_sink = Step(sink.function.module.path, sink.line, StepKind.SINK)
    first, *later = steps(flow.trail) or [at_sink]
    # One step for each line, and none on the lines that the two ends show anyway.
    by_line = [list(group)[-1] for _, group in groupby(later, _place)]
    between = [step for step in by_line if _place(step) not in (_place(first), _place(at_sink))]
    keys = ["*" if is_wildcard(key) else str(key) for key in flow.path]
    is_own_url = _is_own_url(engine, sink, flow)
    given = sink.given or (_OWN_PATH if is_own_url else None)
    return Trace(
        origin=source.origin,
        source=".".join([source.name.partition("@")[0], *keys]),
        entry=arrival.entry.label,
        kept_by=source.name.rpartition("(")[0] if _is_kept(flow) else "",
        entry_line=arrival.entry.code.line,
        steps=(first, *between, at_sink),
        spliced_at=next((step for step in reversed(later) if step.kind is StepKind.SPLICED), None),
        prefix=sink.before + affixes.fill(flow.prefix),
        suffix=affixes.fill(flow.suffix),
        marks=_marks_that_hold(engine, flow),
        dialect=sink.dialect,
        store=source.store,
        is_a_member=bool(flow.path),
        preconditions=(*filter(None, [given]), *doubts_about(engine, flow)),
        guesses=flow.guesses,
        is_unlikely=sink.seldom or _is_a_mere_lead(sink, flow),
        is_own_url=is_own_url,
        from_test=engine.program.modules[first.path].is_test or arrival.entry.module.is_test,
    )


def _is_kept(flow: Flow) -> bool:
    return any(step.kind in KEEPING for step in every_step(flow.trail))


def _is_a_mere_lead(sink: Sink, flow: Flow) -> bool:
    """However many unknown calls it has passed, input that is then spliced into text is worth a warning."""
    if flow.guesses >= limits.GUESSES and sink.shape == "body":
        return True
    return flow.guesses == LEAD and not (flow.prefix + flow.suffix).strip(HOLE + INPUT_HOLE)


def _marks_that_hold(engine: Engine, flow: Flow) -> tuple[Mark, ...]:
    is_made = bool(flow.guesses) or any(step.kind is StepKind.SPLICED for step in every_step(flow.trail))
    void = {Cause.OF_A_REQUEST: not _is_the_requests_address(engine, flow), Cause.AS_SENT: is_made}
    return tuple(mark for mark in flow.marks if not (mark.cause and void.get(mark.cause)))


def _is_the_requests_address(engine: Engine, flow: Flow) -> bool:
    assert isinstance(flow.root, Source)
    rows = engine.program.libraries.attributes.get(flow.root.name, ())
    return bool(flow.root.url) or any(row.url_start for row in rows)


def _place(step: Step) -> tuple[str, int]:
    return step.path, step.line


def _where_the_sink_counts(sink: Sink, trace: Trace) -> Trace | None:
    """What the pattern's group `lead` matches, such as a header's name, is no part of the value."""
    if sink.text is None:
        return trace
    found = re.search(sink.text, trace.prefix)
    if found and found.groupdict().get("lead"):
        return replace(trace, prefix=trace.prefix[found.end("lead") :])
    return trace if found else None


def _is_alleged(engine: Engine, sink: Sink, flow: Flow, trace: Trace) -> bool:
    """Whether this flow is the rule's concern at all. Whether it is defended is the refuter's."""
    rule = engine.rules[sink.rule]
    around = trace.prefix + trace.suffix
    is_structured = any(mark.kind is MarkKind.STRUCTURED for mark in flow.marks)
    if isinstance(flow.root, Source) and flow.root.sender_of:
        return False
    if sink.input is not None and not re.search(sink.input, trace.source):
        return False
    if _has_a_known_writer(engine, flow) or _is_the_servers_own(engine, flow):
        return False
    if sink.only_remote and trace.origin is not Origin.REMOTE:
        return False
    if rule.grammar == "extension" and trace.suffix:
        return False  # What follows the input decides the extension.
    if (
        _is_own_url(engine, sink, flow)
        and (trace.prefix or trace.suffix[:1] in ("", "?"))
        and flow.part == WHOLE
    ):
        return False  # It leads back to where the request went, or follows a host that it cannot change.
    if trace.is_doubtful and trace.origin is not Origin.REMOTE:
        return False
    if trace.origin is not Origin.REMOTE and is_relayed(flow):
        return False
    if sink.shape == "query":
        return is_structured and (not around or "{" in trace.prefix)
    is_text = around and ("<" in around or not flow.guesses or is_spliced_as_it_ends(flow.trail))
    if sink.shape == "body" and not is_text:
        # It may well be a response object or a mapping, and then it is not sent as markup.
        return trace.origin is Origin.REMOTE and not flow.guesses and not (is_structured and _is_whole(flow))
    if sink.rule == _INCLUSION and trace.origin is Origin.STORED:
        return bool(trace.prefix.strip(HOLE + INPUT_HOLE))  # A whole path that is stored is a setting.
    if rule.grammar == "path" and isinstance(flow.root, Source) and flow.root.store in ("reply", "file"):
        return trace.prefix.endswith(("/", "\\", HOLE))
    if trace.origin is Origin.PARAMETER and rule.local == "always":
        return False  # The function is such a sink itself, and only its callers can misuse it.
    if trace.origin in (Origin.LOCAL, Origin.PARAMETER) and rule.local == "spliced":
        if rule.grammar == "path":
            return bool(trace.prefix) and not trace.prefix.startswith(INPUT_HOLE)
        return _is_spliced(rule, trace) or _is_of_unknown_origin(engine, sink, trace)
    return True


def _is_spliced(rule: Rule, trace: Trace) -> bool:
    is_an_argument = rule.grammar == "shell" and " " in trace.prefix.lstrip()
    return is_an_argument or bool(
        (trace.prefix + trace.suffix).replace(HOLE, "").replace(INPUT_HOLE, "").strip()
    )


def _is_of_unknown_origin(engine: Engine, sink: Sink, trace: Trace) -> bool:
    """In a program that serves requests, dispatch that is not resolved may bring a client's input there."""
    rule = engine.rules[sink.rule]
    is_dangerous = rule.local == "spliced" and rule.severity is Severity.HIGH and rule.grammar != "path"
    return (
        is_dangerous
        and trace.origin is Origin.PARAMETER
        and bool(engine.routes)
        and not _is_spliced(rule, trace)
    )


def _has_a_known_writer(engine: Engine, flow: Flow) -> bool:
    """An entry of a shared store that the program writes holds what is written, which has its own flow."""
    source, program = flow.root, engine.program
    if not isinstance(source, Source) or source.origin is not Origin.STORED:
        return False
    if not any(row.shared for row in program.libraries.attributes.get(source.name, ())):
        return False
    store = source.name.rpartition(".")[2]
    if not flow.path or is_wildcard(flow.path[0]):
        return store in program.mutated
    return f"{store}.{flow.path[0]}" in program.mutated or f"{store}.*" in program.mutated


def _is_the_servers_own(engine: Engine, flow: Flow) -> bool:
    """Some tables hold what the client sent beside what the server filled in."""
    if not isinstance(flow.root, Source) or not flow.path or is_wildcard(key := flow.path[0]):
        return False
    libraries, name = engine.program.libraries, flow.root.name
    patterns = [row.sent for row in libraries.attributes.get(name, ())]
    patterns += [row.sent for row in libraries.types.get(name, ())]
    return any(sent and not re.search(sent, str(key)) for sent in patterns)


def _is_own_url(engine: Engine, sink: Sink, flow: Flow) -> bool:
    is_uncut = isinstance(flow.root, Source) and bool(flow.root.url or _is_whole(flow))
    return (
        engine.rules[sink.rule].grammar == "redirect" and is_uncut and _is_the_requests_address(engine, flow)
    )


def _is_whole(flow: Flow) -> bool:
    return not flow.path and not flow.cut
