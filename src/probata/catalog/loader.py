"""Reads the catalog's YAML, and points at the file and line of whatever is wrong in it."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

import msgspec
import yaml

from probata.catalog.index import Catalog, Libraries
from probata.catalog.models import LibraryFile
from probata.catalog.rule import OwnRule, Rule
from probata.core import limits
from probata.core.claims import MarkKind
from probata.core.errors import UsageError

_T = TypeVar("_T")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_BUILT_IN = Path(__file__).parent
_Position = list[str | int]


class CatalogError(UsageError):
    """A catalog file is wrong."""


class RuleFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    rules: tuple[Rule, ...]


class Extension(LibraryFile, frozen=True, kw_only=True):
    """A user's own file."""

    language: str = "python"
    rules: tuple[OwnRule, ...] = ()


class _File(NamedTuple):
    name: str
    text: str


@cache
def load_catalog(extensions: tuple[tuple[str, str], ...] = ()) -> Catalog:
    """Probata's own, with each of the user's files, given by name and text, checked and added."""
    own = {_File(*file): _read(_File(*file), Extension) for file in extensions}
    rules = _with_rules(_rules_in(_BUILT_IN), own)
    catalog = Catalog(
        rules, cache(lambda language: _libraries(_models_in(_BUILT_IN / language), own, language))
    )
    for file, extension in own.items():
        if extension.language not in _languages_in(_BUILT_IN):
            raise _error(file, ["language"], f"the language is none of {', '.join(_languages_in(_BUILT_IN))}")
        _check(file, extension, catalog, extension.language)
    return catalog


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
    return sorted({path.parent.name for path in folder.glob("*/*.yaml")} - {"rules"})


def _files_in(folder: Path) -> list[_File]:
    return [
        _File(str(path), path.read_bytes().decode(errors="replace")) for path in sorted(folder.glob("*.yaml"))
    ]


@cache
def _rules_in(folder: Path) -> dict[str, Rule]:
    return _with_rules({}, {file: _read(file, RuleFile) for file in _files_in(folder / "rules")})


@cache
def _models_in(folder: Path) -> dict[_File, LibraryFile]:
    return {file: _read(file, LibraryFile) for file in _files_in(folder)}


def _with_rules(known: dict[str, Rule], files: Mapping[_File, RuleFile | Extension]) -> dict[str, Rule]:
    rules = dict(known)
    for file, content in files.items():
        for index, rule in enumerate(content.rules):
            if rules.setdefault(rule.id, rule) is not rule:
                raise _error(file, ["rules", index], f"the rule {rule.id} is defined twice")
    return rules


def _libraries(files: dict[_File, LibraryFile], own: dict[_File, Extension], language: str) -> Libraries:
    libraries = Libraries()
    for models in (*files.values(), *(one for one in own.values() if one.language == language)):
        libraries.add(models)
    return libraries


def _read(file: _File, kind: type[_T]) -> _T:
    try:
        if kind is Extension:
            _refuse_bombs(file)
        return msgspec.convert(yaml.load(file.text, _Loader), kind)
    except yaml.YAMLError as error:
        line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 1
        raise CatalogError(
            f"{file.name}:{line}: {getattr(error, 'problem', 'not text')}; mend the YAML"
        ) from None
    except msgspec.ValidationError as error:
        problem, _, where = str(error).partition(" - at ")
        position = [name or int(index) for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", where)]
        raise _error(file, position, problem) from None


def _refuse_bombs(file: _File) -> None:
    """Nesting, aliases and `{a,b}` all multiply, and a user's file must not do so without bound."""
    depth = aliases = 0
    for event in yaml.parse(file.text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        groups = re.findall(r"\{[^{}]*\}", event.value) if isinstance(event, yaml.ScalarEvent) else ()
        names = math.prod(group.count(",") + 1 for group in groups)
        if depth > limits.EXTENSION_DEPTH or max(aliases, names) > limits.EXTENSION_REPEATS:
            line = event.start_mark.line + 1 if event.start_mark else 1
            raise CatalogError(f"{file.name}:{line}: too deep, or too many aliases or names; split the file")


def _check(file: _File, models: LibraryFile, catalog: Catalog, language: str) -> None:
    for position, problem in _problems(models, catalog.rules, catalog.libraries(language)):
        raise _error(file, position, problem)


def _problems(
    file: LibraryFile, rules: dict[str, Rule], libraries: Libraries
) -> Iterator[tuple[_Position, str]]:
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
        for problem in _wrong(
            named, [call.text, call.input, call.render.escapes if call.render else None, *patterns], rules
        ):
            yield ["calls", index], problem
        if call.route and call.route.entry not in libraries.entries:
            yield ["calls", index], f"there is no entry {call.route.entry}"
    for index, entry in enumerate(file.entries):
        for problem in _wrong([entry.responds], [entry.narrow, entry.variable, entry.files], rules):
            yield ["entries", index], problem


def _wrong(named: list[str | None], patterns: list[str | None], rules: dict[str, Rule]) -> Iterator[str]:
    yield from (f"there is no rule {name}" for name in named if name and name not in rules)
    for pattern in filter(None, patterns):
        try:
            re.compile(pattern)
        except re.error as error:
            yield f"the pattern {pattern!r} is wrong: {error}"


def _error(file: _File, position: _Position, problem: str) -> CatalogError:
    node = yaml.compose(file.text, _Loader)
    for step in position:
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
        elif isinstance(node, yaml.MappingNode):
            node = next((value for key, value in node.value if key.value == step), node)
    line = node.start_mark.line + 1 if node else 1
    return CatalogError(f"{file.name}:{line}: {problem}; see docs/catalog.md")
