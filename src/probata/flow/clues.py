"""The names by which a function shows, before it is read, that input may start or end in it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from probata.catalog.index import ANY_TYPE, Libraries
from probata.catalog.models import AttributeModel, CallModel
from probata.catalog.rule import Rule

_SHARED_INTERFACES = ("builtins", "dbapi")
"""Types that a program may have without importing anything of that name."""


class Clue(NamedTuple):
    through: str | None = None
    """The file must import this qualified name, or something that holds it."""
    library: str | None = None
    """The file must import something of this library's."""
    is_method: bool = False
    """The name must be called as a member, and not merely mentioned."""
    beside: frozenset[str] | None = None
    """The function must mention one of these too."""
    is_typed: bool = False
    """It holds only in a language that declares types, where an object may come from any field or call."""


def clues(libraries: Libraries, rules: dict[str, Rule], imported: Collection[str]) -> dict[str, set[Clue]]:
    """By name. `imported` is every library that the program imports anywhere."""
    found: dict[str, set[Clue]] = {}
    for name, clue in (*_of_acts(libraries, rules, imported), *_of_objects(libraries)):
        found.setdefault(name, set()).add(clue)
    for alias, qualified in libraries.aliases.items():
        own = [clue._replace(is_typed=True) for clue in found.get(qualified.rpartition(".")[2], ())]
        found.setdefault(alias.rpartition(".")[2], set()).update(own)
    return found


def _of_acts(
    libraries: Libraries, rules: dict[str, Rule], imported: Collection[str]
) -> Iterator[tuple[str, Clue]]:
    """Calls that matter wherever they stand. A sink for remote input alone is reached from its source."""
    for qualified, rows in libraries.calls.items():
        owner, _, name = qualified.rpartition(".")
        library = owner.partition(".")[0]
        may_be_here = owner == ANY_TYPE or library in imported or library in _SHARED_INTERFACES
        for row in rows:
            if row.source and may_be_here:
                yield name, Clue(is_method=True, is_typed=True)
            is_local = not row.only_remote and any(rules[rule].local != "never" for rule in row.sink)
            acts = row.flag or row.route or is_local
            if _is_module(owner) and (acts or row.source):
                yield name.removesuffix("="), Clue(_needs_import(qualified), row.imports)
            elif (
                (acts or (row.source and owner == ANY_TYPE))
                and may_be_here
                and not _is_everyday(libraries, name)
            ):
                yield name.removesuffix("="), Clue(None, row.imports, is_method=True)


def _of_objects(libraries: Libraries) -> Iterator[tuple[str, Clue]]:
    """The places where input is read, or where an object comes from whose members hold it."""
    members: dict[str, dict[str, AttributeModel | CallModel]] = {}
    for table in (libraries.attributes, libraries.calls):
        for qualified, rows in table.items():
            owner, _, name = qualified.rpartition(".")
            members.setdefault(owner, {}).update((name, row) for row in rows if row.source)

    def leading_to(kind: str | None, clue: Clue) -> Iterator[Clue]:
        owners = libraries.lineage(kind) if kind else ()
        sources = {name: row.source for owner in owners for name, row in members.get(owner, {}).items()}
        if clue.through and "remote" in sources.values():
            yield clue
        elif sources:
            yield clue._replace(beside=frozenset(sources))

    for name, parameters in libraries.parameters.items():
        yield from (
            (name, clue) for row in parameters for clue in leading_to(row.type, Clue(None, row.imports))
        )
    for qualified, attributes in libraries.attributes.items():
        owner, _, name = qualified.rpartition(".")
        for attribute in attributes if _is_module(owner) or owner == ANY_TYPE else ():
            named = Clue(_needs_import(qualified), attribute.imports)
            if attribute.source or attribute.shared:
                yield name, named
            yield from ((name, clue) for clue in leading_to(attribute.type, named))
    for qualified, calls in (*libraries.calls.items(), *((name, []) for name in members)):
        owner, _, name = qualified.rpartition(".")
        for kind in (qualified, *(call.returns for call in calls)) if _is_module(owner) else ():
            yield from ((name, clue) for clue in leading_to(kind, Clue(_needs_import(qualified))))


def _needs_import(qualified: str) -> str | None:
    return None if qualified.startswith(("builtins.", ANY_TYPE)) else qualified


def _is_module(owner: str) -> bool:
    return owner.islower()


def _is_everyday(libraries: Libraries, method: str) -> bool:
    """Strings or containers have it too, as they have `get` and `find`."""
    return any(row.op for row in libraries.calls.get(f"{ANY_TYPE}.{method}", ()))
