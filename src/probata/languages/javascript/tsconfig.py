"""Reads where a project's `tsconfig.json` or `jsconfig.json` sends the imports that are not relative."""

import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from probata.core import lazy

_NOT_JSON = lazy.pattern(r'("(?:[^"\\]|\\.)*+")|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_LAST_COMMA = lazy.pattern(r'("(?:[^"\\]|\\.)*+")|,(?=\s*+[]}])')


class Aliases(NamedTuple):
    base: str | None = None
    """`baseUrl`, from the target's root."""
    paths: tuple[tuple[str, str], ...] = ()
    """Each pattern with one of its substitutes."""
    paths_folder: str = ""

    def candidates(self, specifier: str) -> Iterator[str]:
        for pattern, substitute in self.paths:
            start, star, end = pattern.partition("*")
            if specifier == pattern or (star and specifier.startswith(start) and specifier.endswith(end)):
                middle = specifier.removeprefix(start).removesuffix(end)
                folder = self.paths_folder if self.base is None else self.base
                yield joined(folder, substitute.replace("*", middle))
        if self.base is not None:
            yield joined(self.base, specifier)


def joined(folder: str, path: str) -> str:
    """The root is the empty path."""
    whole = posixpath.normpath(posixpath.join(folder, path))
    return "" if whole == "." else whole


def read_object(text: str) -> dict[str, Any]:
    """JSON with comments and last commas. What cannot be read says nothing of imports."""
    try:
        value = json.loads(_LAST_COMMA.sub(r"\1", _NOT_JSON.sub(r"\1", text)))
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def read_aliases(documents: Mapping[str, str], path: str, seen: set[str]) -> Aliases:
    if path in seen or path not in documents:
        return Aliases()
    seen.add(path)
    config, folder, aliases = read_object(documents[path]), posixpath.dirname(path), Aliases()
    for parent in _texts(config.get("extends")):
        inherited = read_aliases(documents, joined(folder, parent.removesuffix(".json") + ".json"), seen)
        aliases = inherited if inherited != Aliases() else aliases
    options = config.get("compilerOptions")
    if not isinstance(options, dict):
        return aliases
    if isinstance(base := options.get("baseUrl"), str):
        aliases = aliases._replace(base=joined(folder, base))
    if isinstance(paths := options.get("paths"), dict):
        longest_first = sorted(paths, key=lambda pattern: -len(pattern.partition("*")[0]))
        pairs = tuple((pattern, to) for pattern in longest_first for to in _texts(paths[pattern]))
        aliases = aliases._replace(paths=pairs, paths_folder=folder)
    return aliases


def _texts(value: object) -> list[str]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]
