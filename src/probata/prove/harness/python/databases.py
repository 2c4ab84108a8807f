"""The throw-away databases: puts each back before a request, and tells what the request did to it."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from .records import Records, Table
from .samples import Column

OWN_FILE = "/tmp/throw-away.sqlite"
"""It stands in for a server's database, and for any that a mapper would open."""
_connect = sqlite3.connect  # Before it is tapped.
_KINDS = (
    ("bool", "truth"),
    ("int|serial", "integer"),
    ("uuid", "uuid"),
    ("time|date", "stamp"),
    ("real|numeric|dec|doub|float", "integer"),
)


class Databases:
    def __init__(self, brief: dict[str, Any]) -> None:
        self.records = Records(brief)
        self.dialect = "sql"
        """Of the server that the program meant to speak to."""
        self._marker, self._owned = brief["marker"], brief["owned"]
        self._definitions: list[str] = brief["tables"]
        self._files: dict[str, sqlite3.Connection | None] = {}
        """Each with a copy of it as it was before any request."""
        self._is_open = False

    def meet(self, name: object) -> None:
        """The program is about to connect to it."""
        file = str(Path(str(name)).absolute())
        if str(name) in ("", ":memory:") or str(name).startswith("file:") or file in self._files:
            return
        with suppress(OSError):
            Path(file).parent.mkdir(parents=True, exist_ok=True)
        self._files[file] = None
        if self._is_open:
            self._furnish(file)
            self._keep(file)

    def furnish(self) -> None:
        if (
            self._definitions and not self._files
        ):  # It connects only for a request, which needs the users first.
            self.meet(OWN_FILE)
        for file in list(self._files):
            self._furnish(file)

    def keep(self) -> None:
        """From now on, this is what each request finds."""
        self._is_open = True
        for file in list(self._files):
            self._keep(file)

    def put_back(self) -> None:
        for file, copy in self._files.items():
            with suppress(sqlite3.Error), closing(_connect(file, timeout=0, isolation_level=None)) as live:
                live.executescript("BEGIN IMMEDIATE; ROLLBACK")  # A copy would wait for ever for a lock.
                if copy:
                    copy.backup(live)

    def effects(self, response: str) -> Iterator[dict[str, Any]]:
        for table in self.records.made:
            if self.records.text_of(table) in response:
                yield self._effect("reads", table.name, str(self.records.key))
        for file, copy in self._files.items():
            with suppress(sqlite3.Error), closing(_connect(file, timeout=0)) as live:
                for name in _tables_in(copy) if copy else ():
                    yield from self._changes(name, *(_rows(one, name) for one in (copy, live) if one))

    def _changes(self, table: str, before: dict[str, str], after: dict[str, str]) -> Iterator[dict[str, Any]]:
        for key, row in {**before, **after}.items():
            is_made = key in before and (self._owned in before[key] or key.endswith(str(self.records.key)))
            is_marked = self._marker in row
            if before.get(key) != after.get(key) and (is_made or is_marked):
                does = "deletes" if key not in after else "writes" if key in before else "creates"
                yield {**self._effect(does, table, key), "holds_the_marker": is_marked}

    def _effect(self, does: str, table: str, key: str) -> dict[str, Any]:
        return {"does": does, "table": table, "key": key, "is_owned": self.records.is_owned(table)}

    def _furnish(self, file: str) -> None:
        """With no mapper: the tables that the program defines, if it has made none, and their records."""
        if file == OWN_FILE and self.records.made:
            return
        with suppress(sqlite3.Error), closing(_connect(file, timeout=0, isolation_level=None)) as live:
            for definition in () if _tables_in(live) else self._definitions:
                with suppress(sqlite3.Error):
                    live.execute(definition)
            self.records.fill([_described(live, name) for name in _tables_in(live)])

    def _keep(self, file: str) -> None:
        with suppress(sqlite3.Error), closing(_connect(file, timeout=0)) as live:
            if _tables_in(live):
                copy = self._files[file] = _connect(":memory:", check_same_thread=False)
                live.backup(copy)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _tables_in(connection: sqlite3.Connection) -> list[str]:
    listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
    return [name for (name,) in connection.execute(listing)]


def _rows(connection: sqlite3.Connection, table: str) -> dict[str, str]:
    """Each by its key, which is the whole of a row that has none."""
    columns = connection.execute(f"PRAGMA table_info({_quoted(table)})").fetchall()
    keys = [at for at, column in enumerate(columns) if column[5]] or range(len(columns))
    rows = connection.execute(f"SELECT * FROM {_quoted(table)}")
    return {" ".join(str(row[at]) for at in keys): repr(row) for row in rows}


def _described(connection: sqlite3.Connection, table: str) -> Table:
    parents = {row[3]: row[2] for row in connection.execute(f"PRAGMA foreign_key_list({_quoted(table)})")}
    columns = [
        Column(
            name,
            next((kind for words, kind in _KINDS if re.search(words, declared.lower())), "text"),
            is_key=bool(is_key),
            is_optional=not is_required or default is not None,
            has_default=default is not None,
            parent=parents.get(name, ""),
        )
        for _, name, declared, is_required, default, is_key in connection.execute(
            f"PRAGMA table_info({_quoted(table)})"
        )
    ]

    def insert(values: dict[str, Any]) -> None:
        names, marks = ", ".join(map(_quoted, values)), ", ".join("?" * len(values))
        plain = [one if isinstance(one, (int, bytes)) else str(one) for one in values.values()]
        connection.execute(f"INSERT INTO {_quoted(table)} ({names}) VALUES ({marks})", plain)

    return Table(table, columns, insert)
