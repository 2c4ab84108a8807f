"""Makes the users, and one record of the first user's in each table, whatever describes the tables."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, Callable, NamedTuple

from .samples import RANK, Column, value_for

_USERS = re.compile(r"(?i)(\w+_)?(users?|accounts?|members?)")
_PASSWORD = re.compile(r"(?i)pass(word|wd)|pwd")
_OF_A_USER = re.compile(r"(?i)(user|owner|author|creator|account|member)_?id|owner|author|created_by")
_GRANTS = re.compile(
    r"(?i)admin|moderat|staff|super|permission|role|grant|ban(s|ned)?\b|block|session|migrat|alembic"
)
"""A row there could give a user a rank, or take their rights away."""


class Table(NamedTuple):
    name: str
    columns: Sequence[Column]
    insert: Callable[[dict[str, Any]], None]
    holds_users: bool = False
    """Its framework says so."""


class Records:
    def __init__(self, brief: dict[str, Any]) -> None:
        self._keys: dict[str, int] = brief["keys"]
        self._owned, self._given = brief["owned"], brief["setup"]["records"]
        self.key = self._keys["user"]
        self.made: list[Table] = []
        """The tables that have a record of the first user's."""
        self.users: dict[str, dict[str, Any]] = {}
        """By actor: the columns of their record, with its key as `id`."""
        self.users_table = ""
        self._tables: dict[str, Table] = {}
        self._rows: dict[tuple[str, int], dict[str, Any] | None] = {}
        self._unfinished: set[tuple[str, int]] = set()

    def fill(self, tables: Sequence[Table]) -> None:
        """A record that its table refuses is left out."""
        self._tables.update((one.name, one) for one in tables)
        self._rows.clear()
        accounts = max(tables, key=_likeness_to_users, default=None)
        if accounts and any(_likeness_to_users(accounts)) and self.users_table in ("", accounts.name):
            self.users_table = accounts.name
            for actor, key in self._keys.items():
                if row := self._row(accounts, key):
                    self.users[actor] = {
                        "username": str(key),
                        "email": "",
                        **row,
                        "id": _key_of(accounts, row),
                    }
        for table in (one for one in tables if not _GRANTS.search(one.name)):
            is_a_profile = any(one.is_unique and one.parent == self.users_table for one in table.columns)
            for key in self._keys.values() if is_a_profile else [self.key]:
                self._row(table, key)

    def text_of(self, table: Table) -> str:
        return f"{self._owned}{list(self._tables).index(table.name)}x"

    def is_owned(self, name: str, seen: frozenset[str] = frozenset()) -> bool:
        """It is a user's, or their tenant's."""
        if name not in self._tables or name in seen:
            return False
        users = self._tables.get(self.users_table)
        tenants = {one.parent for one in users.columns} if users else set()
        parents = (self._parent_of(one) for one in self._tables[name].columns)
        return name in (self.users_table, *tenants) or any(
            self.is_owned(one, seen | {name}) for one in parents
        )

    def has_uuids(self) -> bool:
        return any(one.is_key and one.kind == "uuid" for table in self.made for one in table.columns)

    def fields(self) -> dict[str, str]:
        """What a form might ask for. None is a rank, and none is true."""
        columns = (
            one for table in self.made for one in table.columns if not (one.is_key or RANK.search(one.name))
        )
        return {
            name: str(self.key if one.parent else value_for(one, self.key, str(self.key)))
            for one in columns
            if one.kind == "text" or one.parent or (one.kind != "truth" and not one.is_optional)
            for name in {one.name, re.sub(r"_id$", "", one.name)}
        }

    def _parent_of(self, column: Column) -> str:
        return column.parent or (self.users_table if _OF_A_USER.fullmatch(column.name) else "")

    def _row(self, table: Table, key: int) -> dict[str, Any] | None:
        if (table.name, key) not in self._rows:
            self._rows[table.name, key] = None
            self._unfinished.add((table.name, key))
            values = {one.name: self._value(table, one, key) for one in table.columns}
            self._unfinished.remove((table.name, key))
            values = {name: one for name, one in values.items() if one is not None}
            values.update(self._given.get(table.name, {}))
            try:
                table.insert(values)
            except Exception:
                return None
            self._rows[table.name, key] = values
            self.made += [table] * (key == self.key and table.name not in (one.name for one in self.made))
        return self._rows[table.name, key]

    def _value(self, table: Table, column: Column, key: int) -> Any:
        """None leaves the column to its default."""
        is_an_account = table.name == self.users_table
        is_of_the_administrator = is_an_account and key == self._keys["administrator"]
        parent = self._tables.get(self._parent_of(column))
        if parent is None or (parent is table and not column.parent):
            text = self.text_of(table) if key == self.key else f"made{key}"
            return value_for(
                column, key, text, is_an_account=is_an_account, is_ranked=is_of_the_administrator
            )
        if column.is_optional and (parent is table or _GRANTS.search(parent.name)):
            return None
        key = self.key if is_of_the_administrator else key
        if (parent.name, key) in self._unfinished:  # In a cycle, its key is known before it is there.
            return next((value_for(one, key, "") for one in parent.columns if one.is_key), key)
        row = self._row(parent, key)
        return _key_of(parent, row) if row else None if column.is_optional else key


def _key_of(table: Table, row: dict[str, Any]) -> Any:
    return next((row.get(one.name) for one in table.columns if one.is_key), row.get("username"))


def _likeness_to_users(table: Table) -> tuple[bool, ...]:
    has_a_password = any(_PASSWORD.search(one.name) for one in table.columns)
    is_named = _USERS.fullmatch(table.name) is not None
    is_plainly = table.name.lower() in ("user", "users")
    return table.holds_users, is_named and has_a_password, is_plainly, is_named, has_a_password
