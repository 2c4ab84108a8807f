"""The languages that have a front end, and what each supplies."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from probata.core.ir import Module
from probata.core.linking import Linker
from probata.core.target import Fragment, Target
from probata.languages import python
from probata.languages.statements import Statement, by_line


@dataclass(frozen=True)
class Language:
    name: str
    suffixes: tuple[str, ...]
    lower: Callable[[str, str], Module]
    """From a file's path and text."""
    code_lines: Callable[[str, str], Sequence[str]]
    """The code on each line of a file, without the container that it may be wrapped in."""
    linker: Callable[[str, Collection[str]], Linker]
    """From the root's name and the paths of this language's files."""
    is_test: Callable[[str], bool]
    statements: Callable[[Sequence[str]], Iterator[Statement]]
    """From its code lines."""
    lower_fragment: Callable[[str, Fragment], Module]


PYTHON = Language(
    "python",
    (".py", ".pyw", ".wsgi", ".ipynb"),
    python.lower,
    python.code_lines,
    python.PythonLinker,
    python.is_test,
    python.logical_lines,
    python.lower_fragment,
)
LANGUAGES = {language.name: language for language in (PYTHON,)}
SUFFIXES = frozenset(suffix for language in LANGUAGES.values() for suffix in language.suffixes)


def language_of(path: str) -> Language:
    """A file with no known suffix was taken for its Python shebang."""
    lowered = path.lower()
    return next((language for language in LANGUAGES.values() if lowered.endswith(language.suffixes)), PYTHON)


def statements_of(target: Target, path: str) -> Iterator[Statement]:
    if path not in target.files:
        return by_line(target.documents[path].split("\n"))
    language = language_of(path)
    return language.statements(language.code_lines(path, target.files[path]))
