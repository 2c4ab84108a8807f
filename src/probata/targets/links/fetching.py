"""Fetches a link into a temporary folder: through the API if that will do, and else with git."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
from msgspec.structs import replace

from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.events import Listener, Progress, Stage
from probata.core.messages import say
from probata.core.settings import Settings
from probata.targets.links import limits
from probata.targets.links.address import Link
from probata.targets.links.clone import Clone
from probata.targets.links.copying import Copier, Copy
from probata.targets.links.hub import Hub
from probata.targets.links.limits import Allowance
from probata.targets.links.source import CloneInsteadError


@contextmanager
def fetched(
    link: Link, settings: Settings, listen: Listener | None = None, allowance: Allowance = limits.ALLOWANCE
) -> Iterator[Copy]:
    """The copy is removed when the block ends, however it does."""
    token, listen = _token(), listen or (lambda _: None)
    deadline = Deadline(min(settings.timeout or limits.FETCH_SECONDS, limits.FETCH_SECONDS))
    copier = Copier(link, settings, allowance, listen)
    listen(Progress(Stage.FETCH, 0, 0))
    with tempfile.TemporaryDirectory(prefix="probata-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        with _client() as client:
            hub = Hub(link, token, client, deadline)
            try:
                copy, way = copier.copy(hub, scratch / "copy"), say("downloaded through GitHub's API")
            except CloneInsteadError as error:
                shutil.rmtree(scratch / "copy")
                clone = Clone(link, token, scratch / "clone", deadline, allowance, hub.pull_sides)
                copy = copier.copy(clone, scratch / "copy")
                way = say("from a shallow clone, since {reason}", reason=error.message)
        provenance = say(
            "{repository} at {commit}, {way}", repository=link.repository, commit=copy.head, way=way
        )
        yield replace(copy, provenance=(provenance,))


def current_commits(link: Link) -> str | None:
    """The `commits` that a copy made now would have. None if the API does not say."""
    with _client() as client, suppress(CloneInsteadError):
        hub = Hub(link, _token(), client, Deadline(limits.FETCH_SECONDS))
        return " ".join(hub.sides()) if link.pull else hub.locate()[0]
    return None


def _client() -> httpx.Client:
    return httpx.Client(timeout=limits.REQUEST_SECONDS, headers={"User-Agent": "probata"})


def _token() -> str | None:
    token = os.environ.get("GITHUB_TOKEN", "").strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise UsageError("GITHUB_TOKEN holds spaces or other characters that no token has. Copy it again.")
    return token or None
