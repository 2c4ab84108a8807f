"""Sorts records into one index for each ecosystem."""

from collections.abc import Callable, Collection, Iterable
from datetime import UTC, date, datetime
from pathlib import Path

from probata.advisories.ecosystems import Ecosystem
from probata.advisories.index import Index
from probata.advisories.records import Record
from probata.advisories.sources import SourceError, collections_in


class Indexer:
    def __init__(
        self,
        ecosystems: Collection[Ecosystem],
        folder: Path | None = None,
        packages: Collection[str] | None = None,
    ) -> None:
        """With no folder the indexes live in memory. With `packages`, only those are kept."""
        self.indexes = {
            ecosystem: Index.create(folder / ecosystem if folder else None) for ecosystem in ecosystems
        }
        self.covered: dict[Ecosystem, date] = {}
        """The ecosystems that the records are a database of, and do not just mention, with its day."""
        self._packages = packages
        self._count = 0

    def read(self, path: Path, on_record: Callable[[int], None] = lambda _: None) -> None:
        before = self._count
        for records in collections_in(path):
            for ecosystem, day in self._add(records, on_record).items():
                day = day or datetime.fromtimestamp(path.stat().st_mtime, UTC).date()
                self.covered[ecosystem] = max(day, self.covered.get(ecosystem, day))
        if self._count == before:
            raise SourceError("it holds no OSV record")

    def seal(self) -> None:
        for ecosystem, day in self.covered.items():
            self.indexes[ecosystem].seal(day)

    def close(self) -> None:
        for index in self.indexes.values():
            index.close()

    def _add(
        self, records: Iterable[Record], on_record: Callable[[int], None]
    ) -> dict[Ecosystem, date | None]:
        """Returns the ecosystems that these records cover, each with the day of its newest.

        The archive for npm has records that also name a Maven package. They must not pass for Maven's
        database, and are told by never naming Maven alone.
        """
        named: set[str] = set()
        alone: set[str] = set()
        days: dict[str, date] = {}
        for record in records:
            self._count += 1
            on_record(self._count)
            ecosystems, time = record.ecosystems(), record.time()
            named |= ecosystems
            if len(ecosystems) == 1:
                alone |= ecosystems
            if time:
                days |= {name: max(time.date(), days.get(name, date.min)) for name in ecosystems}
            for advisory in record.advisories():
                index = self.indexes.get(advisory.ecosystem)
                if index and (self._packages is None or advisory.package in self._packages):
                    index.add(advisory, time, withdrawn=bool(record.withdrawn))
        return {ecosystem: days.get(ecosystem) for ecosystem in self.indexes if ecosystem in (alone or named)}
