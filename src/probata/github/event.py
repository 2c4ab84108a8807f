"""The event that started a workflow run, from the runner's variables and its payload."""

import os
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from probata.core.errors import UsageError

_Sha = Annotated[str, Meta(pattern=r"^([0-9a-f]{40}|[0-9a-f]{64})\Z")]


class Tip(Struct, frozen=True):
    sha: _Sha


class PullRequest(Struct, frozen=True):
    number: int
    base: Tip
    head: Tip


class MergeGroup(Struct, frozen=True):
    base_sha: _Sha
    head_sha: _Sha


class Origin(Struct, frozen=True):
    default_branch: str


class Push(Struct, frozen=True):
    ref: str
    before: _Sha
    after: _Sha
    repository: Origin
    forced: bool = False


class Event(Struct, frozen=True):
    cause: PullRequest | MergeGroup | Push | None
    """None for an event that brings no change, such as a schedule."""
    ref: str
    sha: str
    repository: str
    run_url: str
    git_url: str


def read_event() -> Event:
    name, repository = _variable("GITHUB_EVENT_NAME"), _variable("GITHUB_REPOSITORY")
    try:
        cause = _cause(name, Path(_variable("GITHUB_EVENT_PATH")).read_bytes())
    except (OSError, ValueError, msgspec.DecodeError) as error:
        problem = error.strerror if isinstance(error, OSError) else error
        raise UsageError(
            f"The payload of this {name} event cannot be read: {problem}. Check GITHUB_EVENT_PATH."
        ) from None
    home = f"{_variable('GITHUB_SERVER_URL')}/{repository}"
    return Event(
        cause=cause,
        ref=_variable("GITHUB_REF"),
        sha=_variable("GITHUB_SHA"),
        repository=repository,
        run_url=f"{home}/actions/runs/{_variable('GITHUB_RUN_ID')}",
        git_url=f"{home}.git",
    )


def _cause(name: str, data: bytes) -> PullRequest | MergeGroup | Push | None:
    payload = msgspec.json.decode(data, type=dict[str, object])
    if name.startswith("pull_request"):
        return msgspec.convert(payload.get("pull_request"), PullRequest)
    if name == "merge_group":
        return msgspec.convert(payload.get("merge_group"), MergeGroup)
    return msgspec.convert(payload, Push) if name == "push" else None


def _variable(name: str) -> str:
    if value := os.environ.get(name):
        return value
    raise UsageError(f"{name} is not set. Outside GitHub Actions, use `probata diff` or `probata scan`.")
