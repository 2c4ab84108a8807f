"""Stands in for PostgreSQL and MySQL at their drivers. Each statement is seen, and then tried on SQLite."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from .databases import OWN_FILE, Databases
from .imports import after_import
from .taps import Tell

_DRIVERS = {
    "psycopg2": "postgresql",
    "psycopg": "postgresql",
    "pymysql": "mysql",
    "MySQLdb": "mysql",
    "mysql.connector": "mysql",
}
_PLACEHOLDER = re.compile(r"%(?:\((\w+)\))?s|%%")
_MYSQL_ESCAPES = str.maketrans({"\\": "\\\\", "'": "\\'", '"': '\\"', "\n": "\\n", "\r": "\\r", "\0": "\\0"})
_connect = sqlite3.connect  # Before it is tapped, since a statement is seen in its own dialect.


def install(databases: Databases, tell: Tell) -> None:
    def stand_in(dialect: str, driver: Any) -> None:
        def connect(*_: object, **options: object) -> _Connection:
            databases.dialect = dialect
            databases.meet(OWN_FILE)
            return _Connection(tell, options)

        driver.connect = driver.Connect = connect

    for name, dialect in _DRIVERS.items():
        after_import(name, partial(stand_in, dialect))


class _Row(tuple):  # type: ignore[type-arg]
    names: list[str]

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(self.names.index(key) if isinstance(key, str) else key)


class _Lenient:
    """What only tunes a connection or a cursor does nothing."""

    def __getattr__(self, name: str) -> Any:
        return lambda *_, **__: None

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *_: object) -> None:
        pass


class _Connection(_Lenient):
    closed = 0

    def __init__(self, tell: Tell, options: dict[str, object]) -> None:
        self.tell, self._options = tell, options
        self.real = _connect(OWN_FILE, isolation_level=None, check_same_thread=False)

    def cursor(self, *kinds: object, **options: object) -> _Cursor:
        asked = str((kinds, options, *(value for key, value in self._options.items() if "pass" not in key)))
        return _Cursor(self, gives_mappings="dict" in asked.lower())

    def execute(self, statement: object, values: Any = None) -> _Cursor:
        return self.cursor().execute(statement, values)

    def escape_string(self, text: object) -> str:
        return str(text).translate(_MYSQL_ESCAPES)

    def escape(self, value: object) -> str:
        return f"'{self.escape_string(value)}'"

    literal = escape


class _Cursor(_Lenient):
    description: Any = None
    rowcount = 0
    lastrowid: int | None = None

    def __init__(self, connection: _Connection, *, gives_mappings: bool) -> None:
        self.connection, self._gives_mappings = connection, gives_mappings
        self._rows: list[Any] = []

    def execute(self, statement: object, values: Any = None, **_: object) -> _Cursor:
        text = _text_of(statement)
        self.connection.tell("sql", (text,))
        if values is not None:
            text = _PLACEHOLDER.sub(
                lambda one: "%" if one[0] == "%%" else f":{one[1]}" if one[1] else "?", text
            )
        self._rows, self.rowcount = [], 0
        with suppress(sqlite3.Error, sqlite3.Warning):  # What only the server would understand finds nothing.
            done = self.connection.real.execute(text, () if values is None else values)
            names = [column[0] for column in done.description or ()]
            self._rows = [self._row(names, row) for row in done]
            self.description, self.lastrowid = done.description, done.lastrowid
            self.rowcount = max(done.rowcount, len(self._rows))
        return self

    def executemany(self, statement: object, rows: Any) -> None:
        for values in rows:
            self.execute(statement, values)

    def mogrify(self, statement: object, _: object = None) -> bytes:
        return _PLACEHOLDER.sub("NULL", _text_of(statement)).encode()

    def fetchone(self) -> Any:
        return self._rows.pop(0) if self._rows else None

    def fetchall(self, *_: object) -> list[Any]:
        rows, self._rows = self._rows, []
        return rows

    fetchmany = fetchall

    def __iter__(self) -> Iterator[Any]:
        return iter(self.fetchall())

    def _row(self, names: list[str], values: tuple[Any, ...]) -> Any:
        row = _Row(values)
        row.names = names
        return dict(zip(names, values)) if self._gives_mappings else row


def _text_of(statement: object) -> str:
    """In a statement that psycopg composes, only a piece of the class `SQL` is syntax."""
    kind = type(statement).__name__
    if kind == "Composed":
        return "".join(map(_text_of, statement))  # type: ignore[call-overload]
    if kind == "SQL":
        return next(one for one in vars(statement).values() if isinstance(one, str))
    if isinstance(statement, bytes):
        return statement.decode(errors="replace")
    return statement if isinstance(statement, str) else "NULL"
