"""What a baseline keeps of a secret, and how its entries are matched without the rest.

A baseline outlives the secrets that it lists. It keeps sixteen bits of a digest of a value that a machine
drew, which tell nothing, and no bits of one that a person may have chosen.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence

from msgspec.structs import replace

from probata.core.secrets.digests import digest_in, is_guessable, shortened
from probata.triage.identity import Identity

_UNTOLD = "secret#"

_PLACES: tuple[Callable[[Identity], object], ...] = (
    lambda one: (one.path, one.function, one.code),
    lambda one: (one.path, one.code),
    lambda one: (one.path, one.function),  # its variable was renamed
    lambda one: one.code,  # it moved to another file
)


def stored(identity: Identity) -> Identity:
    told = [
        replace(one, source=shortened(one.source)) for one in identity.routes if not is_guessable(one.source)
    ]
    untold = [route for route in identity.routes if is_guessable(route.source)]
    told += (replace(route, source=f"{_UNTOLD}{number}") for number, route in enumerate(untold, 1))
    return replace(identity, routes=tuple(sorted(told)))


def recalled(
    entries: Sequence[Identity],
    current: Sequence[Identity],
    changed: Container[Identity],
    rules: Container[str],
) -> list[Identity]:
    """The entries as they would be made from today's findings, so that the two can be compared.

    Where an entry cannot tell whether a value is the same, it does not answer for a finding that a diff has
    shown to be `changed`. `rules` are those of secrets.
    """
    alike = [one for one in current if one not in changed]
    secrets = [one for one in entries if one.rule in rules]
    others = [one for one in entries if one.rule not in rules]
    return _with_untold(_with_told(secrets, current), alike) + _with_more_hidden(others, current, changed)


def _with_told(entries: list[Identity], current: Sequence[Identity]) -> list[Identity]:
    whole: dict[tuple[str, str], str] = {}
    for one in current:
        for digest in filter(None, (digest_in(route.source) for route in one.routes)):
            whole[one.path, shortened(digest)] = whole["", shortened(digest)] = digest

    def source(path: str, kept: str) -> str:
        bits = kept.partition("#")[0]
        return whole.get((path, bits)) or whole.get(("", bits)) or kept

    return [
        replace(
            one, routes=tuple(replace(route, source=source(one.path, route.source)) for route in one.routes)
        )
        for one in entries
    ]


def _with_untold(entries: list[Identity], current: Sequence[Identity]) -> list[Identity]:
    """Each takes the value of a guessable secret that stands in its place."""
    sources = [[route.source for route in entry.routes] for entry in entries]
    free = [(one, route.source) for one in current for route in one.routes if is_guessable(route.source)]
    for place in _PLACES:
        waiting = defaultdict(list)
        for one, source in free:
            waiting[place(one)].append((one, source))
        for entry, own in zip(entries, sources, strict=True):
            for index, source in enumerate(own):
                if source.startswith(_UNTOLD) and waiting[place(entry)]:
                    own[index] = waiting[place(entry)].pop()[1]
        free = [use for uses in waiting.values() for use in uses]
    return [
        replace(
            entry,
            routes=tuple(replace(route, source=to) for route, to in zip(entry.routes, own, strict=True)),
        )
        for entry, own in zip(entries, sources, strict=True)
    ]


def _with_more_hidden(
    entries: list[Identity], current: Sequence[Identity], changed: Container[Identity]
) -> list[Identity]:
    """Digests are made from redacted code, so they change when a release learns to hide more of it."""
    known, present = ({(one.rule, one.code) for one in side} for side in (entries, current))
    waiting = defaultdict(list)
    for one in current:
        if one.hidden and one not in changed and (one.rule, one.code) not in known:
            waiting[one.path, one.function, one.rule].append(one)

    def renewed(entry: Identity) -> Identity:
        queue = [] if (entry.rule, entry.code) in present else waiting[entry.path, entry.function, entry.rule]
        heirs = [one for one in queue if one.hidden > entry.hidden]
        if not heirs:
            return entry
        queue.remove(heir := min(heirs, key=lambda one: one.routes != entry.routes))
        return replace(heir, routes=entry.routes)

    return list(map(renewed, entries))
