"""Chooses a value that a column will take, by its type and its name."""

from __future__ import annotations

import datetime
import re
import secrets
import uuid
from typing import Any, NamedTuple

RANK = re.compile(r"(?i)admin|super|staff|moderat|^role$|^(user_?)?type$|^can_|manage")
_IN_GOOD_STANDING = re.compile(
    r"(?i)^(is_?)?(email_?)?(active|activated|verified|confirmed|enabled|approved)$"
)
_ORDINARY_ROLES = ("user", "member", "regular", "basic", "standard", "normal", "customer", "viewer", "guest")
_FINDS_A_RECORD = re.compile(r"(?i)(user_?name|login|slug|key|code|handle|(\w+_)?(uu|u)?id)$")
_PROSE = re.compile(
    r"(?i)(title|name|description|notes?|text|body|content|comment|message|label|summary|bio)$"
)
_SECRET = re.compile(r"(?i)pass(word|wd)|pwd|hash|token|secret|salt")
_LATER = re.compile(r"(?i)expir|until|end")


class Column(NamedTuple):
    name: str
    kind: str
    """`text`, `integer`, `truth`, `uuid`, `stamp`, `date`, `time`, `span`, `json` or `bytes`."""
    is_key: bool = False
    is_optional: bool = False
    has_default: bool = False
    """One that is not empty."""
    is_unique: bool = False
    parent: str = ""
    """The table that it refers to."""
    choices: tuple[Any, ...] = ()
    length: int | None = None


def uuid_of(key: int | str) -> uuid.UUID:
    return uuid.UUID(f"00000000-0000-4000-8000-{key:0>12}")


def value_for(
    column: Column, key: int, text: str, *, is_an_account: bool = False, is_ranked: bool = False
) -> Any:
    """None leaves it to its default. `text` is what a response would show of the record."""
    if is_an_account and RANK.search(column.name) and column.kind in ("text", "truth", "integer"):
        return _rank(column, is_ranked)
    if is_an_account and _IN_GOOD_STANDING.search(column.name) and column.kind in ("truth", "integer"):
        return True
    if column.kind == "uuid":
        return uuid_of(key) if column.is_key or not column.is_optional else None
    if column.is_key:
        return key if column.kind == "integer" else str(key)
    if column.choices:
        return None if column.is_optional else column.choices[0]
    if column.kind == "text":
        found = _text(column, key, text)
        return str(key)[: column.length] if found and column.length and len(found) > column.length else found
    return None if column.is_optional else _plain(column, key)


def _rank(column: Column, is_ranked: bool) -> Any:
    """An ordinary user's is never left to a default that may be the highest."""
    if column.kind != "text":
        return is_ranked
    wanted = ("admin", "administrator", "superuser") if is_ranked else _ORDINARY_ROLES
    named = {str(getattr(one, "name", one)).lower(): one for one in column.choices}
    lowest = next((one for name, one in named.items() if not RANK.search(name) and name != "owner"), None)
    fallback = lowest if named else None if column.has_default and not is_ranked else wanted[0]
    return next((named[name] for name in wanted if name in named), fallback)


def _text(column: Column, key: int, text: str) -> str | None:
    if re.search(r"(?i)e?mail$", column.name):
        return f"{text}@example.com"
    if _FINDS_A_RECORD.match(column.name) or (column.is_unique and _PROSE.search(column.name)):
        return str(key)
    if column.has_default or (column.is_optional and not _PROSE.search(column.name)):
        return None
    if _SECRET.search(column.name):
        return secrets.token_hex(10)
    return f"http://example.com/{text}" if re.search(r"(?i)ur[li]$|link$", column.name) else text


def _plain(column: Column, key: int) -> Any:
    moment = datetime.datetime.now().replace(microsecond=0)
    moment += datetime.timedelta(days=1 if _LATER.search(column.name) else -1)
    return {
        "integer": key if column.is_unique or column.name.lower().endswith("id") else 1,
        "truth": False,
        "stamp": moment,
        "date": moment.date(),
        "time": moment.time(),
        "span": datetime.timedelta(hours=1),
        "json": {},
        "bytes": b"1",
    }[column.kind]
