"""The code under audit, already read and decoded, wherever it came from."""

import posixpath
from collections.abc import Iterable, Iterator

from msgspec import Struct

from probata.core.report import Change, Skip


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
    root: bytes | None = None
    """The folder on disk, if the files are those of one."""
    checkout: bytes | None = None
    """The working tree, where `root` is a copy of a commit. A project's installed packages are there."""
    base: str = ""
    """The folder that the report's paths are relative to."""
    repository_prefix: str = ""
    """`base`, seen from the root of its git repository."""
    skipped: tuple[Skip, ...] = ()
    submodules: frozenset[str] = frozenset()
    """On the head of a change, the paths that stand for other repositories."""

    def asks_for(self, path: str) -> bool:
        return self.focus is None or path in self.focus

    def text(self, path: str) -> str:
        return self.files[path] if path in self.files else self.documents[path]

    def asked(self) -> Iterator[tuple[str, str]]:
        """The path and text of each file that was asked for, code or not."""
        return (
            item for texts in (self.files, self.documents) for item in texts.items() if self.asks_for(item[0])
        )

    def in_repository(self, path: str) -> str:
        """A path that is the same whichever folder of the repository was audited."""
        return posixpath.normpath(posixpath.join(self.repository_prefix, self.shown(path)))

    def own(self, shown: str) -> str:
        """The inverse of `shown`."""
        return posixpath.normpath(posixpath.join(self.base, shown))

    def shown(self, path: str) -> str:
        """A path as the report gives it."""
        if not self.base:
            return posixpath.normpath(f"/{path}").lstrip("/") or "."
        return posixpath.relpath(f"/{path}", f"/{self.base}")


class Fragment(Struct, frozen=True):
    """What a bare patch shows of one file as the change leaves it."""

    lines: dict[int, str]
    added: frozenset[int]
    headings: dict[int, str]
    """By a hunk's first line, the definition that the patch says it stands in."""
    is_whole: bool


class Draft(Struct, frozen=True):
    """A file as a commit inside a range left it, where the head does not have it so."""

    commit: str
    path: str
    text: str
    before: tuple[tuple[str, str], ...]
    """The path and text of each file that the commit changed, as its parents had them."""


class Comparison(Struct, frozen=True, kw_only=True):
    """The two sides of a change. Each one's focus is the changed files, and those that they configure."""

    change: Change
    base: Target
    head: Target
    fragments: dict[str, Fragment] | None = None
    """For a bare patch, whose two sides hold only the lines that it shows."""
    attachments: dict[str, str] = {}
    """The text that counts for each baseline and file of rules, by the name that the settings give it."""
    drafts: Iterable[Draft] = ()
    """The oldest first. They may be read only when they are asked for."""
    has_every_commit: bool = True
