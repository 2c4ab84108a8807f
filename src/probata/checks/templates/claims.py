"""Claims on the lines of templates."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from probata.checks.flows.traced import trace_of
from probata.checks.templates.reach import at_output, continued, members_read
from probata.checks.templates.site import Site
from probata.core import lazy
from probata.core.claims import Claim, Origin, Trace
from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.core.report import Evidence, Severity
from probata.core.steps import Step
from probata.flow.domain.summary import Arrival, Rendering
from probata.flow.models.sinks import RULE
from probata.flow.solve.engine import Engine
from probata.languages.templates.markup import Place
from probata.languages.templates.outputs import Output

_REQUEST = "request"
_TEST = lazy.pattern(r"(^|/)tests?/")
_CHOSEN_FREELY = frozenset(
    ("args", "form", "values", "GET", "POST", "query", "query_params", "arguments", "param")
)
"""The parts of a request that can start with a scheme of an attacker's choice."""
_WRITTEN_BY_THE_PROGRAM = lazy.pattern(
    r"(?i)help_?text|csrf|^(form|field|widget|media|forloop|loop|block)$|_form$"
)
_MENDED_BY_ESCAPING = (Place.TEXT, Place.SCRIPT_STRING)
_PASSED = say("the page that includes this one must pass input in that parameter")
_UNLINKED = say("the value must hold input, and no view was seen to supply it")


def template_claims(engine: Engine, site: Site, arrivals: Iterable[Arrival]) -> Iterator[Claim]:
    traces: dict[tuple[str, int], dict[Trace, None]] = {}
    alone = list(site.outputs_by_file())
    rendered = {rendering: list(site.outputs(rendering)) for rendering in site.supplied}
    everywhere = list(dict.fromkeys([*(output for page in rendered.values() for output in page), *alone]))
    for trace in (
        *_from_views(engine, filter(partial(_may_matter, site), arrivals), rendered, everywhere),
        *_from_requests(engine, site, everywhere),
    ):
        if trace:
            traces.setdefault((trace.steps[-1].path, trace.steps[-1].line), {})[trace] = None
    # Where only the setting leaves a value unescaped, turning escaping on mends the whole template.
    own_fault = {
        (one.path, one.line)
        for page in rendered.values()
        for one in page
        if _is_risky(one) and (one.is_escaped or one.is_waived or one.place not in _MENDED_BY_ESCAPING)
    }
    for (path, line), found in traces.items():
        is_shared = site.has_escaping_off and (path, line) not in own_fault
        yield replace(_claim(path, line, tuple(found)), identity="escaping is off" if is_shared else None)

    linked = {
        (output.path, output.line)
        for rendering, outputs in rendered.items()
        for output in outputs
        if output.keys[0] in site.supplied[rendering]
    }
    shared = {rendering.model.variable for rendering in rendered}
    unlinked = ((one.path, one.line) for one in alone if _is_suspect(one) and one.keys[0] not in shared)
    for path, line in dict.fromkeys(unlinked):
        if (path, line) not in linked and (path, line) not in traces:
            yield _claim(path, line, ())


def _claim(path: str, line: int, traces: tuple[Trace, ...]) -> Claim:
    return Claim(
        rule=RULE,
        evidence=Evidence.TRACED if traces else Evidence.MATCHED,
        path=path,
        line=line,
        end_line=line,
        function=None,
        traces=traces,
        precondition=None if traces else _UNLINKED,
        severity=None if traces else Severity.LOW,
        in_test=not traces and _TEST.search(path) is not None,
    )


def _may_matter(site: Site, arrival: Arrival) -> bool:
    """Where a template may be no page at all, only input that is beyond doubt is worth a claim."""
    page = arrival.at.page
    paths = site.pages(page.rendering) if page and arrival.flow.guesses else []
    return not paths or any(map(site.has_markup, paths))


def _from_views(
    engine: Engine,
    arrivals: Iterable[Arrival],
    rendered: dict[Rendering, list[Output]],
    everywhere: list[Output],
) -> Iterator[Trace | None]:
    risky = {rendering: list(filter(_is_risky, outputs)) for rendering, outputs in rendered.items()}
    anywhere = list(filter(_is_risky, everywhere))
    for arrival in arrivals:
        if page := arrival.at.page:
            for output in anywhere if page.rendering.model.variable else risky.get(page.rendering, ()):
                if (further := members_read(page, output)) is not None:
                    yield continued(trace_of(engine, arrival), arrival.flow, page, further, output)


def _from_requests(engine: Engine, site: Site, outputs: list[Output]) -> Iterator[Trace | None]:
    """A template can read the request by itself."""
    libraries = engine.program.libraries
    for output in filter(_is_risky, outputs):
        variable, member, *keys = (*output.keys, None)
        is_link = output.place is Place.URL_START and output.is_escaped
        if variable != _REQUEST or (is_link and member not in _CHOSEN_FREELY):
            continue
        found = (libraries.member(libraries.attributes, kind, str(member)) for kind in site.requests)
        for name, rows in filter(None, found):
            if any(row.source == "remote" and not row.url_path for row in rows):
                source = ".".join([name, *(str(key or "*") for key in keys[:-1])])
                start = Trace(
                    origin=Origin.REMOTE,
                    source=source,
                    entry=f"{output.path}:<template>",
                    steps=(Step(output.path, output.line),),
                    prefix="",
                    suffix="",
                    marks=(),
                    preconditions=(_PASSED,) if site.is_passed(output.path, keys[0]) else (),
                )
                yield at_output(start, replace(output, steps=()))
                break


def _is_risky(output: Output) -> bool:
    """Nearly every output is escaped text, and listing each of those as overruled would bury the rest."""
    return output.place is not Place.TEXT or not output.is_escaped


def _is_suspect(output: Output) -> bool:
    is_defended = any(mark.kind is not MarkKind.WEAK for mark in output.marks)
    names = (key for key in output.keys if isinstance(key, str))
    return output.is_waived and not is_defended and not any(map(_WRITTEN_BY_THE_PROGRAM.search, names))
