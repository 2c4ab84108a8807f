"""What the two ways of fetching have in common."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol

from probata.core.errors import UsageError
from probata.targets.links.address import Link


class File(NamedTuple):
    mode: str
    blob: str
    size: int


Listing = dict[str, File]
"""Every file of a commit, by a path that is not yet known to be safe."""


class CloneInsteadError(Exception):
    """The API cannot serve this link. The message ends the sentence that says so."""


class Source(Protocol):
    def locate(self) -> tuple[str, str]:
        """The commit that the link names, and the path in it."""

    def sides(self) -> tuple[str, str]:
        """The commits that its pull request lies between."""

    def commits(self, base: str, head: str) -> dict[str, list[str]] | None:
        """Those between them, the oldest first, each with its parents. None if they are too many."""

    def listing(self, commit: str) -> Listing: ...

    def contents(self, wanted: Mapping[File, tuple[str, str]]) -> Iterator[tuple[File, bytes]]:
        """Each file is given with a commit and a path where it stands."""


def not_found(link: Link, token: str | None) -> UsageError:
    """GitHub answers alike for a private repository and for none."""
    remedy = "Check the link, and that GITHUB_TOKEN may read it." if token else "Check the link."
    return UsageError(f"The repository {link.repository} does not exist, or is private. {remedy}")


def no_such_ref(link: Link) -> UsageError:
    if not link.place:
        return UsageError(f"The repository {link.repository} is empty. Push some code first.")
    return UsageError(
        f"The repository {link.repository} has no branch, tag or commit {link.place[0]}. Check the link."
    )


def no_such_pull(link: Link) -> UsageError:
    return UsageError(f"The repository {link.repository} has no pull request {link.pull}. Check the link.")


def too_large(link: Link, bound: str) -> UsageError:
    return UsageError(
        f"The repository {link.repository} is too large: the limit is {bound}. "
        "Clone it, and audit the folder on your own machine."
    )


def too_slow() -> UsageError:
    return UsageError("The time limit passed while the link was fetched. Try again, or audit a clone.")


def megabytes(size: int) -> str:
    return f"{size / 1_000_000:,g} MB"
