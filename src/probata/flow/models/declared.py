"""What a declared type, or a route's own pattern, lets into a value."""

import re
from collections.abc import Iterator

from probata.catalog import Libraries
from probata.catalog.models import EntryModel, TypeModel
from probata.core.marks import Mark, MarkKind, characters_outside
from probata.core.messages import say
from probata.flow.domain.values import PATTERN, UNKNOWN, Instance, Registrar, Type, Value, texts_of
from probata.flow.models import patterns
from probata.program.entities import ClassInfo, Symbol

ONE_OF = Symbol("<one of>")
"""A type whose values are all listed in the code."""


def instances(libraries: Libraries, declared: Value) -> tuple[Type, ...]:
    """The types of a value that is declared so."""
    found: list[Type] = []
    for kind in declared.types:
        if isinstance(kind, ClassInfo):
            found.append(Instance(kind, or_subclass=True))
        elif isinstance(kind, Symbol) and libraries.is_modelled(kind.name):
            found.append(Instance(kind.name))
    return tuple(found)


def library_names(kind: Type) -> list[str]:
    """The library types that a class or an object is, or derives from."""
    of = kind.of if isinstance(kind, Instance) else kind.name if isinstance(kind, Symbol) else kind
    return of.library_lineage if isinstance(of, ClassInfo) else [of] if isinstance(of, str) else []


def traits(libraries: Libraries, kind: Type) -> Iterator[TypeModel]:
    for name in library_names(kind):
        yield from libraries.traits(name)


def is_narrow(libraries: Libraries, declared: Value) -> bool:
    """Whether a value that is made to fit this type can carry no syntax."""
    kinds = [kind for kind in declared.types if not isinstance(kind, Instance)] or declared.types
    return bool(kinds) and all(
        kind == ONE_OF or any(trait.narrow for trait in traits(libraries, kind)) for kind in kinds
    )


def mark_of(libraries: Libraries, name: str, path: str, line: int, *declarations: Value) -> Mark | None:
    """What a framework that enforces them makes sure of: a declared type first, and then any defaults."""
    if is_narrow(libraries, declarations[0]):
        return Mark(
            MarkKind.SAFE, path, line, say("the declared type of `{name}` admits no free text", name=name)
        )
    if excluded := _excluded_by(libraries, *declarations):
        return Mark(
            MarkKind.EXCLUDES,
            path,
            line,
            say("`{name}` must match its declared pattern", name=name),
            excluded,
        )
    return None


def _excluded_by(libraries: Libraries, *declarations: Value) -> tuple[str, ...]:
    """The characters that a declared type or pattern keeps out of a value."""
    for declaration in declarations:
        admitted = [
            trait.admits for kind in declaration.types for trait in traits(libraries, kind) if trait.admits
        ]
        if admitted and len(declaration.types) == 1:
            return characters_outside(admitted[0])
        for source in texts_of((declaration.fields or {}).get(PATTERN, UNKNOWN)):
            pattern = patterns.analyse(source)
            if pattern and pattern.anchored_at_start and pattern.anchored_at_end:
                return pattern.excludes
    return ()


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
