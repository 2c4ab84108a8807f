"""Fetches through GitHub's API: a tree in one call, and then single files."""

import hashlib
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, TypeVar
from urllib.parse import quote

import httpx
import msgspec
from msgspec import Meta, Struct

from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.messages import advised, say
from probata.targets.links import limits, source
from probata.targets.links.address import API_VARIABLE, Link
from probata.targets.links.retrying import TransientError, bad_status, retried
from probata.targets.links.source import CloneInsteadError, File, Listing

_Reply = TypeVar("_Reply")
_Id = Annotated[str, Meta(pattern=r"^[0-9a-f]{40}\Z")]

_JSON = "application/vnd.github+json"
_ABSENT = (httpx.codes.NOT_FOUND, httpx.codes.CONFLICT, httpx.codes.UNPROCESSABLE_ENTITY)
_UNEXPECTED = advised(
    say("The answer is not that of GitHub's API."),
    say("Check {variable}, and any proxy.", variable=API_VARIABLE),
)
_INCOMPLETE = say("the API did not give all that was asked for")
_TOO_LARGE = say("the repository is too large to download file by file")


class _Commit(Struct, frozen=True):
    sha: _Id


class _Pull(Struct, frozen=True):
    base: _Commit
    head: _Commit
    commits: int = 1


class _Child(Struct, frozen=True):
    sha: _Id
    parents: list[_Commit]


class _Comparison(Struct, frozen=True):
    merge_base_commit: _Commit


class _Entry(Struct, frozen=True):
    path: str
    mode: Annotated[str, Meta(pattern=r"^[0-7]{5,6}\Z")]
    type: str
    sha: _Id
    size: Annotated[int, Meta(ge=0)] = 0


class _Tree(Struct, frozen=True):
    tree: list[_Entry]
    truncated: bool = False


