"""Puts the catalog together from its files and the user's, and checks the references among them."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from probata.catalog.compiled import read_folder
from probata.catalog.files import File, Position, error_at, read
from probata.catalog.index import Catalog, Libraries
from probata.catalog.models import Effect, LibraryFile
from probata.catalog.rule import OwnRule, Rule
from probata.core.marks import MarkKind

_BUILT_IN = Path(__file__).parent
_NOT_LANGUAGES = {"rules", "lexicon", "access", "settable", "recognised"}


class RuleFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    rules: tuple[Rule, ...]


class Extension(LibraryFile, frozen=True, kw_only=True):
    """A user's own file."""

    language: str = "python"
    rules: tuple[OwnRule, ...] = ()


@cache
def load_catalog(extensions: tuple[tuple[str, str], ...] = ()) -> Catalog:
    """Probata's own, with each of the user's files, given by name and text, checked and added."""
    own = {File(*file): extension_in(*file) for file in extensions}
    rules = _with_rules(_rules_in(_BUILT_IN), own)
    catalog = Catalog(
        rules, cache(lambda language: _libraries(_models_in(_BUILT_IN / language), own, language))
    )
    for file, extension in own.items():
        if extension.language not in _languages_in(_BUILT_IN):
            raise error_at(
                file, ["language"], f"the language is none of {', '.join(_languages_in(_BUILT_IN))}"
            )
        _check(file, extension, catalog, extension.language)
    return catalog


def extension_in(name: str, text: str) -> Extension:
    return read(File(name, text), Extension, is_trusted=False)


def check_catalog(folder: Path = _BUILT_IN) -> Catalog:
    """Reads and checks all of a catalog: its rules in `folder/rules`, and a folder for each language."""
    catalog = Catalog(
        _rules_in(folder), cache(lambda language: _libraries(_models_in(folder / language), {}, language))
    )
    for language in _languages_in(folder):
        for file, models in _models_in(folder / language).items():
            _check(file, models, catalog, language)
    return catalog


def _languages_in(folder: Path) -> list[str]:
    return sorted({path.parent.name for path in folder.glob("*/*.yaml")} - _NOT_LANGUAGES)


@cache
def _rules_in(folder: Path) -> dict[str, Rule]:
    return _with_rules({}, read_folder(folder / "rules", RuleFile))


@cache
def _models_in(folder: Path) -> dict[File, LibraryFile]:
    return read_folder(folder, LibraryFile)


def _with_rules(known: dict[str, Rule], files: Mapping[File, RuleFile | Extension]) -> dict[str, Rule]:
    rules = dict(known)
    for file, content in files.items():
        for index, rule in enumerate(content.rules):
            if rules.setdefault(rule.id, rule) is not rule:
                raise error_at(file, ["rules", index], f"the rule {rule.id} is defined twice")
    return rules


def _libraries(files: dict[File, LibraryFile], own: dict[File, Extension], language: str) -> Libraries:
    libraries = Libraries()
    for models in (*files.values(), *(one for one in own.values() if one.language == language)):
        libraries.add(models)
    return libraries


def _check(file: File, models: LibraryFile, catalog: Catalog, language: str) -> None:
    for position, problem in _problems(models, catalog.rules, catalog.libraries(language)):
        raise error_at(file, position, problem)


def _problems(
    file: LibraryFile, rules: dict[str, Rule], libraries: Libraries
) -> Iterator[tuple[Position, str]]:
    """What a file's types cannot check: its references and its patterns."""
    for index, call in enumerate(file.calls):
        named = [*call.sink, call.flag]
        for effect in (call.effect, call.guard):
            if effect and effect.mark in (MarkKind.SAFE, MarkKind.QUOTED):
                named += effect.detail
        expected = [
            value for test in (call.when, call.only, call.unless) for row in test.values() for value in row
        ]
        patterns = [value[1:] for value in expected if isinstance(value, str) and value.startswith("~")]
        patterns += _classes(call.effect, call.guard, call.then)
        for problem in _wrong(
            named, [call.text, call.input, call.render.escapes if call.render else None, *patterns], rules
        ):
            yield ["calls", index], problem
        if call.route and call.route.entry not in libraries.entries:
            yield ["calls", index], f"there is no entry {call.route.entry}"
    for index, attribute in enumerate(file.attributes):
        for problem in _wrong([], [*_classes(attribute.effect)], rules):
            yield ["attributes", index], problem
    for index, kind in enumerate(file.types):
        for problem in _wrong([], [kind.admits], rules):
            yield ["types", index], problem
    for index, entry in enumerate(file.entries):
        converters = [*entry.converters, *entry.converters.values()]
        for problem in _wrong(
            [entry.responds], [entry.narrow, entry.variable, entry.files, *converters], rules
        ):
            yield ["entries", index], problem


def _classes(*effects: Effect | None) -> list[str]:
    return [text for one in effects if one for text in (one.admits, one.removes, one.escapes) if text]


def _wrong(named: list[str | None], patterns: list[str | None], rules: dict[str, Rule]) -> Iterator[str]:
    yield from (f"there is no rule {name}" for name in named if name and name not in rules)
    for pattern in filter(None, patterns):
        try:
            re.compile(pattern)
        except re.error as error:
            yield f"the pattern {pattern!r} is wrong: {error}"
