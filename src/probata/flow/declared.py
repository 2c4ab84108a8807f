"""What declared types say of a value."""

from collections.abc import Iterator

from probata.catalog import Libraries
from probata.catalog.models import TypeModel
from probata.core.marks import Mark, MarkKind, characters_outside
from probata.core.messages import say
from probata.flow import patterns
from probata.flow.entities import ClassInfo, Symbol
from probata.flow.values import PATTERN, UNKNOWN, Instance, Type, Value, texts_of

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
