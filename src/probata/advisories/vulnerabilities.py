"""Joins the records that describe one vulnerability, and finds the version that fixes them."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from probata.advisories.advisory import Advisory
from probata.advisories.rating import Rating, rate
from probata.advisories.versions import position

NAMED = 4
"""Ids in one sentence. A finding's references have them all."""


class Vulnerability(Struct, frozen=True):
    advisories: tuple[Advisory, ...]
    """Sorted by id."""

    @property
    def id(self) -> str:
        """The same whichever of its records covers a version."""
        return self.advisories[0].id

    @property
    def names(self) -> tuple[str, ...]:
        """The records' ids, then their aliases."""
        aliases = sorted(alias for advisory in self.advisories for alias in advisory.aliases)
        return tuple(dict.fromkeys([*(advisory.id for advisory in self.advisories), *aliases]))

    @property
    def summary(self) -> str:
        return next((advisory.summary for advisory in self.advisories if advisory.summary), "")

    @property
    def symbols(self) -> tuple[tuple[str, str], ...]:
        return tuple(sorted({symbol for advisory in self.advisories for symbol in advisory.symbols}))

    def rating(self) -> Rating:
        return rate(self.advisories)

    def affects(self, version: str, *, just_after: bool = False) -> bool:
        return any(advisory.affects(version, just_after=just_after) for advisory in self.advisories)


class Upgrade(Struct, frozen=True):
    version: str | None
    unfixed: tuple[Vulnerability, ...]
    """Those that it leaves, or with no version, all of them."""


def first_of(ids: Sequence[str]) -> str:
    return ", ".join(ids[:NAMED]) + (f" (+{len(ids) - NAMED})" if len(ids) > NAMED else "")


def vulnerabilities_in(advisories: Iterable[Advisory]) -> list[Vulnerability]:
    """Two records are one vulnerability if a chain of ids and aliases links them."""
    groups: list[tuple[set[str], list[Advisory]]] = []
    for advisory in advisories:
        names, members = {advisory.id, *advisory.aliases}, [advisory]
        linked = [group for group in groups if not names.isdisjoint(group[0])]
        for group in linked:
            groups.remove(group)
            names |= group[0]
            members += group[1]
        groups.append((names, members))
    joined = (Vulnerability(tuple(sorted(members, key=lambda each: each.id))) for _, members in groups)
    return sorted(joined, key=lambda vulnerability: vulnerability.id)


def upgrade_from(version: str, present: Sequence[Vulnerability], known: Sequence[Vulnerability]) -> Upgrade:
    """The lowest later version that fixes all that can be fixed, and if possible brings nothing new."""
    ecosystem = known[0].advisories[0].ecosystem
    absent = [each for each in known if each not in present]
    fixes = {fix for each in known for advisory in each.advisories for fix in advisory.fixes()}
    later = sorted(
        (fix for fix in fixes if position(ecosystem, fix) > position(ecosystem, version)),
        key=lambda fix: (position(ecosystem, fix), fix),
    )
    left = {fix: tuple(each for each in present if each.affects(fix)) for fix in later}
    fewest = min(map(len, left.values()), default=len(present))
    if fewest == len(present):
        return Upgrade(None, tuple(present))
    best = [fix for fix in later if len(left[fix]) == fewest]
    chosen = next((fix for fix in best if not any(each.affects(fix) for each in absent)), best[0])
    return Upgrade(chosen, left[chosen])
