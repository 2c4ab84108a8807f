"""Reads JSON and TOML into typed records, and finds the lines that their parsers forget."""

import json
import re
from collections.abc import Callable, Iterator
from typing import TypeVar

import msgspec

from probata.core import lazy, limits
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.targets.toml_text import TooDeepError, load_toml

_Shape = TypeVar("_Shape")
Keys = tuple[str | int, ...]

_JSON_TOKEN = lazy.pattern(r'"[^"\\]*(?:\\.[^"\\]*)*"|[][{}:,\n]')
_NAME = lazy.pattern(r"""(?:^\s*|["'])([A-Za-z0-9][\w.-]*)""")
_TOML_KEY = lazy.pattern(r"""\s*["']?(name|version)["']?\s*=""")


def read_json(text: str, shape: type[_Shape]) -> _Shape:
    return _read("JSON", json.loads, text, shape)


def read_toml(text: str, shape: type[_Shape]) -> _Shape:
    return _read("TOML", load_toml, text, shape)


def _read(syntax: str, parse: Callable[[str], object], text: str, shape: type[_Shape]) -> _Shape:
    try:
        return msgspec.convert(parse(text), shape)
    except msgspec.ValidationError as error:
        raise UnparsableError(say("unexpected content: {code}", code=error)) from None
    except (RecursionError, TooDeepError):
        raise UnparsableError(say("invalid {syntax}: it is nested too deeply", syntax=syntax)) from None
    except ValueError as error:
        raise UnparsableError(say("invalid {syntax}: {code}", syntax=syntax, code=error)) from None


def json_lines(text: str) -> dict[Keys, int]:
    """The line of every key in valid JSON, by the keys and positions that lead to it."""
    lines: dict[Keys, int] = {}
    keys: list[str | int] = []
    line, string = 1, '""'
    for token in _JSON_TOKEN.findall(text):
        if token[0] == '"':
            string = token
        elif token == "\n":
            line += 1
        elif token == ":":
            keys[-1] = json.loads(string) if "\\" in string else string[1:-1]
            lines[tuple(keys)] = line
        elif token == ",":
            if isinstance(keys[-1], int):
                keys[-1] += 1
        elif token in "[{":
            keys.append(0 if token == "[" else "")
            if len(keys) > limits.SYNTAX_DEPTH:
                raise UnparsableError(say("invalid {syntax}: it is nested too deeply", syntax="JSON"))
        else:
            keys.pop()
    return lines


def span(*lines: int) -> tuple[int, int]:
    return min(lines), max(lines)


class Mentions:
    """The lines of TOML on which each name is a key, starts a string or ends a table's header."""

    def __init__(self, text: str) -> None:
        self._lines: dict[str, list[tuple[int, str]]] = {}
        for number, line in enumerate(text.split("\n"), 1):
            code = line.partition("#")[0].strip()
            header = [code.strip("[]").rpartition(".")[2]] if code.startswith("[") else []
            for name in {*_NAME.findall(code), *header}:
                self._lines.setdefault(name, []).append((number, code))

    def line(self, name: str, versions: str) -> int:
        lines, first = self._lines.get(name, [(1, "")]), re.split("[, ]", versions)[0].lstrip("<>=!~")
        return next((number for number, code in lines if first in code), lines[0][0])


def package_spans(text: str, table: str = "package") -> Iterator[tuple[int, int]]:
    """The lines from name to version in each `[[package]]` table. After the last, line 1 for ever."""
    tables: list[list[int]] = []
    inside = False
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip().startswith("["):
            inside = "".join(line.partition("#")[0].split()) == f"[[{table}]]"
            if inside:
                tables.append([number])
        elif inside and _TOML_KEY.match(line):
            tables[-1].append(number)
    yield from (span(*lines[1:] or lines) for lines in tables)
    while True:
        yield 1, 1
