"""`Gemfile.lock`. Only the `Gemfile` beside it says which gems are for development."""

import re
from collections import defaultdict

from probata.checks.dependencies.listing import Document, Listing, Pin
from probata.core import lazy
from probata.core.errors import UnparsableError
from probata.core.messages import say

_SOURCES = ("GEM", "GIT", "PATH", "PLUGIN SOURCE")
# A hyphen after the version begins the platform.
_GEM = lazy.pattern(r"( +)([\w.-]+)(?: \(([^-)]*)[^)]*\))?!?")
_SECTION = lazy.pattern(r"[A-Z][A-Z ]*")
_DECLARATION = lazy.pattern(r"""gem[ (]+["']([\w.-]+)""")
_GROUP_OPTION = lazy.pattern(r"\bgroups?(?::|\s*=>)\s*(%[iw][\[(][^\])]*|\[[^\]]*|\S+)")
_GROUP_BLOCK = lazy.pattern(r"group\b(.*?)(?:\b\w+: .*)?\bdo$")
_OPENS_A_BLOCK = lazy.pattern(r"(if|unless|case|begin|def|while)\b|.*\bdo( \|.*\|)?$")
_DEVELOPMENT = frozenset(("development", "test", "doc", "docs", "lint"))


def read(document: Document) -> Listing:
    pins: dict[tuple[str, str], Pin] = {}
    requires: dict[str, set[str]] = defaultdict(set)
    direct: set[str] = set()
    section = holder = ""
    for number, line in enumerate(map(str.rstrip, document.text.split("\n")), 1):
        gem = _GEM.fullmatch(line)
        if _SECTION.fullmatch(line):
            section = line
        elif not line or line.lstrip().startswith("#"):
            continue
        elif not (section and line.startswith(" ")):
            raise UnparsableError(say("line {line} is not in the format of this file", line=number))
        elif gem and section == "DEPENDENCIES":
            direct.add(gem[2])
        elif gem and section in _SOURCES and len(gem[1]) == 6:
            requires[holder].add(gem[2])
        elif gem and section in _SOURCES and len(gem[1]) == 4 and gem[3]:
            requires.setdefault(holder := gem[2], set())
            if section == "GEM":
                pins.setdefault((holder, gem[3]), Pin(holder, gem[3], document.path, number, number))
        elif section in _SOURCES and ":" not in line:
            raise UnparsableError(say("line {line} is not in the format of this file", line=number))
    gemfile = re.sub(r"\.lock$", "", re.sub(r"\.locked$", ".rb", document.path))
    development = _for_development(document.neighbours.get(gemfile, ""))
    return Listing(list(pins.values()), frozenset(direct - development), frozenset(development), requires)


def _for_development(gemfile: str) -> set[str]:
    development: set[str] = set()
    runtime: set[str] = set()
    blocks: list[str] = []
    for written in gemfile.split("\n"):
        line = written.partition("#")[0].strip()
        if gem := _DECLARATION.match(line):
            groups = set(re.findall(r"\w\w+", " ".join([*blocks, *_GROUP_OPTION.findall(line)])))
            (development if groups and groups <= _DEVELOPMENT else runtime).add(gem[1])
        elif re.match(r"end\b", line):
            del blocks[-1:]
        elif _OPENS_A_BLOCK.match(line) and not line.endswith(" end"):
            blocks.append(group[1] if (group := _GROUP_BLOCK.match(line)) else "")
    return development - runtime
