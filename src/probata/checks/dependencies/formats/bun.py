"""`bun.lock`, which is JSON with trailing commas."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from probata.checks.dependencies.formats.npm import VERSION, split_name, unaliased
from probata.checks.dependencies.formats.structured import json_lines, read_json
from probata.checks.dependencies.listing import Document, Listing, Pin
from probata.core import lazy
from probata.core.messages import say

_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_COMMENT = lazy.pattern(rf"{_STRING}|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)")
_LAST_COMMA = lazy.pattern(rf"{_STRING}|,(?=\s*+[\]}}])")
_LAST_NAME = lazy.pattern(r"(@[^/]+/)?[^/]*$")
_RUNTIME = ("dependencies", "optionalDependencies", "peerDependencies")


class _Lock(Struct):
    workspaces: dict[str, dict[str, Any]] = {}
    packages: dict[str, list[Any]] = {}


def read(document: Document) -> Listing:
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), document.text)
    text = _LAST_COMMA.sub(r"\1", text)
    lock, lines = read_json(text, _Lock), json_lines(text)
    pins, problem = [], None
    requires: dict[str, set[str]] = defaultdict(set)
    for place, parts in lock.packages.items():
        line = lines["packages", place]
        if not parts or not isinstance(parts[0], str):
            problem = problem or say("the entry at line {line} has no version", line=line)
            continue
        name, version = split_name(parts[0])
        requires[name].update(need for part in parts if isinstance(part, dict) for need in _needs(part))
        if re.fullmatch(VERSION, version) and (alias := _LAST_NAME.search(place)):
            pins.append(Pin(name, version, document.path, line, line, namespaces=(alias[0],)))
    runtime, development = (
        frozenset(need for workspace in lock.workspaces.values() for need in _needs(workspace, sections))
        for sections in (_RUNTIME, ("devDependencies",))
    )
    return Listing(pins, runtime, development, requires, problem)


def _needs(package: dict[str, Any], sections: tuple[str, ...] = _RUNTIME) -> Iterator[str]:
    for table in map(package.get, sections):
        if isinstance(table, dict):
            yield from (unaliased(name, str(wanted))[0] for name, wanted in table.items())
