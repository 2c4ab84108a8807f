"""What a file or folder is, going by the names in and around it."""

import os
from collections import Counter
from collections.abc import Collection, Iterable

from probata.core import lazy, limits
from probata.core.scripts import SHEBANG_BYTES, script_language
from probata.targets.decoding import decode

TOOL_FOLDERS = frozenset(
    {
        ".git",
        ".hg",
        ".svn",
        ".hypothesis",
        ".import_linter_cache",
        ".ipynb_checkpoints",
        ".mypy_cache",
        ".pytest_cache",
        ".pytype",
        ".ruff_cache",
        "__pycache__",
    }
)

_VENDORED = frozenset(
    {
        ".eggs",
        ".nox",
        ".tox",
        "__pypackages__",
        "_vendor",
        "_vendored",
        "bower_components",
        "dist-packages",
        "node_modules",
        "site-packages",
        "third-party",
        "third_party",
        "thirdparty",
        "vendor",
        "vendored",
    }
)

_APPLICATION_MODULES = frozenset({"apps.py", "models.py", "routes.py", "urls.py", "views.py"})

_SUFFIXES_BY_LANGUAGE = {
    "C": ".c .h",
    "C#": ".cs",
    "C++": ".cc .cpp .cxx .hh .hpp",
    "Cython": ".pyx",
    "Dart": ".dart",
    "Elixir": ".ex .exs",
    "Go": ".go",
    "Java": ".java .jsp",
    "JavaScript": ".js .jsx .mjs .cjs .vue .svelte",
    "Kotlin": ".kt .kts",
    "Lua": ".lua",
    "Perl": ".pl .pm",
    "PHP": ".php .phtml",
    "PowerShell": ".ps1",
    "Ruby": ".rb",
    "Rust": ".rs",
    "Scala": ".scala",
    "Shell": ".sh .bash .zsh",
    "Solidity": ".sol",
    "Swift": ".swift",
    "TypeScript": ".ts .tsx .mts .cts",
}

LANGUAGES = {suffix: name for name, suffixes in _SUFFIXES_BY_LANGUAGE.items() for suffix in suffixes.split()}

_CONTRACT = ".sol"
"""Read as a document, by a finder of its own."""

_CONTEXT_SUFFIXES = frozenset(
    (
        ".ejs", ".handlebars", ".hbs", ".htm", ".html", ".j2", ".jade", ".jinja", ".jinja2", ".mustache",
        ".njk", ".pug", ".lock", ".properties", ".tf", ".tfvars", ".toml", ".yaml", ".yml", _CONTRACT,
    )
)  # fmt: skip

_MANIFEST = lazy.pattern(
    r"(^|/)(pom\.xml|go\.mod|(package|package-lock|composer|[jt]sconfig[^/]*)\.json|[^/]*(requirements|constraints)[^/]*\.txt)$"
    r"|(^|/)remappings\.txt$"
)
_BULKY = (".ipynb", ".lock", "-lock.json", "-lock.yaml", "-shrinkwrap.json", "baseline.jsonl")

_PROSE_SUFFIXES = frozenset(
    (".adoc", ".gif", ".ico", ".jpeg", ".jpg", ".markdown", ".md", ".pdf", ".png", ".rst", ".webp")
)
_PROSE_NAMES = frozenset(
    ("authors", "changelog", "changes", "contributors", "copying", "licence", "license", "notice", "readme")
)
_LISTS_WHAT_TO_BUILD = lazy.pattern(r"requirements|constraints|remappings|cmakelists|(^|/)reqs?\b")


def not_analysed(paths: Iterable[str]) -> dict[str, int]:
    """How many of these documents are source files, by language."""
    unread = (suffix for suffix in map(suffix_of, paths) if suffix != _CONTRACT)
    return dict(sorted(Counter(filter(None, map(LANGUAGES.get, unread))).items()))


def suffix_of(name: str) -> str:
    return os.path.splitext(name)[1].lower()


def size_limit(name: str) -> int:
    is_bulky = name.lower().endswith(_BULKY)
    return limits.BULKY_BYTES if is_bulky else limits.FILE_BYTES


def is_context(name: str) -> bool:
    """Whether a document may change what is found in another file: a template, a variable's value, a pin."""
    return suffix_of(name) in _CONTEXT_SUFFIXES or _MANIFEST.search(name) is not None


def is_prose(name: str) -> bool:
    """A document or a picture, which nothing runs or installs from."""
    lowered, suffix = name.lower(), suffix_of(name)
    if suffix == ".txt":
        return not _LISTS_WHAT_TO_BUILD.search(lowered)
    return suffix in _PROSE_SUFFIXES or (not suffix and lowered.rpartition("/")[2] in _PROSE_NAMES)


def may_be_script(name: str) -> bool:
    """Not `.env` or `Dockerfile`, which have no extension either."""
    return "." not in name and not name.lower().endswith("file")


def is_vendored(folder: str, names: Collection[str]) -> bool:
    # In a shop, `vendor` is as likely to be the part of the application that deals with sellers.
    if folder == "vendor" and not _APPLICATION_MODULES.isdisjoint(names):
        return False
    return folder in _VENDORED


def is_environment(names: Collection[str]) -> bool:
    """A folder that also has modules of its own is a project, in which someone ran `python -m venv .`."""
    marked = "pyvenv.cfg" in names or "conda-meta" in names
    return marked and not any(name.endswith(".py") or name in (".git", "pyproject.toml") for name in names)


def is_script(file: str) -> bool:
    if not os.path.isfile(file):
        return False
    try:
        with open(file, "rb") as stream:
            start = stream.read(SHEBANG_BYTES)
    except OSError:
        # A program that cannot be read may be one, and must then be listed as unreadable.
        return bool(os.stat(file).st_mode & 0o111)
    return b"#" in start[:8] and script_language(decode(start) or "") is not None
