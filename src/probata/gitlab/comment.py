"""Keeps one comment on a merge request. The token goes to one address, and into no message."""

import os
from collections.abc import Iterator
from typing import TypeVar
from urllib.parse import quote

import httpx
import msgspec
from msgspec import Struct

from probata.gitlab.job import Job

_Reply = TypeVar("_Reply")

TOKEN = "GITLAB_TOKEN"
_PENDING = "## Security Audit Report\n\n**Audit Verdict**: pending\n"
_SECONDS = 15
_PAGE = 100
_PAGES = 100


class ApiError(Exception):
    """The message holds nothing that was sent or received, but for a status."""


class _Account(Struct, frozen=True):
    id: int


class _Note(Struct, frozen=True):
    id: int
    author: _Account
    body: str


class _MergeRequest(Struct, frozen=True):
    sha: str


def post(job: Job, name: str, markdown: str) -> None:
    _write(job, name, markdown, may_add=True)


def withdraw(job: Job, name: str) -> None:
    """Takes back an earlier verdict, so that a job that is cancelled leaves no stale pass."""
    _write(job, name, _PENDING, may_add=False)


def _write(job: Job, name: str, markdown: str, *, may_add: bool) -> None:
    marker = f"<!-- probata:v1:{quote(name, safe='', errors='replace')} -->"
    me = _call("GET", f"{job.api}/user", _Account)
    own = [note for note in _notes(job) if note.author == me and note.body.startswith(marker)]
    # A slow or repeated job must not speak over that of a later commit.
    if _call("GET", job.address, _MergeRequest).sha != job.head:
        return
    body = f"{marker}\n{markdown}\n**Commit**: {job.head}\n" + (f"**Run**: <{job.url}>\n" if job.url else "")
    for note in own:
        _call("PUT", f"{job.address}/notes/{note.id}", _Note, body)
    if may_add and not own:
        _call("POST", f"{job.address}/notes", _Note, body)


def _notes(job: Job) -> Iterator[_Note]:
    for page in range(1, _PAGES + 1):
        notes = _call("GET", f"{job.address}/notes?per_page={_PAGE}&page={page}", list[_Note])
        yield from notes
        if len(notes) < _PAGE:
            return
    raise ApiError("The list of comments does not end.")


def _call(method: str, url: str, reply: type[_Reply], body: str | None = None) -> _Reply:
    if not (token := os.environ.get(TOKEN, "").strip()):
        raise ApiError(f"{TOKEN} is not set.")
    sent = None if body is None else {"body": body}
    try:
        response = httpx.request(method, url, json=sent, headers={"PRIVATE-TOKEN": token}, timeout=_SECONDS)
        if not response.is_success:
            raise ApiError(f"GitLab answered {response.status_code}. The token needs the scope `api`.")
        return msgspec.json.decode(response.content, type=reply)
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, msgspec.DecodeError) as error:
        # The error for a malformed header quotes it.
        raise ApiError(f"The request to GitLab failed ({type(error).__name__}).") from None
