"""Merges an audit's settings from its caller, the environment and the audited tree, in that order."""

import json
import os
import posixpath
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from probata.core.errors import UsageError
from probata.core.messages import say
from probata.core.report import Category
from probata.core.settings import Settings
from probata.targets import settings_file
from probata.targets.exclusions import excluded_part
from probata.targets.globs import seen_from
from probata.targets.settings_file import SettingsFile
from probata.targets.values import CHECKS, BadValueError, remedy

_PREFIX = "PROBATA_"
_FILE_KEYS = (
    "fail-on", "only", "skip", "exclude", "disable", "library", "baseline", "rules", "allow-new-suppressions",
    "allow-model-refutations", "severity",
)  # fmt: skip


class Choices:
    """What the caller and the environment chose, over which no file in the tree has any say."""

    def __init__(self, overrides: Mapping[str, object]) -> None:
        self._given = _from_environment() | _from_caller(overrides)
        self.settings = _settings(self._given)
        self.listed: tuple[str, ...] = ()
        """A line for each setting that the audited tree chose."""

    def read_above(self, base: Path, top: Path) -> None:
        """Takes in the files from `top` down to the target's folder. The nearer one wins."""
        for file in () if self.settings.untrusted else settings_file.files_above(base, top):
            own = self._own(file, top)
            # The file's patterns start at its own folder, and the audit's at the target.
            if isinstance(patterns := own.get("exclude"), tuple):
                down = base.relative_to(file.folder).parts
                moved = (seen_from(down, pattern) for pattern in patterns)
                own["exclude"] = (*self.settings.exclude, *filter(None, moved))
            self.settings = _settings(asdict(self.settings) | own)

    def take_decisions(self, file: Path) -> None:
        """The project's own file of them holds, unless the caller has named another."""
        if not (self.settings.untrusted or self.settings.triage):
            self.settings = replace(self.settings, triage=str(file))

    def read_within(
        self, texts: Mapping[str, str], root: Path, base: str = "", *, own_too: bool = False
    ) -> None:
        """Takes in the files in the folders below `base`, and with `own_too` the one in it."""
        found = {
            (posixpath.dirname(path), settings_file.NAMES.index(name)): path
            for path in texts
            if (name := posixpath.basename(path)) in settings_file.NAMES
            and (not base or path.startswith(f"{base}/"))
        }
        done = set() if own_too else {base}
        for (folder, _), path in () if self.settings.untrusted else sorted(found.items()):
            if folder in done or excluded_part(self.settings, path, base):
                continue
            if file := settings_file.parsed(
                posixpath.relpath(f"/{path}", f"/{base}"), root / folder, texts[path]
            ):
                done.add(folder)
                self._add(folder, self._own(file, root), is_base=folder == base)

    def _add(self, folder: str, own: dict[str, object], *, is_base: bool) -> None:
        if is_base:
            self.settings = _settings(asdict(self.settings) | own)
        else:
            inherited: dict[str, object] = asdict(self.settings.at(folder)) | {"exclude": (), "folders": {}}
            folders = self.settings.folders | {folder: msgspec.convert(inherited | own, Settings)}
            self.settings = replace(self.settings, folders=folders)

    def _own(self, file: SettingsFile, top: Path) -> dict[str, object]:
        own = {field: value for field, value in _from_file(file).items() if field not in self._given}
        self.listed += tuple(
            f"{file.name}: {_key(field)} = {json.dumps(value, ensure_ascii=False)}"
            for field, value in own.items()
        )
        if isinstance(name := own.get("baseline"), str):
            own["baseline"] = _inside(top, file, name)
        if isinstance(levels := own.get("severity"), dict):
            own["severity"] = self.settings.severity | levels
        if isinstance(names := own.get("rules"), tuple):
            own["rules"] = (*self.settings.rules, *(_inside(top, file, name) for name in names))
        return own


def _inside(top: Path, file: SettingsFile, name: str) -> str:
    if not Path(os.path.realpath(file.folder / name)).is_relative_to(top):
        raise UsageError(
            say(
                "{file}: {name} lies outside the project. Name it with an option instead.",
                file=file.name,
                name=name,
            )
        )
    return os.path.normpath(file.folder / name)


def _settings(values: Mapping[str, object]) -> Settings:
    settings = msgspec.convert(values, Settings)
    if not any(map(settings.wants, Category)):
        raise UsageError(say("only and skip together leave no category to audit. Drop one of them."))
    return settings


def _from_caller(overrides: Mapping[str, object]) -> dict[str, object]:
    values = {}
    for field, value in overrides.items():
        if field not in CHECKS:
            raise UsageError(
                say("{name} is not a setting. {remedy}", name=repr(field), remedy=remedy(field, CHECKS))
            )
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
            values[field] = _checked(field, parts if field in ("exclude", "rules") else text, variable)
        # CI jobs keep variables of their own under this prefix, so only a near miss is an error.
        elif close := get_close_matches(variable.removeprefix(_PREFIX).lower(), CHECKS, n=1, cutoff=0.75):
            raise UsageError(f"{variable} is not a setting. Did you mean {_PREFIX}{close[0].upper()}?")
    return values


def _from_file(file: SettingsFile) -> dict[str, object]:
    values = {}
    for key, value in file.table.items():
        field = key.replace("-", "_")
        if field in values:
            raise UsageError(say("{file}: {name} is set twice. Keep one.", file=file.name, name=_key(field)))
        if _key(field) in _FILE_KEYS:
            values[field] = _checked(field, value, f"{file.name}: {key}")
        elif field in CHECKS:
            raise UsageError(
                say(
                    "{file}: {name} cannot be set by the audited tree. Use --{name}.",
                    file=file.name,
                    name=key,
                )
            )
        else:
            raise UsageError(
                say(
                    "{file}: {name} is not a setting. {remedy}",
                    file=file.name,
                    name=repr(key),
                    remedy=remedy(key, _FILE_KEYS),
                )
            )
    return dict(sorted(values.items()))


def _checked(field: str, value: object, place: str) -> object:
    try:
        return CHECKS[field](value)
    except BadValueError as error:
        raise UsageError(say("{setting}: {problem}", setting=place, problem=error.message)) from None


def _key(field: str) -> str:
    return field.replace("_", "-")
