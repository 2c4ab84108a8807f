"""What a manifest or a lock file says."""

import posixpath
from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from probata.advisories.versions import Range
from probata.core.messages import Message

_Shared = TypeVar("_Shared")


class Use(IntEnum):
    """Why a version is listed, from the most exposed to the least."""

    RUNTIME = 0
    PROFILE = 1
    """It is in one variant of the build, which has to be chosen."""
    NAMESAKE = 2
    """It is conda's package, which is taken for PyPI's of the same name."""
    CHECKSUM = 3
    """Only a list of checksums has it."""
    DEVELOPMENT = 4
    CONSTRAINT = 5
    """It is the version to take if anything needs the package."""

    @classmethod
    def of(cls, *, development: bool) -> "Use":
        return cls.DEVELOPMENT if development else cls.RUNTIME


class Pin(Struct, frozen=True):
    """A package from a registry, in one exact version or in a range."""

    name: str
    version: str
    path: str
    line: int
    end_line: int
    use: Use = Use.RUNTIME
    namespaces: tuple[str, ...] = ()
    """What code imports it by, if the file says."""
    inherited_from: tuple[str, int] | None = None
    """The path and line of the version, if another file sets it."""
    admits: Range = ()
    """If the version is a range."""
    conda_name: str = ""
    """If it comes from one of conda's channels."""

    def set_in(self, path: str, line: int) -> "Pin":
        return self if path == self.path else replace(self, inherited_from=(path, line))

    def where_set(self, is_asked: Callable[[str], bool]) -> "Pin":
        if not (self.inherited_from and is_asked(self.inherited_from[0])):
            return self
        path, line = self.inherited_from
        return replace(self, path=path, line=line, end_line=line)


class Wanted(NamedTuple):
    """An exact version, or a range as it is written."""

    text: str
    admits: Range = ()

    def at(self, name: str, path: str, line: int, use: Use) -> Pin:
        return Pin(name, self.text, path, line, line, use, admits=self.admits)


class Listing(Struct, frozen=True):
    entries: list[Pin]
    runtime: frozenset[str] = frozenset()
    """The packages that the project itself asks for, in any version."""
    development: frozenset[str] = frozenset()
    requires: dict[str, set[str]] = {}
    """The packages that each package needs, where the file does not mark development ones itself."""
    problem: Message | None = None
    """Why a part of the file was not understood. The pins in the rest stand."""
    has_ranges: bool = False
    """It needs a package at run time and does not say which version."""
    project: tuple[str, str] | None = None
    """The name and version of the package that the file itself describes."""

    @classmethod
    def of(cls, entries: list[Pin], *, is_open: bool = False, problem: Message | None = None) -> "Listing":
        """That of a manifest, whose entries are what the project itself asks for."""
        runtime, development = (
            frozenset(each.name for each in entries if each.use is use)
            for use in (Use.RUNTIME, Use.DEVELOPMENT)
        )
        is_open |= any(each.admits and each.use is Use.RUNTIME for each in entries)
        return cls(entries, runtime, development, problem=problem, has_ranges=is_open)

    @property
    def pins(self) -> list[Pin]:
        """The exact versions."""
        return [each for each in self.entries if not each.admits]


class Document(Struct, frozen=True):
    path: str
    text: str
    neighbours: Mapping[str, str] = {}
    """The other documents of the tree, by path."""
    memo: dict[object, Any] = {}
    """One for the whole tree."""

    def above(self, name: str, start: str | None = None) -> Iterator[str]:
        """The documents of this name beside this one, or beside `start`, and in the folders above it."""
        folder = start or self.path
        while folder.strip("/"):
            folder = posixpath.dirname(folder)
            if (path := posixpath.normpath(posixpath.join(folder, name))) in self.neighbours:
                yield path

    def shared(self, make: Callable[["Document"], _Shared]) -> _Shared:
        """What is worked out once for all the documents of the tree."""
        if make not in self.memo:
            self.memo[make] = make(self)
        made: _Shared = self.memo[make]
        return made
