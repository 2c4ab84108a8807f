"""The code under audit, already read and decoded, wherever it came from."""

import posixpath

from msgspec import Struct

from probata.core.report import Skip


class Target(Struct, frozen=True, kw_only=True):
    """Every path in it is relative to one root, with forward slashes."""

    name: str
    """The root folder's own name. A root that is a package is imported by it."""
    files: dict[str, str]
    """Text by path, sorted by path. Every line ends in a bare line feed."""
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

    def shown(self, path: str) -> str:
        """A path as the report gives it."""
        return posixpath.relpath(f"/{path}", f"/{self.base}")
