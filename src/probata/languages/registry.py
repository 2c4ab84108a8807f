"""The languages that have a front end. Each is imported when the first of its files is met."""

from collections.abc import Iterator
from importlib import import_module

from probata.core.scripts import script_language
from probata.core.target import Target
from probata.languages.language import Language
from probata.languages.statements import Statement, by_line

LANGUAGES = {
    "c": (".c", ".h"),
    "csharp": (".cs", ".cshtml", ".razor"),
    "go": (".go",),
    "java": (".java",),
    "python": (".py", ".pyw", ".wsgi", ".ipynb"),
    "javascript": (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"),
    "php": (".php", ".phtml"),
    "ruby": (".rb", ".rake", ".ru", ".erb", ".haml", ".jbuilder"),
    "rust": (".rs",),
}
"""Each package with a module `language`, and the suffixes of its files."""

SUFFIXES = frozenset(suffix for suffixes in LANGUAGES.values() for suffix in suffixes)


def language_named(name: str) -> Language:
    language: Language = import_module(f"probata.languages.{name}.language").LANGUAGE
    return language


def language_of(path: str, text: str) -> Language:
    """A file with no known suffix goes by its text, and is Python if it was named and has none."""
    lowered = path.lower()
    by_suffix = next((name for name, ends in LANGUAGES.items() if lowered.endswith(ends)), None)
    return language_named(by_suffix or script_language(text, path) or "python")


def comment_signs(path: str) -> tuple[str, ...]:
    """There are none for a file whose suffix has no front end."""
    return language_of(path, "").comments if path.lower().endswith(tuple(SUFFIXES)) else ()


def statements_of(target: Target, path: str) -> Iterator[Statement]:
    if path not in target.files:
        return by_line(target.documents[path].split("\n"))
    language = language_of(path, target.files[path])
    return language.statements(language.code_lines(path, target.files[path]))
