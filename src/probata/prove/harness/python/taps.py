"""Raises events of its own for the operations that the interpreter's audit hooks do not see."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from typing import Any, Callable

Tell = Callable[[str, "tuple[Any, ...]"], None]


def install(tell: Tell) -> None:
    """Before the program is imported, since it may keep references of its own."""
    for name in ("stat", "lstat", "access"):
        real = getattr(os, name)
        setattr(os, name, tapped := _tapped(real, "stat", tell, 0))
        for support in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            support.update([tapped] * (real in support))
    with suppress(ImportError):
        _tap_sqlite(tell)


def install_in_libraries(tell: Tell) -> None:
    """Django's templates are interpreted, and not compiled to code."""
    templates = sys.modules.get("django.template.base")
    if templates and not hasattr(templates.Variable.__init__, "is_tapped"):
        templates.Variable.__init__ = _tapped(templates.Variable.__init__, "template", tell, 1)


def _tapped(real: Callable[..., Any], event: str, tell: Tell, position: int) -> Callable[..., Any]:
    def tapped(*arguments: Any, **keywords: Any) -> Any:
        tell(event, arguments[position : position + 1] or ("",))
        return real(*arguments, **keywords)

    vars(tapped)["is_tapped"] = True
    return tapped


def _tap_sqlite(tell: Tell) -> None:
    """A trace callback would not do: it expands bound parameters, so that a safe query looks injected."""
    import sqlite3.dbapi2

    def with_taps(base: type) -> type:
        methods = ("execute", "executemany", "executescript")
        return type(
            base.__name__, (base,), {name: _tapped(getattr(base, name), "sql", tell, 1) for name in methods}
        )

    cursor, connection, connect = with_taps(sqlite3.Cursor), with_taps(sqlite3.Connection), sqlite3.connect
    make_cursor: Any = sqlite3.Connection.cursor
    connection.cursor = lambda self, factory=cursor: make_cursor(self, factory)  # type: ignore[attr-defined]

    def connect_with_taps(*arguments: Any, **keywords: Any) -> Any:
        tell("database", arguments[:1] or (keywords.get("database", ""),))
        return connect(*arguments, **{"factory": connection, **keywords})

    for module in (sqlite3, sqlite3.dbapi2):
        vars(module).update(Cursor=cursor, Connection=connection, connect=connect_with_taps)
