"""Keeps one comment on a pull request, which always speaks of its latest commit."""

import os
from urllib.parse import quote

from probata.github.client import ApiError, Client
from probata.github.event import Event, PullRequest

_PENDING = "## Security Audit Report\n\n**Audit Verdict**: pending\n"


def post(event: Event, name: str, markdown: str) -> None:
    """Raises `ApiError`. An event without a pull request has no comment."""
    _write(event, name, markdown, may_add=True)


def withdraw(event: Event, name: str) -> None:
    """Takes back an earlier verdict, so that a run that is killed or cancelled leaves no stale pass."""
    _write(event, name, _PENDING, may_add=False)


def _write(event: Event, name: str, markdown: str, *, may_add: bool) -> None:
    if not isinstance(pull := event.cause, PullRequest):
        return
    client = _client(event)
    marker = f"<!-- probata:v1:{quote(name, safe='', errors='replace')} -->"
    me = client.own_account()
    # Anyone can paste the marker, and another workflow, which has the same account, may quote it.
    own = [
        comment
        for comment in client.comments(pull.number)
        if comment.user == me and (comment.body or "").startswith(marker)
    ]
    # A slow or repeated run must not speak over that of a later commit.
    if client.head_of(pull.number) != pull.head.sha:
        return
    body = f"{marker}\n{markdown}\n**Commit**: {pull.head.sha}\n**Run**: <{event.run_url}>\n"
    for comment in own:
        client.edit(comment, body)
    if may_add and not own:
        client.add(pull.number, body)


def _client(event: Event) -> Client:
    url, token = (os.environ.get(name, "").strip() for name in ("GITHUB_API_URL", "GITHUB_TOKEN"))
    if not url or not token:
        raise ApiError(f"{'GITHUB_TOKEN' if url else 'GITHUB_API_URL'} is not set.")
    return Client(url, token, event.repository)
