"""Merges an audit's settings from its caller, the environment and the audited tree, in that order."""

import json
import os
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

import msgspec

from probata.core.errors import UsageError
from probata.core.report import Category
from probata.core.settings import Settings
from probata.targets.globs import seen_from
from probata.targets.scope import common_folder, locate
from probata.targets.settings_file import SettingsFile, find_settings_file
from probata.targets.values import CHECKS, BadValueError, remedy

_PREFIX = "PROBATA_"
_FILE_KEYS = ("fail-on", "only", "skip", "exclude", "disable", "library")


def resolve_settings(
    paths: Sequence[Path], overrides: Mapping[str, object]
) -> tuple[Settings, tuple[str, ...]]:
    """The settings, and a line for each one that the audited tree chose."""
    base = common_folder(locate(paths))
    chosen = _from_environment() | _from_caller(overrides)
    file = None if chosen.get("untrusted") else find_settings_file(base)
    if file is None:
        return _settings(chosen), ()

    own = {field: value for field, value in _from_file(file).items() if field not in chosen}
    listed = tuple(
        f"{file.name}: {_key(field)} = {json.dumps(value, ensure_ascii=False)}"
        for field, value in own.items()
    )
    # The file's patterns start at its own folder, and the audit's at the target.
    if isinstance(patterns := own.get("exclude"), tuple):
        own["exclude"] = tuple(filter(None, (seen_from(file.down, pattern) for pattern in patterns)))
    return _settings(own | chosen), listed


def _settings(values: Mapping[str, object]) -> Settings:
    settings = msgspec.convert(values, Settings)
    if not any(map(settings.wants, Category)):
        raise UsageError("only and skip together leave no category to audit. Drop one of them.")
    return settings


def _from_caller(overrides: Mapping[str, object]) -> dict[str, object]:
    values = {}
    for field, value in overrides.items():
        if field not in CHECKS:
            raise UsageError(f"{field!r} is not a setting. {remedy(field, CHECKS)}")
        if value not in (None, "", (), [], set()):
            values[field] = _checked(field, value, f"--{_key(field)}")
    return values


def _from_environment() -> dict[str, object]:
    fields = {_PREFIX + field.upper(): field for field in CHECKS}
    values = {}
    for variable, text in sorted(os.environ.items()):
        if not variable.startswith(_PREFIX) or not text.strip():
            continue
        if field := fields.get(variable):
            parts = [part.strip() for part in text.split(",") if part.strip()]
            values[field] = _checked(field, parts if field == "exclude" else text, variable)
        # CI jobs keep variables of their own under this prefix, so only a near miss is an error.
        elif close := get_close_matches(variable.removeprefix(_PREFIX).lower(), CHECKS, n=1, cutoff=0.75):
            raise UsageError(f"{variable} is not a setting. Did you mean {_PREFIX}{close[0].upper()}?")
    return values


def _from_file(file: SettingsFile) -> dict[str, object]:
    values = {}
    for key, value in file.table.items():
        field = key.replace("-", "_")
        if field in values:
            raise UsageError(f"{file.name}: {_key(field)} is set twice. Keep one.")
        if _key(field) in _FILE_KEYS:
            values[field] = _checked(field, value, f"{file.name}: {key}")
        elif field in CHECKS:
            raise UsageError(f"{file.name}: {key} cannot be set by the audited tree. Use --{key}.")
        else:
            raise UsageError(f"{file.name}: {key!r} is not a setting. {remedy(key, _FILE_KEYS)}")
    return dict(sorted(values.items()))


def _checked(field: str, value: object, place: str) -> object:
    try:
        return CHECKS[field](value)
    except BadValueError as error:
        raise UsageError(f"{place}: {error}") from None


def _key(field: str) -> str:
    return field.replace("_", "-")
