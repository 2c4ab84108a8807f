"""Keeps the results of earlier work in the user's cache folder. Any failure in it is only a miss.

An entry's key is a digest of everything that it was made from, Probata included, so none is ever stale. A
module's summaries also depend on other modules, and hold the digests of what they used there.
"""

import hashlib
import os
import sqlite3
import sys
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import islice
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from probata.core import limits
from probata.core.seals import sealed, unsealed
from probata.core.user_secret import user_secret

_TABLES = """
    PRAGMA auto_vacuum = FULL;
    CREATE TABLE IF NOT EXISTS contents (address BLOB PRIMARY KEY, content BLOB);
    CREATE TABLE IF NOT EXISTS uses (address BLOB PRIMARY KEY, size INTEGER, hour INTEGER) WITHOUT ROWID;
"""
_ENTRIES = "SELECT address, content, hour FROM contents JOIN uses USING (address) WHERE address IN ({})"
_AT_ONCE = 500
"""Each statement locks and unlocks the file, which costs more than finding an entry."""
_BEYOND_THE_BOUND = """
    SELECT address
    FROM (SELECT address, SUM(size) OVER (ORDER BY hour DESC, size, address) AS total FROM uses)
    WHERE total > ?
"""
# Damage may show in the text of an error or of a column.
_FAILURES = (sqlite3.Error, UnicodeDecodeError, OSError)
_PASSING = (
    "SQLITE_BUSY",
    "SQLITE_LOCKED",
    "SQLITE_FULL",
    "SQLITE_READONLY",
    "SQLITE_CANTOPEN",
    "SQLITE_IOERR",
)


def key_of(*parts: str | bytes) -> bytes:
    digest = hashlib.sha256(_build())
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        digest.update(len(data).to_bytes(8))
        digest.update(data)
    return digest.digest()


def private_key_of(*parts: str | bytes) -> bytes | None:
    """One that only this user can make. None where they can have no secret."""
    secret = user_secret()
    return secret and key_of(secret, *parts)


def recall(keys: Collection[bytes]) -> dict[bytes, bytes]:
    places, rows = {_address(key): key for key in keys}, list[tuple[bytes, object, object]]()
    with suppress(*_FAILURES), _opened() as database:
        wanted = iter(places)
        while some := tuple(islice(wanted, _AT_ONCE)):
            rows += database.execute(_ENTRIES.format(",".join("?" * len(some))), some)
        now = _hour()
        unused = [(now, at) for at, _, hour in rows if hour != now]
        database.executemany("UPDATE uses SET hour = ? WHERE address = ?", unused)
    stored = ((places[at], it) for at, it, _ in rows if at in places and isinstance(it, bytes))
    return {key: content for key, it in stored if (content := unsealed(key, it)) is not None}


def keep(entries: Mapping[bytes, bytes]) -> None:
    """In one transaction. Those that have gone unused for longest make room."""
    fitting = ((key, content) for key, content in entries.items() if len(content) <= limits.CACHE_BYTES)
    rows = [(_address(key), sealed(key, content)) for key, content in fitting]
    with suppress(*_FAILURES), _opened() as database:
        database.executemany("REPLACE INTO contents VALUES (?, ?)", rows)
        database.executemany(
            "REPLACE INTO uses VALUES (?, ?, ?)", [(at, len(it), _hour()) for at, it in rows]
        )
        if (database.execute("SELECT TOTAL(size) FROM uses").fetchone()[0]) > limits.CACHE_BYTES:
            old = database.execute(_BEYOND_THE_BOUND, (limits.CACHE_BYTES * 3 // 4,)).fetchall()
            database.executemany("DELETE FROM contents WHERE address = ?", old)
            database.executemany("DELETE FROM uses WHERE address = ?", old)


def location() -> Path:
    return user_cache_path("probata") / "analysis-1.sqlite"


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    file = location()
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(file, timeout=limits.CACHE_WAIT_SECONDS)) as database, database:
            # An entry that a power cut has torn fails its seal.
            database.execute("PRAGMA synchronous = OFF")
            if len(database.execute("SELECT 1 FROM sqlite_master WHERE type = 'table'").fetchall()) < 2:
                database.executescript(_TABLES)
            yield database
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if not getattr(error, "sqlite_errorname", "").startswith(_PASSING):
            file.unlink()  # It is damaged, and the next use starts afresh.
        raise


def _hour() -> int:
    return int(time.time()) // 3600


@cache
def _build() -> bytes:
    """Changes with any of Probata's own files, with the interpreter, and with a grammar."""
    package, installed = Path(__file__).parents[1], os.listdir(Path(msgspec.__file__).parents[1])
    digests = _as_installed(package)
    marks: list[object] = [sys.version, digests]
    pending = [str(package)]
    for folder in pending:
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if not entry.is_dir():
                marks.append((entry.name, entry.stat().st_size, 0 if digests else entry.stat().st_mtime_ns))
            elif entry.name not in ("__pycache__", "evaluation"):
                pending.append(entry.path)
    marks += sorted(name for name in installed if name.endswith(".dist-info"))
    return hashlib.sha256(repr(marks).encode()).digest()


def _as_installed(package: Path) -> list[str]:
    """The installer's digests of its files. Unlike their times, these are the same in every install."""
    records = package.parent.glob("probata-*.dist-info/RECORD")
    rows = (row for record in records for row in record.read_text(encoding="utf-8").splitlines())
    return sorted(row for row in rows if row.startswith("probata/") and "__pycache__" not in row)


def _address(key: bytes) -> bytes:
    """An entry holds constants of audited code, some of them secrets. Its key is therefore never stored."""
    return hashlib.sha256(b"address" + key).digest()
