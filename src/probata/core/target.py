"""The code under audit, already read and decoded, wherever it came from."""

import posixpath
from collections.abc import Iterator

from msgspec import Struct

from probata.core.report import Skip


class Target(Struct, frozen=True, kw_only=True):
    """Every path in it is relative to one root, with forward slashes."""

    name: str
    """The root folder's own name. A root that is a package is imported by it."""
    files: dict[str, str]
    """The code that a front end reads: text by path, sorted by path. Every line ends in a bare line feed."""
    documents: dict[str, str] = {}
    """Every other text file, in the same form."""
    focus: frozenset[str] | None = None
    """The files that were asked for, when the others are only their context."""
    base: str = ""
    """The folder that the report's paths are relative to."""
    repository_prefix: str = ""
    """`base`, seen from the root of its git repository."""
    skipped: tuple[Skip, ...] = ()
    not_analysed: dict[str, int] = {}

    def asks_for(self, path: str) -> bool:
        return self.focus is None or path in self.focus

    def text(self, path: str) -> str:
        return self.files[path] if path in self.files else self.documents[path]

    def asked(self) -> Iterator[tuple[str, str]]:
        """The path and text of each file that was asked for, code or not."""
        return (
            item for texts in (self.files, self.documents) for item in texts.items() if self.asks_for(item[0])
        )

    def shown(self, path: str) -> str:
        """A path as the report gives it."""
        return posixpath.relpath(f"/{path}", f"/{self.base}")
