"""Loads a language's files: one for each area, with its rules, its phrases and its words."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from probata.core.errors import UsageError
from probata.core.messages import SLOT

ENGLISH = "en"


class RuleProse(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    why: str
    fix: str


class _Area(Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    rules: dict[str, RuleProse] = {}
    phrases: dict[str, str] = {}
    """What the audit says, by the id of each message."""
    words: dict[str, str] = {}
    """What a format says around that, which it asks for by name."""


class Glossary(NamedTuple):
    rules: dict[str, RuleProse]
    phrases: dict[str, str]
    words: dict[str, str]


@cache
def glossary(lang: str) -> Glossary:
    folder = files("probata.translation") / lang
    if not lang.isalpha() or not folder.is_dir():
        raise UsageError(f"{lang!r} is not a language of the reports. Use en or zh.")
    return read_glossary(folder)


def read_glossary(folder: Traversable) -> Glossary:
    found = sorted((file for file in folder.iterdir() if file.name.endswith(".yaml")), key=str)
    areas = list(map(_area, found))
    return Glossary(
        {name: prose for area in areas for name, prose in area.rules.items()},
        {english: other for area in areas for english, other in area.phrases.items()},
        {english: other for area in areas for english, other in area.words.items()},
    )


def _area(file: Traversable) -> _Area:
    try:
        area = msgspec.yaml.decode(file.read_bytes(), type=_Area)
    except msgspec.MsgspecError as error:
        raise ValueError(f"{file.name}: {error}") from None
    for english, other in (area.phrases | area.words).items():
        if unknown := set(SLOT.findall(other)) - set(SLOT.findall(english)):
            raise ValueError(f"{file.name}: {english!r} has no slot named {min(unknown)}.")
    return area
