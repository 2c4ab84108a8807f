"""One ecosystem's advisories in SQLite, by package."""

import sqlite3
from datetime import UTC, date, datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from probata.advisories.advisory import Advisory

FORMAT = 1

_SCHEMA = f"""
PRAGMA journal_mode = OFF;
PRAGMA user_version = {FORMAT};
CREATE TABLE advisory (package TEXT, id TEXT, modified REAL, body BLOB, UNIQUE (package, id));
CREATE TABLE imported (id TEXT PRIMARY KEY);
CREATE TABLE edition (records INTEGER, day TEXT);
"""
_ADD = """
INSERT INTO advisory VALUES (?, ?, ?, ?) ON CONFLICT (package, id)
DO UPDATE SET modified = excluded.modified, body = excluded.body WHERE excluded.modified > modified
"""
_CARRY_OVER = """
CREATE TEMP TABLE fresh AS SELECT id, max(modified) AS modified FROM main.advisory GROUP BY id;
CREATE INDEX temp.by_id ON fresh (id);
CREATE TEMP TABLE kept AS
    SELECT DISTINCT id FROM old.advisory AS earlier
    WHERE id IN ({candidates})
    AND NOT EXISTS (SELECT 1 FROM fresh WHERE fresh.id = earlier.id AND fresh.modified >= earlier.modified);
DELETE FROM main.advisory WHERE id IN kept;
INSERT INTO main.advisory SELECT * FROM old.advisory WHERE id IN kept;
INSERT OR IGNORE INTO main.imported SELECT id FROM kept WHERE id IN ({imported});
"""
_decode = msgspec.msgpack.Decoder(Advisory).decode


class DamagedIndexError(Exception):
    """The file is damaged, or in another format."""


class Edition(Struct, frozen=True):
    records: int
    day: date
    """That of the newest record, so that a stale mirror or an old archive does not pass for fresh."""

    def age(self) -> int:
        """In days."""
        return max(0, (datetime.now(UTC).date() - self.day).days)

    def age_text(self) -> str:
        return "1 day old" if self.age() == 1 else f"{self.age()} days old"


class Index:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @classmethod
    def create(cls, file: Path | None) -> "Index":
        """With no file, it lives in memory."""
        connection = sqlite3.connect(file or ":memory:")
        connection.executescript(_SCHEMA)
        return cls(connection)

    @classmethod
    def open(cls, file: Path) -> "Index":
        """A file is only ever replaced whole, so its readers need no lock."""
        try:
            return cls(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro&immutable=1", uri=True))
        except sqlite3.Error as error:
            raise DamagedIndexError from error

    def add(self, advisory: Advisory, modified: datetime | None, *, withdrawn: bool) -> None:
        """Of two copies of a record the later counts, so a withdrawal is kept too, with no body."""
        body = None if withdrawn else msgspec.msgpack.encode(advisory)
        time = modified.timestamp() if modified else 0
        self._connection.execute(_ADD, (advisory.package, advisory.id, time, body))

    def mark_imported(self) -> None:
        """The records so far are the user's own, which no download may drop."""
        self._connection.execute("INSERT OR IGNORE INTO imported SELECT id FROM advisory")

    def carry_over(self, file: Path, *, only_imported: bool) -> int:
        """Adds the records of another index that this one lacks or has an older copy of, and counts them."""
        run = self._connection.execute
        self._connection.commit()
        run("ATTACH ? AS old", (str(file),))
        everything = "SELECT id FROM old.advisory"
        # A file that does not say where its records came from may hold the user's own.
        is_marked = run("SELECT 1 FROM old.sqlite_master WHERE name = 'imported'").fetchone()
        imported = "SELECT id FROM old.imported" if is_marked else everything
        script = _CARRY_OVER.format(candidates=imported if only_imported else everything, imported=imported)
        self._connection.executescript(script)
        (count,) = run("SELECT count(*) FROM kept").fetchone()
        run("DETACH old")
        return int(count)

    def size(self) -> int:
        return int(self._connection.execute("SELECT count(DISTINCT id) FROM advisory").fetchone()[0])

    def is_intact(self) -> bool:
        try:
            return bool(self._connection.execute("PRAGMA quick_check").fetchone() == ("ok",))
        except sqlite3.Error:
            return False

    def seal(self, day: date) -> None:
        count = "INSERT INTO edition SELECT count(DISTINCT id), ? FROM advisory WHERE body IS NOT NULL"
        self._connection.execute(count, (day.isoformat(),))
        self._connection.commit()

    def edition(self) -> Edition:
        try:
            if self._connection.execute("PRAGMA user_version").fetchone() != (FORMAT,):
                raise DamagedIndexError
            records, day = self._connection.execute("SELECT records, day FROM edition").fetchone()
            return Edition(records, date.fromisoformat(day))
        except (sqlite3.Error, TypeError, ValueError) as error:
            raise DamagedIndexError from error

    def about(self, package: str) -> list[Advisory]:
        query = "SELECT body FROM advisory WHERE package = ? AND body IS NOT NULL ORDER BY id"
        name = package.encode(errors="replace").decode()
        try:
            return [_decode(body) for (body,) in self._connection.execute(query, (name,))]
        except (sqlite3.Error, TypeError, ValueError) as error:
            raise DamagedIndexError from error

    def close(self) -> None:
        self._connection.close()
