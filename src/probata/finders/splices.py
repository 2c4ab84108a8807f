"""Moves a claim from a sink that much of a program shares to the lines that build its text."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.core.claims import SPLICED, Claim, MarkKind, Origin, Trace
from probata.core.report import Step
from probata.finders.reading.branches import Branch, branches_at
from probata.finders.reading.texts import innermost
from probata.flow.program import FunctionInfo, Program

_BUILT_AS_TEXT = ("sql-injection", "command-injection", "xss")
_TRANSFORMS = (MarkKind.WEAK, MarkKind.DECODED, MarkKind.STRUCTURED, MarkKind.STRINGIFIED)
_ARMS_OF_A_DISPATCH = 5

_Author = tuple[FunctionInfo, Branch | None]
"""A function, or one case of a function that serves many."""


def at_their_splices(program: Program, claim: Claim) -> Iterator[Claim]:
    """A helper that runs whatever it is handed cannot be mended. Each caller that splices input in can."""
    if claim.rule not in _BUILT_AS_TEXT or len(claim.traces) < 2:
        yield claim
        return
    own = _author(program, claim.path, claim.line)
    by_author: dict[_Author, list[tuple[Step, Trace]]] = {}
    for trace in claim.traces:
        splice = _splice(claim, trace)
        by_author.setdefault(_author(program, splice.path, splice.line), []).append((splice, trace))
    careless = [author for author, flows in by_author.items() if any(_is_bare(trace) for _, trace in flows)]
    if len(careless) < 2:
        yield claim
        return
    for author, flows in by_author.items():
        if author == own:
            yield replace(claim, traces=tuple(trace for _, trace in flows))
        else:
            for line, traces in _by_line(claim, flows).items():
                yield _moved(replace(claim, traces=tuple(traces)), author[0], line)


def _by_line(claim: Claim, flows: list[tuple[Step, Trace]]) -> dict[int, list[Trace]]:
    """Each query or command is mended by itself. The pieces of one page go together."""
    first = min(flows, key=lambda flow: (not _is_bare(flow[1]), flow[0].line))[0]
    lines: dict[int, list[Trace]] = {}
    for splice, trace in flows:
        lines.setdefault(first.line if claim.rule == "xss" else splice.line, []).append(trace)
    return lines


def _splice(claim: Claim, trace: Trace) -> Step:
    """Markup is mended where input enters it, and a query or a command where it is completed."""
    last = trace.spliced_at or trace.steps[-1]
    first = next((step for step in trace.steps if step.note == SPLICED), last)
    return first if claim.rule == "xss" else last


def _author(program: Program, path: str, line: int) -> _Author:
    function = innermost(program.modules[path], line)
    cases = [one for one in branches_at(function.code, line) if one.arms >= _ARMS_OF_A_DISPATCH]
    return function, cases[-1] if cases else None


def _is_bare(trace: Trace) -> bool:
    is_sent = trace.origin is Origin.REMOTE and not trace.from_test
    return is_sent and all(mark.kind in _TRANSFORMS for mark in trace.marks)


def _moved(claim: Claim, function: FunctionInfo, line: int) -> Claim:
    return replace(
        claim,
        path=function.module.path,
        line=line,
        end_line=line,
        function=function.code.name if function.parent else None,
        in_test=function.module.is_test,
        operation=claim.sink,
    )
