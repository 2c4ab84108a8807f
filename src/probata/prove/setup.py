"""The file in which a user says what a program needs in order to run, where that cannot be guessed."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from probata.core.errors import UsageError
from probata.targets.attachments import read_attachment
from probata.targets.toml_text import load_toml

_VERSION = 1
_Plain = str | int | float | bool
_Importable = Annotated[str, Meta(pattern=r"^[\w./@-]+(:[\w.]+)?$")]


class Setup(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """All that it names is looked up and run in the sandbox."""

    version: int = _VERSION
    application: _Importable | None = None
    """`MODULE:NAME`, of the application or of the function that makes it."""
    prepare: tuple[_Importable, ...] = ()
    """Functions to call, or modules to run, once the database has its tables."""
    environment: dict[str, _Plain] = {}
    records: dict[str, dict[str, _Plain]] = {}
    """By table, the values of columns in the records that are made."""
    fields: dict[str, _Plain] = {}
    """What a request holds under each of these names."""
    session: dict[str, _Plain] = {}
    """What a user's session holds. `{column}` stands for that column of their record."""
    headers: dict[str, str] = {}
    """What each of a user's requests bears, likewise."""


def read_setup(name: str | None) -> Setup:
    if name is None:
        return Setup()
    try:
        table = load_toml(read_attachment(name))
        if table.get("version", _VERSION) != _VERSION:
            raise UsageError(
                f"{name} is of version {table['version']!r}, which is not known. Upgrade Probata."
            )
        return msgspec.convert(table, Setup)
    except (ValueError, msgspec.ValidationError) as error:
        keys = ", ".join(Setup.__struct_fields__)
        raise UsageError(f"{name} is not a set-up file: {error}. Its keys are {keys}.") from None
