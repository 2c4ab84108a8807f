"""What the flow engine needs to know of a language's module system."""

from collections.abc import Collection
from typing import Protocol, runtime_checkable

from msgspec import Struct


class Link(Struct, frozen=True):
    """Where an import leads: to a module or package of the project, and then through these members."""

    namespace: str
    members: tuple[str, ...]
    twins: tuple[str, ...] = ()
    """Other namespaces that declare the same, where nothing shows which is loaded."""


class Linker(Protocol):
    builtins: str
    """The library that holds the names that need no import."""

    def link(self, importer: str, name: str) -> Link | None:
        """The target of the import `name` in the file `importer`, or None if it is outside the project."""

    def child(self, namespace: str, name: str) -> str | None:
        """The namespace of this name inside a package."""

    def file(self, namespace: str) -> str | None:
        """The file that holds a namespace's code, if one does."""

    def public_name(self, namespace: str) -> str | None:
        """The dotted name by which code outside the project would import a package's module."""


@runtime_checkable
class Settings(Protocol):
    """A linker that also knows the project's files of settings."""

    def setting(self, key: str) -> Collection[str]:
        """Every value that they give the key."""


@runtime_checkable
class OwnNames(Protocol):
    """A linker that can tell the project's own names by how they start."""

    def is_own(self, name: str) -> bool: ...


@runtime_checkable
class Packages(Protocol):
    """A linker whose namespaces each have their code in several files."""

    def holder(self, namespace: str, name: str) -> str | None:
        """The file that declares the name."""
