"""The few calls to GitHub's API that a comment needs. The token goes to one address, and into no message."""

from collections.abc import Iterator
from typing import TypeVar

import httpx
import msgspec
from msgspec import Struct

from probata.github.event import PullRequest

_Reply = TypeVar("_Reply")

_SECONDS = 15
_PAGE = 100
_PAGES = 100
"""Far more than GitHub lets one pull request have."""
_REFUSED = " The job needs `pull-requests: write`, which a fork's token lacks. See the job's summary."


class ApiError(Exception):
    """The message holds nothing that was sent or received, but for a status."""


class Account(Struct, frozen=True):
    id: int


class Comment(Struct, frozen=True):
    id: int
    user: Account | None = None
    body: str | None = None


class _Viewer(Struct, frozen=True, rename="camel"):
    database_id: int


class _Data(Struct, frozen=True):
    viewer: _Viewer


class _Answer(Struct, frozen=True):
    data: _Data


class Client:
    def __init__(self, api_url: str, token: str, repository: str) -> None:
        api_url = api_url.rstrip("/")
        self._repository = f"{api_url}/repos/{repository}"
        # Enterprise Server has REST under /api/v3, and GraphQL beside it.
        self._graphql = f"{api_url.removesuffix('/v3')}/graphql"
        self._headers = {"Authorization": f"Bearer {token}", "Accept": "application/vnd.github+json"}

    def own_account(self) -> Account:
        """REST's `/user` refuses a workflow's or an app's token, and GraphQL answers for every kind."""
        answer = self._call("POST", self._graphql, _Answer, {"query": "{ viewer { databaseId } }"})
        return Account(answer.data.viewer.database_id)

    def head_of(self, number: int) -> str:
        return self._call("GET", f"{self._repository}/pulls/{number}", PullRequest).head.sha

    def comments(self, number: int) -> Iterator[Comment]:
        # Pages are counted, since a `Link` header could lead the token anywhere.
        for page in range(1, _PAGES + 1):
            url = f"{self._repository}/issues/{number}/comments?per_page={_PAGE}&page={page}"
            comments = self._call("GET", url, list[Comment])
            yield from comments
            if len(comments) < _PAGE:
                return
        raise ApiError("The list of comments does not end.")

    def add(self, number: int, body: str) -> None:
        self._call("POST", f"{self._repository}/issues/{number}/comments", Comment, {"body": body})

    def edit(self, comment: Comment, body: str) -> None:
        self._call("PATCH", f"{self._repository}/issues/comments/{comment.id}", Comment, {"body": body})

    def _call(self, method: str, url: str, reply: type[_Reply], sent: dict[str, str] | None = None) -> _Reply:
        try:
            response = httpx.request(
                method, url, json=sent, headers=self._headers, timeout=_SECONDS, follow_redirects=False
            )
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
            # The error for a malformed header quotes it.
            raise ApiError(f"The request to GitHub failed ({type(error).__name__}).") from None
        if not response.is_success:
            remedy = (
                _REFUSED if response.status_code in (httpx.codes.FORBIDDEN, httpx.codes.NOT_FOUND) else ""
            )
            raise ApiError(f"GitHub answered {response.status_code}.{remedy}")
        try:
            return msgspec.json.decode(response.content, type=reply)
        except (msgspec.DecodeError, ValueError):
            raise ApiError("GitHub's answer is not of the expected form.") from None
