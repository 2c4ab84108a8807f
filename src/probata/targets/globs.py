"""Patterns in the syntax of `.gitignore`."""

import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase

from probata.core import linear
from probata.targets import limits


class Globs:
    """A list of patterns, of which the last that matches a path decides."""

    def __init__(self, patterns: Iterable[str]) -> None:
        specs = ((pattern.rstrip().endswith("/"), _compile(pattern)) for pattern in patterns)
        self._last_first = [(for_folders, spec) for for_folders, spec in specs if spec][::-1]

    def decide(self, path: str, *, is_folder: bool) -> bool | None:
        """True if the path is matched, False if a `!` pattern takes it back, None if none speaks of it."""
        for for_folders, (search, matches) in self._last_first:
            if (is_folder or not for_folders) and search(path + _END):
                return matches
        return None


# pathspec lets a pattern match everything below a folder as well. Git asks about each level in turn,
# so a last segment that no path can hold pins the pattern to the path itself.
_END = "/\0"

# Git knows these inside brackets, and pathspec does not. No name holds a slash.
_NAMED_CLASS = re.compile(r"\[:(\w+):\](?=.{0,99}\])")
_RANGES = {
    "alnum": "0-9A-Za-z", "alpha": "A-Za-z", "blank": " \t", "cntrl": "\x01-\x1f\x7f", "digit": "0-9",
    "graph": "0-~!-.", "lower": "a-z", "print": "0-~ -.", "punct": ":-@!-.[-`{-~", "space": " \t-\r",
    "upper": "A-Z", "xdigit": "0-9A-Fa-f",
}  # fmt: skip


def _compile(pattern: str) -> tuple[Callable[[str], object], bool] | None:
    """None for a comment or a blank line, and for a malformed pattern, which git also passes over."""
    from pathspec import GitIgnoreSpec

    pattern = re.sub(r"(?<!\\) +$", "", pattern)
    sign, glob = ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)
    glob = _NAMED_CLASS.sub(lambda named: _RANGES.get(named[1], named[0]), glob.removesuffix("/"))
    if not glob or pattern.startswith("#"):
        return None
    if "/" not in glob:
        glob = f"**/{glob}"
    if glob.endswith("/**"):
        glob += "/*"
    try:
        with warnings.catch_warnings(action="ignore"):
            spec = GitIgnoreSpec.from_lines([sign + glob + _END], backend="simple")
    except (ValueError, re.error):
        return None
    if (expression := next((each.regex for each in spec.patterns if each.regex), None)) is None:
        return None
    is_costly = len(re.findall(r"\*+", glob)) > limits.GLOB_STARS
    search = _in_linear_time(expression.pattern) if is_costly else expression.search
    return (search, not sign) if search else None


def _in_linear_time(expression: str) -> Callable[[str], object] | None:
    try:
        compiled = linear.pattern(_encodable(expression))
    except re.error:
        return None
    return lambda path: compiled.search(_encodable(path))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def is_valid(pattern: str) -> bool:
    return _compile(pattern) is not None


def seen_from(folders: Sequence[str], pattern: str) -> str | None:
    """The same pattern for someone who has stepped down into `folders`, or None if it lies elsewhere."""
    sign, glob = ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)
    if not folders or "/" not in glob.removesuffix("/"):
        return pattern
    glob = glob.removeprefix("/")
    for folder in folders:
        head, _, rest = glob.partition("/")
        if head == "**":
            break
        if not rest or not fnmatchcase(folder, head):
            return None
        glob = rest
    return f"{sign}/{glob}"
