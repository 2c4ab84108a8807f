"""Whether a flow that a view handed over is what an output prints, and whether that is worth a claim."""

from msgspec.structs import replace

from probata.core import lazy, limits
from probata.core.claims import HOLE, Origin, Trace
from probata.core.messages import say
from probata.core.steps import Step, StepKind
from probata.flow.domain.summary import Placement
from probata.flow.domain.taint import BLUR, WHOLE, Flow, Key, is_wildcard
from probata.languages.templates.markup import Place
from probata.languages.templates.nodes import Keys
from probata.languages.templates.outputs import Output

_NO_FREE_TEXT = lazy.pattern(
    r"(?i)(^|_)(id|pk|uuid|count|total|number|num|price|amount|date|time|timestamp|at|year|slug)$|^(is|has)_"
)
_OWN_LINK = lazy.pattern(r"(?i)web_?site|home_?page")
_OWN_ADDRESS = lazy.pattern(r"Request\.\w*(url|uri|path|referrer)\w*$")
_NESTED = say("the template that it went through before must have printed it unescaped")
_FOLLOWED = say("someone must follow the link, or load what it names")


def members_read(page: Placement, output: Output) -> Keys | None:
    """The keys that the template goes on to read of the value. None if it prints something else."""
    if len(output.keys) < page.depth or not all(map(_is_same, page.keys, output.keys)):
        return None
    further = output.keys[len(page.keys) :]
    return None if further and further[0] in page.listed and not is_wildcard(further[0] or "") else further


def _is_same(placed: Key, printed: Key | None) -> bool:
    return printed is None or placed == printed or is_wildcard(placed)


def continued(trace: Trace, flow: Flow, page: Placement, further: Keys, output: Output) -> Trace | None:
    """`trace` ends at the call that renders the template."""
    # A loop over an object runs code of its class, which need not give its fields.
    is_looped = page.depth > 1 and output.keys[page.depth - 1] is None
    guesses = flow.guesses + BLUR * (is_looped and not is_wildcard(page.keys[page.depth - 1]))
    if guesses and (members := sum(isinstance(key, str) for key in further)):
        # A row's column is as much input as the row. A member of an unknown call's result may not be.
        guesses += 1 + members if trace.origin is Origin.REMOTE else 1
    is_doubtful = guesses >= limits.GUESSES
    if is_doubtful and (trace.origin is not Origin.REMOTE or output.is_escaped):
        return None
    if output.is_escaped and guesses and not _matters_when_guessed(output):
        return None
    if (
        output.is_escaped
        and output.place is Place.URL_START
        and not (guesses or _chooses_the_scheme(flow, further))
    ):
        return None
    if trace.origin is Origin.STORED and _NO_FREE_TEXT.search(str(output.keys[-1])):
        return None
    *earlier, last = trace.steps
    is_nested = any(step.kind is StepKind.RENDERED for step in earlier)
    named = ["*" if key is None else str(key) for key in further] if flow.exact else []
    # The markup that the view put before the input is no markup once it is escaped.
    inner = HOLE if output.is_escaped and trace.prefix else trace.prefix
    return at_output(
        replace(
            trace,
            source=".".join([trace.source, *named]),
            steps=(
                *earlier,
                *(
                    []
                    if (last.path, last.line) == (earlier[-1].path, earlier[-1].line)
                    else [replace(last, kind=StepKind.RENDERED)]
                ),
            ),
            prefix=inner,
            preconditions=trace.preconditions or ((_NESTED,) if is_nested else ()),
            guesses=guesses,
            is_unlikely=trace.is_unlikely or guesses > limits.GUESSES,
        ),
        output,
    )


def at_output(trace: Trace, output: Output) -> Trace | None:
    if output.is_escaped and (output.unknown_filter or (output.place is Place.URL_START and trace.prefix)):
        return None
    needs = None
    if output.unknown_filter:
        needs = say("the filter `{name}` must let markup through", name=output.unknown_filter)
    elif output.is_escaped and output.place is Place.URL_START:
        needs = _FOLLOWED
    return replace(
        trace,
        steps=(*trace.steps, *output.steps, Step(output.path, output.line, StepKind.SINK)),
        prefix=output.prefix + trace.prefix,
        marks=(*trace.marks, *output.marks),
        preconditions=(*filter(None, [needs]), *trace.preconditions),
    )


def _matters_when_guessed(output: Output) -> bool:
    """A row's values have no known type. Where a number or the site's own link is usual, it is one."""
    if output.place is Place.URL_START:
        return _OWN_LINK.search(str(output.keys[-1])) is not None
    return output.place in (Place.TEXT, Place.HANDLER_STRING, Place.UNQUOTED)


def _chooses_the_scheme(flow: Flow, further: Keys) -> bool:
    """A link that the program computed from input, or the request's own address, starts as it should."""
    return (
        flow.part == WHOLE
        and len(further) <= 1
        and bool(flow.path or not _OWN_ADDRESS.search(getattr(flow.root, "name", "")))
    )
