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
CREATE TABLE edition (records INTEGER, day TEXT);
"""
_ADD = """
INSERT INTO advisory VALUES (?, ?, ?, ?) ON CONFLICT (package, id)
DO UPDATE SET modified = excluded.modified, body = excluded.body WHERE excluded.modified > modified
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
