"""Points SQLAlchemy at the throw-away database, and makes the tables of the program's models there."""

from __future__ import annotations

import gc
import importlib
import sys
import uuid
from contextlib import suppress
from typing import Any

from .databases import OWN_FILE, Databases
from .imports import after_import
from .records import Table
from .samples import Column

_KEPT_OPTIONS = ("echo", "future", "execution_options", "json_serializer", "json_deserializer", "_is_async")
_DIALECTS = {"postgres": "postgresql", "mysql": "mysql", "mariadb": "mysql"}
_KINDS = {
    "bool": "truth",
    "int": "integer",
    "float": "integer",
    "Decimal": "integer",
    "UUID": "uuid",
    "datetime": "stamp",
    "date": "date",
    "time": "time",
    "timedelta": "span",
    "dict": "json",
    "list": "json",
    "bytes": "bytes",
}


def install(databases: Databases) -> None:
    def redirect(sqlalchemy: Any) -> None:
        create_engine = sqlalchemy.create_engine

        def create_stand_in(url: object, **options: Any) -> Any:
            dialects = (dialect for start, dialect in _DIALECTS.items() if str(url).startswith(start))
            databases.dialect = next(dialects, databases.dialect)
            databases.meet(OWN_FILE)
            kept = {name: value for name, value in options.items() if name in _KEPT_OPTIONS}
            driver = "sqlite+aiosqlite" if options.get("_is_async") else "sqlite"
            # With no pool, no connection outlives its request and keeps the database from being put back.
            kept.update(connect_args={"check_same_thread": False}, poolclass=sqlalchemy.pool.NullPool)
            return create_engine(f"{driver}:///{OWN_FILE}", **kept)

        for name in ("sqlalchemy", "sqlalchemy.engine", create_engine.__module__):
            vars(sys.modules[name])["create_engine"] = create_stand_in
        compiler = importlib.import_module("sqlalchemy.dialects.sqlite.base").SQLiteTypeCompiler
        compiler.visit_unsupported_compilation = lambda *_, **__: "TEXT"  # Such as an array.
        if hasattr(sqlalchemy, "Uuid"):
            _take_uuids_as_text(sqlalchemy.Uuid)

    after_import("sqlalchemy", redirect)


def _take_uuids_as_text(kind: Any) -> None:
    """As a server does."""
    processor_for = kind.bind_processor

    def lenient_processor_for(column: Any, dialect: object) -> Any:
        process = processor_for(column, dialect)
        return lambda value: process(uuid.UUID(value) if column.as_uuid and isinstance(value, str) else value)

    kind.bind_processor = lenient_processor_for


def create_tables() -> list[Any]:
    if not (sqlalchemy := sys.modules.get("sqlalchemy")):
        return []
    tables = {one.name: one for mapper in _mappers() for one in mapper.local_table.metadata.tables.values()}
    for one in gc.get_objects() if not tables else ():  # A program may have tables and no classes.
        if type(one) is sqlalchemy.Table:
            tables[one.name] = one
    for table in tables.values():
        with suppress(Exception):  # One that only its server could hold is left out.
            table.create(_engine(), checkfirst=True)
    return list(tables.values())


def furnish(databases: Databases) -> None:
    databases.records.fill([_described(table) for table in create_tables()])


def record_of(table: str, key: object) -> Any:
    """The object that the program's own model makes of it."""
    models = (one.class_ for one in _mappers() if one.local_table.name == table and not one.inherits)
    return sys.modules["sqlalchemy.orm"].Session(_engine()).get(next(models), key)


def _engine() -> Any:
    return sys.modules["sqlalchemy"].create_engine("sqlite://")


def _mappers() -> list[Any]:
    library = sys.modules.get("sqlalchemy.orm.mapper")
    registries = list(getattr(library, "_mapper_registries", ()))
    mappers = [mapper for one in registries for mapper in getattr(one, "mappers", [one])]
    return sorted((one for one in mappers if hasattr(one.local_table, "metadata")), key=str)


def _described(table: Any) -> Table:
    def insert(values: dict[str, Any]) -> None:
        with _engine().begin() as connection:
            connection.execute(sys.modules["sqlalchemy"].text("PRAGMA foreign_keys = OFF"))
            connection.execute(
                table.insert().values({_named(table, name): one for name, one in values.items()})
            )

    return Table(table.name, [_column(one) for one in table.columns], insert)


def _named(table: Any, name: str) -> Any:
    return next(one for one in table.columns if one.name == name)


def _column(column: Any) -> Column:
    kind, defaults = column.type, (column.default, column.server_default)
    choices = getattr(kind, "enum_class", None) or getattr(kind, "enums", ())
    return Column(
        column.name,
        _kind_of(kind),
        is_key=column.primary_key,
        is_optional=column.nullable or any(one is not None for one in defaults),
        has_default=any(one is not None and str(getattr(one, "arg", one)) for one in defaults),
        is_unique=bool(column.unique),
        parent=next((one.target_fullname.split(".")[-2] for one in column.foreign_keys), ""),
        choices=tuple(choices),
        length=getattr(kind, "length", None),
    )


def _kind_of(kind: Any) -> str:
    if type(kind).__name__.upper().endswith(("UUID", "GUID")):
        return "uuid"
    try:
        return _KINDS.get(getattr(kind, "impl", kind).python_type.__name__, "text")
    except (NotImplementedError, AttributeError):
        return "text"
