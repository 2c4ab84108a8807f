"""What a file or folder is, going by the names in and around it."""

import os
from collections.abc import Collection

from probata.core import lazy, limits
from probata.core.messages import say, verbatim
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

SUBMODULE = say("a submodule, whose code is not in this repository")

_SUFFIXES_BY_LANGUAGE = {
    "ASP.NET": ".ascx .ashx .asmx .aspx",
    "Astro": ".astro",
    "C": ".c .h",
    "C#": ".cs",
    "C++": ".cc .cpp .cxx .hh .hpp",
    "Cython": ".pyx",
    "Dart": ".dart",
    "Elixir": ".ex .exs",
    "ERB": ".erb",
    "Go": ".go",
    "Java": ".java",
    "JSP": ".jsp .jspx .jspf",
    "JavaScript": ".js .jsx .mjs .cjs",
    "Kotlin": ".kt .kts",
    "Lua": ".lua",
    "Perl": ".pl .pm",
    "PHP": ".php .phtml",
    "PowerShell": ".ps1",
    "Razor": ".cshtml .razor",
    "Ruby": ".rb",
    "Rust": ".rs",
    "Scala": ".scala",
    "Shell": ".sh .bash .zsh",
    "Solidity": ".sol",
    "Svelte": ".svelte",
    "Swift": ".swift",
    "Twig": ".twig",
    "TypeScript": ".ts .tsx .mts .cts",
    "Vue": ".vue",
}

LANGUAGES = {
    suffix: verbatim(name) for name, suffixes in _SUFFIXES_BY_LANGUAGE.items() for suffix in suffixes.split()
} | dict.fromkeys((".gohtml", ".gotmpl", ".tmpl"), say("Go templates"))

CONTRACT = ".sol"
"""Read as a document, by a finder of its own."""

_CONTEXT_SUFFIXES = frozenset(
    (
        ".ejs", ".handlebars", ".hbs", ".htm", ".html", ".j2", ".jade", ".jinja", ".jinja2", ".mustache",
        ".njk", ".pug", ".lock", ".properties", ".toml", ".yaml", ".yml", CONTRACT,
        ".ftl", ".ftlh", ".jsp", ".jspf", ".tera", ".twig", ".xml",
    )
)  # fmt: skip

_MANIFEST = lazy.pattern(
    r"(^|/)(pom\.xml|go\.mod|(package|package-lock|composer|[jt]sconfig[^/]*)\.json|[^/]*(requirements|constraints)[^/]*\.txt)$"
    r"|(^|/)(remappings\.txt|go\.sum|Gemfile|gems\.(rb|locked)|Pipfile|setup\.cfg|packages\.config|packages\.([^/]+\.)?lock\.json)$"
    r"|\.(gradle(\.kts)?|lockfile|(cs|fs|vb)proj|props|targets)$"
)
_COMPILED = frozenset(
    (
        ".class",
        ".dll",
        ".dylib",
        ".ear",
        ".exe",
        ".jar",
        ".node",
        ".phar",
        ".pyc",
        ".so",
        ".war",
        ".wasm",
        ".whl",
    )
)
_BULKY = (".ipynb", ".lock", "-lock.json", ".lock.json", "-lock.yaml", "-shrinkwrap.json", "baseline.jsonl")

_PROSE_SUFFIXES = frozenset(
    (".adoc", ".gif", ".ico", ".jpeg", ".jpg", ".markdown", ".md", ".pdf", ".png", ".rst", ".webp")
)
_PROSE_NAMES = frozenset(
    ("authors", "changelog", "changes", "contributors", "copying", "licence", "license", "notice", "readme")
)
_LISTS_WHAT_TO_BUILD = lazy.pattern(r"requirements|constraints|remappings|cmakelists|(^|/)reqs?\b")


def suffix_of(name: str) -> str:
    return os.path.splitext(name)[1].lower()


def size_limit(name: str) -> int:
    is_bulky = name.lower().endswith(_BULKY) or os.path.basename(name).startswith("pylock.")
    return limits.BULKY_BYTES if is_bulky else limits.FILE_BYTES


def is_context(name: str) -> bool:
    """Whether a document may change what is found in another file: a template, a variable's value, a pin."""
    return suffix_of(name) in _CONTEXT_SUFFIXES or is_manifest(name) or is_terraform(name)


def is_terraform(name: str) -> bool:
    return name.lower().removesuffix(".json").endswith((".tf", ".tofu", ".tfvars"))


def is_manifest(name: str) -> bool:
    return _MANIFEST.search(name) is not None


def may_be_bundle(name: str) -> bool:
    return suffix_of(name) in (".js", ".mjs")


def starts_a_program(name: str) -> bool:
    return name.lower().endswith(("dockerfile", "procfile"))


def is_prose(name: str) -> bool:
    """A document or a picture, which nothing runs or installs from."""
    lowered, suffix = name.lower(), suffix_of(name)
    if suffix == ".txt":
        return not _LISTS_WHAT_TO_BUILD.search(lowered)
    return suffix in _PROSE_SUFFIXES or (not suffix and lowered.rpartition("/")[2] in _PROSE_NAMES)


def may_be_script(name: str) -> bool:
    """Not `.env` or `Dockerfile`, which have no extension either."""
    return "." not in name and not name.lower().endswith("file")


def is_code(path: str, text: str, suffixes: Collection[str]) -> bool:
    """Whether a front end reads it, going by its suffix or else by its text."""
    is_source = suffix_of(path) in suffixes or script_language(text, path) is not None
    return is_source and not is_manifest(path)


def is_program(name: str) -> bool:
    """Of a binary file."""
    return suffix_of(name) in _COMPILED or suffix_of(name) in LANGUAGES


def is_script(file: str, *, unmarked: bool = False) -> bool:
    """In a language that has a front end. `unmarked` is the answer for a file that names no interpreter."""
    if not os.path.isfile(file):
        return False
    try:
        with open(file, "rb") as stream:
            start = stream.read(SHEBANG_BYTES)
    except OSError:
        # A program that cannot be read may be one, and must then be listed as unreadable.
        return unmarked or bool(os.stat(file).st_mode & 0o111)
    text = decode(start) or ""
    return script_language(text) is not None or (unmarked and not text.startswith("#!"))
