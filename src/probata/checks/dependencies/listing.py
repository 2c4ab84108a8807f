"""What a manifest or a lock file says."""

from collections.abc import Mapping
from enum import IntEnum

from msgspec import Struct

from probata.core.messages import Message


class Use(IntEnum):
    """Why a version is listed, from the most exposed to the least."""

    RUNTIME = 0
    PROFILE = 1
    """It is in one variant of the build, which has to be chosen."""
    DEVELOPMENT = 2
    CONSTRAINT = 3
    """It is the version to take if anything needs the package."""

    @classmethod
    def of(cls, *, development: bool) -> "Use":
        return cls.DEVELOPMENT if development else cls.RUNTIME


class Pin(Struct, frozen=True):
    """One exact version of a package from a registry."""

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


class Listing(Struct, frozen=True):
    pins: list[Pin]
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


class Document(Struct, frozen=True):
    path: str
    text: str
    neighbours: Mapping[str, str] = {}
    """The other documents of the tree, by path."""
