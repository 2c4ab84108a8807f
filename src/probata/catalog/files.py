"""Reads one of the catalog's YAML files, and points at the line of whatever is wrong in it."""

import math
import re
from typing import Any, NamedTuple, TypeVar

import msgspec

from probata.core import limits
from probata.core.errors import UsageError

_T = TypeVar("_T")
Position = list[str | int]


class CatalogError(UsageError):
    """A catalog file is wrong."""


class File(NamedTuple):
    name: str
    text: str


def _loader() -> Any:
    """PyYAML is imported late, since a catalog that is compiled does without it."""
    import yaml

    return getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read(file: File, kind: type[_T], *, is_trusted: bool = True) -> _T:
    import yaml

    try:
        if not is_trusted:
            _refuse_bombs(file)
        return msgspec.convert(yaml.load(file.text, _loader()), kind)
    except yaml.YAMLError as error:
        line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 1
        raise CatalogError(
            f"{file.name}:{line}: {getattr(error, 'problem', 'not text')}; mend the YAML"
        ) from None
    except msgspec.ValidationError as error:
        problem, _, where = str(error).partition(" - at ")
        position = [name or int(index) for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", where)]
        raise error_at(file, position, problem) from None


def _refuse_bombs(file: File) -> None:
    """Nesting, aliases and `{a,b}` all multiply, and a user's file must not do so without bound."""
    import yaml

    depth = aliases = 0
    for event in yaml.parse(file.text, _loader()):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        groups = re.findall(r"\{[^{}]*\}", event.value) if isinstance(event, yaml.ScalarEvent) else ()
        names = math.prod(group.count(",") + 1 for group in groups)
        if depth > limits.EXTENSION_DEPTH or max(aliases, names) > limits.EXTENSION_REPEATS:
            line = event.start_mark.line + 1 if event.start_mark else 1
            raise CatalogError(f"{file.name}:{line}: too deep, or too many aliases or names; split the file")


def error_at(file: File, position: Position, problem: str) -> CatalogError:
    import yaml

    node = yaml.compose(file.text, _loader())
    for step in position:
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
        elif isinstance(node, yaml.MappingNode):
            node = next((value for key, value in node.value if key.value == step), node)
    line = node.start_mark.line + 1 if node else 1
    return CatalogError(f"{file.name}:{line}: {problem}; see docs/catalog.md")
