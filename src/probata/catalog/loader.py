"""Reads the catalog's YAML, and points at the file and line of whatever is wrong in it."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
import yaml

from probata.catalog.index import Catalog, Libraries
from probata.catalog.models import LibraryFile
from probata.catalog.rule import Rule
from probata.core.claims import MarkKind
from probata.core.errors import UsageError

_T = TypeVar("_T")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_Position = list[str | int]


class CatalogError(UsageError):
    """A catalog file is wrong."""


class RuleFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    rules: tuple[Rule, ...]


@cache
def load_catalog(folder: Path = Path(__file__).parent) -> Catalog:
    """The rules in `folder/rules`, and the library models in its other folders, one for each language."""
    rules: dict[str, Rule] = {}
    for path in sorted(folder.glob("rules/*.yaml")):
        for index, rule in enumerate(_read(path, RuleFile).rules):
            if rules.setdefault(rule.id, rule) is not rule:
                raise _error(path, ["rules", index], f"the rule {rule.id} is defined twice")

    files = {
        path: _read(path, LibraryFile)
        for path in sorted(folder.glob("*/*.yaml"))
        if path.parent.name != "rules"
    }
    libraries: dict[str, Libraries] = {}
    for path, file in files.items():
        libraries.setdefault(path.parent.name, Libraries()).add(file)
    for path, file in files.items():
        for position, problem in _problems(file, rules, libraries[path.parent.name]):
            raise _error(path, position, problem)
    return Catalog(rules, libraries)


def _read(path: Path, kind: type[_T]) -> _T:
    try:
        return msgspec.convert(yaml.load(path.read_bytes(), _Loader), kind)
    except yaml.YAMLError as error:
        line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 1
        raise CatalogError(f"{path}:{line}: {getattr(error, 'problem', 'not text')}; mend the YAML") from None
    except msgspec.ValidationError as error:
        problem, _, where = str(error).partition(" - at ")
        position = [name or int(index) for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", where)]
        raise _error(path, position, problem) from None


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


def _error(path: Path, position: _Position, problem: str) -> CatalogError:
    node = yaml.compose(path.read_bytes(), _Loader)
    for step in position:
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
        elif isinstance(node, yaml.MappingNode):
            node = next((value for key, value in node.value if key.value == step), node)
    line = node.start_mark.line + 1 if node else 1
    return CatalogError(f"{path}:{line}: {problem}; see docs/catalog.md")
