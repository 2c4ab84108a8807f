"""pip's requirements and constraints files."""

import posixpath
import re
from collections.abc import Iterator

from packaging.requirements import InvalidRequirement, Requirement

from probata.checks.dependencies.listing import Document, Listing, Pin, Use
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
_INCLUDE = lazy.pattern(r"^[ \t]*(?:-[rc]|--requirement|--constraint)[ \t=]*(\S+)", re.MULTILINE)


def read(document: Document) -> Listing:
    pins, problem, has_ranges = [], None, False
    use = _use(document.path)
    for number, line in _logical_lines(document.text):
        if not line or _NO_PACKAGE_NAME.search(line):
            continue
        try:
            name, version = parse_requirement(line)
        except UnparsableError:
            problem = problem or say("line {line} is not a requirement", line=number)
            continue
        if version:
            pins.append(Pin(name, version, document.path, number, number, use))
        has_ranges |= not version and use is Use.RUNTIME
    return Listing(pins, problem=problem, has_ranges=has_ranges)


def included(document: Document) -> list[str]:
    """The paths that its `-r` and `-c` lines name."""
    folder = posixpath.dirname(document.path)
    return [posixpath.normpath(posixpath.join(folder, name)) for name in _INCLUDE.findall(document.text)]


def parse_requirement(text: str) -> tuple[str, str | None]:
    """The name, and the version if only one is allowed."""
    try:
        requirement = Requirement(text)
    except (InvalidRequirement, RecursionError):
        raise UnparsableError(say("{code} is not a requirement", code=repr(text))) from None
    exact = (each.version for each in requirement.specifier if each.operator in ("==", "==="))
    return requirement.name, min((version for version in exact if "*" not in version), default=None)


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
            yield number + 1 - len(parts), _OPTIONS.sub("", "".join(parts).strip()).strip()
            parts = []
