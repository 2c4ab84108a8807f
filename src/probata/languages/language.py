"""What a front end supplies."""

import re
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from probata.core.ir import Module
from probata.core.linking import Linker
from probata.core.report import Skip
from probata.core.target import Fragment, Target
from probata.languages.statements import Statement


def plain_lines(path: str, text: str) -> Sequence[str]:
    return text.removesuffix("\n").split("\n")


class Companion(NamedTuple):
    """A document as the code that it stands for, or a file with what a document adds to it."""

    module: Module
    code: str
    """On the lines of the document."""


@dataclass(frozen=True, kw_only=True)
class Language:
    name: str
    title: str = ""
    """As people write it, if that is not its name with a capital."""
    comments: tuple[str, ...] = ("//",)
    """The signs that start a comment to the end of the line, the usual one first."""
    lower: Callable[[str, str], Module]
    """From a file's path and text."""
    lower_fragment: Callable[[str, Fragment], Module]
    """From what a bare patch shows of a file. What does not parse there is no error."""
    linker: Callable[[Target, Collection[Module]], Linker]
    """From the whole target, whose documents may say how modules are found, and this language's modules."""
    companions: Callable[[Target, Collection[Module]], Iterable[Companion | Skip]] = lambda *_: ()
    """From the same: the documents that a framework runs as code."""
    is_test: Callable[[str], bool]
    """By its path alone. A file that is served, or that such a file imports, is production code anyway."""
    signs_of_tests: re.Pattern[str]
    """The start of an import or a name that only tests and their tools have."""
    is_served: Callable[[str, Container[str]], bool] = lambda path, paths: False
    """Whether a server maps an address to this path, given all the program's paths."""
    statements: Callable[[Sequence[str]], Iterator[Statement]]
    """From its code lines."""
    tokens: Callable[[str], Iterator[re.Match[str]]]
    """The comments, literals, brackets and line ends in its code, found without the grammar."""
    builtins: Collection[str] = ()
    """The names that need no import, and so are not a fragment's unseen variables."""
    code_lines: Callable[[str, str], Sequence[str]] = plain_lines
    """The code on each line of a file, without the container that it may be wrapped in."""
    is_memory_safe: bool = True
    """If it is not, a report says that such faults were not looked for."""
    enforces_types: bool = False
    """A variable, a parameter or a result holds only values of its declared type."""
    starts_afresh: bool = False
    """Its global variables last for one request."""
    runs_class_bodies: bool = False
    """A call in a class's body is a statement like any other, and not one of the class's annotations."""
    hides_arrays: bool = False
    """An array that is put into a string shows nothing of what it holds."""
    capitalises_members: bool = False
    """Its fields and methods start with a capital too, so that says nothing of what a name is."""
