"""What a route's own pattern lets into each of its variables."""

import re
from collections.abc import Iterator

from probata.catalog.models import EntryModel
from probata.core.marks import Mark, MarkKind, characters_outside
from probata.core.messages import say
from probata.flow import patterns
from probata.flow.values import Registrar


def route_marks(name: str, position: int, entry: EntryModel, registrar: Registrar) -> Iterator[Mark]:
    """`position` is the variable's among the route's, which is all that tells apart groups with no name."""

    def is_named_by(pattern: str) -> bool:
        return bool(registrar.paths) and all(name in re.findall(pattern, path) for path in registrar.paths)

    at, narrows = registrar.at, say("the route's pattern narrows `{name}`", name=name)
    if entry.narrow and is_named_by(entry.narrow):
        yield Mark(
            MarkKind.SAFE,
            at.path,
            at.line,
            say("the route's converter admits no free text in `{name}`", name=name),
        )
    for converter, admitted in entry.converters.items():
        if is_named_by(converter):
            yield Mark(MarkKind.EXCLUDES, at.path, at.line, narrows, characters_outside(admitted))
    if entry.variable and len(registrar.paths) == 1:
        for index, (key, source) in enumerate(re.findall(entry.variable, registrar.paths[0])):
            if (key == name or (not key and index == position)) and (pattern := patterns.analyse(source)):
                yield Mark(MarkKind.EXCLUDES, at.path, at.line, narrows, pattern.excludes)
