"""Finds and parses the settings that an audited tree keeps for itself."""

import os
import re
import tomllib
from pathlib import Path

from msgspec import Struct

from probata.core import limits
from probata.core.errors import UsageError
from probata.targets.decoding import decode, path_text
from probata.targets.scope import project_repository

_VERSION = 1
_OUR_TABLE = re.compile(r"""^[ \t\[]*["']?tool["']?[ \t]*\.[ \t]*["']?probata(?![\w-])""", re.MULTILINE)


class SettingsFile(Struct, frozen=True):
    name: str
    """Its path, seen from the target."""
    down: tuple[str, ...]
    """The folders from the file's own down to the target."""
    table: dict[str, object]


def find_settings_file(base: Path) -> SettingsFile | None:
    """The nearest one, from the target's folder up to the root of its repository."""
    top = project_repository(base) or base
    for folder in (base, *base.parents[: len(base.parts) - len(top.parts)]):
        for file in (folder / "probata.toml", folder / "pyproject.toml"):
            if not os.path.isfile(file) or not file.resolve().is_relative_to(top):
                continue
            name = path_text(os.path.relpath(file, base))
            table = _own_table(file, name) if file.stem == "probata" else _tool_table(file, name)
            if table is not None:
                return SettingsFile(name, base.relative_to(folder).parts, _without_version(table, name))
    return None


def _own_table(file: Path, name: str) -> object:
    document = _parse(_read(file, name), name)
    # People move the table here from pyproject.toml with its heading.
    table = _within_tool(document) if document.keys() == {"tool"} else None
    return document if table is None else table


def _tool_table(file: Path, name: str) -> object:
    """A broken pyproject.toml is the audit's business only if it tries to configure the audit."""
    text = ""
    try:
        text = _read(file, name)
        return _within_tool(_parse(text, name))
    except UsageError:
        if _OUR_TABLE.search(text):
            raise
        return None


def _within_tool(document: dict[str, object]) -> object:
    tool = document.get("tool")
    return tool.get("probata") if isinstance(tool, dict) else None


def _read(file: Path, name: str) -> str:
    try:
        text = decode(file.read_bytes()) if file.stat().st_size <= limits.SETTINGS_BYTES else None
    except OSError as error:
        raise UsageError(f"{name} cannot be read: {error.strerror}. Check its permissions.") from None
    if text is None:
        raise UsageError(f"{name} is binary or too large. Save it as a short TOML file.")
    return text


def _parse(text: str, name: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(
            f"{name} is not valid TOML: {error}. Mend it, or ignore it with --untrusted."
        ) from None


def _without_version(table: object, name: str) -> dict[str, object]:
    if not isinstance(table, dict):
        raise UsageError(f"{name}: tool.probata is not a table. Put the settings under [tool.probata].")
    version = table.pop("version", _VERSION)
    if str(version) != str(_VERSION):
        raise UsageError(
            f"{name}: version {version!r} is not known. Write version = {_VERSION}, or upgrade Probata."
        )
    return table
