"""The tools with which a role reads."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct

from probata.review.llm import limits
from probata.review.llm.reading.codebase import Codebase, Passage
from probata.review.llm.tools import Tool, ToolError

Line = Annotated[int, Meta(ge=1)]


class ListFunctions(Struct):
    """Lists the functions and source files whose path or name holds a text, with their routes."""

    containing: str = ""


class Named(Struct):
    name: str
    path: str = ""


class ReadFunction(Named):
    """Shows a function. Give its file's path if the name is not unique."""


class ReadFile(Struct):
    """Shows a file of any kind, from a line on."""

    path: str
    line: Line = 1


class Search(Struct):
    """Finds the lines that hold a text, in any case. It is no pattern."""

    text: Annotated[str, Meta(min_length=2)]


class Callers(Named):
    """Lists the functions that are known to call a function. Search finds those that are not."""


class Callees(Named):
    """Lists the project's functions that a function is known to call."""


class ListRoutes(Struct):
    """Lists the routes whose row holds a text, with their effects and the guards that were found."""

    containing: str = ""


class Desk:
    def __init__(self, codebase: Codebase, *, comments: bool) -> None:
        self._codebase, self._comments = codebase, comments
        self.shown: list[str] = []
        """All the code that it has handed out."""

    def tools(self) -> list[Tool]:
        codebase = self._codebase
        return [
            Tool(ListFunctions, self._list),
            Tool(ReadFunction, lambda call: self.show(codebase.decorated(self.function(call)))),
            Tool(ReadFile, self._read_file),
            Tool(Search, lambda call: _rows(self._matches(call.text.lower()))),
            Tool(Callers, lambda call: self._related(call, codebase.callers)),
            Tool(Callees, lambda call: self._related(call, codebase.survey.callees)),
            # An empty table may only mean that the check of access is turned off.
            *([Tool(ListRoutes, self._routes)] if codebase.routes else ()),
        ]

    def function(self, call: Named) -> Passage:
        functions = self._codebase.functions
        paths = [self._codebase.known(call.path)] if call.path else functions
        found = [one for path in paths for one in functions.get(path, ())]
        exact = [one for one in found if one.function == call.name]
        found = exact or [one for one in found if (one.function or "").endswith(f".{call.name}")]
        if not found:
            raise ToolError("There is no such function. Try list_functions or search.")
        if len(found) > 1:
            raise ToolError(
                f"There are several. Give a path, or use read_file:\n{_rows(map(self.row, found))}"
            )
        return found[0]

    def show(self, passage: Passage) -> str:
        numbers = passage.numbers[: limits.PASSAGE_LINES]
        self.shown.append(self._codebase.listing(passage.path, numbers, comments=self._comments))
        rest = f"\n(it goes on at line {numbers.stop})" if numbers.stop <= passage.end_line else ""
        return f"{self.row(passage)}\n{self.shown[-1]}{rest}"

    def row(self, passage: Passage) -> str:
        function = passage.function and self._codebase.function_at(passage.path, passage.end_line)
        entrance = self._codebase.survey.entrances.get(function or passage)
        if entrance is None:
            return passage.label
        guard = "what looks like" if entrance.is_guarded else "nothing that looks like"
        return (
            f"{passage.label}, which handles {', '.join(entrance.paths) or 'requests'} behind {guard} a guard"
        )

    def _list(self, call: ListFunctions) -> str:
        wanted, codebase = call.containing.lower(), self._codebase
        rows = (
            row
            for path in codebase.paths
            for row in list(map(self.row, codebase.functions.get(path, ()))) or [path]
        )
        return _rows(row for row in rows if wanted in row.lower())

    def _routes(self, call: ListRoutes) -> str:
        wanted = call.containing.lower()
        # An address is the audited code's text, and may speak to a model as well as any other.
        self.shown.append(_rows(row for row in self._codebase.routes if wanted in row.lower()))
        return self.shown[-1]

    def _read_file(self, call: ReadFile) -> str:
        path = self._codebase.known(call.path)
        if call.line > (length := len(self._codebase.lines(path))):
            raise ToolError(f"The file has {length} lines.")
        return self.show(Passage(path, call.line, length)).replace(" (outside any function)", "", 1)

    def _matches(self, text: str) -> Iterator[str]:
        codebase = self._codebase
        for path in codebase.paths:
            if text in codebase.target.text(path).lower():
                # Only the redacted lines decide, or a secret could be guessed letter by letter.
                for number in (at for at, line in enumerate(codebase.lines(path), 1) if text in line.lower()):
                    if row := codebase.listing(path, [number], comments=self._comments):
                        self.shown.append(row)
                        yield f"{path}:{row}"

    def _related(self, call: Named, graph: Mapping[Passage, Sequence[Passage]]) -> str:
        return _rows(map(self.row, graph.get(self.function(call), ())))


def _rows(rows: Iterable[str]) -> str:
    first = list(islice(rows, limits.ROWS + 1))
    more = ["(there are more; ask more narrowly)"] if len(first) > limits.ROWS else []
    return "\n".join([*first[: limits.ROWS], *more]) or "None."
