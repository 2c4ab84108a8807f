"""Finds and parses the settings that an audited tree keeps for itself."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from probata.core import lazy, limits
from probata.core.errors import UsageError
from probata.core.messages import say
from probata.targets.decoding import decode, path_text
from probata.targets.toml_text import load_toml

_VERSION = 1
_OUR_TABLE = lazy.pattern(r"""^[ \t\[]*["']?tool["']?[ \t]*\.[ \t]*["']?probata(?![\w-])""", re.MULTILINE)


NAMES = ("probata.toml", "pyproject.toml")
"""In one folder, the first that has settings wins."""


class SettingsFile(Struct, frozen=True):
    name: str
    """Its path, seen from the target."""
    folder: Path
    table: dict[str, object]


def files_above(base: Path, top: Path) -> Iterator[SettingsFile]:
    """One for each folder that has one, from `top` down to the target's own."""
    for folder in reversed((base, *base.parents[: len(base.parts) - len(top.parts)])):
        _check_case(folder, base)
        for file in (folder / name for name in NAMES):
            name = path_text(os.path.relpath(file, base))
            is_own = os.path.isfile(file) and file.resolve().is_relative_to(top)
            if is_own and (found := parsed(name, folder, _read(file, name))):
                yield found
                break


def _check_case(folder: Path, base: Path) -> None:
    """Such a file would count on one system and not on another."""
    try:
        names = os.listdir(folder)
    except OSError:
        return
    if NAMES[0] not in names and (other := next((one for one in names if one.lower() == NAMES[0]), None)):
        name = path_text(os.path.relpath(folder / other, base))
        raise UsageError(
            say("{file} is not read in that letter case. Rename it to {name}.", file=name, name=NAMES[0])
        )


def parsed(name: str, folder: Path, text: str) -> SettingsFile | None:
    if name.endswith("probata.toml"):
        table = _own_table(text, name)
    elif (table := _tool_table(text, name)) is None:
        return None
    return SettingsFile(name, folder, _without_version(table, name))


def _own_table(text: str, name: str) -> object:
    document = _parse(text, name)
    # People move the table here from pyproject.toml with its heading.
    table = _within_tool(document) if document.keys() == {"tool"} else None
    return document if table is None else table


def _tool_table(text: str, name: str) -> object:
    """A broken pyproject.toml is the audit's business only if it tries to configure the audit."""
    try:
        return _within_tool(_parse(text, name)) if "probata" in text else None
    except UsageError:
        if _OUR_TABLE.search(text):
            raise
        return None


def _within_tool(document: dict[str, object]) -> object:
    tool = document.get("tool")
    return tool.get("probata") if isinstance(tool, dict) else None


def _read(file: Path, name: str) -> str:
    problem = say("{file} is binary or too large. Save it as a short TOML file.", file=name)
    try:
        text = decode(file.read_bytes()) if file.stat().st_size <= limits.SETTINGS_BYTES else None
    except OSError as error:
        text, problem = (
            None,
            say("{file} cannot be read: {cause}. Check its permissions.", file=name, cause=error.strerror),
        )
    if text is None and file.name == NAMES[0]:
        raise UsageError(problem)
    return text or ""


def _parse(text: str, name: str) -> dict[str, object]:
    try:
        return load_toml(text)
    except ValueError as error:
        raise UsageError(
            say(
                "{file} is not valid TOML: {cause}. Mend it, or ignore it with --untrusted.",
                file=name,
                cause=error,
            )
        ) from None


def _without_version(table: object, name: str) -> dict[str, object]:
    if not isinstance(table, dict):
        raise UsageError(
            say("{file}: tool.probata is not a table. Put the settings under [tool.probata].", file=name)
        )
    version = table.pop("version", _VERSION)
    if str(version) != str(_VERSION):
        raise UsageError(
            say(
                "{file}: version {version} is not known. Write version = {known}, or upgrade Probata.",
                file=name,
                version=repr(version),
                known=_VERSION,
            )
        )
    return table
