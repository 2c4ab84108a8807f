"""The program as text. Searching it is far quicker than reading a function, so it decides which are read."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from probata.core import lazy, linear
from probata.program.entities import FunctionInfo, ModuleInfo

_NAME = lazy.pattern(rb"[\w-]*")
_NAME_BACKWARDS = lazy.pattern(rb"[\w-]*\.?")
_PROSE = lazy.pattern(rb"""^\s*(?:#|//|/?\*).*|"[^"]*"|'[^']*'|\s(?:#|//) .*""")
_COMMENT = lazy.pattern(r"\n[ \t]*+(?:#|//).*")
_LONGEST_NAME = 60
_LONGEST_LINE = 1000

Accept = Callable[[str], object]


class Mention(NamedTuple):
    module: ModuleInfo
    line: int
    written: str
    """The whole line."""


class Texts:
    def __init__(self, modules: Sequence[ModuleInfo], files: Mapping[str, str]) -> None:
        self._modules, self._files = modules, files
        pieces = [files[module.path].encode("ascii", "replace") for module in modules]
        self._starts = list(accumulate((len(piece) + 1 for piece in pieces), initial=0))
        self._written = b"\n".join(pieces)
        self._lowered = self._written.lower()
        self._lines: dict[ModuleInfo, list[str]] = {}
        self._own: dict[FunctionInfo, str] = {}

    def of(self, function: FunctionInfo) -> str:
        """In lower case, with the functions that it holds, and without its lines of comment."""
        if function not in self._own:
            code = function.code
            lines = self.lines(function.module)
            own = "\n".join(lines[code.line - 1 : code.end_line] if function.parent else lines)
            self._own[function] = _COMMENT.sub("", own).lower()
        return self._own[function]

    def lines(self, module: ModuleInfo) -> list[str]:
        if module not in self._lines:
            self._lines[module] = self._files[module.path].split("\n")
        return self._lines[module]

    def says(self, function: FunctionInfo, *clues: str) -> bool:
        return any(map(self.of(function).__contains__, clues))

    def has(self, clue: str) -> bool:
        return clue.encode() in self._lowered

    def mentions(self, *clues: str) -> Iterator[Mention]:
        """In any case, and in comments too."""
        for module, line in self._lines_at(self._places(clues)):
            yield Mention(module, line, self.lines(module)[line - 1])

    def functions_with(self, *clues: str, accept: Accept | None = None) -> Iterator[FunctionInfo]:
        """The functions in whose own lines a clue stands, in any case.

        `accept` is asked about the name that holds each clue, with the dot before it if there is one.
        Words in comments and sentences are no names.
        """
        places = self._places(clues)
        if accept:
            judge = cache(lambda name: accept(name.decode()))
            places = [place for place in places if judge(self._name_at(place)) and not self._is_prose(place)]
        return iter(dict.fromkeys(one for place in self._lines_at(places) for one in functions_at(*place)))

    def _places(self, clues: tuple[str, ...]) -> list[int]:
        return [found.start() for found in linear.any_of(map(str.encode, clues)).finditer(self._lowered)]

    def _name_at(self, place: int) -> bytes:
        before = _NAME_BACKWARDS.match(self._written[max(0, place - _LONGEST_NAME) : place][::-1])
        after = _NAME.match(self._written, place, place + _LONGEST_NAME)
        return before[0][::-1] + after[0] if before and after else b""

    def _is_prose(self, place: int) -> bool:
        start, end = self._written.rfind(b"\n", 0, place) + 1, self._written.find(b"\n", place)
        if not 0 <= end - start <= _LONGEST_LINE:
            return False
        for found in _PROSE.finditer(self._written[start:end]):
            if found.start() <= place - start < found.end():
                # A string with a hole may name a variable in it, and so may an unpacked argument.
                is_code = b"{" in found[0] or b"$" in found[0] or found[0].lstrip(b" \t*")[:1].isalpha()
                return b" " in found[0] and not is_code
        return False

    def _lines_at(self, places: list[int]) -> Iterator[tuple[ModuleInfo, int]]:
        index, line, counted, last = -1, 1, 0, None
        for place in places:
            if place >= self._starts[index + 1]:
                index = bisect_right(self._starts, place) - 1
                line, counted = 1, self._starts[index]
            line, counted = line + self._written.count(b"\n", counted, place), place
            if last != (index, line):
                last = (index, line)
                yield self._modules[index], line


def functions_at(module: ModuleInfo, line: int) -> Iterator[FunctionInfo]:
    """A function's first line is shared with the call that it is given to, and with its neighbours."""
    for function in reversed(module.functions):
        if function.code.line <= line <= function.code.end_line and function.parent:
            yield function
            if function.code.line < line or function.code.name.rpartition(".")[2].isidentifier():
                return
    yield module.top_level


def innermost(module: ModuleInfo, line: int) -> FunctionInfo:
    return next(functions_at(module, line))
