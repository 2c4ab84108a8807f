"""pip's requirements and constraints files."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from packaging.requirements import InvalidRequirement, Requirement

from probata.checks.dependencies.formats.specifiers import python_versions
from probata.checks.dependencies.listing import Document, Listing, Use, Wanted
from probata.core import lazy
from probata.core.errors import UnparsableError
from probata.core.messages import say

_DEVELOPMENT_WORDS = frozenset(
    [
        "bench",
        "benchmark",
        "benchmarks",
        "ci",
        "dev",
        "devel",
        "develop",
        "development",
        "doc",
        "docs",
        "lint",
        "linting",
        "mypy",
        "test",
        "testing",
        "tests",
        "types",
        "typing",
    ]
)
_COMMENT = lazy.pattern(r"(^|\s)#.*")
_OPTIONS = lazy.pattern(r"\s--?[a-zA-Z].*")
_NO_PACKAGE_NAME = lazy.pattern(r"^[-.~]|^[^;]*([/\\]|\$\{)|^\S+\.(whl|zip|tar\.\w+|tgz)($|[\s\[;])")
_INCLUDE = lazy.pattern(r"^[ \t]*(?:- +)?(?:-[rc]|--requirement|--constraint)[ \t=]*(\S+)", re.MULTILINE)


def read(document: Document) -> Listing:
    use = _use(document.path)
    listing = listing_of(document.path, ((*line, use) for line in _logical_lines(document.text)))
    # Compiled requirements list what the project's own packages need too.
    return Listing(listing.entries, problem=listing.problem, has_ranges=listing.has_ranges)


def listing_of(path: str, lines: Iterable[tuple[int, str, Use]]) -> Listing:
    entries, problem, is_open = [], None, False
    for number, written, use in lines:
        line = _OPTIONS.sub("", _COMMENT.sub("", written)).strip()
        if not line or _NO_PACKAGE_NAME.search(line):
            continue
        try:
            name, wanted = parse_requirement(line)
        except UnparsableError:
            problem = problem or say("line {line} is not a requirement", line=number)
            continue
        if wanted:
            entries.append(wanted.at(name, path, number, use))
        is_open |= not wanted and use is Use.RUNTIME
    return Listing.of(entries, is_open=is_open, problem=problem)


def included(document: Document) -> list[str]:
    """The paths that its `-r` and `-c` lines name."""
    folder = posixpath.dirname(document.path)
    return [posixpath.normpath(posixpath.join(folder, name)) for name in _INCLUDE.findall(document.text)]


def parse_requirement(text: str) -> tuple[str, Wanted | None]:
    """The name, and the versions unless it gives an address."""
    try:
        requirement = Requirement(text)
    except (InvalidRequirement, RecursionError):
        raise UnparsableError(say("{code} is not a requirement", code=repr(text))) from None
    exact = (each.version for each in requirement.specifier if each.operator in ("==", "==="))
    if pinned := min((version for version in exact if "*" not in version), default=None):
        return requirement.name, Wanted(pinned)
    return requirement.name, None if requirement.url else python_versions(str(requirement.specifier))


def names_development(name: str) -> bool:
    """Whether a file or a group is called as those for development are."""
    return not _DEVELOPMENT_WORDS.isdisjoint(re.split(r"[^a-z]+", name.lower()))


def _use(path: str) -> Use:
    folder, name = posixpath.split(path.lower())
    if "constraints" in name:
        return Use.CONSTRAINT
    # A folder named `dev` or `ci` may as well hold a service.
    return Use.of(development=names_development(name) or posixpath.basename(folder) in ("doc", "docs"))


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    parts: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        line = _COMMENT.sub("", line).rstrip()
        parts.append(line.removesuffix("\\"))
        if not line.endswith("\\"):
            yield number + 1 - len(parts), "".join(parts).strip()
            parts = []
