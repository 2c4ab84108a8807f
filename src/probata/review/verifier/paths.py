"""The code along a flow: what the verifier is handed, and where a defence must stand."""

import re
from collections.abc import Iterator, Sequence

from probata.review.llm.reading.codebase import Codebase, Passage
from probata.review.verifier.briefs import Place

_NAME = re.compile(r"\w+")
_HOPS = 2
"""A check's own helper is on the path. Beyond that, most of a program would be."""


def path_of(flow: Sequence[Place], codebase: Codebase, *, is_whole: bool) -> list[Passage]:
    """The sink's function first. Unless the flow is known from its entry on, its callers count too."""
    last: dict[Passage, int] = {}
    for place in reversed(flow):
        passage = codebase.around(*place)
        last[passage] = max(place.line, last.get(passage, 0))
    start = codebase.around(*flow[0])
    if not is_whole and start not in codebase.survey.entrances:
        last |= {one: one.end_line for one in codebase.callers.get(start, ()) if one not in last}
    # What runs after the input has been passed on cannot have stopped it. A flaw with no flow may be
    # one of omission, which any line of its function can make good.
    own = [
        codebase.decorated(one)._replace(
            end_line=_end_of_statement(one, line, codebase) if is_whole else one.end_line
        )
        for one, line in last.items()
    ]
    layers = [step for one in last if (found := codebase.survey.entrances.get(one)) for step in found.layers]
    own += (
        Passage(step.path, step.line, step.line) for step in layers if not _within(own, step.path, step.line)
    )
    helpers: list[Passage] = []
    frontier = own
    for _ in range(_HOPS):
        frontier = [one for passage in frontier for one in _named_in(passage, codebase) if one not in last]
        frontier = [one for one in dict.fromkeys(frontier) if one not in helpers]
        helpers += frontier
    return [*own, *helpers]


def _within(passages: Sequence[Passage], path: str, line: int) -> bool:
    return any(passage.holds(path, line) for passage in passages)


def _end_of_statement(passage: Passage, line: int, codebase: Codebase) -> int:
    depth = 0
    for number, text in enumerate(codebase.lexed(passage.path)[line - 1 : passage.end_line], line):
        depth += sum(map(text.bare.count, "([")) - sum(map(text.bare.count, ")]"))
        if depth <= 0:
            return number
    return passage.end_line


def _named_in(passage: Passage, codebase: Codebase) -> Iterator[Passage]:
    """The project's functions that these lines call, or that they name as a decorator or as middleware."""
    lines = codebase.lexed(passage.path)[passage.line - 1 : passage.end_line]
    names = {name for line in lines for name in _NAME.findall(line.bare)}
    holder = codebase.function_at(passage.path, passage.end_line)
    resolved = codebase.survey.callees.get(holder, ()) if holder else ()
    for name in sorted(names):
        namesakes = codebase.named.get(name, ())
        if called := [one for one in namesakes if one in resolved]:
            yield from called
        elif (
            len(namesakes) == 1
            and namesakes[0].function == name
            and namesakes[0].path not in codebase.survey.tests
        ):
            yield from namesakes
