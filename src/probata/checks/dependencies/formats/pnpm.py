"""`pnpm-lock.yaml`, from version 5 on."""

import re
from collections import defaultdict
from collections.abc import Iterator

from probata.checks.dependencies.formats.npm import VERSION, is_published
from probata.checks.dependencies.listing import Document, Listing, Pin, Use
from probata.core import lazy
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.yaml_tree import Node, read_yaml

# `/name/1.0.0_peer@2.0.0`, then `/name@1.0.0(peer@2.0.0)`, then the same with no slash in front.
# In the first two, a registry other than the default stands before the slash.
_KEY = lazy.pattern(rf"(?:[\w.+-]*/)??((?:@[^/@]+/)?[^/@]+)[/@]({VERSION})(?:[_(].*)?")
_RUNTIME = ("dependencies", "optionalDependencies")


def read(document: Document) -> Listing:
    pins = []
    requires: dict[str, set[str]] = defaultdict(set)
    runtime: set[str] = set()
    development: set[str] = set()
    roots = read_yaml(document.text)
    if not any("lockfileVersion" in root for root in roots):
        raise UnparsableError(say("it has no lockfileVersion"))
    for root in roots:
        for project in (root, *root["importers"].entries.values()):
            runtime.update(_needs(project, *_RUNTIME))
            development.update(_needs(project, "devDependencies"))
        for key, node in (*root["packages"].entries.items(), *root["snapshots"].entries.items()):
            requires[_identify(key, node)[0]].update(_needs(node, *_RUNTIME))
        for key, node in root["packages"].entries.items():
            name, version = _identify(key, node)
            resolution = node["resolution"]
            if version and "type" not in resolution and is_published(resolution["tarball"].text):
                use = Use.of(development=bool(node["dev"].flag))
                pins.append(Pin(name, version, document.path, node.key_line, node.key_line, use))
    return Listing(pins, frozenset(runtime), frozenset(development), requires)


def _identify(key: str, node: Node) -> tuple[str, str]:
    parts = _KEY.fullmatch(key)
    name, version = parts.groups() if parts else (key[:1] + key[1:].partition("@")[0], "")
    return node["name"].text or name, node["version"].text or version


def _needs(node: Node, *sections: str) -> Iterator[str]:
    for section in sections:
        for name, need in node[section].entries.items():
            aliased = _KEY.fullmatch(need.text or need["version"].text)
            yield aliased[1] if aliased and not re.match(VERSION, aliased[1]) else name
