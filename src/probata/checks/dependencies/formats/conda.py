"""conda's `environment.yml`. OSV has no advisories for conda, so a package is looked up as PyPI's."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from probata.checks.dependencies.formats.requirements import listing_of, names_development
from probata.checks.dependencies.formats.specifiers import python_versions
from probata.checks.dependencies.listing import Document, Listing, Pin, Use
from probata.core import lazy
from probata.core.messages import say
from probata.languages.yaml_tree import Node, read_yaml

# `channel::name=version=build`, or the same with spaces.
_SPECIFICATION = lazy.pattern(
    r"(?:\S*::)?(\w[\w.-]*+) *+((?:[<>=!~]*+ *+[\d*][\w.*+!]*+(?: *+[,|] *+)?)*+)"
    r"(?:[ =]++([\w.*+]++))?(?:\[(.*)\])?"
)
_BRACKETED = lazy.pattern(r"""version *= *(?:["']([^"']*)|([^,]*))""")
_FUZZY = lazy.pattern(r"=(\d+(?:\.\d+)?)")


class _Names(Struct):
    version: int
    renamed: dict[str, str]
    unrelated: frozenset[str]


def read(document: Document) -> Listing:
    use = Use.of(development=names_development(document.path.rpartition("/")[2]))
    items = [item for root in read_yaml(document.text) for item in root["dependencies"]]
    pip = listing_of(document.path, ((each.line, each.text, use) for item in items for each in item["pip"]))
    entries, problem = list(pip.entries), pip.problem
    for item in (item for item in items if item.text):
        if entry := _entry(item, document.path, use):
            entries.append(entry)
        else:
            problem = problem or say("line {line} is not a requirement", line=item.line)
    is_open = use is Use.RUNTIME and any(entry.admits for entry in entries)
    return Listing(entries, problem=problem, has_ranges=is_open)


def _entry(item: Node, path: str, use: Use) -> Pin | None:
    if not (parts := _SPECIFICATION.fullmatch(item.text.strip())):
        return None
    name, versions, build = parts[1].lower(), parts[2].replace(" ", ""), parts[3] or ""
    if bracketed := _BRACKETED.search(parts[4] or ""):
        versions = bracketed[1] or bracketed[2] or ""
    # `=1.2` means `1.2.*`. So does `=1.2.3`, but few packages have a fourth number.
    if not build and (fuzzy := _FUZZY.fullmatch(versions)):
        versions = f"{fuzzy[1]}*"
    if not (wanted := python_versions(versions.replace(".*", "*").replace("*", ".*").lstrip("."))):
        return None
    names = _names()
    is_python = build.startswith("py") or name in names.renamed
    on_pypi = f"conda:{name}" if name in names.unrelated else names.renamed.get(name, name)
    entry = wanted.at(on_pypi, path, item.line, use if is_python else max(use, Use.NAMESAKE))
    return replace(entry, conda_name=name)


@cache
def _names() -> _Names:
    return msgspec.yaml.decode(files(__package__).joinpath("conda_names.yaml").read_bytes(), type=_Names)
