"""What one record says about one package, and whether that covers a version."""

from msgspec import Struct

from probata.advisories.ecosystems import Ecosystem
from probata.advisories.versions import START, UNREADABLE, Position, position

Event = tuple[str, str]
"""One of `introduced`, `fixed`, `last_affected` and `limit`, and its version."""


class Advisory(Struct, frozen=True, kw_only=True, array_like=True):
    """Snapshots store this, so any change but a last field with a default needs a new `index.FORMAT`."""

    id: str
    ecosystem: Ecosystem
    package: str
    """Its canonical name."""
    aliases: tuple[str, ...]
    summary: str
    ranges: tuple[tuple[Event, ...], ...]
    versions: tuple[str, ...]
    vectors: tuple[str, ...]
    """CVSS vectors, of any version."""
    label: str
    """The database's own word for its severity, or for the kind of notice that it is."""
    malicious: bool
    symbols: tuple[tuple[str, str], ...] = ()
    """The import path and name of each flawed function, as `Parse` or `Decoder.Decode`. No name means all."""

    def affects(self, version: str, *, just_after: bool = False) -> bool:
        """With `just_after`, it is asked of whatever version may follow this one."""
        at = position(self.ecosystem, version)
        if at == UNREADABLE:
            return version in self.versions or (("introduced", "0"),) in self.ranges
        return any(self._within(events, at, just_after) for events in self.ranges) or (
            not just_after and any(position(self.ecosystem, listed) == at for listed in self.versions)
        )

    def bounds(self) -> set[str]:
        return {version for events in self.ranges for _, version in events}

    def fixes(self) -> set[str]:
        return {version for events in self.ranges for kind, version in events if kind == "fixed"}

    def _within(self, events: tuple[Event, ...], at: Position, just_after: bool) -> bool:
        limits = [version for kind, version in events if kind == "limit"]
        if limits and not any("*" in limit or at < position(self.ecosystem, limit) for limit in limits):
            return False
        placed = [(self._position(event), event[0]) for event in events]
        inside = False
        # Records need not be sorted. Ties keep their order, since a range may end where another starts.
        for bound, kind in sorted(placed, key=lambda event: (event[0], event[1] == "last_affected")):
            if kind == "introduced" and at >= bound:
                inside = True
            elif (kind == "fixed" and at >= bound) or (
                kind == "last_affected" and (at, just_after) > (bound, False)
            ):
                inside = False
        return inside

    def _position(self, event: Event) -> Position:
        return START if event == ("introduced", "0") else position(self.ecosystem, event[1])