class Hub:
    def __init__(self, link: Link, token: str | None, client: httpx.Client, deadline: Deadline) -> None:
        self._link, self._token, self._client, self._deadline = link, token, client, deadline
        self._home = f"{link.site.api}/repos/{link.repository}"
        self._commit_count = 0
        self.pull_sides: tuple[str, str] | None = None
        """Kept for a clone, which could not work them out without the history."""

    def locate(self) -> tuple[str, str]:
        for ref, path in self._link.readings():
            if found := self._get(f"{self._home}/commits/{quote(ref)}", "application/vnd.github.sha"):
                return _decoded(b'{"sha": "%s"}' % found.strip(), _Commit).sha, path
        raise self._absent(source.no_such_ref(self._link))

    def sides(self) -> tuple[str, str]:
        if (found := self._get(f"{self._home}/pulls/{self._link.pull}")) is None:
            raise self._absent(source.no_such_pull(self._link))
        pull = _decoded(found, _Pull)
        self._commit_count = pull.commits
        # The patches, which are of no use here, come only with the first page.
        found = self._get(f"{self._home}/compare/{pull.base.sha}...{pull.head.sha}?per_page=1&page=2")
        if found is None:
            raise CloneInsteadError(_INCOMPLETE)
        self.pull_sides = _decoded(found, _Comparison).merge_base_commit.sha, pull.head.sha
        return self.pull_sides

    def commits(self, base: str, head: str) -> dict[str, list[str]] | None:
        if self._commit_count > limits.COMMITS:
            return None
        if self._commit_count < 2:
            return {}
        found = self._get(f"{self._home}/pulls/{self._link.pull}/commits?per_page={limits.COMMITS}")
        if found is None:
            raise CloneInsteadError(_INCOMPLETE)
        return {one.sha: [parent.sha for parent in one.parents] for one in _decoded(found, list[_Child])}

    def listing(self, commit: str) -> Listing:
        if (found := self._get(f"{self._home}/git/trees/{commit}?recursive=1")) is None:
            raise CloneInsteadError(_INCOMPLETE)
        tree = _decoded(found, _Tree)
        if tree.truncated:
            raise CloneInsteadError(say("the API cut the list of files short"))
        return {one.path: File(one.mode, one.sha, one.size) for one in tree.tree if one.type != "tree"}

    def contents(self, wanted: Mapping[File, tuple[str, str]]) -> Iterator[tuple[File, bytes]]:
        if len(wanted) > limits.DOWNLOADS or sum(file.size for file in wanted) > limits.DOWNLOAD_BYTES:
            raise CloneInsteadError(_TOO_LARGE)
        threads = ThreadPoolExecutor(limits.CONNECTIONS)
        try:
            yield from zip(wanted, threads.map(self._download, wanted, wanted.values()), strict=True)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def _download(self, file: File, place: tuple[str, str]) -> bytes:
        if raw := self._link.site.raw:
            url = f"{raw}/{self._link.repository}/{place[0]}/{quote(place[1])}"
        else:
            url = f"{self._home}/git/blobs/{file.blob}"
        data = self._get(url, "application/vnd.github.raw+json", file.size)
        if data is None or _blob_id(data) != file.blob:
            raise CloneInsteadError(_INCOMPLETE)
        return data

    def _absent(self, otherwise: UsageError) -> UsageError:
        return source.not_found(self._link, self._token) if self._get(self._home) is None else otherwise

    def _get(self, address: str, accept: str = _JSON, most: int = limits.REPLY_BYTES) -> bytes | None:
        """None for what is not there."""
        try:
            return retried(lambda: self._request(address, accept, most), self._deadline)
        except TransientError:
            raise CloneInsteadError(say("a request to the API kept failing")) from None

    def _request(self, address: str, accept: str, most: int) -> bytes | None:
        """A redirect is followed only on the same server."""
        headers = {"Accept": accept} | ({"Authorization": f"Bearer {self._token}"} if self._token else {})
        try:
            url = httpx.URL(address)
            for _ in range(limits.REDIRECTS + 1):
                with self._client.stream("GET", url, headers=headers) as response:
                    if not response.has_redirect_location:
                        return self._body(response, most)
                    moved = url.join(response.headers["Location"])
                if (moved.scheme, moved.netloc) != (url.scheme, url.netloc):
                    break
                url = moved
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            # An error's own text may quote a header.
            cause = type(error).__name__
            raise TransientError(
                say("GitHub cannot be reached ({error}). Check the network, and try again.", error=cause)
            ) from None
        raise UsageError(_UNEXPECTED)

    def _body(self, response: httpx.Response, most: int) -> bytes | None:
        if response.status_code in _ABSENT:
            return None
        if response.status_code == httpx.codes.UNAUTHORIZED:
            raise UsageError(
                advised(say("GitHub asks for a valid token."), say("Set GITHUB_TOKEN to one, or unset it."))
            )
        if _is_rate_limit(response):
            raise CloneInsteadError(say("the API's rate limit was reached"))
        if response.status_code == httpx.codes.FORBIDDEN:
            raise source.not_found(self._link, self._token)
        if not response.is_success:
            raise bad_status(response.status_code)
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if self._deadline.has_passed():
                raise source.too_slow()
            if len(body) > most:
                raise CloneInsteadError(_INCOMPLETE)
        return bytes(body)


def _is_rate_limit(response: httpx.Response) -> bool:
    if response.status_code != httpx.codes.FORBIDDEN:
        return response.status_code == httpx.codes.TOO_MANY_REQUESTS
    if response.headers.get("X-RateLimit-Remaining") == "0" or "Retry-After" in response.headers:
        return True
    # A secondary limit may show in the message alone.
    return b"rate limit" in next(response.iter_bytes(), b"").lower()


def _decoded(data: bytes, reply: type[_Reply]) -> _Reply:
    try:
        return msgspec.json.decode(data, type=reply)
    except (msgspec.DecodeError, ValueError):
        raise UsageError(_UNEXPECTED) from None


def _blob_id(data: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%s" % (len(data), data), usedforsecurity=False).hexdigest()
