"""What the two ways of fetching have in common."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol

from probata.core.errors import ProbataError, UsageError
from probata.core.messages import Message, say, sentences
from probata.targets.links.address import Link


class File(NamedTuple):
    mode: str
    blob: str
    size: int


Listing = dict[str, File]
"""Every file of a commit, by a path that is not yet known to be safe."""


class CloneInsteadError(ProbataError):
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
    remedy = say("Check the link, and that GITHUB_TOKEN may read it.") if token else say("Check the link.")
    cause = say("The repository {name} does not exist, or is private.", name=link.repository)
    return UsageError(sentences(cause, remedy))


def no_such_ref(link: Link) -> UsageError:
    if not link.place:
        return UsageError(say("The repository {name} is empty. Push some code first.", name=link.repository))
    name, ref = link.repository, link.place[0]
    return _wrong_link(say("The repository {name} has no branch, tag or commit {ref}.", name=name, ref=ref))


def no_such_pull(link: Link) -> UsageError:
    name, number = link.repository, link.pull
    return _wrong_link(say("The repository {name} has no pull request {number}.", name=name, number=number))


def no_such_folder(link: Link, path: str) -> UsageError:
    return _wrong_link(say("The repository {name} has no folder {path}.", name=link.repository, path=path))


def _wrong_link(cause: Message) -> UsageError:
    return UsageError(sentences(cause, say("Check the link.")))


def too_large(link: Link, size: int) -> UsageError:
    name, bound = link.repository, megabytes(size)
    return _beyond(say("The repository {name} is too large: the limit is {bound}.", name=name, bound=bound))


def too_many_files(link: Link, files: int) -> UsageError:
    name, n = link.repository, f"{files:,}"
    return _beyond(say("The repository {name} is too large: the limit is {n} files.", name=name, n=n))


def _beyond(limit: Message) -> UsageError:
    return UsageError(sentences(limit, say("Clone it, and audit the folder on your own machine.")))


def too_slow() -> UsageError:
    return UsageError(say("The time limit passed while the link was fetched. Try again, or audit a clone."))


def megabytes(size: int) -> str:
    return f"{size / 1_000_000:,g} MB"
