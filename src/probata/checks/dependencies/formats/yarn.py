"""`yarn.lock`, in the first version's own syntax and in the YAML of later ones."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from probata.checks.dependencies.formats.npm import VERSION, is_published, split_name, unaliased
from probata.checks.dependencies.listing import Document, Listing, Pin
from probata.core import lazy
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.yaml_tree import read_yaml

_FIELD = lazy.pattern(r'([ \t]+)("[^"]*"|[^\s:]+):?\s*(.*)')


class _Entry(Struct):
    wanted: str
    """The first of the requests that it answers, such as `name@^1.0.0`."""
    line: int
    version: str = ""
    version_line: int = 0
    source: str = ""
    needs: dict[str, str] = {}


def read(document: Document) -> Listing:
    is_yaml = re.search(r'^"?__metadata"?:', document.text, re.MULTILINE)
    pins = []
    requires: dict[str, set[str]] = defaultdict(set)
    for entry in (_modern if is_yaml else _classic)(document.text):
        if not entry.version:
            raise UnparsableError(say("the entry at line {line} has no version", line=entry.line))
        alias, wanted = split_name(entry.wanted)
        name, wanted = unaliased(alias, wanted)
        # A workspace lists what it needs for development too, so its `package.json` speaks for it.
        if not wanted.startswith("workspace:"):
            requires[name].update(unaliased(*need)[0] for need in entry.needs.items())
        # A patched package has a second entry, for what the patch applies to.
        is_own_entry = not wanted.startswith("patch:") and is_published(wanted) and is_published(entry.source)
        if is_own_entry and re.fullmatch(VERSION, entry.version):
            pins.append(
                Pin(name, entry.version, document.path, entry.line, entry.version_line, namespaces=(alias,))
            )
    return Listing(pins, requires=requires)


def _modern(text: str) -> Iterator[_Entry]:
    for root in read_yaml(text):
        for key, node in root.entries.items():
            if key != "__metadata":
                needs = {name: need.text for name, need in node["dependencies"].entries.items()}
                version, source = node["version"], split_name(node["resolution"].text)[1]
                last = max(node.key_line, version.line)
                yield _Entry(key.partition(",")[0], node.key_line, version.text, last, source, needs)


def _classic(text: str) -> list[_Entry]:
    entries: list[_Entry] = []
    depth, section = 0, ""
    for number, line in enumerate(map(str.rstrip, text.split("\n")), 1):
        if not line or line.lstrip().startswith("#"):
            continue
        if not line[0].isspace() and line.endswith(":"):
            entries.append(_Entry(line[:-1].partition(",")[0].strip('"'), number))
            depth = 0
            continue
        if not entries or not (field := _FIELD.fullmatch(line)):
            raise UnparsableError(say("line {line} is not in the format of this file", line=number))
        entry, key, value = entries[-1], field[2].strip('"'), field[3].strip('"')
        depth = depth or len(field[1])
        if len(field[1]) > depth:
            if section in ("dependencies", "optionalDependencies"):
                entry.needs[key] = value
            continue
        section = key
        if key == "version":
            entry.version, entry.version_line = value, number
        elif key == "resolved":
            entry.source = value
    return entries
