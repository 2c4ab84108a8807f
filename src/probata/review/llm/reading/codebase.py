"""The target's files, and the functions in them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from probata.core import ir
from probata.core.secrets.masking import marker
from probata.core.steps import Step
from probata.core.target import Target
from probata.review.llm import limits
from probata.review.llm.reading.comments import Line, lexed
from probata.review.llm.tools import ToolError

_ENVIRONMENT_FILE = re.compile(r"(^|/)\.env(rc|\.[^/]*)?$|\.env$")
_VARIABLE = re.compile(r"\s*(export\s+)?[A-Za-z_][\w.-]{0,60}\s*=(?=.*[^=\s])")


class Passage(NamedTuple):
    """A function, or a stretch of a file."""

    path: str
    line: int
    end_line: int
    function: str | None = None

    @property
    def label(self) -> str:
        return f"{self.path}:{self.line} {self.function or '(outside any function)'}"

    @property
    def numbers(self) -> range:
        return range(self.line, self.end_line + 1)

    @property
    def is_inline(self) -> bool:
        """A function with no name, in a line that holds other code too."""
        return self.line == self.end_line and (self.function or "").endswith(">")

    def holds(self, path: str, line: int) -> bool:
        return path == self.path and self.line <= line <= self.end_line


class Entrance(NamedTuple):
    """A handler's row in the route table."""

    paths: tuple[str, ...]
    is_guarded: bool
    layers: tuple[Step, ...]
    """Where its decorators, dependencies and middleware stand."""


class Survey(NamedTuple):
    """What the flow engine knows of a program's shape."""

    callees: Mapping[Passage, Sequence[Passage]]
    entrances: Mapping[Passage, Entrance]
    tests: frozenset[str]

    def plus(self, other: "Survey") -> "Survey":
        callees, entrances = {**self.callees, **other.callees}, {**self.entrances, **other.entrances}
        return Survey(callees, entrances, self.tests | other.tests)


def passage_of(path: str, function: ir.Function) -> Passage:
    return Passage(path, function.line, function.end_line, function.name)


def is_callable(function: ir.Function) -> bool:
    return function.kind not in (ir.FunctionKind.MODULE, ir.FunctionKind.CLASS)


def functions_of(modules: Iterable[ir.Module]) -> dict[str, list[Passage]]:
    return {
        module.path: [passage_of(module.path, one) for one in module.functions if is_callable(one)]
        for module in modules
    }


class Codebase:
    def __init__(
        self,
        target: Target,
        functions: Mapping[str, Sequence[Passage]],
        redacted_lines: Callable[[str], Sequence[str]],
        survey: Callable[[], Survey],
        routes: Sequence[str],
    ) -> None:
        self.target = target
        self.paths = dict.fromkeys(sorted((*target.files, *target.documents)))
        self.functions = functions
        self.routes = routes
        """The rows of the route table, with their secrets hidden."""
        self._redacted_lines, self._survey = redacted_lines, survey
        self._lines: dict[str, Sequence[str]] = {}
        self._lexed: dict[str, Sequence[Line]] = {}

    @cached_property
    def survey(self) -> Survey:
        return self._survey()

    @cached_property
    def callers(self) -> Mapping[Passage, Sequence[Passage]]:
        found = defaultdict(list)
        for caller, callees in self.survey.callees.items():
            for callee in callees:
                found[callee].append(caller)
        return dict(found)

    @cached_property
    def named(self) -> Mapping[str, Sequence[Passage]]:
        """The functions by their own names, and constructors by their class's."""
        found = defaultdict(list)
        for function in (one for functions in self.functions.values() for one in functions):
            *owners, name = (function.function or "").split(".")
            is_constructor = owners and name in ("__init__", "__construct", "constructor", ir.CONSTRUCTOR)
            found[owners[-1] if is_constructor else name].append(function)
        return dict(found)

    def known(self, path: str) -> str:
        """A model's name for a file is only ever a key of the target's."""
        if (tidy := posixpath.normpath(path)) not in self.paths:
            raise ToolError("There is no such file in the audited code. Give its path from the root.")
        return tidy

    def lines(self, path: str) -> Sequence[str]:
        if path not in self._lines:
            lines = self._redacted_lines(path)
            # Whatever such a file holds is likelier a secret than not.
            self._lines[path] = list(map(_nameless, lines)) if _ENVIRONMENT_FILE.search(path) else lines
        return self._lines[path]

    def lexed(self, path: str) -> Sequence[Line]:
        if path not in self._lexed:
            self._lexed[path] = lexed(path, self.lines(path), is_code=path in self.target.files)
        return self._lexed[path]

    def function_at(self, path: str, line: int) -> Passage | None:
        """The innermost. A line that also holds other code belongs to what is around it."""
        around = [one for one in self.functions.get(path, ()) if one.holds(path, line)]
        return min(around, key=lambda one: (one.is_inline, len(one.numbers)), default=None)

    def around(self, path: str, line: int) -> Passage:
        last = min(len(self.lines(path)), line + limits.SURROUNDINGS)
        return self.function_at(path, line) or Passage(path, max(1, line - limits.SURROUNDINGS), last)

    def decorated(self, passage: Passage) -> Passage:
        """With the decorators and comments that stand right above it."""
        lines, line = self.lines(passage.path), passage.line
        if passage.function and line <= len(lines):
            others = [one.end_line for one in self.functions[passage.path] if one.end_line < line]
            first = max([*others, line - limits.SURROUNDINGS, 0]) + 1
            while line > first and lines[line - 2].strip():
                line -= 1
            openings = range(line, passage.line)
            line = next(
                (at for at in openings if lines[at - 1].lstrip().startswith(("@", "#", "/"))), passage.line
            )
        return passage._replace(line=line)

    def listing(self, path: str, numbers: Iterable[int], *, comments: bool = True) -> str:
        """Every line starts with its number, so that no text in a file can pass for the prompt's own."""
        lines = self.lines(path) if comments else [line.code for line in self.lexed(path)]
        rows = ((number, lines[number - 1].rstrip()) for number in numbers if 0 < number <= len(lines))
        return "\n".join(f"{number}| {_clipped(text)}" for number, text in rows if text)


def _nameless(line: str) -> str:
    name = _VARIABLE.match(line)
    return f"{name[0] if name else ''}{marker('value')}" if line.strip() else ""


def _clipped(text: str) -> str:
    """A notebook's line may hold several."""
    text = text.replace("\n", "\\n")
    return text if len(text) <= limits.LINE_CHARACTERS else f"{text[: limits.LINE_CHARACTERS]} (cut short)"
