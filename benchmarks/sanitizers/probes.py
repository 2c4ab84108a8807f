"""Reads a language's file of probes, and writes them out as programs."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec.yaml
from msgspec import Struct

from probata.catalog.index import expand

FOLDER = Path(__file__).parent
LANGUAGES = sorted(path.stem for path in FOLDER.glob("*.yaml"))

Names = str | tuple[str, ...]
"""As in the catalog. `type:T`, `entry:ID` and `filter:NAME` are a type, a route's converters and a filter."""


class Row(Struct, frozen=True, forbid_unknown_fields=True):
    """In an expression `x` is the input, `NAME` is each of `names`, and `LAST` is that name's last part."""

    names: Names
    gives: str | tuple[str, ...] = ()
    """Expressions that clean the input. With neither these nor `checks`, `NAME(x)`."""
    checks: str | tuple[str, ...] = ()
    """Expressions that are true if they admit the input."""
    samples: tuple[str, ...] = ("ab",)
    """Valid inputs, into which each character is put at every position."""
    frame: str = ""
    """A pattern for what the call writes of its own, such as the quotes around a literal."""


class Program(Struct, frozen=True, forbid_unknown_fields=True):
    """`each` is repeated for every probe, with its `NUMBER`, `CHECK` and `RESULT` filled in."""

    each: str
    start: str = ""
    end: str = ""


class Probe(NamedTuple):
    name: str
    check: str
    result: str
    row: Row

    def __str__(self) -> str:
        return self.check or self.result


class Language(Struct, frozen=True, forbid_unknown_fields=True):
    file: str
    install: str
    """A shell script that puts the libraries into the current folder."""
    run: str
    """A shell command. For each line of `NUMBER HEX`, it prints the result in hex, or `-` for a refusal."""
    always: str
    """The condition of a probe that checks nothing."""
    imports: str
    audited: Program
    """Takes each probe from a remote source to a sink."""
    executed: Program
    probes: tuple[Row, ...]
    read: dict[str, Names] = {}
    """The names that no probe can settle, under the source that was read for them and its version."""
    assumed: dict[str, Names] = {}
    """The names that were neither probed nor read, under what is assumed of them."""

    def listed(self) -> set[str]:
        return {name for names in (*self.read.values(), *self.assumed.values()) for name in expand(names)}

    def all_probes(self) -> list[Probe]:
        return [
            probe
            for row in self.probes
            for name in dict.fromkeys(expand(row.names))
            for probe in self._of(name, row)
        ]

    def _of(self, name: str, row: Row) -> Iterator[Probe]:
        called = name.split(":")[-1].removeprefix("builtins.").rpartition("/")[2]
        if self.file.endswith(".rb"):
            called = re.sub(r"\.(?=[A-Z])", "::", called)

        def filled(expressions: str | tuple[str, ...]) -> list[str]:
            listed = [expressions] if isinstance(expressions, str) else expressions
            return [_filled(one, NAME=called, LAST=called.rpartition(".")[2]) for one in listed]

        x = "$x" if self.file.endswith(".php") else "x"
        yield from (Probe(name, check, x, row) for check in filled(row.checks))
        gives = row.gives or (() if row.checks else f"NAME({x})")
        yield from (Probe(name, "", result, row) for result in filled(gives))

    def source(self, program: Program, probes: list[Probe]) -> str:
        functions = [
            program.each.replace("NUMBER", str(number))
            .replace("CHECK", probe.check or self.always)
            .replace("RESULT", probe.result)
            for number, probe in enumerate(probes)
        ]
        return "".join([self.imports, program.start, *functions, program.end])


def _filled(expression: str, **words: str) -> str:
    return re.sub(r"\b[A-Z]+\b", lambda word: words.get(word[0], word[0]), expression)


def load(language: str) -> Language:
    return msgspec.yaml.decode((FOLDER / f"{language}.yaml").read_bytes(), type=Language)
